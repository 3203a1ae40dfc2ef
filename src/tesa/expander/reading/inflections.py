"""The singular for a plural and the reverse, so that an index that does not stem finds both."""

import re
from functools import partial

from tesa.analysis.engine import stems
from tesa.analysis.english import NO_PLURAL_ENDINGS, NO_SINGULARS
from tesa.analysis.plurals import both_numbers
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import FILLER_KEYS, fold
from tesa.expander.reading import constants
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.graph.frozen import Frozen

_LAST_WORD = re.compile(r"(?<![\w'’])([A-Za-z]{3,})([^\w\s]*)$")


class Inflector:
    def __init__(self, frozen: Frozen) -> None:
        self._form = word_cache(partial(_form, frozen), constants.CACHED_WORDS)

    def of_words(self, reading: Reading) -> dict[Word, tuple[str, ...]]:
        """The other forms of each typed word that has any."""
        words = (word for word in reading.words if not word.correction)
        forms = ((word, self._form(reading.query[word.start : word.end], word.node)) for word in words)
        return {word: (form,) for word, form in forms if form}

    def of_term(self, term: str) -> tuple[str, ...]:
        """An added term with its last word in its other forms."""
        last = _LAST_WORD.search(term)
        form = last and last[1].islower() and self._form(last[1], None)
        return (term[: last.start()] + form + last[2],) if last and form else ()


def _form(frozen: Frozen, word: str, node: int | None) -> str | None:
    """`node` is what the word was read as, if it was typed."""
    node = frozen.keys.find(fold(word)) if node is None else node
    form = word if node < 0 else _other_number(frozen, word, node)
    return form if form != word and stems(form) == stems(word) else None


def _other_number(frozen: Frozen, word: str, node: int) -> str:
    """The word itself where it has no other. A name, such as `Texas`, has none."""
    label, key, lower = frozen.labels[node], frozen.keys[node], word.lower()
    if key in FILLER_KEYS or not frozen.expandable[node] or frozen.exact_only[node]:
        return word
    if key.isupper():
        return word if key.endswith("S") else key if lower.endswith("s") else f"{key}s"
    if not label.islower():
        return word
    if lower in NO_SINGULARS or lower.endswith(NO_PLURAL_ENDINGS):
        return word
    form = label if label != lower and stems(label) == stems(lower) else both_numbers(lower)[-1]
    is_acronym = frozen.keys.find(form.upper()) >= 0  # `aid` must not find `AIDS`
    return word if form == lower or fold(form) != key or is_acronym else form
