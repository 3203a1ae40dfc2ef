"""Whether a word was meant as an acronym: people type `hiv`, and `ACNE`."""

from tesa.analysis.words import LONGEST_ACRONYM, fold, other_case

_ACRONYM_ODDS = 10  # a few texts that write `mri` must not hide the thousands that write `MRI`
_VOWELS = frozenset("aeiouy")


def other_cases(text: str, key: str) -> list[str]:
    """A word's keys in the case that it was not typed in. The key alone has lost the s of `Aids`.

    >>> other_cases("Aids", "aid"), other_cases("ACNE", "ACNE"), other_cases("asthma", "asthma")
    (['AIDS', 'AID'], ['acne'], [])
    """
    if len(key) > LONGEST_ACRONYM:
        return []
    found = [other_case(key)] if key.isupper() else [fold(text.upper()), other_case(key)]
    return [other for other in dict.fromkeys(found) if other.isupper() != key.isupper()]


def means_other_case(key: str, documents: int, other_documents: int, *, doubtful: bool = False) -> bool:
    """Whether a key stands for its other case, given the number of documents that have each.

    A `doubtful` key is known to be no word or acronym in its own right, so the commoner case wins.

    >>> means_other_case("mri", 3, 900), means_other_case("aid", 300, 900), means_other_case("AGE", 3, 900)
    (True, False, False)
    """
    if doubtful or not documents or (key.islower() and _VOWELS.isdisjoint(key)):
        return other_documents > documents
    return key.islower() and other_documents > _ACRONYM_ODDS * documents
