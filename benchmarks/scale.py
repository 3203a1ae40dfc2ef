"""How the time and the memory of indexing and building grow with the corpus.

    python benchmarks/scale.py DATA/medline WORK [--synthetic 2000000]

Prints the table in docs/speed.md. Two million synthetic records need 10 GB of disk in WORK.
"""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from processes import TESA, cost_of
from scale_synthetic import write_synthetic
from search_tables import print_table

import tesa


def measured(name: str, files: Sequence[Path], work: Path) -> list[str]:
    index, graph = work / "scale.index", work / "scale.tesa"
    indexing = cost_of(TESA, "index", *files, "--to", index, "--replace")
    building = cost_of(TESA, "build", *files, "-o", graph)
    print(f"{name}: indexed in {indexing}; built in {building}", file=sys.stderr)
    info = tesa.load(graph).info()
    return [
        name,
        f"{info['corpus']['documents']:,}",
        str(indexing),
        f"{sum(file.stat().st_size for file in index.iterdir()) / 1e6:,.0f} MB",
        str(building),
        f"{info['terms']:,} terms, {info['edges']:,} edges, {graph.stat().st_size / 1e6:,.0f} MB",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("medline", type=Path, help="a folder of .jsonl.xz files")
    parser.add_argument("work", type=Path)
    parser.add_argument("--synthetic", type=int, metavar="RECORDS")
    arguments = parser.parse_args()
    parts, work = sorted(arguments.medline.glob("*.jsonl.xz")), arguments.work
    work.mkdir(parents=True, exist_ok=True)

    rows = [measured("One part", parts[:1], work), measured("All parts", parts, work)]
    if arguments.synthetic:
        corpus = work / f"synthetic-{arguments.synthetic}.jsonl"
        if not corpus.exists():
            with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
                exponent = apart.submit(write_synthetic, parts, arguments.synthetic, corpus).result()
            print(f"The synthetic vocabulary grows as records to the power {exponent:.2f}.\n")
        rows.append(measured("Synthetic", [corpus], work))
    print_table("Growth", ["Corpus", "Records", "`tesa index`", "Index", "`tesa build`", "Graph"], rows)


if __name__ == "__main__":
    main()
