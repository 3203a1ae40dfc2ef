"""The peer of `tesa index`: bm25s reads compressed JSON Lines, stems and indexes them, and saves the index.

python benchmarks/speed_bm25s.py FOLDER FILE.jsonl.xz...
"""

import json
import lzma
import sys

import bm25s
import Stemmer

if __name__ == "__main__":
    folder, *files = sys.argv[1:]
    texts = []
    for file in files:
        with lzma.open(file, "rt", encoding="utf-8") as lines:
            texts += (f"{record['title']} {record['abstract']}" for record in map(json.loads, lines))
    tokens = bm25s.tokenize(texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False)
    del texts
    retriever = bm25s.BM25()
    retriever.index(tokens, show_progress=False)
    retriever.save(folder)
