"""Typing a query and reading its answer, in a real Chromium."""

import json
import re
from urllib.parse import urlsplit

import health_corpus
import pytest
from explorer_browser import PHONE, choose, search, serving, settle, state_of, visit
from playwright.sync_api import expect

import tesa


def test_it_recovers_when_the_service_comes_back_with_a_catalogue(page, graph_file, page_catalog):
    with serving("-g", graph_file) as site:
        visit(page, site)
        expect(page.locator("#results")).to_contain_text("--catalog")
    search(page, "insulin")
    page.locator("#results").get_by_role("button", name="Try again").click()
    settle(page)
    expect(page.locator("#results")).to_contain_text("The service did not answer")
    with serving("-g", graph_file, "--catalog", page_catalog, "--port", str(urlsplit(site).port)):
        search(page, "asthma")
        expect(page.locator("#plain .hit")).to_have_count(10)


def test_a_completion_keeps_what_stands_before_it(page, site):
    visit(page, site)
    for start in ("diabetes -", 'diabetes "', "(asthma OR ", "diabetes -diet ", "title:", "diabetes NOT "):
        page.locator("#q").fill(f"{start}metfo")
        for key in ("ArrowDown", "Enter"):
            page.keyboard.press(key)
        expect(page).to_have_title(f"{start}metformin · tesa explorer")


def test_keys_wait_for_the_completions_of_what_was_typed_last(page, site):
    visit(page, site)
    page.locator("#q").fill("in")
    expect(page.locator("#suggestions")).to_contain_text("insulin")
    page.keyboard.type("ha")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(re.compile("q=inha"))
    assert len(state_of(page)["q"][0]) > len("inha")


def test_the_request_cannot_be_copied_while_its_query_loads(page, site):
    visit(page, site)
    held = []
    page.route("**/expand?q=asthma&*", lambda route: held.append(route))
    with page.expect_response("**/search?q=asthma*"):
        search(page, "asthma")
    expect(page.get_by_role("button", name="Copy request")).to_be_disabled()
    held[0].continue_()
    expect(page.get_by_role("button", name="Copy request")).to_be_enabled()
    expect(page.locator("#request")).to_contain_text("q=asthma")


def test_unknown_excluded_quoted_and_mended_words_say_so(page, site):
    visit(page, site, 'diabetis -insulin "heart attack" zzqq')
    chips = [
        "diabetis → diabetesspelling mended",
        "insulinexcluded",
        "heart attackkept as typed, not expanded",
    ]
    expect(page.locator("#reading .chip")).to_have_text([*chips, "zzqqnot in the graph"])
    page.locator(".meant").get_by_role("link").click()
    expect(page.locator("#q")).to_have_value('diabetes -insulin "heart attack" zzqq')


def test_each_term_shows_its_reason_and_whether_it_finds(page, site):
    visit(page, site)
    choose(page, "Which terms find", "Synonyms")
    settle(page)
    terms = page.request.get(f"{site}expand?q=heart+attack&match=synonyms").json()["terms"]
    assert {term["finds"] for term in terms} == {True, False}
    for term in terms:
        row = page.locator("tbody tr", has=page.get_by_role("link", name=term["term"], exact=True))
        expect(row.locator(".reason")).to_have_text(term["reason"])
        expect(row.locator(".effect")).to_have_text("finds" if term["finds"] else "ranks only")
    page.locator("summary").click()
    expect(page.get_by_text("A line of the rules file adds it")).to_be_visible()


def test_the_centre_is_the_same_at_any_strength(page, site):
    visit(page, site, "metformin for heart attack")
    centre = page.locator(".centre").inner_text()
    choose(page, "Strength", "Synonyms")
    page.reload()
    expect(page.locator(".centre")).to_have_text(centre)


def test_a_link_carries_the_whole_state_to_a_new_tab(page, site):
    visit(page, site)
    choose(page, "Strength", "Broad")
    page.get_by_label("Python").check()
    tab = page.context.new_page()
    tab.goto(page.locator(".graph").get_by_role("link", name="troponin", exact=True).get_attribute("href"))
    assert state_of(tab) == state_of(page) | {"term": ["troponin"]}


def test_the_reading_keeps_its_operators(page, site):
    visit(page, site, '(asthma OR "heart attack") AND insulin')
    expect(page.locator("#reading .operator")).to_have_text(["(", "OR", ")", "AND"])


def test_a_term_that_stands_in_for_the_query_is_named(page, tmp_path):
    eyes = health_corpus.records(topics=[("cornea|keratitis|keratoplasty", "corneal")])
    graph = tesa.build([*health_corpus.records(), *eyes])
    titles = ("Keratitis in Ohio", "Keratitis in Texas", "Inhaler prices", "Asthma and wheezing")
    (catalog := tmp_path / "catalog.jsonl").write_text("\n".join(json.dumps({"title": t}) for t in titles))
    graph.adapt(catalog).save(tmp_path / "graph.tesa")
    with serving("-g", tmp_path / "graph.tesa", "--catalog", catalog) as site:
        visit(page, site, "keratoplasty", operator="and")
        expect(page.get_by_label("Every word")).to_be_checked()
        expect(page.locator(".stand-in")).to_contain_text("Showing results for keratitis")
        expect(page.locator("tbody tr", has_text="stands in").locator("th")).to_have_text("keratitis")
        expect(page.locator("#expanded .why")).to_contain_text(["Found through+ keratitis"] * 2)
        page.close()


def test_a_pasted_request_is_explained_clause_by_clause(page, site):
    page.goto(site)
    page.get_by_label("A request", exact=True).check()
    clauses = [{"match": {"title": "heart attack"}}, {"match": {"owner": "<b>heart attack</b>"}}]
    request = {"query": {"bool": {"must": clauses}}}
    for text in (json.dumps(request, indent=2), f"{{}}\n{json.dumps(request)}"):  # then as an _msearch
        page.get_by_label("Search request").fill(text)
        page.get_by_role("button", name="Explain").click()
        expect(page.locator("#clauses")).to_have_attribute("aria-busy", "false")
        expect(page.locator(".clause .badge")).to_have_text(["Widened", "Left alone"])
    expect(page.locator(".clause").first).to_contain_text("+ myocardial infarction")
    expect(page.locator(".clause").last).to_contain_text("<b>heart attack</b>")
    expect(page.locator(".clause .reason")).to_contain_text("search field")
    page.get_by_label("Search fields").fill("notes")
    page.keyboard.press("Enter")
    expect(page.locator("#clauses .notice")).to_contain_text("Nothing was widened")
    page.get_by_label("Search request").fill("{")
    page.get_by_role("button", name="Explain").click()
    expect(page.locator("#clauses .problem")).to_contain_text("JSON")


def test_a_bad_or_changed_key_loses_no_typing(page, graph_file):
    with serving("-g", graph_file, TESA_API_KEY="first") as site:
        page.goto(f"{site}?q=asthma")
        page.get_by_label("API key").fill("x" * 9000)
        page.keyboard.press("Enter")
        expect(page.get_by_text("That key was not accepted")).to_be_visible()
        page.get_by_label("API key").fill("first")
        page.keyboard.press("Enter")
        settle(page)
    with serving("-g", graph_file, "--port", str(urlsplit(site).port), TESA_API_KEY="second"):
        page.locator("#q").fill("insu")
        expect(page.get_by_label("API key")).to_be_visible()
        page.keyboard.type("lin")
        expect(page.locator("#q")).to_have_value("insulin")
        page.keyboard.press("Enter")
        page.keyboard.type("second\n")
        expect(page.locator(".concept")).to_have_text(["insulin"])


@pytest.mark.parametrize("screen", [PHONE, {"width": 1024, "height": 768}], ids=["phone", "1024"])
def test_the_lists_stand_side_by_side_and_no_source_is_cut_off(page, site, screen):
    page.set_viewport_size(screen)
    visit(page, site)
    plain, expanded = (page.locator(f"{side} .hit").first.bounding_box() for side in ("#plain", "#expanded"))
    assert plain["y"] == pytest.approx(expanded["y"], abs=2)
    if screen == PHONE:
        assert plain["y"] + plain["height"] < screen["height"]
        page.get_by_label("Terms", exact=True).check()
    expect(page.locator(".sources").first).to_be_visible()
    assert page.locator(".terms").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
