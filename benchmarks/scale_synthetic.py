"""A large corpus made from a real one, with a vocabulary that goes on growing as the real one's does."""

import json
import lzma
import math
import random
import string
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

COMMON = 200  # words with more uses than this keep their spelling


def write_synthetic(parts: Sequence[Path], records: int, target: Path) -> float:
    """Write JSON Lines, and return the exponent of Heaps' law between the first part and all of them.

    Each pass over the real records joins the first half of an abstract to the second half of another, and
    renames as many of the rarer words as that law asks for.
    """
    real: list[tuple[str, str]] = []
    chunks: Counter[str] = Counter()
    sizes = []
    for part in parts:
        with lzma.open(part, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                real.append((record["title"], record["abstract"]))
                chunks.update(f"{record['title']} {record['abstract']}".split(" "))
        sizes.append((len(real), len({_word(chunk) for chunk in chunks})))
    exponent = math.log(sizes[-1][1] / sizes[0][1]) / math.log(sizes[-1][0] / sizes[0][0])
    uses: Counter[str] = Counter()
    for chunk, count in chunks.items():
        uses[_word(chunk)] += count
    rare = [word for word, count in uses.items() if word and count <= COMMON]

    with target.open("w", encoding="utf-8") as file:
        for turn in range(math.ceil(records / len(real))):
            wanted = round(len(uses) * ((turn + 1) ** exponent - turn**exponent)) if turn else 0
            words = set(random.Random(turn).sample(rare, min(wanted, len(rare))))
            mark = "".join(string.ascii_lowercase[int(digit)] for digit in str(turn)) + "q"
            names = {chunk: _renamed(chunk, mark) for chunk in chunks if _word(chunk) in words}
            for n, (title, abstract) in enumerate(real[: records - turn * len(real)]):
                own, other = abstract.split(". "), real[n - turn][1].split(". ")
                mixed = ". ".join(own[: len(own) // 2] + other[len(other) // 2 :])
                texts = (text.split(" ") for text in (title, mixed))
                title, mixed = (" ".join(map(names.get, text, text)) for text in texts)
                print(json.dumps({"id": f"{turn}-{n}", "title": title, "abstract": mixed}), file=file)
    return exponent


def _word(chunk: str) -> str:
    """Empty unless the chunk is letters, with any punctuation around them."""
    word = chunk.strip(string.punctuation).lower()
    return word if word.isalpha() else ""


def _renamed(chunk: str, mark: str) -> str:
    end = len(chunk.rstrip(string.punctuation))
    return chunk[:end] + (mark.upper() if chunk.isupper() else mark) + chunk[end:]
