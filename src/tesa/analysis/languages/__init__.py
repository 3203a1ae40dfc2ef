"""The languages that tesa has."""

from functools import cache

from tesa.analysis.language import Language
from tesa.analysis.languages.dutch import Dutch
from tesa.analysis.languages.english import English
from tesa.analysis.languages.french import French
from tesa.analysis.languages.german import German
from tesa.analysis.languages.italian import Italian
from tesa.analysis.languages.portuguese import Portuguese
from tesa.analysis.languages.spanish import Spanish
from tesa.errors import OptionError

LANGUAGES: dict[str, type[Language]] = {
    language.code: language for language in (English, French, German, Spanish, Portuguese, Italian, Dutch)
}


@cache
def language_of(code: str) -> Language:
    if code not in LANGUAGES:
        raise OptionError("language", f"must be one of {', '.join(LANGUAGES)}, not {code!r}")
    return LANGUAGES[code]()


ENGLISH = language_of("en")
