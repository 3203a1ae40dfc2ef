"""The query tree with the same hits, in the forms that Solr's edismax parser has."""

import re

from tesa.analysis.engine import standard_words
from tesa.query.tree import AtLeast, Best, Bonus, Bool, Match, Query

_POSSESSIVE = re.compile(r"'[sS]$")  # the filter knows no curly apostrophe
_DELIMITER = re.compile(r"[\W_]+|(?<=\d)(?=\D)|(?<=\D)(?=\d)|(?<=[a-z])(?=[A-Z])")


def for_edismax(query: Query, *, scored: bool = True) -> Query:
    """The tree in forms that edismax has. Without `scored`, only its hits matter, so it is smaller."""

    def each(children: tuple[Query, ...], scored: bool = scored) -> tuple[Query, ...]:
        return tuple(for_edismax(child, scored=scored) for child in children)

    if isinstance(query, Match):
        return _with_parts(query, scored)
    if isinstance(query, Bonus):
        return query
    if isinstance(query, AtLeast):
        return query._replace(options=each(query.options, False))
    if isinstance(query, Best):
        if not scored:
            return Bool(should=each(query.options))
        if len(query.options) == 1:
            return each(query.options)[0]
        middle = len(query.options) // 2  # by halves, so that many options do not nest deeply
        better, worse = Best(query.options[:middle]), Best(query.options[middle:])
        first, second = each((better, worse))
        return _or_else(first, for_edismax(better, scored=False), second)
    return Bool(each(query.must), each(query.should), each(query.must_not, False))


def _or_else(first: Query, its_hits: Query, second: Query) -> Bool:
    """Edismax has no maximum of two queries, so the second counts only where the first does not match."""
    return Bool(should=(first, Bool(must=(second,), must_not=(its_hits,))))


def _with_parts(match: Match, scored: bool) -> Query:
    """Solr joins the parts of `COVID-19` with its default operator, so the query names them itself."""
    if match.kind == "all" and standard_words(match.text) != [match.text]:
        return Bool(should=(match, match._replace(kind="phrase", boost=0)))  # for a field of whole strings
    if match.kind == "any" and len(words := match.text.split()) > 1:
        return Bool(should=tuple(_with_parts(match._replace(text=word), scored) for word in words))
    if match.kind != "any" or len(parts := _parts(match.text)) < 2:
        return match
    either = Bool(should=tuple(match._replace(text=part) for part in parts))
    return _or_else(match, match, either) if scored else Bool(should=(match, either))


def _parts(text: str) -> list[str]:
    """What the standard tokenizer splits a text into, and what a word delimiter filter, as in CKAN, does.

    That filter drops an underscore and the tokenizer keeps it, so `covid_` matches only where the field's
    own analyzer would split `covid19`.

    >>> _parts("COVID-19"), _parts("covid19"), _parts("Crohn's")
    (['COVID', '19'], ['covid19', 'covid_', '19_'], ["Crohn's"])
    """
    if text.isalpha() and text.islower():
        return [text]
    parts = []
    for word in standard_words(text):
        pieces = list(filter(None, _DELIMITER.split(_POSSESSIVE.sub("", word))))
        parts += [word, *(f"{piece}_" for piece in pieces if len(pieces) > 1)]
    return parts
