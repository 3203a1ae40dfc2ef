"""Fields, ranges and wildcards as they are searched for, in an index whose mapping is not known."""

from collections.abc import Sequence

from tesa.query.fields import name_and_boost
from tesa.query.tree import Bool, Match, Query


def readings(literal: Match, fields: Sequence[str] = (), exact_fields: Sequence[str] = ()) -> Query:
    """The literal, or what else it may mean. The query's own fields are taken to exist."""
    if literal.kind == "everything" or literal.text == "*":
        return literal
    others: list[Query] = []
    if literal.kind == "wildcard":
        # A wildcard is compared with stems, so `diabetes*` misses `diabet`. A phrase is stemmed first.
        others.append(literal._replace(kind="phrase"))
        under = tuple(f"{field}." for field in literal.fields) or ""
        if exact := tuple(field for field in exact_fields if field.startswith(under)):
            others.append(literal._replace(fields=exact))
    known = {name_and_boost(field)[0] for field in (*fields, *exact_fields)}
    for name in set(literal.fields) - known:
        # `male:female` is text wherever a record has no field `male`.
        as_text = Match(f"{name}:{literal.text}", "phrase")
        others.append(Bool(must=(as_text,), must_not=(Match("*", "wildcard", fields=(name,)),)))
    return Bool(should=(literal, *others)) if others else literal
