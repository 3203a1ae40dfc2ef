"""`tesa adapt` beside a whole build, in time and in search quality.

    python benchmarks/adapting.py DATA/medline DATA/catalog/healthdata_gov.data.json DATA/ir/meshtitles \\
        http://localhost:9200 WORK

The portal is searched for its own tags, which are taken out of its records. The graph that is adapted to
either catalogue was built for the other.
"""

import argparse
import json
from pathlib import Path

from processes import TESA, cost_of
from search_bench import METRICS
from search_meshtitles import SPLITS, figure
from search_tables import print_table

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.corpus import Document, Report, read
from tesa.evaluation.search.collection import Collection, read_collection
from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.tags import tagged_collection


def untagged(portal: Path, to: Path) -> Collection:
    records = [record for record in read([portal], Report()) if isinstance(record, Document)]
    collection = tagged_collection(portal.name, records)
    rows = ({"id": each.id, "title": each.title, "abstract": each.abstract} for each in collection.documents)
    to.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return collection


def qualities(engine: str, collection: Collection, graphs: list[Path]) -> list[str]:
    with temporary_catalog(engine, collection.documents) as server:
        judge = Judge(server, collection.topics)
        runs = [judge.plain(METRICS), *(judge.expanded(tesa.Expander(tesa.load(g)), METRICS) for g in graphs)]
    return ["/".join(map(figure, run.mean(axis=0))) for run in runs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("portal", type=Path, help="a catalogue with keyword tags")
    parser.add_argument("meshtitles", type=Path, help="another catalogue, and its judgements")
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    work = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    [titles] = arguments.meshtitles.glob("corpus*")
    catalogs = {"portal": work / "portal.jsonl", "titles": titles}
    tags = untagged(arguments.portal, catalogs["portal"])

    graphs = {name: [work / f"{name}-{how}.tesa" for how in ("built", "adapted")] for name in catalogs}
    builds = {
        name: cost_of(TESA, "build", arguments.corpus, "--catalog", catalog, "-o", graphs[name][0])
        for name, catalog in catalogs.items()
    }
    rows = []
    for name, other in zip(catalogs, reversed(catalogs), strict=True):
        cost = cost_of(
            TESA, "adapt", "-g", graphs[other][0], "--catalog", catalogs[name], "-o", graphs[name][1]
        )
        rows.append([name, str(builds[name]), str(cost), f"{cost.seconds / builds[name].seconds:.2f}"])
    print_table("Time and memory", ["Catalogue", "`tesa build`", "`tesa adapt`", "Ratio"], rows)

    rows = [["Tags of the portal", *qualities(arguments.engine, tags, graphs["portal"])]]
    for name, split in SPLITS.items():
        rows.append(
            [
                name,
                *qualities(arguments.engine, read_collection(arguments.meshtitles, split), graphs["titles"]),
            ]
        )
    print_table("nDCG@10/recall@100", ["Queries", "Plain", "Built", "Adapted"], rows)


if __name__ == "__main__":
    main()
