"""English."""

from tesa.analysis import engine, english, plurals, words
from tesa.analysis.language import Language
from tesa.analysis.languages.english_conventions import CONVENTIONS


class English(Language):
    code, name = "en", "English"
    stop_words, fillers = english.STOP_WORDS, english.FILLERS
    kinds = {"people": english.GROUPS_OF_PEOPLE, "offensive": english.OFFENSIVE}  # noqa: RUF012
    connectors = frozenset({"of"})
    conventions = CONVENTIONS

    def fold(self, token: str) -> str:
        return words.fold(token)

    def engine_tokens(self, text: str) -> list[str]:
        return engine.engine_tokens(text)

    def both_numbers(self, text: str) -> list[str]:
        return plurals.both_numbers(text)
