import io
import random
import uuid

import pytest
from engine_http import call

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.expander.expansion import tree_of

BIN_DAY = 41, "bin day", "refuse"


def clicked(graph, query, **options):
    terms = tesa.Expander(graph).expand(query, **options).terms
    return {term.term.lower(): term for term in terms if "clicks" in term.sources}


def found(graph, records, query, **options):
    catalog = MemoryCatalog([tesa.Document(**record) for record in records])
    tree = tree_of(tesa.Expander(graph).expand(query, **options))
    return [hit.id for hit in catalog.search([tree], ["title", "abstract"], 10)[0]]


@pytest.fixture
def taught(untaught, records, log):
    return untaught.adapt(records, clicks=log(BIN_DAY))


def test_a_word_that_no_record_has_becomes_a_term_and_finds_records(untaught, taught, records):
    assert "bin" not in untaught
    assert found(untaught, records, "bin") == []
    assert {edge.term.lower() for edge in taught.related("bin") if "clicks" in edge.sources} >= {"refuse"}
    assert clicked(taught, "bin")["refuse"].reason.startswith("41 visitors who searched “bin” opened records")
    for query in ("bin", "Bins", "bin day", "when is my BIN emptied"):
        assert found(taught, records, query)[0] == "refuse"


def test_a_query_that_needs_every_word_finds_what_visitors_opened(taught, records):
    assert found(taught, records, "bin day", operator="and") == ["refuse"]


def test_a_common_word_of_a_logged_query_finds_nothing_new(taught, records):
    assert set(found(taught, records, "day")) == {"nursery", "trips"}
    assert clicked(taught, "day")["refuse"].weight < clicked(taught, "bin")["refuse"].weight


def test_a_rewritten_request_finds_what_visitors_opened(taught, records, engine):
    url = f"{engine}/tesa-test-{uuid.uuid4().hex}"
    try:
        for record in records:
            call("PUT", f"{url}/_doc/{record['id']}", record)
        call("POST", f"{url}/_refresh")
        for operator in ("or", "and"):
            body = {"query": {"match": {"title": {"query": "bin day", "operator": operator}}}}
            answer = call("POST", f"{url}/_search", tesa.Expander(taught).rewrite(body))
            assert "refuse" in [hit["_id"] for hit in answer["hits"]["hits"]]
    finally:
        call("DELETE", url)


@pytest.mark.parametrize("options", [{"strength": "synonyms"}, {"relations": ["synonym"]}, {"limit": 0}])
def test_the_options_hold_for_clicks_too(taught, options):
    assert not clicked(taught, "bin day", **options)


@pytest.mark.parametrize("rule", ["block: bin -> refuse", "protect: bin"])
def test_the_rules_hold_for_clicks_too(taught, tmp_path, rule):
    taught.save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text(rule)
    assert "refuse" not in clicked(tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt"), "bin")


def test_a_learned_word_is_not_corrected_but_a_slip_still_is(untaught, records, log):
    graph = untaught.adapt(records, clicks=log((9, "lightning", "refuse"), (9, "diabetis", "diabetes")))
    assert tesa.Expander(untaught).expand("lightning").corrected
    assert not tesa.Expander(graph).expand("lightning").corrected
    assert tesa.Expander(graph).expand("diabetis").corrected.lower() == "diabetes"


def test_the_typed_word_that_the_opened_records_have_counts_more(untaught, records, log):
    graph = untaught.adapt(records, clicks=log((20, "coach", "trips")))
    with_it, without = (
        tesa.Expander(graph).expand("coach faults", reweight=each).to_lucene() for each in (True, False)
    )
    assert with_it.count("coach") == without.count("coach") + 1
    assert with_it.count("faults") == without.count("faults")


def test_a_click_far_down_counts_more_than_one_at_the_top(untaught, records, tmp_path):
    rows = [f"a{n},bin,tips,1" for n in range(10)] + [f"b{n},bin,refuse,3" for n in range(10)]
    (tmp_path / "log.csv").write_text("\n".join(["session,query,id,position", *rows]))
    graph = untaught.adapt(records, clicks=tmp_path / "log.csv")
    scores = {edge.term.lower(): edge.sources["clicks"] for edge in graph.related("bin", 20)}
    assert scores["refuse"] > 1.5 * scores["recycling"]


def test_one_visitor_counts_once(untaught, taught, records, log):
    path = log(BIN_DAY)
    path.write_text(
        path.read_text() + "visitor0x0,bin day,parks,9\n" * 500 + "visitor0x1,Bin Day,refuse,1\n" * 500
    )
    assert untaught.adapt(records, clicks=path).related("bin", 20) == taught.related("bin", 20)


def test_two_stray_clicks_far_down_teach_nothing_beside_many(untaught, taught, records, log):
    path = log(BIN_DAY)
    path.write_text(path.read_text() + "visitor0x0,bin day,parks,20\nvisitor0x1,bin day,parks,20\n")
    assert untaught.adapt(records, clicks=path).related("bin", 20) == taught.related("bin", 20)


@pytest.mark.parametrize("group", [(1, "bin", "refuse"), (9, "the", "refuse"), (9, "?!", "refuse")])
def test_a_log_that_teaches_nothing_says_so(untaught, records, log, group):
    graph = untaught.adapt(records, clicks=log(group))
    assert "Words learned: 0" in graph.info()["clicks"]["summary"]
    assert (
        tesa.Expander(graph.adapt(records)).expand("day").terms == tesa.Expander(untaught).expand("day").terms
    )


def test_a_robot_does_not_confirm_stray_clicks(untaught, taught, records, log):
    queries = ["bin day", *(record["title"] for record in records)]
    path = log(BIN_DAY, (1, "bin day", "parks"), *((5, query, "") for query in queries[1:]))
    path.write_text(path.read_text() + "".join(f"robot,{q},{r['id']},20\n" for q in queries for r in records))
    assert clicked(untaught.adapt(records, clicks=path), "bin").keys() == clicked(taught, "bin").keys()


@pytest.mark.parametrize(
    "private",
    [
        (4, "zebedee", "diabetes"),
        (4, "zebedee bin", "diabetes"),
        (50, "zebedee@example.org", "diabetes"),
        (50, "zebedee 0113 496 0000", "diabetes"),
        (50, "zebedee7f3a", "diabetes"),
    ],
)
def test_a_private_query_leaves_no_trace(untaught, taught, records, log, saved, private):
    graph, exported = untaught.adapt(records, clicks=log(BIN_DAY, private)), io.BytesIO()
    graph.export(exported, "json")
    for trace in (b"zebedee", b"0113", b"visitor0x", b"visitor1x"):
        assert trace not in saved(graph) + exported.getvalue()
    assert graph.related("bin", 20) == taught.related("bin", 20)
    assert not graph.suggest("zeb")


def test_five_visitors_are_enough_even_in_different_queries(untaught, records, log):
    graph = untaught.adapt(
        records, clicks=log((3, "bin day", "refuse"), (2, "bins", "refuse"), (2, "day", ""))
    )
    assert "refuse" in clicked(graph, "bin")


def test_the_rows_of_a_summed_table_may_all_be_the_same_people(untaught, records, tmp_path):
    rows = [f"zebedee,{id},4" for id in ("parks", "roads", "tips")]
    (tmp_path / "sums.csv").write_text("\n".join(["query,id,count", *rows, "bin day,refuse,41", "Total,,53"]))
    graph = untaught.adapt(records, clicks=tmp_path / "sums.csv")
    assert "zebedee" not in graph
    assert clicked(graph, "bin")["refuse"].reason.startswith("41 clicks after “bin”")


def test_the_same_log_gives_the_same_graph_in_any_order(taught, records, log, saved):
    path = log(BIN_DAY, (7, "kids", "parks"), (6, "day care", "nursery"))
    once = taught.adapt(records, clicks=path)
    header, *rows = path.read_text().splitlines()
    random.Random(0).shuffle(rows)
    path.write_text("\n".join([header, *rows]))
    assert saved(once.adapt(records, clicks=[path, path])) == saved(once)


def test_a_new_log_replaces_the_earlier_one(untaught, taught, records, log, saved):
    path = log((7, "kids", "parks"))
    assert saved(taught.adapt(records, clicks=path)) == saved(untaught.adapt(records, clicks=path))


def test_adapting_without_a_log_keeps_what_the_records_still_have(taught, records, saved):
    assert saved(taught.adapt(records)) == saved(taught)
    assert not clicked(taught.adapt(records[1:]), "bin")


@pytest.mark.parametrize("typed", ["zyxwell", "coverup"])
def test_what_withdrawn_records_taught_goes_with_them(untaught, records, log, saved, typed):
    secret = {"id": "secret", "title": "Zyxwell inquiry on street lighting"}
    graph = untaught.adapt([*records, secret], clicks=log(BIN_DAY, (9, typed, "secret")))
    assert "lighting" in clicked(graph, typed)
    later = graph.adapt(records)
    assert typed.encode() not in saved(later).lower()
    assert "refuse" in clicked(later, "bin")


def test_a_withdrawn_word_goes_though_its_visitors_opened_other_records_too(untaught, records, log):
    clicks = log((9, "zyxwell", "secret"), (9, "zyxwell", "lights"))
    graph = untaught.adapt([*records, {"id": "secret", "title": "Zyxwell inquiry"}], clicks=clicks)
    assert "zyxwell" not in graph.adapt(records)


def test_a_word_keeps_the_links_of_its_remaining_records_under_any_ids(untaught, records, log):
    secret = {"id": "secret", "title": "Street lighting inquiry"}
    graph = untaught.adapt([*records, secret], clicks=log(BIN_DAY, (41, "bin day", "secret")))
    later = graph.adapt([record | {"id": f"new-{record['id']}"} for record in records])
    assert {"refuse", "lighting"} <= clicked(graph, "bin").keys()
    assert {"refuse", "lighting"} & clicked(later, "bin").keys() == {"refuse"}


def test_an_edge_that_was_deleted_stays_deleted(taught, records, log):
    network = taught.to_networkx()
    network.remove_edge("bin", clicked(taught, "bin")["refuse"].term)
    edited = tesa.from_networkx(network)
    for graph in (edited, edited.adapt(records), edited.adapt(records, clicks=log(BIN_DAY))):
        assert "refuse" not in clicked(graph, "bin")
        assert "calendar" in clicked(graph, "bin")


def test_a_build_without_a_catalogue_takes_the_clicks_to_be_on_its_corpus(records, log):
    assert "refuse" in clicked(
        tesa.build(records, clicks=log(BIN_DAY), wordnet=False, vocabulary=False), "bin"
    )


def test_unknown_ids_are_counted_and_nearly_all_are_refused(untaught, records, log):
    assert untaught.adapt(records, clicks=log(BIN_DAY, (3, "bin", "gone"))).info()["clicks"]["unknown"] == 3
    with pytest.raises(tesa.TesaError, match=r"'/data/refuse'.*'refuse'.*--id-field"):
        untaught.adapt(records, clicks=log((41, "bin", "/data/refuse"), (1, "bin", "refuse")))


@pytest.mark.parametrize("is_random", [False, True])
def test_held_out_queries_give_no_weight_to_clicks_at_random(tmp_path, is_random):
    rng = random.Random(0)
    words = [a + b + c for a in ("ba", "ko", "mi", "tu") for b in ("lan", "rom", "vit") for c in "dkmpt"]
    topics, kinds, common = words[:20], words[20:22], words[22:]
    records = [
        {"id": f"{topic}{n}", "title": f"{topic} {kinds[n % 2]}", "abstract": " ".join(common)}
        for topic in topics
        for n in range(10)
    ]
    rows = [
        f"{topic}{word}{visitor},{topic} {word},{topic}{n},1"
        for topic in topics
        for word in common[:5]
        for visitor in range(6)
        for n in range(10)
        if rng.random() < (0.3 if is_random else 0.6 * (n % 2))
    ]
    (tmp_path / "log.csv").write_text("\n".join(["session,query,id,position", *rows]))
    graph = tesa.build(records, clicks=tmp_path / "log.csv", wordnet=False, vocabulary=False)
    assert (graph.info()["clicks"]["weight"] == 0) == is_random
    assert "held-out" in graph.info()["clicks"]["summary"]
