"""The check of the built-in vocabulary's files: their format, duplicates and contradictions."""

import networkx as nx
import pytest

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.thesauri.names import has_key
from tesa.thesauri.vocabulary import reading

key = ENGLISH.name_key


def place(concept):
    return f"{concept.topic}.txt:{concept.line}"


def own_names(concept):
    return concept.formal + concept.everyday + concept.typed


def plain(concept, names):
    return [name for name in names if name not in concept.ambiguous]


def faults_of_line(concept):
    names = own_names(concept) + concept.narrower + concept.related
    if len(set(map(key, names))) < 2:
        yield "it needs two names"
    if not plain(concept, concept.formal):
        yield "it needs a formal name without `?`"
    if concept.ambiguous and not concept.sense:
        yield "a name with `?` needs a `sense:`"
    yield from (f"{word!r} is no single word" for word in concept.sense if not is_single_word(word))
    yield from (f"no query can match {name!r}" for name in names if not has_key(name, ENGLISH))
    first = {}
    for n, name in enumerate(names):
        if (earlier := first.setdefault(key(name), n)) != n:
            yield f"{name!r} repeats {names[earlier]!r}"


def is_single_word(text):
    return ENGLISH.is_word(ENGLISH.term_key(text)) and " " not in ENGLISH.term_key(text) and text[-1] != "?"


def faults(concepts):
    owners = {}
    for concept in concepts:
        yield from (f"{place(concept)}: {fault}" for fault in faults_of_line(concept))
        for name in plain(concept, own_names(concept)):
            if (owner := owners.setdefault(key(name), concept)) is not concept:
                yield f"{place(concept)}: {name!r} is a name at {place(owner)} too"
    marked = {key(name): concept for concept in concepts for name in concept.ambiguous}
    kinds = nx.DiGraph()
    for concept in concepts:
        for name in plain(concept, concept.related):
            if key(name) in marked and key(name) not in owners:
                yield f"{place(concept)}: {name!r} has a `?` at {place(marked[key(name)])}, and none here"
        for name in plain(concept, concept.narrower):
            if owners.get(key(name), concept) is not concept:
                kinds.add_edge(place(concept), place(owners[key(name)]))
    for circle in nx.simple_cycles(kinds):
        yield f"{' and '.join(sorted(circle))}: each is narrower than the other"


def test_the_vocabulary_has_no_duplicate_and_no_contradiction():
    concepts = list(reading.read_vocabulary())
    assert concepts
    assert not (found := list(faults(concepts))), "\n".join(found)


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(text):
        (tmp_path / "health").mkdir(exist_ok=True)
        (tmp_path / "health/test.txt").write_text(text, "utf-8", newline="")
        return list(reading.read_vocabulary())

    monkeypatch.setattr(reading, "FOLDER", tmp_path)
    return read


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("gout", "needs two names"),
        ("mole?, spot? | sense: skin", "formal name without"),
        ("nevus | typed: mole?", "needs a `sense:`"),
        ("nevus | typed: mole? | sense: skin cancer", "no single word"),
        ("tumor, neoplasm | typed: tumours", "'tumours' repeats 'tumor'"),
        ("gout, podagra | typed: it", "no query can match 'it'"),
        ("gout, podagra\narthritis | everyday: gout", "test.txt:2: 'gout' is a name at health/test.txt:1"),
        ("nevus | typed: mole? | sense: skin\nmelanoma | related: moles", "and none here"),
        ("gout | narrower: arthritis\narthritis | narrower: gout", "each is narrower"),
    ],
)
def test_the_check_finds(read, text, fault):
    [found] = faults(read(text))
    assert fault in found


def test_a_line_is_read_as_an_editor_saves_it(read):
    [concept] = read("\ufeff# Skin\r\n\r\nnevus,naevus|typed:  mole? | sense: skin \r\n")
    assert (concept.formal, concept.typed, concept.ambiguous) == (["nevus", "naevus"], ["mole"], {"mole"})
    assert (concept.topic, concept.line, concept.sense) == ("health/test", 3, ["skin"])


@pytest.mark.parametrize("line", ["gout | slang: podagra", "gout | typed: a | typed: b", "gout, | typed: a"])
def test_a_wrong_line_is_named(read, line):
    with pytest.raises(tesa.TesaError, match=r"test\.txt, line 2: "):
        read(f"# Joints\n{line}")
