"""Whether a word was meant as an acronym: people type `hiv`, and `ACNE`."""

_ACRONYM_ODDS = 10  # a few texts that write `mri` must not hide the thousands that write `MRI`
_VOWELS = frozenset("aeiouy")


def means_other_case(key: str, documents: int, other_documents: int, *, doubtful: bool = False) -> bool:
    """Whether a key stands for its other case, given the number of documents that have each.

    A `doubtful` key is known to be no word or acronym in its own right, so the commoner case wins.

    >>> means_other_case("mri", 3, 900), means_other_case("aid", 300, 900), means_other_case("AGE", 3, 900)
    (True, False, False)
    """
    if doubtful or not documents or (key.islower() and _VOWELS.isdisjoint(key)):
        return other_documents > documents
    return key.islower() and other_documents > _ACRONYM_ODDS * documents
