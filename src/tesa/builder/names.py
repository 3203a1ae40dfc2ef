"""Finding the names of programmes, surveys and agencies by their capitals."""

from collections import Counter

import numpy as np

from tesa.analysis.stream import Stream, Vocabulary
from tesa.builder import constants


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
