"""`minimum_should_match`, in the notation that Elasticsearch and Solr share."""

import re

from tesa.errors import OptionError

_AMOUNT = r"-?\d{1,4}%?"
_CONDITION = rf"(\d{{1,4}})\s*<\s*({_AMOUNT})"
_NOTATION = re.compile(rf"{_AMOUNT}|{_CONDITION}(?:\s+{_CONDITION}){{0,9}}", re.ASCII)


def check_minimum(minimum: object) -> None:
    if not (isinstance(minimum, int | str) and _NOTATION.fullmatch(str(minimum).strip())):
        raise OptionError("minimum_should_match", f"must be such as 2, -1, 75% or 2<75%, not {minimum!r}")


def required_count(minimum: int | str, count: int) -> int:
    """How many of `count` parts must match: at least one, and at most all.

    >>> [required_count(minimum, 5) for minimum in (2, -1, "75%", "-25%", "5<50%", "2<-1 4<50%")]
    [2, 4, 3, 4, 5, 2]
    """
    amount = str(minimum).strip()
    if conditions := re.findall(_CONDITION, amount):
        amount = next((each for above, each in reversed(conditions) if count > int(above)), "100%")
    number = int(amount.strip("-%"))
    if amount.endswith("%"):
        number = count * number // 100
    return max(min(count - number if amount.startswith("-") else number, count), 1)
