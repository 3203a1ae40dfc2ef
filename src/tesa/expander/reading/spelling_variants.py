"""Other ways to write what was typed: `tumor` for `tumour`, `X-ray` for `xray`, `diabetes` for `diabetis`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tesa.analysis.compounds import GREEK_NAMES
from tesa.analysis.spelling import SURE
from tesa.expander.reading import constants
from tesa.expander.reading.concepts import Mention
from tesa.expander.reading.written_forms import Form
from tesa.frozen.frozen import Frozen


class Variant(NamedTuple):
    text: str
    start: int
    end: int
    """The part of the query that it may replace."""
    confidence: float
    """In (0, 1]: how sure it is that this was meant."""

    @property
    def is_doubtful(self) -> bool:
        """A doubtful correction only ranks the records that the rest of the query finds."""
        return self.confidence < SURE


def spelling_variants(frozen: Frozen, query: str, concept: Mention) -> list[Variant]:
    """A concept's other spellings, without those that have the stems of the typed one or of each other."""
    variants = list(_of_words(frozen, query, concept)) if concept.expandable else []
    if concept.forms and (concept.expandable or concept.is_filler):
        variants += _of_forms(frozen, query, concept)
    stems, distinct = frozen.language.stems, dict[tuple[str, int], Variant]()
    for variant in variants:
        if (its := stems(variant.text)) != stems(query[variant.start : variant.end]):
            distinct.setdefault((its, variant.start), variant)
    return list(distinct.values())


def _of_words(frozen: Frozen, query: str, concept: Mention) -> Iterator[Variant]:
    """The spellings and corrections of a concept's words. In a fixed term they replace all of it."""
    for word in concept.words:
        if word.guess:
            yield Variant(word.guess[0], word.start, word.end, word.guess[1])
        if word.node < 0 or not frozen.expandable[word.node] or frozen.exact_only[word.node]:
            continue
        texts = (frozen.variants[word.node] or frozen.labels[word.node]).split("\t")
        if not word.correction and texts == [query[word.start : word.end]]:
            continue
        if word.correction or concept.parts or not concept.is_phrase:
            for text in [word.correction, *texts] if word.correction else texts:
                yield Variant(text, word.start, word.end, word.confidence)
        elif " " in frozen.keys[concept.node] and concept.confidence == 1:
            before, after = query[concept.start : word.start], query[word.end : concept.end]
            for text in texts:
                if text.lower() not in frozen.language.conventions.irregular_numbers:
                    yield Variant(before + text + after, concept.start, concept.end, 1.0)


def _of_forms(frozen: Frozen, query: str, concept: Mention) -> Iterator[Variant]:
    """The shortest forms, since `IL6` finds all that `IL6 receptor` would. A Greek letter keeps its word."""
    forms = [form for form in concept.forms if _is_worth_sending(frozen, form, concept)]
    forms = [
        form
        for form in forms
        if query[form.start : form.end].lower() not in GREEK_NAMES
        or not any(_is_inside(form, other) for other in forms)
    ]
    for form in sorted(forms, key=lambda form: -form.size):
        if not any(_is_inside(other, form) for other in forms):
            inside = (word for word in concept.words if form.start <= word.start < form.end)
            confidence = min((word.confidence for word in inside), default=1.0)
            confidence *= form.confidence
            # It takes the place of all between two spaces, so it brings the `SARS-` of `SARS-CoV2` along.
            before = re.split(r"\s", query[concept.start : form.start])[-1]
            after = re.split(r"\s", query[form.end : concept.end])[0]
            yield Variant(
                before + form.text + after, form.start - len(before), form.end + len(after), confidence
            )


def _is_worth_sending(frozen: Frozen, form: Form, concept: Mention) -> bool:
    """False for a form that a stemmer would take for another word, or a stray slip such as `yearold`."""
    node = form.node
    if node < 0:
        return True
    if frozen.exact_only[node] and not any(map(str.isdigit, form.text)):
        return False
    if frozen.catalog_frequency[node] or frozen.in_dictionary(form.key) or concept.node < 0:
        return True
    return bool(frozen.frequency[node] >= constants.LEAST_FORM_SHARE * frozen.frequency[concept.node])


def _is_inside(part: Form, whole: Form) -> bool:
    is_within = part.size < whole.size and whole.start <= part.start and part.end <= whole.end
    return is_within and f" {part.key} " in f" {whole.key} "
