"""The languages that tesa has. To add one, subclass `European` as `spanish.py` does, and list it below."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tesa.analysis.language import Language
from tesa.analysis.languages.dutch import Dutch
from tesa.analysis.languages.english import English, FirstEnglish
from tesa.analysis.languages.french import French
from tesa.analysis.languages.german import German
from tesa.analysis.languages.italian import Italian
from tesa.analysis.languages.portuguese import Portuguese
from tesa.analysis.languages.spanish import Spanish
from tesa.errors import OptionError, TesaError

LANGUAGES: dict[str, type[Language]] = {
    language.code: language for language in (English, French, German, Spanish, Portuguese, Italian, Dutch)
}


@cache
def language_of(code: str) -> Language:
    if code not in LANGUAGES:
        raise OptionError("language", f"must be one of {', '.join(LANGUAGES)}, not {code!r}")
    return LANGUAGES[code]()


ENGLISH = language_of("en")
_first_english = cache(FirstEnglish)


def stored_language(facts: Mapping[str, Any]) -> Language:
    """The language that `Language.stored` describes. Without such facts, it is English at version 1."""
    code, version = str(facts.get("language", "en")), facts.get("analysis_version", 1)
    if (code, version) == (FirstEnglish.code, FirstEnglish.version):
        return _first_english()
    if version != Language.version:
        raise TesaError(
            f"the terms are those of analysis version {version}, and this tesa has version "
            f"{Language.version}; upgrade tesa, or build again"
        )
    return language_of(code)
