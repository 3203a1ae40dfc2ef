"""Telling a caller of fields that the catalogue lacks, as an engine only answers with fewer hits."""

from collections.abc import Sequence
from dataclasses import replace

from tesa.catalog.protocol import Browsable
from tesa.expander.expansion import Expansion, tree_of
from tesa.query.fields import name_and_boost
from tesa.query.tree import leaves

_MOST_NAMED = 5


def with_notice(expansion: Expansion, fields: Sequence[str], catalog: Browsable) -> Expansion:
    """`fields` are those of the options. Those that were typed, as in `titel:asthma`, are checked too."""
    typed = (field for leaf in leaves(tree_of(expansion)) for field in leaf.fields)
    names = dict.fromkeys(name_and_boost(field.strip())[0] for field in (*fields, *typed))
    if not (missing := list(filter(catalog.lacks, names))):
        return expansion
    more = f" and {len(missing) - _MOST_NAMED} more" if len(missing) > _MOST_NAMED else ""
    notice = f"the catalogue has no field {', '.join(map(repr, missing[:_MOST_NAMED]))}{more}"
    return replace(expansion, notice=f"{expansion.notice}; {notice}" if expansion.notice else notice)
