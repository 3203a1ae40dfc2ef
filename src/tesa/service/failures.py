"""The one shape of every error."""

import json

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from tesa.errors import OptionError


def error_response(status: int, message: str, parameter: str | None = None) -> Response:
    body = {"error": {"status": status, "message": message, "parameter": parameter}}
    return Response(json.dumps(body) + "\n", status, mimetype="application/json")


def answer_errors_in_json(app: Flask) -> None:
    @app.errorhandler(OptionError)
    def bad_parameter(error: OptionError) -> Response:
        return error_response(400, str(error), error.option)

    # Flask logs any other exception, and passes it here as a 500 without its details.
    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Response:
        response = error_response(error.code or 500, error.description or error.name)
        response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
        return response
