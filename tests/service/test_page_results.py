"""The explorer's results, in a real Chromium, from a file and from a real search server."""

import json

from explorer_browser import PHONE, search, serving, state_of, visit
from playwright.sync_api import expect


def test_a_new_record_is_marked_with_the_terms_that_found_it(page, any_site):
    visit(page, any_site, match="synonyms")
    expect(page.locator("#catalogue")).to_contain_text("in catalog")
    expect(page.locator("#plain h4")).to_have_text(["Heart attack deaths by county"])
    found = page.locator("#expanded .hit.new")
    expect(found.locator("h4")).to_have_text("Myocardial infarction admissions New")
    expect(found.locator("h4 mark")).to_have_text("Myocardial infarction")
    expect(found.locator(".why")).to_contain_text("Found through+ myocardial infarctionAlso has")
    expect(found.locator(".why")).to_contain_text("+ troponin")


def test_a_record_opens_with_its_paragraphs_keywords_id_and_link(page, any_site):
    visit(page, any_site, "whooping cough")
    page.locator("#plain").get_by_role("button", name="Pertussis").click()
    record = page.get_by_role("dialog")
    expect(record.locator(".text")).to_have_text(
        ["Whooping cough cases.", "Counted weekly. " * 40 + "The end."]
    )
    expect(record.locator("code")).to_have_text("https://example.org/long")
    expect(record.get_by_role("link")).to_have_attribute("href", "https://example.org/long")
    visit(page, any_site, "metformin", record="drugs")
    expect(record.locator(".keywords .tag")).to_have_text(["pharmacy", "prices"])
    expect(record.get_by_role("link")).to_have_attribute("href", "https://example.org/drugs")


def test_more_results_or_only_the_new_ones_can_be_seen(page, any_site):
    visit(page, any_site, "asthma")
    for shown in (30, 50, 60):
        page.get_by_role("button", name="Show more results").click()
        expect(page.locator("#plain .hit")).to_have_count(shown)
    assert len(set(page.locator("#plain h4").all_inner_texts())) == 60
    expect(page.get_by_role("button", name="Show more results")).to_be_hidden()
    search(page, "heart attack")
    page.get_by_label("Only new").check()
    expect(page.locator("#expanded h4")).to_have_text(["Myocardial infarction admissions New"])


def test_the_end_of_paging_is_explained(page, graph_file, tmp_path):
    records = (json.dumps({"id": n, "title": f"Asthma {n}"}) for n in range(501))
    (path := tmp_path / "many.jsonl").write_text("\n".join(records))
    with serving("-g", graph_file, "--catalog", path) as site:
        visit(page, site, "asthma", shown=500)
        expect(page.locator("#results .note")).to_contain_text("Only the first 500")
        page.close()


def test_back_closes_a_record_and_keeps_the_query(page, site):
    page.set_viewport_size(PHONE)
    visit(page, site, "asthma")
    search(page, "heart attack")
    for close in (page.go_back, page.get_by_role("dialog").get_by_role("button", name="Close").click):
        page.locator("#plain").get_by_role("button", name="Heart attack deaths").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        close()
        expect(page.get_by_role("dialog")).to_be_hidden()
        page.wait_for_url(lambda url: "record" not in url)
        assert state_of(page) == {"q": ["heart attack"]}
    page.go_back()
    expect(page.locator("#q")).to_have_value("asthma")
