import json

import pytest

import tesa
from tesa.service import create_app
from tesa.service.routes.excerpts import LENGTH, excerpt

FILLER = "Counts by county. " * 30


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("biopsy", "Biopsies"),
        ("cancer of the lung", "cancers in the lungs"),
        ("beta blocker", "(beta-blockers)"),
        ("metfor*", "Metformin"),
        ("MI", "MI"),
    ],
)
def test_a_late_match_is_shown_among_whole_words(term, written):
    shown = excerpt(f"Biopsychology, cancer, beta and mice. {FILLER}{written} {FILLER}", ["zebra", term])
    assert written in shown
    assert shown[0] == shown[-1] == "…"
    assert set(shown[1:-1].replace(written, "").split()) == set(FILLER.split())


def test_a_match_is_whole_and_the_limit_holds_wherever_it_stands():
    words = FILLER.split()
    for at in range(len(words) + 1):
        shown = excerpt(" ".join([*words[:at], "heart attacks", *words[at:]]), ["heart attack"])
        assert "heart attacks" in shown
        assert LENGTH - 20 < len(shown) <= LENGTH


@pytest.mark.parametrize("terms", [[], ["county"], ["zebra"], ["the", "*", "?!"]])
def test_the_start_is_shown_for_an_early_match_or_none(terms):
    shown = excerpt(FILLER, terms)
    assert shown.endswith("…") and FILLER.startswith(shown[:-1])


def test_text_without_spaces_is_cut_too():
    assert excerpt("病" * 400, []) == "病" * (LENGTH - 1) + "…"
    assert excerpt("病" * 400 + "(gout)" + "病" * 400, ["gout"]).startswith("…gout)病")


def test_each_list_shows_what_it_searched_for(graph_file, tmp_path):
    rules, records = tmp_path / "rules.txt", tmp_path / "records.jsonl"
    rules.write_text("synonym: gout -> podagra\n")
    records.write_text(json.dumps({"title": "Feet", "abstract": f"{FILLER}Gout. {FILLER}Podagra. {FILLER}"}))
    client = create_app(tesa.load(graph_file, rules=rules), catalog=records).test_client()
    answer = client.get("/search?q=gout").json
    assert "Gout" in answer["plain"]["hits"][0]["abstract"]
    assert "Podagra" in answer["expanded"]["hits"][0]["abstract"]
