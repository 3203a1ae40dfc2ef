"""French."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.european import European


class French(European):
    code, name = "fr", "French"
    wordnet = "fra"
    elisions = "c d j l m n s t qu jusqu lorsqu puisqu quoiqu"
    endings = (
        (r"(?<=..[^e])aux$", "al"),  # hôpitaux
        (r"(?<=...)[sx]$", ""),
        (r"ee$", "e"),  # salariée
    )
    conventions = Conventions(
        negating_prefixes=("non",),
        negating_prepositions=("sans",),
        conjunctions=("et", "ou", "ni"),
        articles=("le", "la", "les", "un", "une"),
    )
    connectors = frozenset({"de", "du", "des", "a", "au", "aux", "en"})
    more_stop_words = """
        ceci cela celà cet cette combien comment elles être ici leurs où pourquoi quand quel quelle quelles
        quels quoi sans si soi
    """
    topics = """
        début dos droite essai état été extérieur façon force mine mot naturel neuf parole personne pièce
        plein retour sein tente valeur voie
    """
