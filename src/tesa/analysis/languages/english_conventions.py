"""How queries are written in English."""

from tesa.analysis.conventions import Conventions


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONVENTIONS = Conventions(
    negating_prefixes=_words("anti no non not"),
    negating_prepositions=("without", "except", "excluding", "free of", "free from", "lack of"),
    negating_suffixes=_words("free less"),
    conjunctions=_words("and nor or"),
    articles=_words("a an i the"),
    pronouns=_words("he it me she us we who"),
    abbreviations=_words("dr mt st"),
    endings=_words("""
        able age ages ally ant ants ate ates hood hoods ice ides ion ions ism isms let lets like
        ling lings ness ship ships ten tic tics ting ward wards wise
    """),
)
