"""How often a graph mends a slip, and how often it alters a real word that it lacks.

    python benchmarks/spelling.py GRAPH --words /usr/share/dict/words [--slips dictionary.txt]

`--words` has one real word a line. `--slips` has lines of `slip->word`, as codespell's dictionary does.
"""

import argparse
import random
import time
from pathlib import Path
from string import ascii_lowercase

import tesa
from tesa.analysis.words import fold
from tesa.expander.reading.concepts import ConceptFinder
from tesa.graph.frozen import Frozen
from tesa.graph.graph import frozen_of
from tesa.query.parser import Text

SAMPLE = 1000
COMMON = 20  # documents; people search for words that are in at least so many


def slip(word: str, chance: random.Random) -> str:
    """One letter left out, doubled, swapped with the next, replaced or put in."""
    at, letter = chance.randrange(1, len(word) - 1), chance.choice(ascii_lowercase)
    pair = word[at : at + 2]
    edited = chance.choice([pair[1], pair[0] + pair, pair[::-1], letter + pair[1], letter + pair])
    return word[:at] + edited + word[at + 2 :]


def is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha() and len(word) > 3


def is_common(frozen: Frozen, word: str) -> bool:
    return is_plain(word) and (node := frozen.keys.find(fold(word))) >= 0 and frozen.frequency[node] >= COMMON


def cases(word: str) -> set[str]:
    return {fold(word), fold(word.upper())}


def report(name: str, reader: ConceptFinder, pairs: list[tuple[str, str]]) -> None:
    """`pairs` are what was typed and what was meant."""
    pairs = random.Random(0).sample(pairs, min(SAMPLE, len(pairs)))
    right = wrong = 0
    started = time.process_time()
    for typed, meant in pairs:
        words = [word for found in reader.mentions(typed, Text(0, len(typed))) for word in found.words]
        read = {word.key for word in words}
        right += bool(read & cases(meant))
        wrong += bool(read) and not read & (cases(meant) | cases(typed))
    each = 1000 * (time.process_time() - started) / len(pairs)
    print(f"| {name} | {len(pairs)} | {right / len(pairs):.1%} | {wrong / len(pairs):.1%} | {each:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path)
    parser.add_argument("--words", type=Path, nargs="+", required=True)
    parser.add_argument("--slips", type=Path)
    arguments = parser.parse_args()
    frozen = frozen_of(tesa.load(arguments.graph))
    reader, chance = ConceptFinder(frozen), random.Random(0)
    reader.mentions("zzzzzz", Text(0, 6))  # the first unknown word loads the vocabulary

    def is_unknown(word: str) -> bool:
        return is_plain(word) and frozen.find(fold(word)) < 0

    print("| Typed | Words | Read as meant | Read as another word | ms a word |\n|" + " --- |" * 5)
    common = [label.lower() for label in frozen.labels if is_common(frozen, label)]
    made = [(slip(word, chance), word) for word in common]
    report("Generated slips", reader, [pair for pair in made if is_unknown(pair[0])])
    if arguments.slips:
        listed = [line.partition("->")[::2] for line in arguments.slips.read_text().splitlines()]
        report("Listed slips", reader, [p for p in listed if is_unknown(p[0]) and is_common(frozen, p[1])])
    for path in arguments.words:
        words = list(filter(is_unknown, path.read_text().split()))
        for name, test in ("words", str.islower), ("names", str.istitle):
            if chosen := [(word.lower(), word.lower()) for word in words if test(word)]:
                report(f"Unknown {name} of {path.name}, in lower case", reader, chosen)


if __name__ == "__main__":
    main()
