"""Driving the explorer: a real server, and the steps that its browser tests share."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
RECORDS = [
    ("typed", "Heart attack deaths by county", "Counts for each year."),
    ("added", "Myocardial infarction admissions", "Hospital stays, with troponin results."),
    *((f"asthma-{n}", f"Asthma in region {n}", "Counts.") for n in range(60)),
    (
        "https://example.org/long",
        "Pertussis",
        "<p>Whooping cough cases.</p>" + "Counted weekly. " * 40 + "The end.",
    ),
    ("drugs", "Metformin and insulin prices", "And the cost of an inhaler."),
    ("other", "Road traffic", "Vehicles on the highway."),
]

expect.set_options(timeout=15_000)


@contextmanager
def serving(*arguments, **environment):
    command = [sys.executable, "-m", "tesa", "serve", "--workers", "1", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def settle(page):
    expect(page.locator(".panel[aria-busy=false]")).to_have_count(4)


def visit(page, site, q="heart attack", **state):
    page.goto(f"{site}?{urlencode({'q': q, **state})}")
    settle(page)


def state_of(page):
    return parse_qs(urlsplit(page.url).query)


def copied(page, what):
    page.get_by_role("button", name=f"Copy {what}").click()
    expect(page.locator(f"[data-copy={what}]")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def records():
    more = {"drugs": {"keywords": ["pharmacy", "prices"], "landingPage": "https://example.org/drugs"}}
    return [{"id": id, "title": title, "abstract": text, **more.get(id, {})} for id, title, text in RECORDS]


def write_catalog(path):
    path.write_text("\n".join(map(json.dumps, records())))
    return path


def choose(page, group, name):
    page.get_by_role("radiogroup", name=group).get_by_label(name, exact=True).check()


def search(page, q):
    page.get_by_role("combobox", name="Query").fill(q)
    page.keyboard.press("Enter")
