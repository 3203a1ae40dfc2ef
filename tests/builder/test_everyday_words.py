"""How the vocabulary enters a graph and its queries. These tests have a small vocabulary of their own."""

import re
from itertools import combinations

import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main
from tesa.thesauri.vocabulary import reading

FILES = {
    "health/test.txt": """
anticoagulants | everyday: blood thinners | typed: blood thinning medicine | narrower: warfarin, Clexane
enoxaparin | typed: Clexane
cannabis, marijuana | typed: ganja, weed?, pot?, grass? | sense: drug, smoke, dispensary
hemorrhoids | typed: piles? | sense: anal, bleeding, cream
vaccine | typed: shot? | sense: flu, booster, dose
herpes zoster | everyday: shingles? | sense: rash, virus, pain
halitosis | everyday: bad breath
multiple sclerosis | typed: MS? | sense: relapse, myelin
""",
    "public/test.txt": """
Supplemental Nutrition Assistance Program, SNAP | everyday: food stamps | related: EBT card
burglary | everyday: housebreaking
arrest, apprehension
""",
    "goods/test.txt": """
herbicide | everyday: weedkiller
lawn mower | typed: grass cutter
""",
}
HEALTH = [
    "Anticoagulants after surgery",
    "Warfarin and enoxaparin in pregnancy",
    "Cannabis use among students",
    "Marijuana and driving",
    "Hemorrhoids in adults",
    "Vaccine coverage by county",
    "Multiple sclerosis registry",
    "Shingles rash and pain",
    "Herpes zoster virus",
    "Supplemental Nutrition Assistance Program enrolment",
    "Manure heaps and water quality",
]
GARDEN = ["Herbicide for any weed", "Weed puller", "Lawn mower", "Roof shingles", "Cannabis leaf mug"]
POLICE = ["Burglary by month", "Arrest records", "Persons shot by officers", "Vaccine rule for officers"]


@pytest.fixture(autouse=True, scope="module")
def vocabulary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vocabulary")
    for name, text in FILES.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "FOLDER", folder)
        yield


def records(titles):
    return [{"title": title} for title in titles]


def built(titles, **options):
    return tesa.build(records(titles), **{"wordnet": False} | options)


def added(graph, query, relation="synonym", **options):
    terms = tesa.Expander(graph).expand(query, **options).terms
    return {each.term.lower() for each in terms if relation in (None, each.relation)}


@pytest.fixture(scope="module")
def health(vocabulary):
    return built(HEALTH)


@pytest.mark.parametrize("query", ["blood thinners", "Blood-thinner", "blood thinning medicine"])
def test_a_name_that_no_record_has_leads_to_the_records_name(health, query):
    [term] = [each for each in tesa.Expander(health).expand(query).terms if each.relation == "synonym"]
    assert (term.term, term.sources) == ("anticoagulants", {"vocabulary": 1.0})


def test_a_narrower_name_is_added_under_the_name_that_the_records_use(health):
    assert {e.term for e in health.related("blood thinners", relations=["narrower"])} == {
        "warfarin",
        "enoxaparin",
    }
    assert not health.related("warfarin", relations=["synonym", "broader"])


def test_a_related_name_leads_to_the_concept_and_not_back(health):
    [edge] = health.related("EBT card")
    assert (edge.term, edge.relation) == ("Supplemental Nutrition Assistance Program", "related")
    assert "ebt card" not in added(health, "food stamps", None)


def test_only_what_the_catalogue_uses_is_added():
    graph = built([*HEALTH, "Halitosis and gums"], catalog=records(["Marijuana laws"]))
    assert added(graph, "ganja") == {"marijuana"}
    assert added(graph, "bad breath") == set()


def test_slang_is_never_added_though_wordnet_and_the_records_have_it():
    titles = [f"Marijuana, ganja and pot {topic}" for topic in ("smoke", "drug", "laws", "sales", "tests")]
    plain, graph = (built([*HEALTH, *titles], wordnet=True, vocabulary=on) for on in (False, True))
    assert {"pot", "ganja"} <= {edge.term for edge in plain.related("marijuana", 50)}
    assert "cannabis" in added(graph, "marijuana")
    assert not added(graph, "marijuana", None) & {"pot", "ganja", "grass", "weed"}


def test_slang_from_a_thesaurus_is_not_added_where_the_records_mean_something_else(tmp_path):
    (tmp_path / "names.txt").write_text("marijuana, pot, grass, hemp\n")
    graph = built([*HEALTH, "Grass pollen", "Neti pot rinses", "Hemp"], thesauri=tmp_path / "names.txt")
    assert added(graph, "marijuana") == {"cannabis", "hemp"}


@pytest.mark.parametrize(
    ("titles", "query", "expected"),
    [
        (HEALTH, "weed", {"cannabis", "marijuana"}),
        (HEALTH, "shot", {"vaccine"}),
        (GARDEN, "weed", set()),
        (GARDEN, "weed dispensary", {"cannabis"}),
        (POLICE, "shot", set()),
        (POLICE, "booster shot", {"vaccine"}),
        ([title for title in POLICE if "shot" not in title], "shot", set()),
    ],
)
def test_an_ambiguous_name_needs_the_catalogue_or_the_query(titles, query, expected):
    assert added(built(titles), query) == expected


def test_a_sense_that_is_not_backed_gives_no_synonym_edge_and_no_related_term():
    graph = built(GARDEN)
    assert graph.related("weed", relations=["synonym"]) == []
    assert "cannabis" not in added(graph, "weed", None)


def test_the_rest_of_the_query_can_go_against_the_catalogues_sense():
    topics = ["weed rice wheat crops", "cannabis students smoke teens"]
    topics += [" ".join(f"word{n}{letter}" for letter in "abcd") for n in range(10)]
    corpus = [" and ".join(words) for topic in topics for words in combinations(topic.split(), 3)]
    graph = built(corpus, catalog=records([title for title in HEALTH if "Marijuana" not in title]))
    assert "cannabis" in added(graph, "weed")
    assert "rice" not in added(graph, "weed", None)
    assert "cannabis" in added(graph, "weed students")
    assert added(graph, "weed rice") == set()


def test_an_everyday_name_that_is_ambiguous_is_added_where_the_records_use_it_so(health):
    assert added(health, "herpes zoster") == {"shingles"}
    assert added(built([*GARDEN, "Herpes zoster cream"]), "herpes zoster") == set()


def test_the_backed_sense_wins_over_wordnets_others():
    titles = [*HEALTH, *(f"Piles and heaps of {what}" for what in ("manure", "sand", "coal"))]
    plain, graph = (
        built(titles, catalog=records(HEALTH), wordnet=True, vocabulary=on) for on in (False, True)
    )
    assert "heaps" in added(plain, "piles", None)
    assert "hemorrhoids" in added(graph, "piles")
    assert not added(graph, "piles", None) & {"manure", "heaps"}
    assert not [
        edge for edge in graph.related("piles", 50) if "wordnet" in edge.sources and edge.term == "heaps"
    ]


def test_an_acronym_that_the_catalogue_defines_otherwise_is_left_alone():
    defining = {"title": "Growth", "abstract": "The study of newborn air pollution (SNAP) goes on."}
    graph = built(HEALTH, catalog=[*records(HEALTH), defining])
    assert "snap" not in {edge.term.lower() for edge in graph.related("food stamps")}
    assert "supplemental nutrition assistance program" not in added(graph, "SNAP")


@pytest.mark.parametrize("format", ["solr", "querqy"])
def test_an_engines_rules_get_no_ambiguous_name(health, format, tmp_path):
    health.export(tmp_path / "rules.txt", format)
    rules = (tmp_path / "rules.txt").read_text()
    assert "blood thinners" in rules
    assert not re.search(r"\b(shot|weed|pot)\b", rules)


def test_rules_override_it(health, tmp_path):
    health.save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text("block: ganja -> cannabis\nsynonym: marijuana -> ganja\n")
    graph = tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt")
    assert added(graph, "ganja") == {"marijuana"}
    assert "ganja" in added(graph, "marijuana")


def test_adapting_brings_in_its_terms_and_senses_for_the_new_catalogue():
    garden = built(GARDEN)
    health = garden.adapt(records(HEALTH))
    assert "blood thinners" not in garden
    assert added(health, "blood thinners") == {"anticoagulants"}
    assert added(health, "weed") == {"cannabis", "marijuana"}
    assert added(health.adapt(records(GARDEN)), "weed") == set()


def test_it_can_be_left_out_and_adapting_leaves_it_out(tmp_path):
    (tmp_path / "records.csv").write_text("\n".join(["title", *HEALTH]))
    arguments = ["build", tmp_path / "records.csv", "--no-wordnet", "--no-vocabulary", "-o", tmp_path / "g"]
    assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
    for graph in (tesa.load(tmp_path / "g"), tesa.load(tmp_path / "g").adapt(records(HEALTH))):
        assert "vocabulary" not in graph.info()["sources"]
        assert "blood thinners" not in graph


def test_it_is_for_english_only():
    assert "vocabulary" not in built(HEALTH, language="fr").info()["sources"]


@pytest.mark.parametrize(("copies", "expected"), [(1, set()), (20, {"vaccine"})])
def test_a_general_site_backs_the_senses_of_each_field_that_it_covers(copies, expected):
    public = [f"Burglary and arrest in ward{n}x" for n in range(3 * copies)]
    assert added(built([*public, *(f"Vaccine for group{n}x" for n in range(copies))]), "shot") == expected
