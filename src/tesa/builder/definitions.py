"""Choosing the definitions that a graph keeps as its reverse dictionary."""

import re
from collections.abc import Iterator

from tesa.builder import constants
from tesa.builder.senses import Senses
from tesa.graph.definitions import Definition

_ASIDE = re.compile(r"\s*\([^()]*\)")
_CLAUSE_END = re.compile(r";|\.(?:\s+[A-Z]|$)")


def definitions(senses: Senses) -> Iterator[Definition]:
    """Of WordNet's, those of common nouns that the corpus or the catalogue uses in that sense."""
    thesaurus = senses.thesaurus
    for id, entry in thesaurus.entries.items():
        if not entry.gloss or (thesaurus.general and (id[-1] != "n" or entry.kind not in ("", "person"))):
            continue
        keys = [key for key in senses.names(id) if key in senses.usage or not thesaurus.general]
        terms = {
            key: round(senses.support[key][id] / sum(senses.support[key].values()), 2)
            for key in keys[: constants.MOST_DEFINED_TERMS]
        }
        if terms:
            names = tuple(name for name in entry.names if name not in entry.offensive)
            yield Definition(thesaurus.source, names, _first_clause(entry.gloss), terms)


def _first_clause(gloss: str) -> str:
    """It says what the thing is. The rest tells of causes and uses, whose words would mislead.

    >>> _first_clause("a drug (trade name Altace) that lowers blood pressure; given after heart attacks")
    'a drug that lowers blood pressure'
    """
    return _CLAUSE_END.split(_ASIDE.sub("", gloss), maxsplit=1)[0].strip()
