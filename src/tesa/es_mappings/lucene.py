"""The query tree as Lucene's query syntax, for `query_string`. Solr reads it otherwise: see solr.py.

The syntax has no maximum and no fixed score. So synonyms count only where the typed words are absent,
and a `Bonus` is left out. Every operator is written out, so the engine's default operator plays no part.
"""

import re

from tesa.query.fields import name_and_boost
from tesa.query.tree import AtLeast, Best, Bonus, Match, Query

_OPERATORS = ("AND", "OR", "NOT")
_NOTHING = "(*:* -*:*)"
_SPECIAL = re.compile(r"""[-+=&|!(){}\[\]^"~*?:\\/]|^(?=(?:AND|OR|NOT)$)""")
_UNESCAPABLE = re.compile(r"[<>\x00-\x1f]")


def to_lucene(query: Query) -> str:
    return _written(query) or _NOTHING


def _written(query: Query) -> str:
    if isinstance(query, Match):
        return _match(query)
    if isinstance(query, Bonus):
        return ""
    if isinstance(query, AtLeast):
        return f"({_joined([_joined(_each(group), 'AND') for group in query.spelled_out()])})^0"
    if isinstance(query, Best):
        first, *others = _each(query.options) or [""]
        return f"({first} OR (+{_joined(others)} -{first}))" if others else first
    must, should, must_not = map(_each, query)
    if must:
        # Beside a clause that matches everything, the others stay optional whatever the default operator.
        parts = [f"+{part}" for part in must] + ([f"+{_joined(['(*:*)^0', *should])}"] if should else [])
    elif must_not:
        parts = [f"+{_joined(should)}" if should else "*:*"]
    else:
        return _joined(should)
    return f"({' '.join(parts + [f'-{part}' for part in must_not])})"


def _each(queries: tuple[Query, ...]) -> list[str]:
    return [text for text in map(_written, queries) if text]


def _joined(parts: list[str], operator: str = "OR") -> str:
    return f"({f' {operator} '.join(parts)})" if len(parts) > 1 else "".join(parts)


def _match(match: Match) -> str:
    if match.kind == "any" and not match.fields and match.text.isalnum() and match.text not in _OPERATORS:
        return _boosted(match.text, match.boost)  # most clauses are one plain word
    words = _UNESCAPABLE.sub(" ", match.text).split()
    if not words:
        return ""
    if not match.is_text:
        text = match.text
    elif match.kind == "phrase" and not (match.fields and match.text.isalnum()):
        text = '"' + " ".join(words).replace("\\", "\\\\").replace('"', '\\"') + '"'
        text += f"~{match.slop}" if match.slop else ""
    else:
        text = _joined(
            [_SPECIAL.sub(r"\\\g<0>", word) for word in words], "AND" if match.kind == "all" else "OR"
        )
    if match.fields:
        names = [
            _SPECIAL.sub(r"\\\g<0>", name_and_boost(field)[0]).replace(" ", r"\ ") for field in match.fields
        ]
        text = _joined([f"{name}:{text}" for name in names])
    return _boosted(text, match.boost)


def _boosted(text: str, boost: float) -> str:
    return text if boost == 1 else f"{text}^{boost:g}"
