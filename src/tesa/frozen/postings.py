"""For the rarer stems, the searched records that have them."""

from collections.abc import Mapping

from tesa.storage import Array, Strings, section


class Postings:
    """Lists of records by stem. They name no node, so they stay valid when nodes are added."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self._stems = Strings(section(arrays, "stems")) if arrays else Strings.of(())

    def records(self, stem: str) -> Array | None:
        """The sorted numbers of a stem's records. None if it is too common, or no record has it."""
        if (number := self._stems.find(stem)) < 0:
            return None
        starts = self._arrays["starts"]
        return self._arrays["records"][starts.item(number) : starts.item(number + 1)]
