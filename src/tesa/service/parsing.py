"""From a query string or a JSON body to a validated model."""

from typing import TypeVar

from flask import Request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from tesa.errors import OptionError

# Room for the longest query with every character escaped.
MAX_BODY_BYTES = 256 * 1024

Model = TypeVar("Model", bound=BaseModel)


def parse(model: type[Model], request: Request) -> Model:
    try:
        if request.method == "POST":
            return model.model_validate_json(_body(request), strict=True)
        return model.model_validate(_arguments(request))
    except ValidationError as error:
        raise _first_problem(error, model) from error


def _arguments(request: Request) -> dict[str, str]:
    for name, values in request.args.lists():
        if len(values) > 1:
            raise OptionError(name, "is given more than once; a list is one comma-separated value")
    return request.args.to_dict()


def _body(request: Request) -> bytes:
    if request.args:
        raise OptionError(next(iter(request.args)), "belongs in the JSON body of a POST, not in its URL")
    if (request.content_length or 0) > MAX_BODY_BYTES or len(request.get_data()) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(f"the body is over the limit of {MAX_BODY_BYTES:,} bytes")
    return request.get_data()


def _first_problem(error: ValidationError, model: type[BaseModel]) -> Exception:
    problem = error.errors()[0]
    if not problem["loc"]:
        return BadRequest(f"the body must be a JSON object ({problem['msg']})")
    wording = {
        "missing": "is required",
        "extra_forbidden": f"is not a parameter; choose from {', '.join(model.model_fields)}",
    }
    message = wording.get(problem["type"], problem["msg"].removeprefix("Input "))
    return OptionError(str(problem["loc"][0]), message)
