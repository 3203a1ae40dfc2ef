"""Search in French and German, on a server's `standard` analyzer and on the language's own.

    python benchmarks/languages.py --engine http://localhost:9200 --french DATA/travail \\
        --german RECORDS.jsonl --german-log SEARCHES.csv [--omw FOLDER] [--show]

`--french` is a collection in BEIR's layout. The log has the columns `query` and `count`.
`--show` lists what each German search finds only when it is expanded, so that it can be judged.
"""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path

from search_tables import print_table

import tesa
from tesa.analysis.languages import language_of
from tesa.catalog.temporary import temporary_catalog
from tesa.corpus import Report, read
from tesa.evaluation.search.collection import Topic, read_collection
from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.metrics import NDCG
from tesa.expander.expansion import tree_of


def expanders(
    documents: list[tesa.Document], omw: Path | None, code: str
) -> Iterator[tuple[str, tesa.Expander]]:
    yield "expanded", tesa.Expander(tesa.build(documents))
    if files := sorted(omw.glob(f"*-{language_of(code).wordnet}.tab")) if omw else []:
        yield "with the wordnet", tesa.Expander(tesa.build(documents, thesauri=files))


def french(arguments: argparse.Namespace) -> None:
    collection = read_collection(arguments.french, arguments.split)
    named = dict(expanders(collection.documents, arguments.omw, "fr"))
    rows = []
    for analyzer in ("french", "standard"):
        with temporary_catalog(arguments.engine, collection.documents, analyzer=analyzer) as catalog:
            judge = Judge(catalog, collection.topics[: arguments.queries], language=language_of("fr"))
            plain = judge.plain([NDCG]).mean()
            scores = (judge.expanded(expander, [NDCG]).mean() for expander in named.values())
            rows.append([analyzer, f"{plain:.3f}", *(f"{s:.3f} ({s / plain - 1:+.1%})" for s in scores)])
    print_table(f"French, nDCG@10 of {len(judge.topics)} queries", ["Analyzer", "plain", *named], rows)


def german(arguments: argparse.Namespace) -> None:
    documents = [each for each in read([arguments.german], Report()) if isinstance(each, tesa.Document)]
    with arguments.german_log.open(encoding="utf-8") as file:
        topics = [Topic(q, q, {}) for row in csv.DictReader(file) if " " not in (q := row["query"])]
    named = dict(expanders(documents, arguments.omw, "de"))
    titles = {document.id: document.title for document in documents}
    rows = []
    for analyzer in ("german", "standard"):
        with temporary_catalog(arguments.engine, documents, analyzer=analyzer) as catalog:
            judge = Judge(catalog, topics, language=language_of("de"))
            hits = [judge.hits(expander) for expander in named.values()]
            rows.append(
                [analyzer, *(f"{(row == 0).mean():.0%}" for row in (hits[0][0], *(h[1] for h in hits)))]
            )
            if arguments.show and analyzer == "standard":
                rescued = {t.text.lower(): t for t, a, b in zip(topics, *hits[0], strict=True) if b and not a}
                for topic in rescued.values():
                    expansion = judge.expand(named["expanded"], topic)
                    [found] = catalog.search([tree_of(expansion)], judge.fields, 3)
                    print(topic.text, "→", ", ".join(term.term for term in expansion.terms if term.finds))
                    print("".join(f"    {titles[hit.id]}\n" for hit in found), end="")
    title = f"German, the share of {len(topics)} one-word searches that find nothing"
    print_table(title, ["Analyzer", "plain", *named], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--engine", required=True)
    for name in ("--french", "--german", "--german-log", "--omw"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--queries", type=int, help="Only the first so many of the French queries.")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    if arguments.french:
        french(arguments)
    if arguments.german:
        german(arguments)


if __name__ == "__main__":
    main()
