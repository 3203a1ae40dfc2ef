"""A route of the API: its path, its models, and the function that answers it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Request

from tesa.service.editions.edition import Edition
from tesa.service.schema import answers, models

Json = dict[str, Any]


class Route(NamedTuple):
    path: str
    methods: tuple[str, ...]
    request: type[models.Parameters]
    answer: type[answers.Answer]
    handler: Callable[[Edition, Any], Json]
    """Its docstring is the route's summary."""
    repeatable: bool = True
    """Whether the same edition always gives the same answer, which an ETag and the cache rely on."""
    errors: tuple[str, ...] = ()
    """Its statuses beyond those of every route."""
    guard: Callable[[Request], None] | None = None
    """Refuses a caller who lacks the edit key."""
    depends_on: Callable[[Any], object] = lambda asked: None
    """What else a request's answer depends on. A cached answer is used only while that is the same."""
