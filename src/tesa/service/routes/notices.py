"""Telling a caller of fields that the catalogue lacks, as an engine only answers with fewer hits."""

from collections.abc import Sequence
from dataclasses import replace

from tesa.catalog.protocol import Browsable
from tesa.expander.expansion import Expansion
from tesa.query.parser import contents, parse
from tesa.query.tree import Match
from tesa.service.schema.models import ExpandOptions

_MOST_NAMED = 5


def missing_fields(query: str, asked: ExpandOptions, usual: Sequence[str], catalog: Browsable) -> list[str]:
    """The fields that the catalogue lacks, among those in the options or typed, as in `titel:asthma`."""
    parts = contents(parse(query, asked.syntax or "default"))
    typed = (field for part, _ in parts if isinstance(part, Match) for field in part.fields)
    fields = *(asked.fields or usual), *(asked.exact_fields or ()), *typed
    return list(filter(catalog.lacks, dict.fromkeys(field.strip().partition("^")[0] for field in fields)))


def with_notice(expansion: Expansion, missing: Sequence[str]) -> Expansion:
    if not missing:
        return expansion
    more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
    notice = f"the catalogue has no search field {', '.join(map(repr, missing[:_MOST_NAMED]))}{more}"
    return replace(expansion, notice=f"{expansion.notice}; {notice}" if expansion.notice else notice)
