"""A report as one HTML page, which has no script and loads nothing."""

from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tesa.audit.sections import heading, plots, sections

_MOST_ROWS = 500


def page(report: Mapping[str, Any], rows: int, explorer: str | None) -> bytes:
    """Each table shows `rows` rows, and folds the rest away. With `explorer`, a query is a link to it."""
    templates = Environment(
        loader=PackageLoader("tesa.audit", "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    text = templates.get_template("page.html").render(
        heading=heading(report),
        plots=plots(report),
        sections=sections(report),
        shown=rows,
        most=max(rows, _MOST_ROWS),
        explorer=explorer and explorer + ("&" if "?" in explorer else "?"),
    )
    return text.encode(errors="replace")
