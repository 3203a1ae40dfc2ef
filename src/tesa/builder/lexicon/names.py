"""Finding the names of programmes, surveys and agencies by their capitals."""

from collections import Counter

import numpy as np

from tesa.analysis.stream import Stream, Vocabulary
from tesa.builder import constants
from tesa.storage import Array


def learn_names(stream: Stream, vocabulary: Vocabulary) -> set[str]:
    """The keys of the runs of capitalised words that recur after a word in lower case: `in Head Start`."""
    spellings, keys = vocabulary.spelling_list, vocabulary.key_list
    capital = vocabulary.is_word[vocabulary.key_of] & np.array([text[0].isupper() for text in spellings])
    lower = np.array([text.islower() and text[-1].isalpha() for text in spellings])
    found: Counter[str] = Counter()
    for block in stream.blocks():
        starts, ends = np.flatnonzero(np.diff(capital[block.tokens], prepend=False)).reshape(-1, 2).T
        named = (
            lower[block.tokens[starts - 1]]
            & (ends - starts > 1)
            & (ends - starts <= constants.LONGEST_PHRASE)
        )
        for start, end in zip(starts[named].tolist(), ends[named].tolist(), strict=True):
            found[" ".join(keys[key] for key in vocabulary.key_of[block.tokens[start:end]].tolist())] += 1
    return {name for name, count in found.items() if count >= constants.LEAST_NAME_COUNT}


class Capitals:
    """Finds phrases inside longer names, such as `Heart Attack` in `the Prevent Heart Attack Trial`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        spellings, is_word = vocabulary.spelling_list, vocabulary.is_word[vocabulary.key_of]
        self._capital = is_word & np.array([text[0].isupper() and text[1:].islower() for text in spellings])
        self._lower = is_word & np.array([text.islower() for text in spellings])

    def inside_names(self, texts: Stream, starts: Array, lengths: Array) -> Array:
        """For each run of tokens, whether it is inside a longer name. A heading's capitals mark no name."""
        capital, owners = self._capital[texts.tokens], texts.owners()
        capitals, others = (
            np.bincount(owners[marked], minlength=len(texts))
            for marked in (capital, self._lower[texts.tokens])
        )
        ends = starts + lengths
        inside: Array = capital[starts] & capital[ends - 1] & (capital[starts - 1] | capital[ends])
        return inside & (others >= constants.LOWER_CASE_TEXT * (capitals + others))[owners[starts]]
