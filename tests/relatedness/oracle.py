"""Doc vectors, ESA and tESA as the formulas state them: slow, with dicts and no index."""

from collections import Counter
from math import log, sqrt

from tesa.analysis.languages import ENGLISH


def title_words(document):
    return [word for text in (document.title, *document.keywords) for word in ENGLISH.words(text)]


def doc_vector(text, documents, size):
    abstracts = [
        ENGLISH.words(document.abstract) if document.abstract else title_words(document)
        for document in documents
    ]
    scores = Counter()
    for word in ENGLISH.words(text):
        frequency = sum(word in abstract for abstract in abstracts)
        idf = 1 + log(len(documents) / (frequency + 1))
        for number, abstract in enumerate(abstracts):
            if word in abstract:
                scores[number] += sqrt(abstract.count(word) / len(abstract)) * idf**2
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0]))[:size])


def tesa_vector(text, documents, size):
    titles = [set(title_words(document)) for document in documents]
    vector = Counter()
    for number, score in doc_vector(text, documents, size).items():
        for word in titles[number]:
            frequency = sum(word in title for title in titles)
            if frequency >= 3:
                vector[word] += log(len(documents) / frequency) * score
    return vector


def cosine(a, b):
    lengths = sqrt(sum(x * x for x in a.values()) * sum(x * x for x in b.values()))
    return sum(a[key] * b[key] for key in a if key in b) / lengths if lengths else 0


VECTORS = {"esa": doc_vector, "tesa": tesa_vector}


def score(name, a, b, documents, size):
    return cosine(VECTORS[name](a, documents, size), VECTORS[name](b, documents, size))
