"""Documents read back from an embedded index, which keeps tokens and not the text between them."""

import re
from collections.abc import Iterator

from tesa.analysis.stream import Stream
from tesa.analysis.words import BREAK, join
from tesa.corpus import Document
from tesa.index.analyzed import AnalyzedCorpus

_NEEDLESS_SPACE = re.compile(r" (?=[.,;:!?%)\]/])|(?<=[(\[/]) |(?<=\d \.) (?=\d)")
# The break after a title is spelled like a full stop, so it is certain only after other punctuation.
_CERTAIN_END = re.compile(r"(?<=[.?!]) \.(?: |$)")
_END = re.compile(r"(?<!\d) \.(?: |$)| \.(?: (?!\d)|$)")


def recover(corpus: AnalyzedCorpus) -> Iterator[Document]:
    spellings = corpus.vocabulary.spelling_list

    def text(stream: Stream, n: int) -> str:
        return join([spellings[t] for t in stream.tokens[stream.offsets[n] : stream.offsets[n + 1]].tolist()])

    for n, id in enumerate(corpus.ids):
        heading, abstract = text(corpus.titles, n), text(corpus.abstracts, n)
        title, keywords = split_heading(heading)
        yield Document(id, title, "" if abstract == heading else _tidy(abstract[: -len(BREAK)]), keywords)


def split_heading(heading: str) -> tuple[str, tuple[str, ...]]:
    """The title, and the keywords that follow it.

    >>> split_heading("Air ( PM 2 . 5 ) . A review . . smog . lung disease .")
    ('Air (PM 2.5). A review.', ('smog', 'lung disease'))
    >>> split_heading("Admissions , 2020 . hospitals .")
    ('Admissions, 2020', ('hospitals',))
    """
    ending = _CERTAIN_END if _CERTAIN_END.search(heading) else _END
    title, *rest = ending.split(f" {heading}", maxsplit=1)
    return _tidy(title), tuple(filter(None, map(_tidy, _END.split("".join(rest)))))


def _tidy(text: str) -> str:
    return _NEEDLESS_SPACE.sub("", text).strip()
