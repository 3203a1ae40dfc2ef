"""Building from a sample, with the rest of the corpus read for the terms that the sample hardly knows."""

import json

import health_corpus
import pytest
from click.testing import CliRunner
from engine_http import call

import tesa
from tesa.builder.lexicon import rare_terms
from tesa.cache import cache_folder
from tesa.cli import main
from tesa.corpus import Deletion
from tesa.errors import OptionError, TesaError
from tesa.graph.graph import frozen_of
from tesa.index import capacity
from tesa.index.elastic import sampling

SAMPLE = 150
# Each pair shares three records, so a sample has all three of hardly any.
PAIRS = [(f"{start}ovir", f"{start}osis") for start in ("bal", "cor", "dun", "fen", "gar", "hul", "jin")]
RECORDS = [
    *health_corpus.records(),
    *(
        {"id": f"{drug}-{n}", "title": f"{drug} {link} {illness}", "abstract": f"{illness} {verb} {drug}."}
        for drug, illness in PAIRS
        for n, (link, verb) in enumerate([("for", "met"), ("against", "fled"), ("in", "resisted")])
    ),
]
CATALOG = [{"id": word, "title": f"{word} register"} for pair in PAIRS for word in pair]
ENGLISH = {"properties": {name: {"type": "text", "analyzer": "english"} for name in ("name", "notes")}}
FIELDS = {"title_field": "name", "abstract_field": "notes"}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in RECORDS))
    return path


def users_index(url, records=RECORDS, mappings=ENGLISH):
    """An alias over two indexes of two shards, which use the same ids."""
    alias = url("all")
    for name, part in (("even", records[::2]), ("odd", records[1::2])):
        body = {"settings": {"number_of_shards": 2}, "mappings": mappings}
        call("PUT", url(name), body | {"aliases": {alias.rpartition("/")[2]: {}}})
        lines = (
            json.dumps(line) + "\n"
            for n, record in enumerate(part)
            for line in ({"index": {"_id": n}}, {"name": record["title"], "notes": record["abstract"]})
        )
        call("POST", url(f"{name}/_bulk?refresh=true"), "".join(lines).encode())
    return alias


@pytest.fixture(params=["files", "embedded index", "own index", "user's index"])
def source(request, file, tmp_path):
    """The sources and the options of a build."""
    if request.param == "files":
        return file, {}
    if request.param == "user's index":
        return users_index(request.getfixturevalue("url")), FIELDS
    target = request.getfixturevalue("url")("own") if request.param == "own index" else tmp_path / "index"
    tesa.write_index(file, target)
    return target, {}


def build(sources, **options):
    return tesa.build(sources, **{"sample": SAMPLE, "wordnet": False, "catalog": CATALOG} | options)


def frequency(graph, key):
    frozen = frozen_of(graph)
    return frozen.frequency[frozen.find(key)]


def saved(graph, path):
    graph.save(path)
    return path.read_bytes()


def test_rare_terms_get_their_counts_and_neighbours_from_the_whole_corpus(source, monkeypatch):
    sizes, count = [], rare_terms.count_terms
    monkeypatch.setattr(rare_terms, "count_terms", lambda *args: sizes.append(len(args[0])) or count(*args))
    graph = build(source[0], **source[1])
    for drug, illness in PAIRS:
        assert (frequency(graph, drug), graph.related(drug)[0].term) == (3, illness)
    assert "glucose" in [item.term for item in graph.related("metformin")]
    assert graph.info()["corpus"].items() >= {"documents": len(RECORDS), "sample": SAMPLE}.items()
    assert len(sizes) > 1 and max(sizes) == SAMPLE
    assert not list((cache_folder() / "unfinished").glob("*/*"))


def test_a_thesaurus_names_terms_to_ask_for(source, tmp_path):
    (tmp_path / "synonyms.txt").write_text("".join(f"{drug}, {drug}ex\n" for drug, _ in PAIRS))
    graph = build(source[0], catalog=None, thesauri=tmp_path / "synonyms.txt", **source[1])
    assert [frequency(graph, drug) for drug, _ in PAIRS] == [3] * len(PAIRS)


def test_a_sample_that_holds_everything_is_the_whole_build(file, tmp_path):
    graphs = build(file, sample=len(RECORDS)), build(file, sample=None)
    assert saved(graphs[0], tmp_path / "a") == saved(graphs[1], tmp_path / "b")


def test_files_give_exact_counts_after_revisions_and_deletions():
    documents = [tesa.Document(**record) for record in RECORDS]
    changes = [Deletion("balovir-0"), Deletion("nobody"), tesa.Document("corovir-1", "balovir", "balovir")]
    sampled, whole = (build([*documents, *changes], sample=size) for size in (SAMPLE, None))
    assert [frequency(sampled, key) for key in ("balovir", "corovir")] == [3, 2]
    assert frequency(sampled, "patient") == frequency(whole, "patient")
    assert sampled.info()["corpus"]["summary"].startswith(whole.info()["corpus"]["summary"])


def test_an_engine_that_stems_does_not_make_a_rare_word_common(url):
    rare = {"title": "Studying gout", "abstract": "Gout."}  # the engine finds every `study` for it
    graph = build(users_index(url, [*RECORDS, *[rare] * 2]), catalog=[rare], **FIELDS)
    assert frequency(graph, "studying") <= 40 < frequency(graph, "study")


def test_a_corpus_too_large_for_the_machine_is_sampled_and_the_summary_says_so(file, tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "DEFAULT_SAMPLE", SAMPLE)
    command = ["build", str(file), "--no-wordnet", "-o", str(tmp_path / "graph.tesa")]
    assert "sample" not in CliRunner().invoke(main, command).output.splitlines()[0]
    assert "a sample of 200 and" in CliRunner().invoke(main, [*command, "--sample", "200"]).output
    monkeypatch.setattr(capacity, "memory_bytes", lambda: 10**9)
    output = CliRunner().invoke(main, command).output
    assert f"a sample of {SAMPLE}" in output and "too large for this machine's memory" in output
    assert "sample" not in tesa.build(iter(RECORDS), wordnet=False).info()["corpus"]


def test_a_build_from_a_server_resumes_and_sends_one_bounded_request_at_a_time(
    url, proxy, tmp_path, monkeypatch
):
    monkeypatch.setattr(sampling, "_TERMS_IN_STEP", 100)
    index, stages = proxy.before(users_index(url)), set()

    def searches():
        sent = [request for request in proxy.requests if "_msearch" in request.path]
        proxy.requests.clear()
        return sent

    unbroken = saved(build(index, progress=lambda stage, *_: stages.add(stage), **FIELDS), tmp_path / "a")
    needed = searches()
    assert {"Drawing a sample", "Asking for rare terms", "Reading their documents"} <= stages
    assert all("max_concurrent_searches=2" in request.path for request in needed)
    assert len({request.port for request in needed}) == 1

    proxy.on("_msearch", proxy.forward, times=len(needed) - 1)
    proxy.on("_msearch", lambda request: (500, {"error": "the node has left"}), times=1)
    with pytest.raises(TesaError, match="the node has left"):
        build(index, **FIELDS)
    searches()
    assert saved(build(index, **FIELDS), tmp_path / "b") == unbroken
    assert len(searches()) == 2 < len(needed)  # the sample, and the last batch


def test_the_sample_does_not_depend_on_the_folder(file, tmp_path):
    copy = tmp_path / "elsewhere" / file.name
    copy.parent.mkdir()
    copy.write_bytes(file.read_bytes())
    assert saved(build(file), tmp_path / "a") == saved(build(copy), tmp_path / "b")


def test_a_build_from_files_resumes_unless_they_have_changed(file, tmp_path, monkeypatch):
    unbroken, count, calls = saved(build(file), tmp_path / "a"), rare_terms.count_terms, []

    def failing_at(call):
        def counted(*args):
            calls.append(1)
            if len(calls) == call:
                raise KeyboardInterrupt
            return count(*args)

        calls.clear()
        monkeypatch.setattr(rare_terms, "count_terms", counted)

    for text, batches in ((file.read_text(), 1), (file.read_text().replace("balovir", "balomab"), 3)):
        failing_at(3)
        with pytest.raises(KeyboardInterrupt):
            build(file)
        file.write_text(text)
        failing_at(0)
        assert (saved(build(file), tmp_path / "b") == unbroken) == (batches == 1)
        assert len(calls) == batches


def test_records_without_text_take_no_place_in_the_sample(url):
    blanks = [{"title": None, "abstract": None}] * (3 * len(RECORDS))
    corpus = build(users_index(url, [*RECORDS, *blanks]), **FIELDS).info()["corpus"]
    assert (corpus["documents"], corpus["sample"]) == (len(RECORDS), SAMPLE)
    assert f"{len(blanks):,} skipped" in corpus["summary"]


def test_a_wrong_field_is_named(url):
    with pytest.raises(TesaError, match="no document has text at 'nam'"):
        build(users_index(url), title_field="nam", abstract_field="note")


def test_fields_that_cannot_be_searched_are_named_as_the_cause(url):
    unsearched = {"properties": {name: {"type": "keyword"} for name in ("name", "notes")}}
    with pytest.raises(TesaError, match="indexed as text"):
        build(users_index(url, mappings=unsearched), **FIELDS)


@pytest.mark.parametrize(
    ("sources", "sample", "message"),
    [(iter(RECORDS), SAMPLE, "read again"), *((RECORDS, bad, "1 or more") for bad in (0, "many", True))],
)
def test_a_sample_that_cannot_be_drawn_is_refused(sources, sample, message):
    with pytest.raises(OptionError, match=message):
        build(sources, sample=sample)


def test_a_sample_of_one_document_is_enough_for_a_graph():
    assert frequency(build(RECORDS[-30:], sample=1), "jinovir") == 3
