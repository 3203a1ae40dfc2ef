"""The Open Multilingual Wordnet's tables, which give WordNet's synsets their names in another language."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tesa.analysis.language import Language
from tesa.corpus.files import CorpusFile
from tesa.corpus.lines import list_lines
from tesa.thesauri.entry import Entry


def read(file: CorpusFile, language: Language) -> Iterator[Entry]:
    """An id ends in its part of speech, as in English WordNet. A name's senses count as equally likely."""
    names: dict[str, list[str]] = defaultdict(list)
    own = ""  # the file's language, for rows that name none
    for number, line in list_lines(file):
        cells = line.split("\t")
        if line.startswith("#"):
            own = own or "".join(cells[1:2])
        elif line and len(cells) < 3:
            raise file.error(number, "a row needs a synset, a type and a value, with tabs between them")
        elif line and (cells[1] if ":" in cells[1] else f"{own}:{cells[1]}") == f"{language.wordnet}:lemma":
            names[cells[0].replace("-", "")].append(cells[2].replace("_", " "))
    senses = Counter(name for each in names.values() for name in each)
    for id, each in names.items():
        yield Entry(id, tuple(each), shares=tuple(round(1 / senses[name], 3) for name in each))
