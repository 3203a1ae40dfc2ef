import os
import secrets
import shutil
from urllib.parse import quote, urlsplit

import pytest
from engine_http import call, delete_indexes
from explorer_browser import DESKTOP, records, serving, write_catalog
from playwright.sync_api import sync_playwright

SYNONYM = "synonym: heart attack <-> myocardial infarction\n"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which(os.environ.get("TESA_TEST_CHROMIUM", "chromium"))
    if not chromium:
        give_up = pytest.fail if os.environ.get("TESA_REQUIRE_BROWSER") else pytest.skip
        give_up("no chromium on PATH; run scripts/get-chromium, or name a browser in TESA_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def page_catalog(tmp_path_factory):
    return write_catalog(tmp_path_factory.mktemp("page") / "catalog.jsonl")


@pytest.fixture(scope="module")
def site(browser, graph_file, page_catalog, tmp_path_factory):
    rules = tmp_path_factory.mktemp("page") / "rules.txt"
    rules.write_text(SYNONYM)
    with serving("-g", graph_file, "--catalog", page_catalog, "--rules", rules) as url:
        yield url


@pytest.fixture(scope="module", params=["file", "server"])
def any_site(request, browser, graph_file, tmp_path_factory):
    """Like `site`, and then with the same catalogue on a real server."""
    if request.param == "file":
        yield request.getfixturevalue("site")
        return
    rules = tmp_path_factory.mktemp("page") / "rules.txt"
    rules.write_text(SYNONYM)
    engine, name = request.getfixturevalue("engine"), f"catalog-{secrets.token_hex(6)}"
    try:
        for record in records():
            call("PUT", f"{engine}/{name}/_doc/{quote(record['id'], safe='')}", record)
        call("POST", f"{engine}/{name}/_refresh")
        arguments = "--catalog", f"{engine}/{name}", "--fields", "title,abstract,keywords", "--rules", rules
        with serving("-g", graph_file, *arguments) as url:
            yield url
    finally:
        delete_indexes(engine, name)


@pytest.fixture
def new_user(browser):
    """Opens tabs that end with no script error, no breach of the CSP and no request to another origin."""
    contexts, problems, hosts = [], [], set()

    def open_tab():
        contexts.append(
            browser.new_context(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not problems
    assert hosts == {"127.0.0.1"}


@pytest.fixture
def page(new_user):
    return new_user()
