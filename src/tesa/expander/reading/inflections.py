"""A word's other forms, for an index that does not stem: its plural, its possessive, its dotted acronym."""

import re

from tesa.analysis.word_cache import word_cache
from tesa.expander.reading import constants
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.frozen.frozen import Frozen

_LAST_WORD = re.compile(r"(?<![\w'’])([^\W\d_]{3,}(?:['’][^\W\d_]+)?)([^\w\s]*)$")


class Inflector:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, self._language = frozen, frozen.language
        self._forms = word_cache(self._forms_of, constants.CACHED_WORDS)

    def of_words(self, reading: Reading) -> dict[Word, tuple[str, ...]]:
        """The other forms of each typed word that has any."""
        found = {}
        for concept, name in zip(reading.concepts, reading.names, strict=True):
            for word in concept.words:
                is_idle = word.is_filler and not self._language.has_forms
                if not (word.correction or is_idle or concept.is_identifier) and (
                    forms := self._forms(
                        reading.query[word.start : word.end], word.node, name * ("'" in name)
                    )
                ):
                    found[word] = forms
        return found

    def of_term(self, term: str) -> tuple[str, ...]:
        """An added term with its last word in its other forms."""
        last = _LAST_WORD.search(term)
        if (
            not last
            or not (last[1].islower() or self._language.has_forms)
            or (key := self._language.fold(last[1])) in self._language.filler_keys
        ):
            return ()
        forms = self._forms(last[1], self._frozen.keys.find(key), "")
        return tuple(term[: last.start()] + form + last[2] for form in forms[: constants.MOST_ADDED_FORMS])

    def respelled(self, term: str) -> tuple[str, ...]:
        """An added term in its other spellings, a word at a time: `haematuria` for `hematuria`."""
        frozen, language, words = self._frozen, self._language, term.split(" ")
        found = []
        for at, word in enumerate(() if language.has_forms else words):
            if word.isalpha() and word.islower() and (node := frozen.keys.find(language.fold(word))) >= 0:
                others = (text for text in frozen.variants[node].split("\t") if text)
                others = (text for text in others if language.stems(text) != language.stems(word))
                found += [" ".join([*words[:at], text, *words[at + 1 :]]) for text in others]
        return tuple(found[: constants.MOST_ADDED_FORMS])

    def _forms_of(self, word: str, node: int, name: str) -> tuple[str, ...]:
        """A word's other forms. `node` is what it was read as, and `name` the term that it is part of."""
        frozen, stems = self._frozen, self._language.stems
        if node >= 0 and not frozen.expandable[node]:
            return ()
        label = frozen.labels[node] if node >= 0 else ""
        if label and self._language.has_forms:
            written = (frozen.variants[node] or label.lower()).split("\t")
            return tuple(form for form in written if form != word.lower() and stems(form) == stems(word))
        forms = self._possessives(word, f"{name} {label}") or (
            [self._other_number(word, node)] if label else self._listed_numbers(word)
        )
        forms = [form for form in forms if form.lower() != word.lower() and stems(form) == stems(word)]
        if label.isupper() and label.isalpha() and label.lower() == word.lower():
            forms.append(".".join(label) + ".")
        return tuple(forms)

    def _listed_numbers(self, word: str) -> list[str]:
        """Both numbers of a word that only a thesaurus has."""
        is_listed = word.islower() and self._frozen.in_dictionary(self._language.fold(word))
        return self._language.both_numbers(word) if is_listed else []

    def _possessives(self, word: str, known: str) -> list[str]:
        """`Parkinson's`, `Parkinsons` and `Parkinson`, if the word or the `known` text is a possessive."""
        ending, fold = self._language.conventions.possessive, self._language.fold
        if not ending:
            return []
        typed, bare = word.lower().replace("’", "'"), ending.replace("'", "")
        owner = typed.removesuffix(ending)
        if owner == typed:
            owners = {each.removesuffix(ending) for each in known.lower().split() if each.endswith(ending)}
            owner = typed if typed in owners else typed.removesuffix(bare)
            is_after_plural = owner != typed and fold(typed) == owner != fold(owner)
            if owner not in owners and not is_after_plural:  # `womens`
                return []
        return [owner + ending, owner + ending.replace("'", "’"), owner + bare, owner]

    def _other_number(self, word: str, node: int) -> str:
        """A word's plural or singular. One that has none, such as `Texas`, is returned as it is."""
        frozen, language = self._frozen, self._language
        label, key, lower = frozen.labels[node], frozen.keys[node], word.lower()
        if frozen.exact_only[node]:
            return word
        if key.isupper():
            return word if key.endswith("S") else key if lower.endswith("s") else f"{key}s"
        if not label.islower() or lower.endswith(language.conventions.uncounted_endings):
            return word
        is_other = label != lower and language.stems(label) == language.stems(lower)
        form = label if is_other else language.both_numbers(lower)[-1]
        acronym = frozen.keys.find(form.upper())  # `aid` must not find `AIDS`, but `cells` finds `cell`
        is_acronym = (
            acronym >= 0 and frozen.frequency[acronym] >= constants.ACRONYM_SHARE * frozen.frequency[node]
        )
        return word if language.fold(form) != key or is_acronym else form
