"""The query tree as the parameters of a request to Solr, of the kinds that CKAN passes on.

CKAN refuses local parameters, `bq` and `q.op`, so all goes into one edismax query, which reads the same
under either default operator. Brackets stand apart, as edismax finds fields and `*:*` between spaces.
"""

import re
from collections.abc import Iterable, Sequence

from tesa.analysis.languages import ENGLISH
from tesa.errors import OptionError
from tesa.es_mappings.solr_tree import for_edismax
from tesa.query.budget import fit
from tesa.query.fields import name_and_boost
from tesa.query.tree import AtLeast, Best, Bonus, Bool, Match, Query

_NOTHING = "( NOT *:* )"
# With `lowercaseOperators`, `and` and `or` are operators too.
_SPECIAL = re.compile(r"""[-+&|!(){}\[\]^"~*?:\\/]|^(?=(?:and|or|not)$)""", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x1f]")
_FIELD = re.compile(r"(?!_(?:query|val)_$)\w[\w.\-]*")


def to_solr(query: Query, fields: Sequence[str]) -> dict[str, str]:
    fitted, _ = fit(for_edismax(query), fields)
    return parameters(fitted, fields)


def parameters(
    query: Query, fields: Sequence[str], conditions: Sequence[Query] = (), minimum: str = "0"
) -> dict[str, str]:
    """For trees that `for_edismax` gave. Of the `conditions`, which do not score, `minimum` must hold."""
    for field in fields:
        if not is_solr_field(field):
            raise OptionError("fields", f"must be single fields that Solr can search, not {field!r}")
    scale = sum(name_and_boost(field)[1] for field in fields)
    q = f"+{_written(query, scale) or _NOTHING}"
    if counted := [f"( {condition} )^0" for condition in _each(conditions)]:
        q = f"{' OR '.join(counted)} {q}"
    return {"q": q, "defType": "edismax", "qf": " ".join(fields), "mm": minimum, "tie": "1"}


def is_solr_field(field: str) -> bool:
    """Solr has no patterns in `qf`, and reads `_query_` and `_val_` as commands."""
    return bool(_FIELD.fullmatch(name_and_boost(field)[0]))


def _written(query: Query, scale: float) -> str:
    """One clause, or nothing. A bonus grows with `scale`, as the scores that it must outdo do."""
    if isinstance(query, Match):
        return _match(query)
    if isinstance(query, Bonus):
        condition = _match(query.condition)
        return condition and f"( {condition} )^={_number(query.score * scale)}"
    if isinstance(query, AtLeast):
        groups = _any(_all(_each(group)) for group in query.spelled_out())
        return groups and f"( {groups} )^0"
    if isinstance(query, Best):
        return _any(_each(query.options, scale))
    return _bool(query, scale)


def _bool(query: Bool, scale: float) -> str:
    must, should, must_not = (_each(part, scale) for part in query)
    if must and should:
        # Under `q.op=AND`, only a clause beside an OR is optional.
        optional = " OR ".join(should if len(should) > 1 else [*should, _NOTHING])
        wanted = f"( {optional} +{' +'.join(must)} )"
    else:
        wanted = _all(must) or _any(should)
    if not must_not:
        return wanted
    # Solr drops a clause of stop words, and exclusions that are left alone match nearly everything.
    wanted = f"( {wanted} OR {_NOTHING} )" if query.must or query.should else "( *:* )"
    return f"( +{wanted} -{' -'.join(must_not)} )"


def _match(match: Match) -> str:
    text = _text(match)
    if text and match.fields:
        named = (name_and_boost(field) for field in match.fields if is_solr_field(field))
        text = f"( {' OR '.join(_boosted(f'{name}:{text}', boost) for name, boost in named) or _NOTHING} )"
    return text and _boosted(text, match.boost)


def _text(match: Match) -> str:
    if match.kind == "range":
        return match.text
    if match.kind == "everything":
        return "( *:* )"
    words = [_escaped(word) for word in _CONTROL.sub(" ", match.text).split()]
    if match.kind == "all":
        return _all(list(map(_escaped, ENGLISH.engine_words(match.text))) or words)
    # Unquoted, `male:female` is one word to a Solr that has no such field.
    if match.kind == "phrase" and not (match.fields and match.text.isalnum()):
        slop = f"~{match.slop}" if match.slop else ""
        return f'"{" ".join(words)}"{slop}' if words else ""
    if match.kind == "wildcard":
        return re.sub(r"\\([*?])", r"\1", "".join(words))
    return _any(words)


def _each(queries: Iterable[Query], scale: float = 0) -> list[str]:
    return [text for query in queries if (text := _written(query, scale))]


def _any(clauses: Iterable[str]) -> str:
    kept = [clause for clause in clauses if clause]
    return f"( {' OR '.join(kept)} )" if len(kept) > 1 else "".join(kept)


def _all(clauses: list[str]) -> str:
    return f"( +{' +'.join(clauses)} )" if len(clauses) > 1 else "".join(clauses)


def _escaped(word: str) -> str:
    r"""
    >>> print(_escaped("{!lucene}a:b"), _escaped("or"))
    \{\!lucene\}a\:b \or
    """
    return word if len(word) > 3 and word.isalnum() else _SPECIAL.sub(r"\\\g<0>", word)


def _boosted(clause: str, boost: float) -> str:
    return clause if boost == 1 else f"{clause}^{_number(boost)}"


def _number(value: float) -> str:
    """Solr reads no exponent."""
    return f"{value:.4f}".rstrip("0").rstrip(".")
