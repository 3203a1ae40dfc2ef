"""Changing the rules from the explorer, in a real Chromium against real servers."""

import secrets

import pytest
from explorer_browser import RECORDS, choose, search, serving, settle, visit
from playwright.sync_api import expect

import tesa
from tesa.index.elastic.connection import Connection, json_lines

KEY = "an-edit-key"
RULES = "# Ours\nsynonym: heart attack <-> myocardial infarction  # asked for often\n"
SYNONYM = "synonym: heart attack <-> myocardial infarction"
BLOCK = "block: heart attack -> myocardial infarction"


@pytest.fixture
def rules(tmp_path):
    (path := tmp_path / "rules.txt").write_text(RULES)
    return path


@pytest.fixture
def editable(browser, graph_file, page_catalog, rules):
    arguments = "--catalog", page_catalog, "--rules", rules, "--workers", "2"
    with serving("-g", graph_file, *arguments, TESA_EDIT_KEY=KEY) as url:
        yield url


def enter_key(page, key=KEY):
    page.get_by_label("Edit key", exact=True).fill(key)
    page.keyboard.press("Enter")


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def add_term(page, term):
    page.get_by_label("Term to add").fill(term)
    page.keyboard.press("Enter")


def test_a_change_is_previewed_for_one_user_and_then_saved_for_all(page, new_user, editable, rules):
    other = new_user()
    visit(page, editable)
    page.get_by_label("Use myocardial infarction").uncheck()
    page.get_by_label("Use troponin", exact=True).uncheck()
    expect(page.locator(".hit.new")).to_have_count(0)
    expect(page.locator("#effect")).to_have_text("Finds 1 record, against 2 before.")
    page.get_by_role("radiogroup", name="Where troponin is off").get_by_label("Off everywhere").check()
    add_term(page, "highway")
    expect(page.locator(".hit.new h4")).to_have_text(["Road traffic New"])
    visit(other, editable)
    expect(other.locator(".hit.new h4")).to_have_text(["Myocardial infarction admissions New"])

    save(page)
    enter_key(page, "wrong")
    expect(page.get_by_text("That edit key was not accepted")).to_be_visible()
    assert rules.read_text() == RULES
    enter_key(page)
    expect(page.locator("#saved")).to_have_text("Saved, and live for everyone.")
    assert rules.read_text() == f"{RULES}{BLOCK}\nblock: troponin\nsynonym: heart attack -> highway\n"
    for user in (page, other):
        expect(user.locator("#rules-state")).to_contain_text("4 rules, live since")
        expect(user.locator(".hit.new h4")).to_have_text(["Road traffic New"])
    assert KEY not in page.content() + page.url


def test_the_second_of_two_editors_is_told_and_both_changes_are_kept(page, new_user, editable, rules):
    other = new_user()
    for user, term in ((page, "myocardial infarction"), (other, "troponin")):
        visit(user, editable)
        user.get_by_label(f"Use {term}", exact=True).uncheck()
    save(page)
    enter_key(page)
    expect(page.locator("#saved")).to_contain_text("Saved")
    save(other)
    enter_key(other)
    expect(other.locator("#saved")).to_contain_text("someone else changed the rules")
    expect(other.locator("#saved code")).to_have_text([BLOCK])
    expect(other.locator(".warning:visible")).to_have_count(0)
    assert rules.read_text() == f"{RULES}{BLOCK}\n"
    save(other)
    expect(other.locator("#saved")).to_contain_text("Saved")
    assert rules.read_text() == f"{RULES}{BLOCK}\nblock: heart attack -> troponin\n"


def list_rules(page):
    page.get_by_role("button", name="Show saved rules").click()
    enter_key(page)


def edit_rule(page, rule, new):
    page.get_by_role("button", name=f"Edit {rule}").click()
    page.get_by_label("Rule", exact=True).fill(new)
    page.keyboard.press("Enter")


def test_saved_rules_have_comments_and_a_filter_and_are_edited_in_place(page, editable, rules):
    rules.write_text(f"{RULES}block: troponin\n")
    visit(page, editable)
    expect(page.locator("#rules-state")).to_contain_text("2 rules")
    list_rules(page)
    rows = page.locator("#rule-list li")
    expect(rows).to_contain_text(["# Ours", "# asked for often", "block: troponin"])
    page.get_by_label("Filter the saved rules").fill("OFTEN")
    expect(rows).to_have_count(1)
    edit_rule(page, SYNONYM, "synonym: heart attack")
    expect(rows.locator(".warning")).to_contain_text("synonym takes two terms")
    page.get_by_label("Rule", exact=True).fill("synonym: heart attack -> highway  # roads")
    page.keyboard.press("Enter")
    expect(page.locator(".hit.new h4", has_text="Road traffic")).to_be_visible()
    save(page)
    expect(page.locator("#saved")).to_contain_text("Saved")
    assert rules.read_text() == "# Ours\nsynonym: heart attack -> highway  # roads\nblock: troponin\n"


def test_removing_a_rule_that_someone_else_has_changed_is_not_called_saved(page, new_user, editable, rules):
    other = new_user()
    for user in (page, other):
        visit(user, editable)
        list_rules(user)
    other.get_by_role("button", name=f"Remove {SYNONYM}").click()
    edit_rule(page, SYNONYM, f"{SYNONYM} ^0.5")
    save(page)
    expect(page.locator("#saved")).to_contain_text("Saved")
    save(other)
    expect(other.locator("#saved")).to_contain_text(f"Your change to {SYNONYM} was not made")
    expect(other.locator("#saved .difference > *")).to_have_text([SYNONYM, f"{SYNONYM} ^0.5"])
    other.get_by_role("button", name=f"Remove {SYNONYM} ^0.5").click()
    save(other)
    expect(other.locator("#saved")).to_have_text("Saved, and live for everyone.")
    assert rules.read_text() == "# Ours\n"


def test_a_new_synonym_only_adds_and_its_switch_takes_it_back(page, site):
    visit(page, site, "metformin insulin")
    terms = page.locator("tbody th a")
    before = set(terms.all_inner_texts())
    page.get_by_label("Typed words").select_option("metformin insulin")
    add_term(page, "highways")
    expect(page.locator("#changes code")).to_have_count(1)
    switch = page.get_by_label("Use highway")
    expect(switch).to_be_checked()
    assert len(before) == len(before & set(terms.all_inner_texts())) > 0
    switch.click()
    expect(page.locator("#pending")).to_be_hidden()
    expect(switch).to_have_count(0)


def test_each_tab_keeps_its_own_changes_and_a_closed_tab_s_are_not_lost(page, site):
    tab = page.context.new_page()
    for user, term in ((page, "troponin"), (tab, "myocardial infarction")):
        visit(user, site)
        user.get_by_label(f"Use {term}", exact=True).uncheck()
    page.get_by_role("button", name="Discard").click()
    for user in (tab, page):
        user.reload()
    expect(tab.locator("#changes code")).to_have_text([BLOCK])
    settle(page)
    expect(page.locator("#pending")).to_be_hidden()
    tab.goto("about:blank")
    visit(later := page.context.new_page(), site)
    expect(later.locator("#changes code")).to_have_text([BLOCK])


def test_a_link_opens_with_its_rule_in_preview(page, site):
    visit(page, site, rule=BLOCK)
    expect(page.locator("#changes code")).to_have_text([BLOCK])
    expect(page.get_by_label("Use myocardial infarction")).to_have_count(0)
    page.get_by_role("button", name="Discard").click()
    page.reload()
    expect(page.get_by_label("Use myocardial infarction")).to_be_checked()
    visit(page, site, rule="blok: flu")
    expect(page.locator("#add-lines .warning")).to_contain_text("a rule starts with")
    expect(page.locator("#pending")).to_be_hidden()


def test_a_refused_file_is_explained_and_can_be_mended(page, editable, rules):
    rules.write_text(f"{RULES}blok: troponin\n")
    visit(page, editable)
    expect(page.locator("#rules-problem")).to_contain_text("rules.txt, line 3")
    expect(page.locator(".hit.new")).to_be_visible()
    page.get_by_role("button", name="Show saved rules").click()
    enter_key(page)
    page.get_by_role("button", name="Remove blok: troponin").click()
    save(page)
    expect(page.locator("#saved")).to_have_text("Saved, and live for everyone.")
    expect(page.locator("#rules-problem")).to_be_hidden()
    assert rules.read_text() == RULES


def test_changes_outlast_back_and_a_bad_rule_is_turned_away(page, site):
    visit(page, site, "asthma")
    search(page, "heart attack")
    page.get_by_label("Use myocardial infarction").uncheck()
    choose(page, "Strength", "Broad")
    for _ in range(2):
        page.go_back()
    expect(page.locator(".concept")).to_have_text(["asthma"])
    page.get_by_label("Rules to try").fill("block: inhaler\nsynonym: asthma")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#add-lines .warning")).to_contain_text("synonym takes two terms")
    expect(page.locator("#changes code")).to_have_text([BLOCK])
    expect(page.get_by_text("Saving is off here")).to_be_visible()
    expect(page.locator("#save")).to_be_hidden()
    page.get_by_label("Rules to try").fill("block: inhaler, wheeze")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#doubts code")).to_have_text(["block: inhaler, wheeze"])
    page.get_by_role("button", name="Discard").click()
    expect(page.locator("#pending")).to_be_hidden()


def test_a_live_expansion_is_previewed_live(page, graph_file, corpus_file, tmp_path):
    tesa.write_index([corpus_file], tmp_path / "index")
    with serving("-g", graph_file, "--index", tmp_path / "index") as site:
        visit(page, site, "insulin")
        expect(page.locator(".tally")).to_contain_text("live")
        page.get_by_label("Use islet", exact=True).uncheck()
        settle(page)
        expect(page.get_by_label("Off everywhere")).to_be_visible()
        expect(page.locator(".tally")).to_contain_text("live")
        page.close()


def test_a_catalogue_on_a_server_is_searched_and_previewed(page, engine, graph_file, rules):
    url = f"{engine}/tesa-test-{secrets.token_hex(6)}"
    connection = Connection(url, {})
    lines = b"".join(json_lines({"index": {"_id": id}}, {"name": a, "notes": b}) for id, a, b in RECORDS)
    connection.request("POST", f"{connection.address.path}/_bulk?refresh=true", lines)
    arguments = (
        "--title-field",
        "name",
        "--abstract-field",
        "notes",
        "--record-url",
        "https://example.org/d/{id}",
    )
    try:
        with serving("-g", graph_file, "--catalog", url, "--rules", rules, *arguments) as site:
            visit(page, site, only="new")
            page.locator("#expanded").get_by_role("button", name="Myocardial infarction admissions").click()
            expect(page.locator("#record a")).to_have_attribute("href", "https://example.org/d/added")
            page.keyboard.press("Escape")
            for term in ("myocardial infarction", "troponin"):
                page.get_by_label(f"Use {term}", exact=True).uncheck()
            expect(page.locator("#expanded")).to_contain_text("No record matches")
            page.close()
    finally:
        connection.request("DELETE", connection.address.path)
