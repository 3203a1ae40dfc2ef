"""What a hundred queries get on the small collection, kept in `expansions.txt`.

A change to the expander shows there as a diff. Read it, and keep it with `TESA_RENEW=1 pytest tests/quality`.
"""

import os
from pathlib import Path

import tesa

FOLDER = Path(__file__).parent
GOLDEN = FOLDER / "expansions.txt"
HEADER = "# query => terms that find records | terms that only rank. A query ending in & requires every word."


def line_for(expander, query):
    operator = "and" if query.endswith("&") else "or"
    terms = expander.expand(query.rstrip(" &"), operator=operator).terms
    finding, ranking = (", ".join(t.term for t in terms if t.finds is finds) for finds in (True, False))
    return " ".join(f"{query} => {finding} | {ranking}".split())


def test_each_query_gets_the_terms_on_record():
    expander = tesa.Expander(tesa.build(FOLDER / "collection" / "corpus.jsonl"))
    recorded = GOLDEN.read_text(encoding="utf-8").splitlines()[1:]
    lines = [line_for(expander, line.partition(" =>")[0]) for line in recorded]
    if os.environ.get("TESA_RENEW"):
        GOLDEN.write_text("\n".join([HEADER, *lines, ""]), encoding="utf-8")
    assert len(lines) >= 100
    assert lines == recorded
