"""The measures by name."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

from tesa.errors import OptionError
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure
from tesa.relatedness.blend import Blend
from tesa.relatedness.combined import DEFAULT_PARTS, Combined
from tesa.relatedness.ds import Ds
from tesa.relatedness.encoder import EncoderMeasure
from tesa.relatedness.esa import Esa
from tesa.relatedness.ngd import Ngd
from tesa.relatedness.tesa import Tesa
from tesa.relatedness.wlm import Wlm
from tesa.relatedness.wordnet import WordNet


def _combined(
    index: Index | None, *, parts: Sequence[str | Measure] = DEFAULT_PARTS, **options: Any
) -> Measure:
    return Combined(measures(_listed(parts), index, **options))


MEASURES: Mapping[str, Callable[..., Measure]] = {
    "tesa": Tesa,
    "esa": Esa,
    "ds": Ds,
    "ngd": Ngd,
    "wlm": Wlm,
    "wordnet": WordNet,
    "combined": _combined,
    "blend": Blend,
    "encoder": EncoderMeasure,
}
"""Each takes the index, and its options as keyword-only arguments."""


def measure(name: str, index: Index | None = None, **options: Any) -> Measure:
    """The measure called `name`, over an open index. See docs/relatedness.md for the options.

    `wlm`, `wordnet` and `encoder` need no index, and nor does `ngd` with `counts`.
    """
    return measures([name], index, **options)[0]


def measures(wanted: Sequence[str | Measure], index: Index | None, **options: Any) -> list[Measure]:
    """Make the measures that are given by name. Each gets those of the options that it takes."""
    names = [name for name in wanted if not isinstance(name, Measure)]
    choices = list(dict.fromkeys(option for name in names for option in _options_of(name, options)))
    for option in options:
        if option not in choices:
            raise OptionError(
                option,
                f"not an option of {' or '.join(names) or 'these measures'}, "
                f"which take{'s' * (len(names) == 1)} {', '.join(choices) or 'none'}",
            )
    if index is not None and not isinstance(index, Index):
        raise OptionError("index", f"must be an index from `tesa.open_index`, not {type(index).__name__}")

    def make(name: str) -> Measure:
        return MEASURES[name](
            index, **{key: options[key] for key in _options_of(name, options) if key in options}
        )

    return [name if isinstance(name, Measure) else make(name) for name in wanted]


def _options_of(name: str, given: Mapping[str, Any]) -> list[str]:
    """The options that a measure takes. `combined` takes its parts' too."""
    if name not in MEASURES:
        raise OptionError("measure", f"must be one of {', '.join(MEASURES)}, not {name!r}")
    own = [p.name for p in signature(MEASURES[name]).parameters.values() if p.kind is p.KEYWORD_ONLY]
    for part in _listed(given.get("parts", DEFAULT_PARTS)) if name == "combined" else ():
        if not isinstance(part, Measure):
            if part == name or part not in MEASURES:
                others = ", ".join(other for other in MEASURES if other != name)
                raise OptionError("parts", f"must be among {others}, not {part!r}")
            own += _options_of(part, given)
    return own


def _listed(parts: Sequence[str | Measure]) -> Sequence[str | Measure]:
    return [parts] if isinstance(parts, str | Measure) else parts
