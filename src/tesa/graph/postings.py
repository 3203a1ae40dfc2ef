"""For the rarer stems, the searched records that have them."""

from collections.abc import Mapping

from tesa.storage import Array, Strings, section


class Postings:
    """They go by stem and not by node, and so outlast any change to the graph's nodes."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self._stems = Strings(section(arrays, "stems")) if arrays else Strings.of(())

    def records(self, stem: str) -> Array | None:
        """Their numbers, in order. None for a stem that is too common to be kept, or that no record has."""
        if (number := self._stems.find(stem)) < 0:
            return None
        starts = self._arrays["starts"]
        return self._arrays["records"][starts.item(number) : starts.item(number + 1)]
