"""Search quality and engine cost on judged collections, with the product's own DSL on a real server.

    python benchmarks/search.py DATA http://localhost:9200 WORK

DATA has a BEIR folder for each collection. WORK keeps the graphs, as NAME.tesa, and the plot. A graph that
is there already is used again unless --rebuild is given. The tables go to standard output as Markdown.

Sections:
  real        real people's queries: plain search, fuzziness, rewrite and expand; needs what meshtitles does
  addedhits   the precision of the hits that each value of `match` adds; needs the same
  realcost    the engine's time for those queries; needs the same, and a quiet machine
  main        plain search, RM3, significant_text, and graph and live expansion
  train       the same for NFCorpus's training queries, which took no part in choosing the defaults
  heldout     each collection with the settings of `--tune`'s grid that do best on the other five
  titles      NFCorpus searched by titles alone; needs --medline or --medline-corpus
  meshtitles  PubMed titles searched in lay words and by MeSH's entry terms, with the share of junk among
              the added terms; needs DATA/meshtitles, and --medline-corpus or WORK/meshtitles.tesa
  mesh        the two biomedical collections with MeSH in their graphs; needs --mesh
  sources     graph expansion with each source left out, and with no edges at all, searched in memory
  heuristics  graph expansion with each of its heuristics switched off, searched in memory
  cost        gain against the engine's time, by the number of related terms; needs a quiet machine
  encoder     expansion with and without the encoder, beside dense and hybrid search with the same model;
              meshtitles, if among the collections, needs --medline-corpus or WORK/meshtitles-encoder.tesa
  encoderheldout  the encoder's main constants, chosen for each collection on the other four
  coldstart   the same for 500 of ACORDAR's records, with no other corpus
  encodertime one expansion against encoding its query; needs what encoder does, and a quiet machine
"""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from search_baselines import rm3, significant_text
from search_bench import METRICS, Bench, expanded, gathered, plain, sample
from search_cost import milliseconds, plot_cost
from search_encoder import cold_start_section, encoder_held_out_section, encoder_section, encoder_time_section
from search_heuristics import heuristics_section
from search_meshtitles import NAME as MESHTITLES
from search_meshtitles import meshtitles_section
from search_real import SPLITS as REAL
from search_real import added_hits_section, real_cost_section, real_section
from search_sources import SOURCES, without_edges, without_source
from search_tables import NAMES, OUTLIER, mean_gain, percents, print_results, print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.dsl import to_dsl
from tesa.evaluation.search.collection import Topic
from tesa.evaluation.search.evaluating import index_in_memory
from tesa.evaluation.search.judging import Judge, measured
from tesa.evaluation.search.metrics import RECALL
from tesa.evaluation.search.tuning import grid
from tesa.query.tree import Match
from tesa.storage import Array

COLLECTIONS = (*NAMES, *REAL)
BIOMEDICAL = ("nfcorpus", "scifact")
ENCODED = [name for name in (*NAMES, MESHTITLES) if name != OUTLIER]
RELATED_TERMS = (0, 3, 6, 12, 24)
TIMED_QUERIES = 100


def methods(bench: Bench, topics: Sequence[Topic]) -> dict[str, Array]:
    judge, texts = bench.judge(topics=topics), [topic.text for topic in topics]

    def of_dsl(queries: list[Json]) -> Array:
        return measured(bench.server.search_dsl(queries, RECALL.depth), topics, METRICS).mean(axis=0)

    return {
        "plain": plain(judge),
        "RM3": of_dsl(rm3(bench.server, bench.documents, texts)),
        "`significant_text`": of_dsl(significant_text(bench.server, texts)),
        "tesa, graph only": expanded(judge, bench.graph),
        "tesa, live": expanded(judge, bench.graph, index_in_memory(bench.documents)),
    }


def main_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    print_results("Development queries", gathered(benches, lambda bench: methods(bench, bench.topics)))


def train_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    topics = benches[0].topics_of("train")
    print_results(f"{len(topics):,} unseen queries", gathered(benches, lambda bench: methods(bench, topics)))


def held_out_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """The settings are chosen in memory, by the mean of both gains, and then searched with on the server."""
    candidates = [tuning._asdict() for tuning in grid()]
    rows = gathered(benches, lambda bench: {"plain": plain(bench.judge())})
    choices = []
    for mode in ("graph only", "live"):
        indexes = {bench: index_in_memory(bench.documents) if mode == "live" else None for bench in benches}
        gains = {}
        for bench, index in indexes.items():
            print(f"Tuning on {bench.name}, {mode}", file=sys.stderr)
            judge = Judge(MemoryCatalog(bench.documents), bench.topics)
            results = [expanded(judge, bench.graph, index, **settings) for settings in candidates]
            gains[bench] = (np.array(results) / plain(judge) - 1).mean(axis=1)
        for bench, index in indexes.items():
            best = candidates[sum(gains[other] for other in benches if other is not bench).argmax()]
            rows[f"tesa, {mode}"][bench.name] = expanded(bench.judge(), bench.graph, index, **best)
            choices.append([mode, NAMES[bench.name], *map(str, best.values())])
    print_results("Settings chosen on the other collections", rows)
    print_table("The settings", ["Mode", "Held out", *candidates[0]], choices)


def titles_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        corpus = arguments.medline_corpus
        graph = tesa.load(arguments.medline) if arguments.medline else bench.built("medline", corpus)
        graphs = {"MEDLINE graph": graph}
        if corpus:
            titles = [tesa.Document(document.id, document.title) for document in bench.documents]
            graphs["with the titles as `catalog`"] = bench.built("medline-catalog", corpus, catalog=titles)
        judge = bench.judge(fields=["title"])
        return {"plain": plain(judge)} | {label: expanded(judge, graph) for label, graph in graphs.items()}

    print_results("Titles alone", gathered(benches, results))


def mesh_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        judge, graph = (
            bench.judge(),
            bench.built(f"{bench.name}-mesh", bench.documents, thesauri=arguments.mesh),
        )
        return {
            "plain": plain(judge),
            "graph": expanded(judge, bench.graph),
            "with MeSH": expanded(judge, graph),
        }

    print_results("With MeSH", gathered(benches, results))


def sources_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        judge = Judge(MemoryCatalog(bench.documents), bench.topics)
        return {
            "plain": plain(judge),
            "all sources": expanded(judge, bench.graph),
            **{f"without {name}": expanded(judge, without_source(bench.graph, name)) for name in SOURCES},
            "no edges at all": expanded(judge, without_edges(bench.graph)),
        }

    print_results("Each source left out", gathered(benches, results))


def cost_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        judge = bench.judge()
        return {"plain": plain(judge)} | {
            str(size): expanded(judge, bench.graph, related_terms=size) for size in RELATED_TERMS
        }

    def times(bench: Bench) -> Array:
        judge, topics = bench.judge(), sample(bench.topics, TIMED_QUERIES)
        variants = [[to_dsl(Match(topic.text), judge.fields) for topic in topics]]
        for size in RELATED_TERMS:
            expander = tesa.Expander(bench.graph, settings={"related_terms": size})
            variants.append([judge.expand(expander, topic).to_elasticsearch() for topic in topics])
        return milliseconds(bench.server, [[{"query": query} for query in queries] for queries in variants])

    rows = gathered(benches, results)
    gains = np.array([mean_gain(rows[str(size)], rows["plain"]) for size in RELATED_TERMS])
    timed = np.array([times(bench) for bench in benches])  # collections × variants × (median, p95)
    ratios = timed[:, 1:] / timed[:, :1]
    means = ratios.mean(axis=0)
    print_table(
        "Search time against plain search (median / p95), and gain (nDCG@10 / recall@100)",
        ["Related terms", *(NAMES[bench.name] for bench in benches), "Mean", "Mean gain"],
        [
            ["plain", *(f"{median:.1f} / {p95:.1f} ms" for median, p95 in timed[:, 0]), "", ""],
            *(
                [
                    str(size),
                    *(f"{a:.1f}× / {b:.1f}×" for a, b in (*ratios[:, n], means[n])),
                    percents(gains[n]),
                ]
                for n, size in enumerate(RELATED_TERMS)
            ),
        ],
    )
    plot_cost(RELATED_TERMS, gains, means[:, 0], arguments.work / "search-cost.png")


SECTIONS = {
    "real": (real_section, REAL),
    "addedhits": (added_hits_section, [MESHTITLES]),
    "realcost": (real_cost_section, REAL),
    "main": (main_section, NAMES),
    "train": (train_section, ["nfcorpus"]),
    "heldout": (held_out_section, NAMES),
    "titles": (titles_section, ["nfcorpus"]),
    "meshtitles": (meshtitles_section, [MESHTITLES]),
    "mesh": (mesh_section, BIOMEDICAL),
    "sources": (sources_section, NAMES),
    "heuristics": (heuristics_section, NAMES),
    "cost": (cost_section, NAMES),
    "encoder": (encoder_section, ENCODED),
    "encoderheldout": (encoder_held_out_section, [name for name in NAMES if name != OUTLIER]),
    "coldstart": (cold_start_section, ["acordar"]),
    "encodertime": (encoder_time_section, ENCODED),
}


def has_meshtitles(arguments: argparse.Namespace, graph: str) -> bool:
    is_built = (arguments.work / f"{graph}.tesa").exists() and not arguments.rebuild
    return bool(arguments.medline_corpus or is_built) and (arguments.data / MESHTITLES).is_dir()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    parser.add_argument("--sections", nargs="+", choices=SECTIONS, help="all that have what they need")
    parser.add_argument("--collections", nargs="+", choices=COLLECTIONS, default=COLLECTIONS)
    parser.add_argument("--queries", type=int, metavar="N", help="a sample of each collection's queries")
    parser.add_argument("--rebuild", action="store_true", help="build the graphs in WORK again")
    parser.add_argument("--mesh", type=Path, metavar="XML", help="MeSH descriptors")
    parser.add_argument("--medline", type=Path, metavar="GRAPH", help="a graph of MEDLINE")
    parser.add_argument(
        "--medline-corpus", type=Path, metavar="SOURCE", help="to build one with the titles as its catalogue"
    )
    arguments = parser.parse_args()
    given = {"titles": arguments.medline or arguments.medline_corpus, "mesh": arguments.mesh}
    given["heldout"] = len(NAMES.keys() & arguments.collections) > 1
    given["meshtitles"] = given["addedhits"] = has_meshtitles(arguments, MESHTITLES)
    given["real"] = given["realcost"] = MESHTITLES not in arguments.collections or given["meshtitles"]
    given["encoder"] = given["encodertime"] = MESHTITLES not in arguments.collections or has_meshtitles(
        arguments, f"{MESHTITLES}-encoder"
    )
    possible = [section for section in SECTIONS if given.get(section, True)]
    arguments.sections = arguments.sections or possible
    if lacking := [section for section in arguments.sections if section not in possible]:
        parser.error(f"the section {lacking[0]} needs more; see --help")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    arguments.work.mkdir(parents=True, exist_ok=True)
    with ExitStack() as cleanup:
        used = {name for section in arguments.sections for name in SECTIONS[section][1]}
        benches = [Bench(name, arguments, cleanup) for name in arguments.collections if name in used]
        for run, names in (SECTIONS[section] for section in arguments.sections):
            if chosen := [bench for bench in benches if bench.name in names]:
                run(chosen, arguments)


if __name__ == "__main__":
    try:
        main()
    except tesa.TesaError as error:
        sys.exit(str(error))
