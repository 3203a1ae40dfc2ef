"""Italian."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.european import European


class Italian(European):
    code, name = "it", "Italian"
    wordnet = "ita"
    elisions = "c d l m s t v all coll dall dell nell sull agl dagl degl gl negl sugl un quell quest"
    endings = ((r"(?<=...)(?:(?<=[cg])h[ei]|i?[aeio])$", ""),)  # scuole, parchi, servizi
    conventions = Conventions(
        negating_prefixes=("non",),
        negating_prepositions=("senza",),
        conjunctions=("e", "ed", "o"),
        articles=("il", "lo", "la", "gli", "le", "un", "una"),
    )
    connectors = frozenset({"di", "del", "della", "dello", "dei", "degli", "delle"})
    more_stop_words = "fra quali quando"
    topics = """
        anno attesa bene caso città consiglio faro forza giorno gruppo luogo mese mezzo mondo nome ora paese
        persona piede posto registrazione stato tempo titolo uomo vita
    """
