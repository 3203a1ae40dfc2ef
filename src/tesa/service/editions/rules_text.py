"""The lines of a rules file, and telling a damaged file from an edited one. It has no checksum."""

import re
from hashlib import blake2b

from tesa.graph.rules_file import without_comment

MARK = "\ufeff"
LINES = re.compile(r"([^\r\n]*)(\r\n|\r|\n|$)")
# Taking back a rule or two is ordinary editing, even in a short file.
_LEAST_LOST = 3
_LEAST_SHARE = 0.25


def revision_of(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def rule_of(line: str) -> str:
    """A line without its comment and its spare spaces."""
    return " ".join(without_comment(line.lstrip(MARK)).split())


def rule_lines(text: str) -> list[str]:
    return [rule for line, _ in LINES.findall(text) if (rule := rule_of(line))]


def entries(text: str) -> list[tuple[str, str]]:
    """The rule and the comment of each line that is not blank."""
    lines = (line for line, _ in LINES.findall(text.removeprefix(MARK)))
    return [(rule_of(line), comment_of(line).rstrip()) for line in lines if line.strip()]


def comment_of(line: str) -> str:
    return line.removeprefix(without_comment(line)).lstrip()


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
    r"""A warning, where `after` has far fewer rules than `before`.

    >>> big_loss("block: aa\nblock: bb\nblock: cc\n", "")
    'the number of rules fell from 3 to 0'
    """
    old, new = len(rule_lines(before)), len(rule_lines(after))
    is_emptied = old > 1 and not new
    if is_emptied or old - new >= max(_LEAST_LOST, _LEAST_SHARE * old):
        return f"the number of rules fell from {old:,} to {new:,}"
    return None
