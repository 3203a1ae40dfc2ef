"""WordNet, read through NLTK. It is read when building, never when serving."""

import io
import os
import sys
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tesa.cache import cache_name, cached, code_digest, file_signature
from tesa.errors import TesaError
from tesa.storage import Array, packed, unpacked
from tesa.thesauri.entry import Entry, Thesaurus
from tesa.thesauri.packed import pack_thesaurus, unpack_thesaurus
from tesa.thesauri.wordnet_labels import kind_of, offensive_names

DEBIAN_FOLDER = Path("/usr/share/wordnet")
_IN_NLTK_DATA = ("corpora/wordnet", "corpora/wordnet.zip", "corpora.zip")
_STATES = "file26"  # WordNet's file noun.state, as `_reader` names it
_WITHOUT = "build or measure without it, with --no-wordnet"
_MISSING = (
    "WordNet was not found and could not be downloaded ({}). Run `python -m nltk.downloader wordnet` or "
    "`apt-get install wordnet-base wordnet-sense-index`, or name its folder in WNSEARCHDIR; "
    f"or {_WITHOUT}"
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
    nltk.download("wordnet", quiet=True, prefix="", print_error_to=(errors := io.StringIO()))
    if found := _in_nltk_data():
        return found
    raise TesaError(_MISSING.format(" ".join(errors.getvalue().split()) or "NLTK gave no reason"))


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


def wordnet_signature() -> list[object]:
    """A value that changes when any copy of WordNet that `locate` could find is changed, added or removed."""
    if not (files := _database_files()):
        locate()
        files = _database_files()
    return [os.environ.get("WNSEARCHDIR"), *map(file_signature, files)]


def _database_files() -> list[Path]:
    if chosen := os.environ.get("WNSEARCHDIR"):
        places = [Path(chosen)]
    else:
        places = [
            *(Path(folder, name) for folder in _nltk_folders() for name in _IN_NLTK_DATA),
            DEBIAN_FOLDER,
        ]
    files = []
    for place in places:
        with suppress(OSError):
            files += sorted(filter(Path.is_file, place.iterdir() if place.is_dir() else [place]))
    return files


def _nltk_folders() -> list[str]:
    """Importing NLTK takes a second, so its list is kept, under all that NLTK makes it from."""

    def ask() -> dict[str, Array]:
        import nltk

        return {"folders": packed(list(map(str, nltk.data.path)))}

    inputs = version("nltk"), os.environ.get("NLTK_DATA"), os.environ.get("HOME"), os.getuid(), sys.prefix
    arrays = ask() if "nltk" in sys.modules else cached(cache_name("folders-1", inputs), ask)
    return list(unpacked(arrays["folders"]))


def read_wordnet() -> Thesaurus:
    """Every synset. An id ends in its part of speech: n, v, a, s (both adjectives) or r."""
    return unpack_thesaurus(packed_wordnet())


def packed_wordnet() -> Array:
    name = cache_name(
        "wordnet-3", wordnet_signature(), code_digest("thesauri/wordnet*.py", "thesauri/entry.py")
    )
    return cached(name, lambda: {"packed": pack_thesaurus(_parse(locate()))})["packed"]


def _parse(root: Any) -> Thesaurus:
    try:
        reader = _reader(root)
        return Thesaurus("wordnet", f"WordNet {reader.get_version()}", list(_entries(reader)))
    except Exception as error:  # NLTK reports a damaged database with errors of many kinds
        cause = " ".join(str(error).split())[:200]
        raise TesaError(
            f"{root}: WordNet cannot be read ({cause}); install it again, or {_WITHOUT}"
        ) from error


def _reader(root: Any) -> Any:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> Any:
            if file == "lexnames":  # Debian leaves this table out, so files go by their numbers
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
        yield Entry(
            id=_id(synset),
            names=tuple(map(_text, synset.lemmas())),
            broader=tuple(sorted(map(_id, synset.hypernyms() + synset.instance_hypernyms()))),
            related=tuple(sorted(set(map(_id, _related(synset))))),
            gloss=synset.definition(),
            shares=tuple(round(uses[name][_id(synset)] / sum(uses[name].values()), 3) for name in names),
            kind=kind_of(synset),
            offensive=offensive_names(synset),
            opposites=tuple(
                (_text(one), _text(other)) for one in synset.lemmas() for other in one.antonyms()
            ),
        )


def _related(synset: Any) -> list[Any]:
    """An adjective's nouns (`renal`: `kidney`), and a condition's parts (`malaria`: `ague`).

    A text on such a part is usually about the whole. That is not so for the parts of a thing or a place.
    """
    nouns = [other.synset() for lemma in synset.lemmas() for other in lemma.pertainyms()]
    return nouns + (synset.part_meronyms() if synset.lexname() == _STATES else [])


def _text(lemma: Any) -> str:
    return str(lemma.name()).replace("_", " ")


def _id(synset: Any) -> str:
    return f"{synset.offset():08d}{synset.pos()}"
