"""The ICD-10-CM tabular list. Its titles are written for coders, so only those that clean up are kept."""

import re
from collections.abc import Iterator

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.corpus.files import CorpusFile
from tesa.corpus.xml_records import Element, plain_records
from tesa.thesauri.elements import text, texts
from tesa.thesauri.entry import Entry

_MOST_WORDS = 6  # longer titles describe a case, and nobody types them
_PARENTHESES = re.compile(r"\([^()]*\)")
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_NOISE = re.compile(
    r"""
      ,?\ (?: not\ elsewhere\ classified | not\ otherwise\ specified | (?:site|part|type)\ unspecified )
    | ,\ unspecified\b [^,]*
    | (?:\ (?:of|at|in))? \ unspecified\ (?: sites? | parts? | type | degree | cause | nature | origin )\b
    | \b unspecified \b
    | ,?\ (?-i: NOS | NEC ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ADJECTIVE_LAST = re.compile(r"([^,]+), ([a-z]+(?:al|ic|ary|ive|ous|ar|ent|ant)|acute|benign|acquired)")
_SENTENCE_CASE = re.compile(r"^[A-Z](?=[a-z]+(?: |$))")
_CODERS_ONLY = re.compile(
    r"""
      [,:;()\[\]] | (?<!vitamin\ ) \b [A-Z]\d\d \b | ^(?!\.[a-z])\W
    | (?:^|\ ) (?: of | in | to | by | with | and | for ) $
    | ^(?: of | in | with | due | and | from | including | conditions? | any ) \b
    | \b (?: other | others | certain | specified | elsewhere | or | without | not | left | right | bilateral
           | encounter ) \b (?!\ (?:heart|ventric|atri|bundle))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMPOUND = re.compile(r" (?:of|to|with|in|and|by|for|on|from) ")


def read(file: CorpusFile, language: Language) -> Iterator[Entry]:
    ids: dict[str, str] = {}
    for _, chapter in plain_records(file, ["chapter"]):
        yield from _entries(file, chapter, (), ids)


def _entries(file: CorpusFile, node: Element, above: tuple[str, ...], ids: dict[str, str]) -> Iterator[Entry]:
    """Titles that clean up alike share an id. What has no usable title hands its children to its parent."""
    code, title = node.get("id") or text(node, "name"), text(node, "desc")
    if not code or not title:
        raise file.error(node.sourceline or 1, f"the {node.tag} has no name or no desc")  # type: ignore[arg-type]

    def entry(id: str, written: str) -> Entry | None:
        if not (name := _cleaned(written)):
            return None
        id = ids.setdefault(ENGLISH.name_key(name), id)
        return Entry(id, (name, *_bracketed(written, name)), aliases=_with_modifier(written))

    if own := entry(code if node.tag == "diag" else f"{node.tag} {code}", title):
        if own.id not in above:
            yield own._replace(broader=above[-1:])
            above = (*above, own.id)
        else:
            yield own
            above = above[: above.index(own.id) + 1]
    else:
        file.remark("Titles passed over, being no search terms", code)
    if node.tag == "diag":
        narrower = texts(node, "inclusionTerm/note")
        for n, note in enumerate(narrower + texts(node, "includes/note"), 1):
            if not (included := entry(f"{code}/{n}", note)):
                continue
            if included.id in above:
                yield included
            elif note in narrower and "NOS" not in note:
                yield included._replace(broader=above[-1:])
            else:  # `diabetes NOS` is coded as type 2, yet is neither the same nor narrower
                yield included._replace(related=above[-1:])
                yield from (Entry(id, (), related=(included.id,)) for id in above[-1:])
    for child in node.iterchildren("section", "diag"):
        yield from _entries(file, child, above, ids)


def _cleaned(title: str) -> str:
    """The term in a title, or nothing.

    >>> [_cleaned(title) for title in ("Essential (primary) hypertension", "Stroke NOS", "Other asthma")]
    ['Essential hypertension', 'Stroke', '']
    """
    plain = " ".join(_BRACKETS.sub("", _PARENTHESES.sub("", title)).split()).replace(" ,", ",")
    plain = plain.replace(" -", " ")
    plain = " ".join(_NOISE.sub("", plain).split()).strip(" ,")
    if inverted := _ADJECTIVE_LAST.fullmatch(plain):
        plain = (
            f"{inverted[2].capitalize()} {_SENTENCE_CASE.sub(lambda first: first[0].lower(), inverted[1])}"
        )
    return "" if len(plain.split()) > _MOST_WORDS or _CODERS_ONLY.search(plain) else plain


def _bracketed(title: str, name: str) -> list[str]:
    """A synonym in closing brackets. In `Sepsis due to Escherichia coli [E. coli]` it is only a part's."""
    found = re.search(r"\[([^\[\]]+)\]$", title)
    if not found or _COMPOUND.search(name) or not (other := _cleaned(found[1])):
        return []
    if other.isupper():  # `Abnormal electrocardiogram [EKG]`
        is_whole = other[0] == name[0].upper() and other[-1].isalnum()
    else:
        is_whole = len(other.split()) >= len(name.split())
    return [other] if is_whole else []


def _with_modifier(title: str) -> tuple[str, ...]:
    """A title with its optional word, as `Coronary (artery) disease` may be typed."""
    if len(_PARENTHESES.findall(title)) != 1:
        return ()
    return tuple(filter(None, [_cleaned(title.replace("(", "").replace(")", ""))]))
