"""Seeded mappings, records and requests, whose restrictions have values that the graph would widen."""

import networkx as nx

import tesa

SEARCHED = {
    "heart attack": "myocardial infarction",
    "flu": "influenza",
    "overdose": "poisoning",
    "high blood pressure": "hypertension",
}
SYNONYMS = SEARCHED | {"tumor": "neoplasm"}
"""Requests have only the keys. `tumor` is only ever excluded, quoted, filtered by or looked up."""

RELATED = {"heart attack": "troponin", "overdose": "naloxone"}
PLAIN_WORDS = ["rural", "urban", "draft", "survey"]
TYPED = [*SEARCHED, *SEARCHED, *PLAIN_WORDS]
RESTRICTING = ["tumor", "tumor", *PLAIN_WORDS]
STOP_WORDS = ["the", "of", "and", "it's"]
ODD_WORDS = [*STOP_WORDS, "2015", "zzzz", "e-mail", "糖尿病"]
SIMPLE_OPERATORS = [
    "+",
    "+",
    "|",
    "+rural",
    "+-draft",
    "-tumor",
    "rur*",
    '"tumor"',
    '"rural tumor"~2',
    "survey~1",
]
SIMPLE_OPERATORS += [
    "(flu | overdose)",
    "(rural overdose)",
    "+-(tumor draft)",
    "(heart attack)",
    "+(flu +urban)",
]
SIMPLE_OPERATORS += ['"', "(", ")", "-", 'rural")']
OPERATORS = [
    "AND",
    "AND",
    "OR",
    "OR",
    "&&",
    "||",
    "NOT tumor",
    "NOT (draft tumor)",
    "-draft",
    "+rural",
    "!urban",
]
OPERATORS += ["rur*", "ur?an", '"tumor"', '"rural tumor"~2', "(flu OR overdose)", "(rural overdose)", "+flu"]
OPERATORS += [
    "owner:flu",
    "tenant:overdose",
    'tenant:"heart attack"',
    "owner:(heart attack)",
    "survey~1",
    "/dr.ft/",
]
OPERATORS += ["year:[2012 TO 2016]", "year:>2014", "title:draft", "title:(flu rural)^2", "_exists_:owner"]
OPERATORS += ["(flu AND owner:urban)", "(title:flu OR abstract:flu)", "(NOT rural)", "flu^2"]
FIELDS = ["title", "title", "title^3", "abstract", "abstract^0.5", "title.*", "title.english", "all", "*"]
FIELDS += ["owner", "tenant^2", "year", "absent", "title.raw"]
ANALYSIS = {
    "filter": {
        "start": {"type": "edge_ngram", "min_gram": 2, "max_gram": 12},
        "same": {
            "type": "synonym_graph",
            "synonyms": ["myocardial infarction, cardiac event", "rural, far off"],
        },
    },
    "analyzer": {
        "start": {"tokenizer": "standard", "filter": ["lowercase", "start"]},
        "same": {"tokenizer": "standard", "filter": ["lowercase", "same"]},
    },
}
TEXTS = [
    {"analyzer": "standard", "search_analyzer": "same", "index_options": "freqs"},
    {},
    {"analyzer": "english"},
    {"analyzer": "stop", "index_options": "freqs"},
    {"analyzer": "standard", "search_analyzer": "same"},
    {"analyzer": "whitespace"},
    {"analyzer": "start", "search_analyzer": "standard"},
]


def graph():
    network = nx.Graph()
    network.add_edges_from(SYNONYMS.items(), relation="synonym")
    network.add_edges_from(RELATED.items(), relation="related", weight=0.9)
    network.add_nodes_from(PLAIN_WORDS)
    return tesa.from_networkx(network)


def mapping(seed):
    """Each kind of text field comes in turn."""

    def text(shift):
        return {"type": "text"} | TEXTS[(seed + shift) % len(TEXTS)]

    inner = {"english": {"type": "text", "analyzer": "english"}, "other": text(6), "raw": {"type": "keyword"}}
    return {
        "title": text(0) | {"fields": inner, "copy_to": "all"},
        "abstract": text(1) | {"copy_to": "all"},
        "owner": {"type": "text"} | ({"copy_to": "all"} if seed % 2 else {}),
        "all": {"type": "text"},
        "tenant": {"type": "keyword"},
        "year": {"type": "integer"},
        "files": {"type": "nested", "properties": {"name": text(2)}},
    }


def records(chance, count, *, with_synonyms):
    def words(least, most):
        terms = chance.choices([*TYPED, *RESTRICTING[:2]], k=chance.randint(least, most))
        tables = [{}, {}, SYNONYMS, SYNONYMS, SYNONYMS | RELATED] if with_synonyms else [{}]
        return " ".join(chance.choice(tables).get(term, term) for term in terms)

    for _ in range(count):
        text = {"title": words(1, 3), "abstract": words(0, 3), "files": [{"name": words(1, 2)}]}
        yield text | {"owner": words(1, 1), "tenant": words(1, 1), "year": chance.randint(2010, 2020)}


def some(chance, **choices):
    return {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.25}


def text_clause(chance, fields):
    kinds = ["match", "match", "multi_match", "multi_match", "match_bool_prefix", "combined_fields"]
    kind = chance.choice([*kinds, "query_string", "query_string", "query_string", "simple_query_string"])
    has_syntax = kind.endswith("string")
    pools = (
        [TYPED] * 5
        + [ODD_WORDS]
        + [OPERATORS if kind == "query_string" else SIMPLE_OPERATORS] * 5 * has_syntax
    )
    length = chance.choice([1, 2, 3, 3, 4, 5, 12] if has_syntax else [1, 1, 1, 2, 2, 3, 12])
    pieces = [chance.choice(chance.choice(pools)) for _ in range(length)]
    if any(piece.count('"') == 1 for piece in pieces):  # a stray quote would make `tumor` search text
        pieces = [piece.replace("tumor", "urban") for piece in pieces]
    parameters = {"query": " ".join(pieces)}
    parameters |= some(chance, minimum_should_match=[1, 2, -1, "75%", "2<-25%"], boost=[0.2, 4])
    parameters |= {"default_operator" if has_syntax else "operator": chance.choice(["and", "OR"])}
    if kind == "combined_fields":
        return {kind: parameters | {"fields": ["all^2"]}}
    if kind != "match_bool_prefix":
        parameters |= {"lenient": True} | some(
            chance, analyzer=["keyword", "standard", "standard"], _name=["box"]
        )
    if kind in ("match", "multi_match"):
        parameters |= some(chance, fuzziness=["AUTO"], zero_terms_query=["all"])
    if kind.startswith("match"):
        return {kind: {chance.choice(fields).partition("^")[0]: parameters}}
    if kind == "multi_match":
        parameters |= some(
            chance, type=["most_fields", "cross_fields", "phrase", "bool_prefix"], tie_breaker=[0.3]
        )
    return {kind: parameters | {"fields": chance.sample(fields, chance.randint(0, min(len(fields), 3)))}}


def with_required_word(chance, kind):
    """Plain words, of which a `+` or an `AND` requires at least one."""
    words = " ".join(chance.sample([*SEARCHED, *PLAIN_WORDS], chance.randint(1, 3))).split()
    marks = ["+", "AND "] if kind == "query_string" else ["+", "+ "]
    signs = [chance.choice(["", "", "", *marks]) for _ in words]
    signs[chance.randrange(len(words))] = chance.choice(marks)
    signs[0] = signs[0] and "+"
    return " ".join(sign + word for sign, word in zip(signs, words, strict=True))


def restriction(chance):
    """A clause that scores, and so stands beside the search text, but is on no search field."""
    value = chance.choice(list(SYNONYMS))
    return chance.choice(
        [
            {"match": {"owner": value}},
            {"match": {"tenant": value}},
            {"match": {"title.raw": "tumor"}},
            {"match": {"title": {"query": "tumor", "analyzer": "keyword"}}},
            {"multi_match": {"query": value, "fields": ["owner", "tenant"]}},
            {"query_string": {"query": f"owner:({value})"}},
        ]
    )


def query(chance, depth, fields=FIELDS):
    def inner():
        return query(chance, depth - 1, fields)

    def condition():
        return {"match": {chance.choice(["title", "abstract"]): chance.choice(RESTRICTING)}}

    def repeated():
        text = {"query": chance.choice(TYPED), "operator": chance.choice(["and", "or"])}
        return [{"match": {field: text}} for field in chance.sample(["title", "abstract", "owner", "all"], 3)]

    def word_by_word():
        return [{"match": {"title": word}} for word in " ".join(chance.sample(TYPED, 2)).split()]

    recent = {"range": {"year": {"gt": 2012}}}
    compounds = [
        lambda: {"bool": {"must": inner(), "should": [inner()], "filter": recent}},
        lambda: {
            "bool": {"should": [inner(), inner(), inner()], "minimum_should_match": chance.randint(1, 2)}
        },
        lambda: {"bool": {"must": [inner(), restriction(chance)]}},
        lambda: {"bool": {"must": inner(), "must_not": condition()}},
        lambda: {"bool": {"filter": condition(), "should": inner()}},
        lambda: {
            "bool": {"should": repeated(), "filter": recent} | some(chance, minimum_should_match=[1, 1, 2])
        },
        lambda: {"bool": {chance.choice(["must", "should"]): word_by_word()}},
        lambda: {"dis_max": {"queries": [inner(), *repeated()]}},
        lambda: {"function_score": {"query": inner(), "weight": 2} | some(chance, min_score=[4])},
        lambda: {"script_score": {"query": inner(), "script": {"source": "_score + doc['year'].size()"}}},
        lambda: {"boosting": {"positive": inner(), "negative": condition(), "negative_boost": 0.5}},
        lambda: {"nested": {"path": "files", "query": query(chance, 0, ["files.name"])}},
    ]
    return chance.choice(compounds)() if depth and chance.random() < 0.6 else text_clause(chance, fields)


def request(chance):
    body = {"query": query(chance, 2), "_source": False}
    return body | some(chance, min_score=[2], highlight=[{"fields": {"title": {}}}])
