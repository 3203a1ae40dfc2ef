"""A thesaurus's names with symbols expand as written, and lend nothing to their bare words."""

import pytest

import tesa

PAIRS = [
    ("C++", "cpp"),
    ("C#", "csharp"),
    (".NET", "dotnet"),
    ("R&D", "research and development"),
    ("403(b)", "teacher pension"),
    ("311", "city hotline"),
    ("Barnes & Noble", "bookshop"),
    ("Node.js", "server script"),
    ("TCP/IP", "internet protocols"),
    ("Visual C++", "msvc"),
    ("S&P 500", "stock index"),
]
RECORDS = [{"title": title} for title in ("Net income", "Vitamin C intake", "Learning C++", "Visual arts")]


def solr(pairs):
    return "".join(f"{name}, {other}\n" for name, other in pairs)


def obo(pairs):
    return "".join(
        f'[Term]\nid: X:{n}\nname: {a}\nsynonym: "{b}" EXACT []\n' for n, (a, b) in enumerate(pairs)
    )


def skos(pairs):
    concepts = (f'<a:{n}> s:prefLabel "{a}" ; s:altLabel "{b}" .\n' for n, (a, b) in enumerate(pairs))
    return "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n" + "".join(concepts)


def mesh(pairs):
    records = (
        f"<DescriptorRecord><DescriptorUI>D{n}</DescriptorUI><DescriptorName><String>{a}</String>"
        '</DescriptorName><ConceptList><Concept PreferredConceptYN="Y">'
        f"<TermList><Term><String>{b}</String></Term></TermList></Concept></ConceptList></DescriptorRecord>"
        for n, (a, b) in enumerate(pairs)
    )
    return f"<DescriptorRecordSet>{''.join(records)}</DescriptorRecordSet>".replace("&", "&amp;")


def icd10(pairs):
    codes = "".join(f"<diag><name>Z{n}</name><desc>{a} [{b}]</desc></diag>" for n, (a, b) in enumerate(pairs))
    chapter = f"<chapter><name>1</name><desc>Other</desc>{codes}</chapter>"
    return f"<ICD10CM.tabular>{chapter}</ICD10CM.tabular>".replace("&", "&amp;")


def built(folder, content, name="a.txt", rules=""):
    (folder / name).write_text(content)
    (folder / "rules").write_text(rules)
    tesa.build(RECORDS, thesauri=folder / name, wordnet=False).save(folder / "g")
    return tesa.load(folder / "g", rules=folder / "rules" if rules else None)


def synonyms(graph, query):
    added = tesa.Expander(graph).expand(query).terms
    return {each.term: each.weight for each in added if each.relation == "synonym"}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return built(tmp_path_factory.mktemp("symbols"), solr(PAIRS))


@pytest.mark.parametrize(
    ("write", "name", "pairs"),
    [
        (solr, "a.txt", PAIRS),
        (obo, "a.obo", PAIRS),
        (skos, "a.ttl", PAIRS),
        (mesh, "a.xml", PAIRS),
        (icd10, "a.xml", PAIRS[:4]),  # its parentheses are optional words
    ],
)
def test_each_name_leads_to_the_other_in_every_format(tmp_path, write, name, pairs):
    graph = built(tmp_path, write(pairs), name)
    for one, other in pairs:
        assert list(synonyms(graph, one)) == [other]
        assert list(synonyms(graph, other)) == [one]


@pytest.mark.parametrize(("name", "other"), PAIRS)
def test_a_name_is_found_among_other_words_and_through_networkx(graph, name, other):
    for each in (graph, tesa.from_networkx(graph.to_networkx())):
        assert each.related(name)[0].term == other
        for query in (f"cheap {name.lower()}, today", f"({name.upper()})", f"income of {name}."):
            assert other in synonyms(each, query)


@pytest.mark.parametrize(
    "query",
    ["net income", "NET", "vitamin c", "C", "visual c", "403", "1,311", "r d", "example.net", "so...net"],
)
def test_bare_words_get_nothing(graph, query):
    assert not synonyms(graph, query)


def test_weights_and_arrows_hold(tmp_path):
    graph = built(tmp_path, "cpp, C++|0.8\nfsharp, F#\nC# => csharp\n457b, 457(b)\n")
    weights = [graph.related(term)[0].weight for term in ("cpp", "fsharp")]
    assert weights[0] == pytest.approx(0.8 * weights[1], abs=0.001)
    assert synonyms(graph, "cpp")["C++"] < synonyms(graph, "fsharp")["F#"]
    assert (list(synonyms(graph, "C#")), synonyms(graph, "csharp")) == (["csharp"], {})
    assert (list(synonyms(graph, "457b")), list(synonyms(graph, "457(b)"))) == (["457(b)"], ["457b"])


def test_a_name_that_an_engine_would_lose_needs_exact_fields(tmp_path):
    graph = built(tmp_path, "AT&T, phone company\nIS/IT, computing\n")
    assert list(synonyms(graph, "at&t")) == ["phone company"]
    assert not synonyms(graph, "phone company")
    assert not synonyms(graph, "is it")
    added = tesa.Expander(graph).expand("phone company", exact_fields=["title.exact"]).terms
    assert [each.term for each in added] == ["AT&T"]


def test_a_qualifier_is_dropped_after_a_symbol(read):
    assert read("a.ttl", skos([("C++ (language)", "403 (b)")])).entries[0].names == ("C++", "403 (b)")


def test_names_that_differ_only_in_symbols_stay_apart(read):
    assert read("a.txt", "C++, C#, c++, .NET, NET").entries[0].names == ("C++", "C#", ".NET", "NET")


def test_rules_reach_these_names(tmp_path):
    rules = (
        "block: dotnet -> .NET\nsynonym: .NET -> mono\nprotect: C++\nblock: R&D -> research and development"
    )
    graph = built(tmp_path, solr(PAIRS), rules=rules)
    assert set(synonyms(graph, ".net")) == {"dotnet", "mono"}
    assert not any(synonyms(graph, query) for query in ("dotnet", "net income", "C++", "R&D"))
