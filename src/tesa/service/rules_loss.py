"""Telling a rules file that was damaged from one that was edited. It has no checksum."""

from tesa.service.rules_text import rule_lines, rule_of

# Taking back a rule or two is ordinary editing, even in a short file.
_LEAST_LOST = 3
_LEAST_SHARE = 0.25


def is_cut(before: str, after: str) -> bool:
    r"""Whether `after` is the start of `before`, and stops in the middle of a rule.

    >>> whole = "synonym: shingles -> zoster\n"
    >>> is_cut(whole, whole[:-5]), is_cut(whole, whole[:-1]), is_cut(whole, "")
    (True, False, False)
    """
    last = after.rpartition("\n")[2]
    rest, newline, _ = before[len(after) :].partition("\n")
    return bool(before.startswith(after) and newline and rule_of(last) not in ("", rule_of(last + rest)))


def big_loss(before: str, after: str) -> str | None:
    r"""
    >>> big_loss("block: aa\nblock: bb\nblock: cc\n", "")
    'the number of rules fell from 3 to 0'
    """
    old, new = len(rule_lines(before)), len(rule_lines(after))
    is_emptied = old > 1 and not new
    if is_emptied or old - new >= max(_LEAST_LOST, _LEAST_SHARE * old):
        return f"the number of rules fell from {old:,} to {new:,}"
    return None
