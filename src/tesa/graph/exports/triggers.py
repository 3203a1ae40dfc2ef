"""What an engine's rules can match and add, once its analyzer has lower-cased everything."""

import re

from tesa.analysis.symbols import has_symbol
from tesa.analysis.words import unaccented
from tesa.frozen.frozen import AMBIGUOUS_MARK, Frozen
from tesa.frozen.rules_blocks import EVERYWHERE, name_of
from tesa.graph.exports.text import one_line

_SHORT_NAME = 7  # letters; `Marcus` and `Marcuse` are two people, but `Haemophilus` is `Hemophilus`
_NO_NOUN = re.compile(r"(?:[^e]ed|ing|ly|ic|ial|[cn]al|ous|ive|[^a-z].?|[^a-z]\w\w)$")


def survives_analysis(frozen: Frozen, node: int) -> bool:
    """Whether a term keeps its meaning through an analyzer. `AIDS`, `vitamin A` and `C++` do not."""
    label, key = frozen.labels[node], frozen.keys[node]
    if (
        frozen.exact_only[node]
        or has_symbol(key)
        or frozen.language.needs_exact_field(label, ())
        or not any(c.isalpha() or c.isdecimal() for c in label)
    ):
        return False
    if not frozen.language.engine_tokens(label)[0]:
        return False  # where stop words go first, the rule would fire without that word
    if (
        key.isupper()
        and " " not in key
        and (twin := frozen.keys.find(frozen.language.term_key(label.lower()))) >= 0
    ):
        return bool(frozen.frequency[twin] < frozen.frequency[node])
    return True


def may_trigger(frozen: Frozen, node: int) -> bool:
    key = frozen.keys[node]
    is_topic = key not in frozen.language.filler_keys and key not in frozen.language.stop_words
    return is_topic and bool(frozen.expandable[node]) and survives_analysis(frozen, node)


def needs_backing(frozen: Frozen, edge: int) -> bool:
    """Whether an edge holds only in some queries, which an engine cannot tell: `shot` to `vaccine`."""
    sense = frozen.edge_senses.item(edge)
    return sense >= 0 and AMBIGUOUS_MARK in frozen.senses[sense]


def spellings(frozen: Frozen, node: int) -> list[str]:
    """The term as it is shown, then its other spellings."""
    label, *others = map(one_line, (frozen.labels[node], *frozen.variants[node].split("\t")))
    found = {label.lower(): label}
    for text in filter(None, others):
        is_name = label.istitle() and len(label) <= _SHORT_NAME
        if not is_name or unaccented(text).lower() == unaccented(label).lower():
            found.setdefault(text.lower(), text)
    return list(found.values())


def is_blocked(frozen: Frozen, node: int, text: str) -> bool:
    """Whether the operator's rules keep this text from the node, under this or another term of its stems."""
    name, blocked = name_of(frozen, text), frozen.blocks.names
    return any(name in blocked.get(origin, ()) for origin in (EVERYWHERE, frozen.keys[node]))


def typed_forms(frozen: Frozen, text: str) -> list[str]:
    """A term's singular and plural in lower case, unless one is an acronym, as `AIDS` is of `aid`."""
    if not text[-1].islower() or _NO_NOUN.search(text.lower()):
        return [text.lower()]
    lower, *other = frozen.language.both_numbers(text)  # rules see a query before the stemmer does
    return [lower, *(form for form in other if frozen.keys.find(form.upper()) < 0)]
