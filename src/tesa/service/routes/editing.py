"""The routes that show the state of the rules, try changes to them, and save those."""

import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flask import request
from werkzeug.exceptions import ServiceUnavailable

from tesa.errors import OptionError, TesaError
from tesa.graph.graph import frozen_of
from tesa.service.editions import rules_text
from tesa.service.editions.edition import Edition
from tesa.service.editions.reloading import Reloader
from tesa.service.routes.previews import Previews
from tesa.service.routes.saving import save
from tesa.service.schema import answers, models
from tesa.service.web.access import EditKey
from tesa.service.web.route import Json, Route
from tesa.storage import StrPath

_log = logging.getLogger("tesa")


def _difference(old: list[str], new: list[str]) -> Json:
    return {"removed": list(Counter(old) - Counter(new)), "added": list(Counter(new) - Counter(old))}


def editing_routes(
    routes: Sequence[Route], editions: Reloader, path: StrPath | None, key: EditKey
) -> list[Route]:
    """`routes` are those that a preview is answered by, and `path` is the rules file's."""
    if key.is_set and path is None:
        raise OptionError("edit_key", "needs a rules file to save to")
    previews, handlers = Previews(editions), {route.path: route.handler for route in routes}

    def on_disk() -> bytes | None:
        try:
            return None if path is None else Path(path).read_bytes()
        except OSError:
            return None

    def changed(asked: models.Changes) -> Edition:
        return previews.edition(asked, is_editor=key.is_in(request))

    def rules(edition: Edition, asked: models.Parameters) -> Json:
        """Which rules are live and since when, or why the newest were refused."""
        data = on_disk()
        revision = None if data is None else rules_text.revision_of(data)
        return {"editable": key.is_set, "revision": revision, **editions.live.status._asdict()}

    def rule_lines(edition: Edition, asked: models.LinesRequest) -> Json:
        """The rules in the file, and what has changed since a revision."""
        data = on_disk() or b""
        entries = rules_text.entries(data.decode(errors="replace"))
        lines, earlier = [rule for rule, _ in entries if rule], editions.live.history.get(asked.since or "")
        return {
            "revision": rules_text.revision_of(data),
            "lines": lines,
            "entries": [{"rule": rule, "comment": comment} for rule, comment in entries],
            "since": None if earlier is None else _difference(rules_text.rule_lines(earlier), lines),
        }

    def check_rules(edition: Edition, asked: models.Changes) -> Json:
        """Warn of added lines that can have no effect."""
        found = previews.warnings(asked, is_editor=key.is_in(request))
        return {"warnings": [{"line": line, "message": message} for line, message in found]}

    def save_rules(edition: Edition, asked: models.SaveRequest) -> Json:
        """Add, remove and replace lines of the rules file, unless it has changed since `revision`."""
        try:
            revision = save(path or "", asked.revision, asked, frozen_of(edition.graph).language)
        except OptionError:
            raise
        except (OSError, TesaError) as error:
            _log.error("the rules were not saved: %s", error)
            reason = getattr(error.__cause__ or error, "strerror", None)
            raise ServiceUnavailable(f"the rules file cannot be written: {reason}") from error
        counts = map(len, (asked.add, asked.remove, asked.replace))
        _log.info("saved %s: %d rules added, %d removed, %d replaced", path, *counts)
        return {"revision": revision}

    def preview_expand(edition: Edition, asked: models.ExpandPreview) -> Json:
        """Expand a query as if these changes to the rules were saved."""
        return handlers["/expand"](changed(asked), asked)

    def preview_search(edition: Edition, asked: models.SearchPreview) -> Json:
        """Search the catalogue as if these changes to the rules were saved."""
        return handlers["/search"](changed(asked), asked)

    get, post = ("GET",), ("POST",)
    route = partial(Route, repeatable=False, errors=("403",))
    return [
        route("/rules", get, models.Parameters, answers.RulesStatus, rules, errors=()),
        route("/rules/check", post, models.Changes, answers.RuleWarnings, check_rules),
        route("/rules/lines", get, models.LinesRequest, answers.RuleLines, rule_lines, guard=key.check),
        route(
            "/rules/save",
            post,
            models.SaveRequest,
            answers.Saved,
            save_rules,
            errors=("409",),
            guard=key.check,
        ),
        route("/preview/expand", post, models.ExpandPreview, answers.Expansion, preview_expand),
        route(
            "/preview/search",
            post,
            models.SearchPreview,
            answers.Search,
            preview_search,
            errors=("403", "404"),
        ),
    ]
