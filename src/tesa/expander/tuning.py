"""The few settings that `tesa eval search --tune` searches, and the file that keeps them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tesa.errors import TesaError
from tesa.expander.options import STRENGTHS, Options
from tesa.storage import StrPath, replacing


class Tuning(NamedTuple):
    related_weight: float = 0.85
    """The most that related terms weigh together, for each typed word. Each one's weight scales with it."""
    related_terms: int = 6
    """The most for a short query; a long one gets twice as many. Each costs the engine a clause a field."""
    synonym_weight: float = 0.9
    """Of a certain synonym, against the words that it may replace."""
    phrase_weight: float = 0.2
    """For having two typed words side by side, and again for having them all."""

    def under(self, options: Options) -> "Tuning":
        """With one query's `strength` and `limit` applied."""
        strength = STRENGTHS[options.strength]
        terms = round(self.related_terms * strength) if options.limit is None else options.limit
        return self._replace(related_weight=self.related_weight * strength, related_terms=terms)


_HIGHEST = Tuning(related_weight=3, related_terms=100, synonym_weight=1, phrase_weight=1)


def read_tuning(settings: StrPath | Mapping[str, Any]) -> Tuning:
    """From a JSON file or a mapping. What it leaves out keeps its default."""
    place = "settings" if isinstance(settings, Mapping) else str(settings)
    try:
        values = settings if isinstance(settings, Mapping) else json.loads(Path(settings).read_bytes())
    except OSError as error:
        raise TesaError(f"{place}: cannot read the settings: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise TesaError(f"{place}: the settings are not JSON: {error}") from error
    if not isinstance(values, Mapping):
        raise TesaError(f"{place}: the settings must be a JSON object")
    for name, value in values.items():
        if name not in Tuning._fields:
            raise TesaError(f"{place}: {name!r} is not one of {', '.join(Tuning._fields)}")
        whole, highest = name == "related_terms", getattr(_HIGHEST, name)
        if not isinstance(value, int if whole else int | float) or not 0 <= value <= highest:
            raise TesaError(
                f"{place}: {name} must be a {'whole ' * whole}number from 0 to {highest}, not {value!r}"
            )
    return Tuning(**values)


def write_tuning(path: StrPath, tuning: Tuning) -> None:
    with replacing(path) as file:
        file.write(json.dumps(tuning._asdict(), indent=2).encode() + b"\n")
