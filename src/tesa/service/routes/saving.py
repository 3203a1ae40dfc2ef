"""Changing the text of a rules file, and saving it without losing what someone else wrote."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from werkzeug.exceptions import Conflict

from tesa import storage
from tesa.analysis.language import Language
from tesa.errors import OptionError, TesaError
from tesa.graph.rules_file import LARGEST_FILE, Rule, parse_rules
from tesa.service.editions.rules_text import LINES, MARK, comment_of, revision_of, rule_lines, rule_of
from tesa.service.schema.models import MAX_CHANGES, Changes
from tesa.storage import StrPath

MOST_NEW_RULES = 2 * MAX_CHANGES
"""In one request. A line makes a rule for each pair of its terms, and for each direction."""


def new_rules(changes: Changes, language: Language) -> list[Rule]:
    """The rules of the lines that a request adds, or puts in the place of others."""
    rules: list[Rule] = []
    for option, lines in (("add", changes.add), ("replace", changes.replace.values())):
        for line in lines:
            try:
                rules += parse_rules(line, "", language)
            except TesaError as error:
                raise OptionError(option, f"{line!r}:{str(error).partition(':')[2]}") from None
            if len(rules) > MOST_NEW_RULES:
                raise OptionError(
                    option, f"makes over {MOST_NEW_RULES} rules; put so many in the file itself"
                )
    return rules


def edited(text: str, changes: Changes) -> str:
    r"""Added lines go last, where they overrule the others. A removed rule's comment stays.

    >>> changes = Changes(add=["protect: ER"], remove=["block: trial"], replace={"block: bb": "block: cc"})
    >>> edited("block: bb\nblock: trial  # too common\n", changes)
    'block: cc\n# too common\nprotect: ER\n'
    """
    gone = {*map(rule_of, changes.remove), *map(rule_of, changes.add)} - {""}
    replaced = {rule: new.strip() for old, new in changes.replace.items() if (rule := rule_of(old))}
    kept = MARK if text.startswith(MARK) else ""
    for line, end in LINES.findall(text.removeprefix(MARK)):
        if (rule := rule_of(line)) not in gone:
            kept += replaced.get(rule, line) + end
        elif comment := comment_of(line):
            kept += comment + end
    newline = "\r\n" if "\r\n" in text else "\n"
    if kept.lstrip(MARK) and not kept.endswith(("\n", "\r")):
        kept += newline
    return kept + "".join(line.strip() + newline for line in changes.add)


def plain(text: str) -> str:
    """The text as the parser of rules takes it."""
    return re.sub(r"\r\n?", "\n", text.removeprefix(MARK))


def save(path: StrPath, revision: str, changes: Changes, language: Language) -> str:
    """The new revision. The file is replaced whole, and only while it is still at `revision`."""
    path = Path(path).resolve()
    new_rules(changes, language)
    with _locked(path.parent):
        try:
            before = _unchanged(path, revision).decode()
        except UnicodeDecodeError:
            raise Conflict(f"{path.name} is not UTF-8 text; mend the file first") from None
        if missing := {*map(rule_of, [*changes.remove, *changes.replace])} - {"", *rule_lines(before)}:
            raise Conflict(f"{path.name} has no rule {min(missing)!r}; nothing was saved")
        text = edited(before, changes)
        if len(data := text.encode()) > LARGEST_FILE:
            raise OptionError("add", f"would take the file over its limit of {LARGEST_FILE >> 20} MB")
        try:
            parse_rules(plain(text), path.name, language)
        except TesaError as error:
            raise Conflict(f"{error}; mend or remove that line first") from None
        with storage.replacing(path) as file:
            file.write(data)
            _unchanged(path, revision)  # a text editor does not take our lock
    return revision_of(data)


def _unchanged(path: Path, revision: str) -> bytes:
    if revision_of(data := path.read_bytes()) != revision:
        raise Conflict("someone else has changed the rules since that revision; nothing was saved")
    return data


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Lock the file's folder, as the file itself is replaced. It holds between threads and processes."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
