"""WordNet, read through NLTK. It is read when building, never when serving."""

import io
import json
import os
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import Any

import numpy as np

from tesa.cache import cached
from tesa.errors import TesaError
from tesa.storage import Array
from tesa.thesauri.entry import Entry, Thesaurus
from tesa.thesauri.wordnet_labels import kind_of, offensive_names

DEBIAN_FOLDER = Path("/usr/share/wordnet")
_CACHED_FIELDS = Entry._fields.index("offensive") + 1
_MISSING = (
    "WordNet was not found and could not be downloaded. Run `python -m nltk.downloader wordnet` or "
    "`apt-get install wordnet-base wordnet-sense-index`, or name its folder in WNSEARCHDIR; "
    "or go on without it with --no-wordnet"
)


def locate() -> Any:
    """NLTK's pointer to the database: from WNSEARCHDIR, NLTK's folders or Debian's, or else downloaded."""
    import nltk

    if chosen := os.environ.get("WNSEARCHDIR"):
        if not Path(chosen, "data.noun").is_file():
            raise TesaError(f"{chosen}: WNSEARCHDIR names a folder with no WordNet database (data.noun)")
        return _folder(Path(chosen))
    if found := _in_nltk_data():
        return found
    if (DEBIAN_FOLDER / "data.noun").is_file():
        return _folder(DEBIAN_FOLDER)
    with redirect_stderr(io.StringIO()):
        nltk.download("wordnet", quiet=True)
    if found := _in_nltk_data():
        return found
    raise TesaError(_MISSING)


def _in_nltk_data() -> Any:
    import nltk

    for name in ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        with suppress(LookupError, zipfile.BadZipFile):
            return nltk.data.find(name)
    return None


def _folder(path: Path) -> Any:
    import nltk

    if str(path) not in nltk.data.path:
        nltk.data.path.append(str(path))  # NLTK opens files only below the folders on this list
    return nltk.data.FileSystemPathPointer(str(path))


def read_wordnet() -> Thesaurus:
    """Every synset. An id ends in its part of speech: n, v, a, s (both adjectives) or r."""
    root = locate()

    def parse() -> dict[str, Array]:
        try:
            reader = _reader(root)
            content = [
                f"WordNet {reader.get_version()}",
                [entry[:_CACHED_FIELDS] for entry in _entries(reader)],
            ]
        except Exception as error:  # NLTK reports a damaged database with errors of many kinds
            cause = " ".join(str(error).split())[:200]
            raise TesaError(
                f"{root}: WordNet cannot be read ({cause}); install it again, or go on with --no-wordnet"
            ) from error
        return {"json": np.frombuffer(json.dumps(content).encode(), np.uint8)}

    stamp = zlib.crc32(f"{root} {root.join('data.noun').file_size()}".encode())
    description, rows = json.loads(cached(f"wordnet-2-{stamp:08x}", parse)["json"].tobytes())
    entries = [
        Entry(
            id, tuple(names), tuple(broader), tuple(related), (), gloss, tuple(shares), kind, tuple(offensive)
        )
        for id, names, broader, related, _, gloss, shares, kind, offensive in rows
    ]
    return Thesaurus("wordnet", description, entries)


def _reader(root: Any) -> Any:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> Any:
            if file == "lexnames":  # Debian leaves this table out, and we use none of its names
                return io.StringIO("".join(f"{number} file{number} 0\n" for number in range(45)))
            return super().open(file)

        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the mapping for other languages, which needs NLTK's own copy."""

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return Reader(root, None)


def _entries(reader: Any) -> Iterator[Entry]:
    with reader.open("cntlist.rev") as file:
        tagged = {key: int(count) for key, _, count in map(str.split, file)}
    synsets = list(reader.all_synsets())
    uses: dict[str, dict[str, float]] = defaultdict(dict)
    for synset in synsets:
        for lemma in synset.lemmas():
            uses[lemma.name()][_id(synset)] = 1 + tagged.get(lemma.key(), 0)
    for synset in synsets:
        names = synset.lemma_names()
        nouns = [other.synset() for lemma in synset.lemmas() for other in lemma.pertainyms()]
        yield Entry(
            id=_id(synset),
            names=tuple(name.replace("_", " ") for name in names),
            broader=tuple(sorted(map(_id, synset.hypernyms() + synset.instance_hypernyms()))),
            related=tuple(sorted(set(map(_id, nouns)))),  # renal: kidney
            gloss=synset.definition(),
            shares=tuple(round(uses[name][_id(synset)] / sum(uses[name].values()), 3) for name in names),
            kind=kind_of(synset),
            offensive=offensive_names(synset),
        )


def _id(synset: Any) -> str:
    return f"{synset.offset():08d}{synset.pos()}"
