"""gensim's skip-gram as a measure, trained on the words of an index. It needs the `bench` extra."""

import argparse
import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.index.analyzed import AnalyzedCorpus
from tesa.relatedness.base import Measure, Pair
from tesa.relatedness.latent import unit
from tesa.storage import Array

SETTINGS = {"sg": 1, "vector_size": 100, "window": 10, "min_count": 2, "sample": 1e-4, "epochs": 5}
FILE_NAME = "skipgram.npz"


class Sentences:
    """Each document's title and abstract, as tesa's analysis leaves them."""

    def __init__(self, corpus: AnalyzedCorpus) -> None:
        self._corpus = corpus

    def __iter__(self) -> Iterator[list[str]]:
        vocabulary, streams = self._corpus.vocabulary, (self._corpus.titles, self._corpus.abstracts)
        names = np.array(vocabulary.key_list, object)
        for n in range(len(self._corpus)):
            tokens = np.concatenate([s.tokens[s.offsets[n] : s.offsets[n + 1]] for s in streams])
            keys = vocabulary.key_of[tokens]
            yield names[keys[vocabulary.is_word[keys]]].tolist()


def train(index: tesa.Index, folder: Path) -> None:
    """One worker and a fixed seed, so that the vectors can be made again."""
    from gensim.models import Word2Vec

    vectors = Word2Vec(Sentences(index.analyzed()), workers=1, seed=0, **SETTINGS).wv
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / FILE_NAME, keys=np.array(vectors.index_to_key), vectors=vectors.vectors)


class SkipGram(Measure):
    """The cosine of the texts' mean word vectors, moved to 0..1."""

    def __init__(self, folder: Path) -> None:
        with np.load(folder / FILE_NAME) as saved:
            self._number = {key: n for n, key in enumerate(saved["keys"].tolist())}
            self._vectors = saved["vectors"]

    def scores(self, pairs: Iterable[Pair]) -> Array:
        vectors = [(self._vector(a), self._vector(b)) for a, b in pairs]
        return np.array([(1 + a @ b) / 2 if a.any() and b.any() else 0 for a, b in vectors])

    def knows(self, texts: Iterable[str]) -> Array:
        return np.array([self._vector(text).any() for text in texts], bool)

    def _vector(self, text: str) -> Array:
        found = [
            self._number.get(key, self._number.get(ENGLISH.other_case(key))) for key in ENGLISH.words(text)
        ]
        return unit(self._vectors[[n for n in found if n is not None]].sum(axis=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", help="an index made by `tesa index`")
    parser.add_argument("work", type=Path, help="the folder that keeps the vectors")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    train(tesa.open_index(arguments.index), arguments.work)
