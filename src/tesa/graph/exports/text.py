"""Terms as text that a file can hold."""

import html
import re

# Controls and line separators, which end a line or break XML; direction overrides; and non-characters.
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    r"""
    >>> one_line("heart\x00\nattack ")
    'heart attack'
    """
    return " ".join(_UNWRITABLE.sub(" ", text).split())


def xml(text: str) -> str:
    """Text escaped for an element's content, or for an attribute in double quotes."""
    return html.escape(one_line(text))
