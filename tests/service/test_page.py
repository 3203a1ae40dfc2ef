"""The explorer, in a real Chromium against a real server."""

import ast
import json
import re
import shlex
from itertools import combinations

import pytest
from explorer_browser import DESKTOP, PHONE, choose, copied, search, serving, settle, state_of, visit
from playwright.sync_api import expect

import tesa

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_example_shows_the_reading_and_every_added_term(page, site):
    page.goto(site)
    page.get_by_role("link", name="high blood pressure").click()
    terms = page.request.get(f"{site}expand?q=high+blood+pressure").json()["terms"]
    terms.sort(key=lambda term: (-term["weight"], term["term"].lower()))
    expect(page.locator(".concept")).to_have_text(["high blood pressure"])
    expect(page.locator("tbody th a")).to_have_text([term["term"] for term in terms])
    expect(page.locator("tbody .relation")).to_have_text([term["relation"] for term in terms])
    shown = [float(weight) for weight in page.locator("tbody .weight").all_inner_texts()]
    assert shown == pytest.approx([term["weight"] for term in terms], abs=0.0051)
    expect(page.locator("tbody .sources").first).to_contain_text("WordNet")


def test_the_state_survives_a_reload_and_the_back_button(page, site):
    visit(page, site, strength="nonsense")
    normal = page.locator("tbody tr").count()
    choose(page, "Strength", "Synonyms")
    expect(page.locator("tbody .relation", has_text="related")).to_have_count(0)
    page.get_by_label("Use myocardial infarction").uncheck()
    page.get_by_label("Python").check()
    page.reload()
    expect(page.get_by_label("Use myocardial infarction")).not_to_be_checked()
    expect(page.locator("[name=strength][value=synonyms]")).to_be_checked()
    expect(page.locator("#request")).to_contain_text('"strength": "synonyms"')
    page.go_back()
    expect(page.get_by_label("Normal")).to_be_checked()
    settle(page)
    page.get_by_label("Use myocardial infarction").check()
    expect(page.locator("tbody [role=switch]:checked")).to_have_count(normal)


def test_the_graph_is_clicked_through(page, site):
    visit(page, site)
    page.locator(".graph").get_by_role("link", name="troponin", exact=True).click()
    expect(page.locator(".centre")).to_have_text("troponin")
    assert state_of(page) == {"q": ["heart attack"], "term": ["troponin"]}
    page.get_by_role("link", name="Expand this term").click()
    expect(page.get_by_role("combobox", name="Query")).to_have_value("troponin")


@pytest.mark.parametrize("q", ["heart attack", "Tumours and diabetis melitus"])
def test_the_switches_give_rules_that_remove_their_terms(page, site, graph_file, tmp_path, q):
    visit(page, site, q)
    synonyms = page.locator("tr[data-relation=synonym]")
    off = set(synonyms.get_by_role("link").all_inner_texts())
    for term in off:
        page.get_by_label(f"Use {term}", exact=True).uncheck()
        settle(page)
    rules = tmp_path / "rules.txt"
    rules.write_text(copied(page, "rules"))
    expansion = tesa.Expander(tesa.load(graph_file, rules=rules)).expand(q)
    assert off
    assert not off & {addition.term for addition in expansion.terms}


def test_the_request_is_quoted_for_each_language(page, site):
    q = 'crohn\'s "bowel" $HOME \\ é'
    visit(page, site, q)
    assert {f"{site}expand", f"q={q}"} <= set(shlex.split(copied(page, "request")))
    page.get_by_label("Python").check()
    tree = ast.parse(page.locator("#request").inner_text())
    assert q in [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    page.get_by_label("DSL").check()
    answer = page.request.get(f"{site}expand", params={"q": q}).json()
    assert json.loads(page.locator("#request").inner_text()) == {"query": answer["elasticsearch"]}


def test_it_works_by_keyboard(page, site):
    visit(page, site)
    page.keyboard.press("/")
    page.keyboard.type("metfo")
    expect(page.locator("#suggestions li").first).to_contain_text("metformin")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".concept")).to_have_text(["metformin"])
    expect(page.get_by_role("listbox")).to_be_hidden()
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert state_of(page)["strength"] == ["broad"]
    settle(page)
    page.get_by_role("switch").first.press("Space")
    expect(page.locator("#rules")).to_contain_text("block: metformin -> ")
    settle(page)
    expect(page.get_by_role("switch", checked=False)).to_be_focused()
    page.locator("summary").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".centre")).to_have_text(state_of(page)["term"][0])
    expect(page.locator("#neighbourhood")).to_be_focused()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_nothing_overflows_and_no_labels_overlap(page, site, screen):
    edge = {"weight": 0.5, "relation": "related", "sources": {"wordnet": 1}, "sense": None}
    terms = [{"term": f"secondary pulmonary hypertension {n}", **edge} for n in range(14)]
    page.route("**/groups?*", lambda route: route.fulfill(json={"groups": [{"label": "a", "terms": terms}]}))
    page.set_viewport_size(screen)
    visit(page, site, "diabetes " + "x" * 80, view="graph")
    expect(page.locator(".centre")).to_have_attribute("style", re.compile("left"))
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
    boxes = page.locator(".node").evaluate_all("all => all.map(node => node.getBoundingClientRect())")
    assert len(boxes) == len(terms) + 1
    for a, b in combinations(boxes, 2):
        assert any(p["right"] <= q["left"] or p["bottom"] <= q["top"] for p, q in [(a, b), (b, a)])


def test_terms_and_records_stay_text(page, site):
    def with_markup(route):
        text = re.sub("(?i)myocardial infarction|troponin", MARKUP, route.fetch().text())
        route.fulfill(body=text, content_type="application/json")

    page.route(re.compile(r"/(expand|groups|search|suggest)\?"), with_markup)
    visit(page, site, f"heart attack {MARKUP}")
    page.get_by_role("combobox", name="Query").fill("tropo")
    for part in ("tbody", ".graph", "#expanded", "#suggestions"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("main img, form img")).to_have_count(0)


def test_an_unknown_word_has_empty_states(page, site):
    visit(page, site, "zzqqxx")
    expect(page.locator("#expansion")).to_contain_text("Nothing was added")
    expect(page.locator("#neighbourhood .note")).to_be_visible()
    expect(page.locator("#expanded")).to_contain_text("No record matches")


def test_a_failed_search_spares_the_rest_and_can_be_tried_again(page, site):
    error = {"error": {"status": 503, "message": "the catalogue is down", "parameter": None}}
    page.route("**/search?*", lambda route: route.fulfill(status=503, json=error), times=1)
    visit(page, site)
    expect(page.get_by_role("alert")).to_contain_text("the catalogue is down")
    expect(page.locator("tbody")).to_contain_text("myocardial infarction")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".hit.new")).to_be_visible()


def test_a_service_that_is_down_is_reported(page, site):
    page.route(re.compile(r"/(info|expand)\?"), lambda route: route.abort())
    visit(page, site)
    expect(page.locator("#expansion")).to_contain_text("The service did not answer")


def test_a_slow_answer_shows_as_loading_and_never_replaces_a_later_one(page, site):
    held = []
    page.route("**/expand?q=asthma*", lambda route: held.append(route))
    page.goto(f"{site}?q=asthma")
    expect(page.locator("#expansion")).to_have_attribute("aria-busy", "true")
    search(page, "insulin")
    settle(page)
    with page.expect_response("**/groups?term=asthma*"):
        for route in held:
            route.continue_()
    expect(page.locator(".concept")).to_have_text(["insulin"])
    expect(page.locator(".centre")).to_have_text("insulin")
    expect(page.locator("#request")).to_contain_text("q=insulin")


def test_it_works_under_a_path_prefix(page, site):
    def proxy(route):
        if route.request.url.startswith(f"{site}prefix/"):
            route.fulfill(response=route.fetch(url=route.request.url.replace("/prefix/", "/")))
        else:
            route.abort()

    page.route("**/*", proxy)
    visit(page, f"{site}prefix/")
    expect(page.locator(".hit.new")).to_be_visible()
    expect(page.locator("#request")).to_contain_text("/prefix/expand")


def test_a_key_is_asked_for_and_kept_out_of_sight(page, graph_file):
    key = "a-key-for-this-test-only"
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    with serving("-g", graph_file, TESA_API_KEY=key) as site:
        page.goto(f"{site}?q=asthma")
        page.get_by_label("API key").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_text("That key was not accepted")).to_be_visible()
        page.get_by_label("API key").fill(key)
        page.keyboard.press("Enter")
        expect(page.locator(".centre")).to_have_text("asthma")
        page.reload()
        expect(page.locator("#request")).to_contain_text("$TESA_API_KEY")
        expect(page.locator("#results")).to_contain_text("--catalog")
        assert key not in page.content() + page.url + "".join(urls)
        page.close()
