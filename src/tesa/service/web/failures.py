"""The one shape of every error."""

import json
import logging

from flask import Response
from werkzeug.exceptions import HTTPException, InternalServerError

from tesa.errors import OptionError


def error_response(status: int, message: str, parameter: str | None = None) -> Response:
    body = {"error": {"status": status, "message": message, "parameter": parameter}}
    return Response(json.dumps(body) + "\n", status, mimetype="application/json")


def response_to(error: Exception) -> Response:
    """A bug is logged, and answered without its details."""
    if isinstance(error, OptionError):
        return error_response(400, str(error), error.option)
    if not isinstance(error, HTTPException):
        logging.getLogger("tesa").error("a request failed", exc_info=error)
        error = InternalServerError()
    response = error_response(error.code or 500, error.description or error.name)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response
