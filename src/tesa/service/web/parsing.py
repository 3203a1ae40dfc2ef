"""From a query string or a JSON body to a validated model."""

import re
from typing import TypeVar
from urllib.parse import parse_qsl

from flask import Request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from tesa.errors import OptionError
from tesa.rewriter.bodies import read_body, read_lines
from tesa.service.schema.models import RewriteRequest

# Room for the longest query, or batch, with every character escaped.
MAX_BODY_BYTES = 256 * 1024
NDJSON = "application/x-ndjson"
BAD_BODY = "the body is cut short, or its chunks are not valid"

Model = TypeVar("Model", bound=BaseModel)


def parse(model: type[Model], request: Request) -> Model:
    try:
        if model is RewriteRequest:
            if "body" in (arguments := _arguments(request)):
                raise OptionError("body", "is the body of the POST, and no parameter of its URL")
            read = read_lines if request.mimetype == NDJSON else read_body
            return model.model_validate({"body": read(_body(request))} | arguments)
        if request.method == "POST":
            for name in _arguments(request):
                raise OptionError(name, "belongs in the JSON body of a POST, not in its URL")
            return model.model_validate_json(_body(request), strict=True)
        return model.model_validate(_arguments(request))
    except ValidationError as error:
        raise _first_problem(error, model) from error


def _arguments(request: Request) -> dict[str, str]:
    arguments = {}
    for name, value in parse_qsl(request.query_string.decode(errors="replace"), keep_blank_values=True):
        if name in arguments:
            raise OptionError(name, "is given more than once; a list is one comma-separated value")
        arguments[name] = value
    return arguments


def _body(request: Request) -> bytes:
    body = b""
    if (request.content_length or 0) <= MAX_BODY_BYTES:
        try:
            # A chunked body states no length. One byte more shows that it is too long.
            while len(body) <= MAX_BODY_BYTES and (
                part := request.stream.read(MAX_BODY_BYTES + 1 - len(body))
            ):
                body += part
        except OSError as error:
            raise BadRequest(BAD_BODY) from error
        if len(body) <= MAX_BODY_BYTES:
            return body
    raise RequestEntityTooLarge(f"the body is over the limit of {MAX_BODY_BYTES:,} bytes")


def _first_problem(error: ValidationError, model: type[BaseModel]) -> Exception:
    problems = error.errors(include_input=False, include_url=False)
    # A misspelt name says more than the one that is then missing.
    problem = min(problems, key=lambda problem: problem["type"] != "extra_forbidden")
    names = [step for step in problem["loc"] if isinstance(step, str)]
    if not names:
        return BadRequest(f"the body must be a JSON object ({problem['msg']})")
    known = ", ".join(field.alias or name for name, field in model.model_fields.items())
    wording = {
        "missing": "is required",
        "extra_forbidden": f"is not a parameter; choose from {known}" if known else "is not a parameter",
    }
    message = re.sub(r"^(Input|String|List|Value error,) ", "", problem["msg"])
    return OptionError(names[-1], wording.get(problem["type"], message))
