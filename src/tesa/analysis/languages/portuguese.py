"""Portuguese."""

from tesa.analysis.conventions import Conventions
from tesa.analysis.languages.european import European


class Portuguese(European):
    code, name = "pt", "Portuguese"
    wordnet = "por"
    elisions = "d"
    endings = (
        (r"(?<=.)(?:oes|aes|aos)$", "ao"),  # licitações
        (r"(?<=..[aeou])is$", "l"),  # hospitais
        (r"ns$", "m"),  # viagens
        (r"(?<=...)[es]+$", ""),
    )
    conventions = Conventions(
        negating_prefixes=("não", "nao"),
        negating_prepositions=("sem",),
        conjunctions=("e", "ou", "nem"),
        articles=("o", "os", "um", "uma"),
    )
    connectors = frozenset({"de", "do", "da", "dos", "das"})
    more_stop_words = "onde quais quanto"
    topics = """
        ano apoio área caminho conselho corrente custa dia direita estado falta grupo hora local mês meio
        nível noite nome obra pessoa ponto povo quarto sistema tempo trabalho valor viagem
    """
