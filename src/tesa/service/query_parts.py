"""What each part of a query counts as, for a page to show."""

from collections.abc import Iterator
from typing import Any

from tesa.query.parser import Group, Text, parse
from tesa.query.tree import Match


def query_parts(query: str) -> list[dict[str, Any]]:
    """In the order in which they were typed.

    >>> [(part["text"], part["kind"]) for part in query_parts('"heart attack" diet -heart')]
    [('heart attack', 'literal'), ('diet', 'text'), ('heart', 'excluded')]
    """
    contents = list(_contents(parse(query), excluded=False))
    parts, unclaimed = [], query
    # A literal does not know its place, so it is looked for in what the other parts leave.
    for content, excluded in sorted(contents, key=lambda pair: isinstance(pair[0], Match)):
        if isinstance(content, Text):
            (start, end), text, kind = content, query[content.start : content.end], "text"
        else:
            start = unclaimed.find(content.text)
            start, end = (start, start + len(content.text)) if start >= 0 else (len(query), len(query))
            text, kind = "".join(f"{field}:" for field in content.fields) + content.text, "literal"
        unclaimed = unclaimed[:start] + "\0" * (end - start) + unclaimed[end:]
        parts.append((start, end, text, "excluded" if excluded else kind))
    return [dict(zip(("start", "end", "text", "kind"), part, strict=True)) for part in sorted(parts)]


def _contents(group: Group, *, excluded: bool) -> Iterator[tuple[Text | Match, bool]]:
    wanted = [(clause, excluded) for clauses in group.alternatives for clause in clauses]
    for (content, _), negated in wanted + [(clause, True) for clause in group.excluded]:
        if isinstance(content, Group):
            yield from _contents(content, excluded=negated)
        else:
            yield content, negated
