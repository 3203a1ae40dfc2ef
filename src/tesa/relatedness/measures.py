"""The measures by name."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any

from tesa.errors import OptionError
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure
from tesa.relatedness.esa import Esa
from tesa.relatedness.tesa import Tesa

MEASURES: Mapping[str, Callable[..., Measure]] = {
    "tesa": Tesa,
    "esa": Esa,
}
"""Each takes the index, and its options as keyword-only arguments."""


def measure(name: str, index: Index, **options: Any) -> Measure:
    """The measure called `name`, over an open index. See docs/relatedness.md for the options."""
    if name not in MEASURES:
        raise OptionError("measure", f"must be one of {', '.join(MEASURES)}, not {name!r}")
    make = MEASURES[name]
    choices = [p.name for p in signature(make).parameters.values() if p.kind is p.KEYWORD_ONLY]
    for option in options:
        if option not in choices:
            raise OptionError(option, f"not an option of {name}, which takes {', '.join(choices) or 'none'}")
    if not isinstance(index, Index):
        raise OptionError("index", f"must be an index from `tesa.open_index`, not {type(index).__name__}")
    return make(index, **options)
