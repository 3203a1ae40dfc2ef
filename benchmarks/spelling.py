"""How often a graph mends a slip, and how often it alters what was typed on purpose.

    python benchmarks/spelling.py GRAPH --words /usr/share/dict/words --slips dictionary.txt --queries FILE

`--words` has one real word a line. `--slips` has lines of `slip->word`, as codespell's dictionary does.
`--queries` is a collection's `queries.jsonl`. Each query is read as it is, and with a listed slip put in.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.expander.options import Options
from tesa.expander.reading.reader import Reader
from tesa.frozen.frozen import Frozen
from tesa.graph.graph import frozen_of

SAMPLE = 1000
COMMON = 20  # documents; people search for words that are in at least so many

Pairs = list[tuple[str, str]]
"""What was typed, and what was meant."""


def is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha() and len(word) > 3 and ENGLISH.is_word(word.lower())


def listed_slips(path: Path) -> dict[str, list[str]]:
    slips = defaultdict(list)
    for line in path.read_text().splitlines():
        slip, _, word = line.partition("->")
        if is_plain(slip) and is_plain(word):
            slips[word].append(slip)
    return slips


def with_a_slip(queries: list[str], slips: dict[str, list[str]]) -> Pairs:
    chance, pairs = random.Random(0), []
    for query in queries:
        words = query.split()
        if places := [at for at, word in enumerate(words) if word in slips]:
            at = chance.choice(places)
            pairs.append((" ".join([*words[:at], chance.choice(slips[words[at]]), *words[at + 1 :]]), query))
    return pairs


def trials(
    frozen: Frozen, words: list[str], slips: dict[str, list[str]], queries: list[str]
) -> Iterator[tuple[str, Pairs]]:
    def documents(word: str) -> int:
        node = frozen.find(ENGLISH.fold(word))
        return frozen.frequency.item(node) if node >= 0 else -1

    unknown = [word for word in words if is_plain(word) and documents(word) < 0]
    yield (
        "Listed slips",
        [(slip, word) for word in slips if documents(word) >= COMMON for slip in slips[word]],
    )
    yield "Real queries with a listed slip", with_a_slip(queries, slips)
    yield "Real queries", [(query, query) for query in queries]
    yield "Words that the graph lacks", [(word, word) for word in unknown if word.islower()]
    yield "Names that it lacks", [(word, word) for word in unknown if word.istitle()]
    yield "The same in lower case", [(word.lower(), word.lower()) for word in unknown if word.istitle()]


def outcomes(reader: Reader, pairs: Pairs) -> tuple[float, float]:
    """The shares that are read as they were meant, and that are changed into something else."""
    options, stems, right, wrong = Options(syntax="plain"), ENGLISH.stems, 0, 0
    for typed, meant in pairs:
        read = stems(reader.read(typed, options).corrected or typed)
        right += read == stems(meant)
        wrong += read not in (stems(meant), stems(typed))
    return right / len(pairs), wrong / len(pairs)


def seconds(expander: tesa.Expander, query: str) -> float:
    started = time.thread_time()
    expander.expand(query)
    return time.thread_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=Path)
    for name in ("--words", "--slips", "--queries"):
        parser.add_argument(name, type=Path, required=True)
    arguments = parser.parse_args()
    started = time.process_time()
    graph = tesa.load(arguments.graph)
    expander, frozen = tesa.Expander(graph), frozen_of(graph)
    frozen.prepare()
    loading = time.process_time() - started
    reader, words = Reader(frozen), arguments.words.read_text().split()
    queries = [json.loads(line)["text"] for line in arguments.queries.read_text().splitlines()]
    slips = listed_slips(arguments.slips)

    expander.expand(queries[0])
    first_slip = seconds(expander, with_a_slip(queries, slips)[0][0])
    usual = median(seconds(expander, query) for query in queries[1:SAMPLE])
    print(
        f"Loading takes {loading:.2f} s, and the first slip {first_slip / usual:.1f} times a usual query.\n"
    )
    print("| Typed | Number | Read as meant | Read as something else | ms each |\n|" + " --- |" * 5)
    for name, pairs in trials(frozen, words, slips, queries):
        if pairs := random.Random(0).sample(pairs, min(SAMPLE, len(pairs))):
            started = time.process_time()
            right, wrong = outcomes(reader, pairs)
            each = 1000 * (time.process_time() - started) / len(pairs)
            print(f"| {name} | {len(pairs)} | {right:.1%} | {wrong:.1%} | {each:.2f} |")


if __name__ == "__main__":
    main()
