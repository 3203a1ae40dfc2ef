"""Spanish."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.european import European


class Spanish(European):
    code, name = "es", "Spanish"
    wordnet = "spa"
    own_letters = "ñ"
    endings = ((r"(?<=...)[es]+$", ""), (r"z$", "c"))  # ciudades, países, luces
    conventions = Conventions(
        negating_prefixes=("no",),
        negating_prepositions=("sin",),
        conjunctions=("y", "e", "o", "u", "ni"),
        articles=("el", "la", "los", "las", "un", "una"),
    )
    connectors = frozenset({"de", "del"})
    more_stop_words = "cómo cuál cuáles cuándo cuánto dónde por qué quién sido siendo"
    topics = """
        acuerdo cuenta día embargo empleo estado estados general hecho hora informe mayor medio país sal
        sentido tiempo trabajo trata uso valor
    """
