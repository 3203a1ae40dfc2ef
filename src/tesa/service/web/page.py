"""The explorer's files."""

from pathlib import Path

from flask import Request, Response, send_from_directory

_FOLDER = Path(__file__).parents[1] / "static"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the page's URL holds the query
    "X-Content-Type-Options": "nosniff",
}


def page_file(request: Request) -> Response:
    response = send_from_directory(_FOLDER, (request.view_args or {}).get("name", "index.html"))
    response.headers.update(_HEADERS)
    return response
