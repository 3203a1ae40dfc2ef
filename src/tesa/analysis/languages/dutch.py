"""Dutch."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.engine import snowball
from tesa.analysis.languages.european import European


class Dutch(European):
    code, name = "nl", "Dutch"
    wordnet = "nld"
    endings = ((r"z$", "s"), (r"v$", "f"))  # huizen, brieven
    conventions = Conventions(
        negating_prefixes=("geen", "niet"),
        negating_prepositions=("zonder",),
        conjunctions=("en", "of"),
        articles=("de", "het", "een"),
        endings=("baar", "dom", "heid", "ing", "lijk", "ling", "loos", "schap"),
    )
    connectors = frozenset({"van"})
    joints = ("", "s", "en", "e", "er")
    more_stop_words = "waar waarom wanneer welk welke"
    topics = "haar net pas weer weg"

    def without_ending(self, word: str) -> str:
        """A plural changes the spelling before its ending (`boom`, `bomen`), which takes a whole stemmer."""
        return super().without_ending(snowball("dutch_porter", word))
