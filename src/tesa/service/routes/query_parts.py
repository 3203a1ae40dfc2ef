"""What each part of a query counts as, for a page to show."""

from typing import Any

from tesa.query.parser import Text, contents, parse
from tesa.query.tree import Match


def query_parts(query: str) -> list[dict[str, Any]]:
    """In the order in which they were typed.

    >>> [(part["text"], part["kind"]) for part in query_parts('"heart attack" diet -heart')]
    [('heart attack', 'literal'), ('diet', 'text'), ('heart', 'excluded')]
    """
    parts, unclaimed = [], query
    # A literal does not know its place, so it is looked for in what the other parts leave.
    for content, excluded in sorted(contents(parse(query)), key=lambda pair: isinstance(pair[0], Match)):
        if isinstance(content, Text):
            (start, end), text, kind = content, query[content.start : content.end], "text"
        else:
            start = unclaimed.find(content.text)
            start, end = (start, start + len(content.text)) if start >= 0 else (len(query), len(query))
            text, kind = "".join(f"{field}:" for field in content.fields) + content.text, "literal"
        unclaimed = unclaimed[:start] + "\0" * (end - start) + unclaimed[end:]
        parts.append((start, end, text, "excluded" if excluded else kind))
    return [dict(zip(("start", "end", "text", "kind"), part, strict=True)) for part in sorted(parts)]
