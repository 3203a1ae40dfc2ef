"""What every implementation of `Index` must do. A new one is one more parameter of `target`."""

from itertools import count
from math import log, sqrt

import pytest

from tesa import build
from tesa.analysis.languages import ENGLISH
from tesa.corpus import Deletion, Document
from tesa.errors import OptionError, TesaError
from tesa.index.protocol import Index
from tesa.index.targets import open_index, write_index

DOCUMENTS = [
    Document("1", "Heart attack", "A heart attack harms the heart. Aspirin helps."),
    Document("2", "Aspirin trial", "Aspirin spares the heart. Attack rates fall.", ("blood", "thinner")),
    Document("3", "Vitamin A and quality of life", "Vitamin D aids the quality of life."),
    Document("4", "AIDS and heart attacks"),
    Document("5", "", "Blood thinners"),
]


@pytest.fixture(params=["embedded", "engine"])
def target(request, tmp_path):
    """Turns a name into a target that holds nothing yet."""
    return request.getfixturevalue("url") if request.param == "engine" else lambda name: tmp_path / name


@pytest.fixture
def make_index(target):
    """Indexes the sources and opens the result. Calls with one name go to one index."""
    unnamed = count()

    def make_index(sources, name=None, mode="create"):
        where = target(name or f"index{next(unnamed)}")
        write_index(sources, where, mode=mode, shards=3 if isinstance(where, str) else None)
        return open_index(where)

    return make_index


@pytest.fixture
def index(make_index):
    return make_index(DOCUMENTS)


def hits(index, *terms, field="any"):
    return index.hit_counts([[ENGLISH.term_key(term) for term in terms]], field)[0]


def scores(index, query, **options):
    found = index.doc_vectors([{ENGLISH.term_key(term): weight for term, weight in query.items()}], **options)
    return sorted(found.scores.data, reverse=True)


def rows(vectors):
    return [{t: n for t, n in zip(vectors.terms, row, strict=True) if n} for row in vectors.counts.toarray()]


def counts(*terms):
    keys = [ENGLISH.term_key(term) for term in terms]
    return {term: keys.count(term) for term in keys}


def holders(index, term):
    return index.doc_vectors([{ENGLISH.term_key(term): 1}]).documents


def contents(index):
    """Every document's title and abstract terms, and its scores, in an order that no handle decides."""
    query = dict.fromkeys(map(ENGLISH.term_key, ["heart", "aspirin", "vitamin", "blood", "blood thinner"]), 1)
    found = index.doc_vectors([query], scoring="bm25")
    fields = rows(index.title_vectors(found.documents)), rows(index.abstract_vectors(found.documents))
    return len(index), sorted(
        (round(score, 5), sorted(title.items()), sorted(abstract.items()))
        for score, title, abstract in zip(found.scores.toarray()[0], *fields, strict=True)
    )


def test_it_is_an_index_of_all_the_documents(index):
    assert isinstance(index, Index)
    assert len(index) == len(index.analyzed()) == 5
    assert sorted(index.analyzed().ids) == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("term", "title", "abstract", "either"),
    [
        ("heart", 2, 3, 3),
        ("aspirin", 1, 2, 2),
        ("trials", 1, 0, 1),
        ("AIDS", 1, 1, 1),
        ("aids", 0, 1, 1),
        ("heart attack", 2, 2, 2),
        ("attack heart", 0, 0, 0),
        ("vitamin A", 1, 0, 1),
        ("vitamin D", 0, 1, 1),
        ("quality of life", 1, 1, 1),
        ("quality life", 0, 0, 0),
        ("the", 0, 0, 0),
        ("zebra", 0, 0, 0),
        ("heart zebra", 0, 0, 0),
    ],
)
def test_hit_counts_of_words_and_phrases(index, term, title, abstract, either):
    assert [hits(index, term, field=field) for field in ("title", "abstract", "any")] == [
        title,
        abstract,
        either,
    ]


def test_a_group_counts_the_documents_that_hold_all_its_terms(index):
    groups = [["heart", "aspirin"], ["heart attack", "aspirin"], ["trial", "heart"], ["heart", "zebra"], []]
    assert index.hit_counts([list(map(ENGLISH.term_key, group)) for group in groups]).tolist() == [
        2,
        1,
        1,
        0,
        0,
    ]


def test_keywords_are_title_terms_and_no_phrase_joins_two(index):
    assert hits(index, "thinner", "trial", field="title") == 1
    assert hits(index, "blood thinner", field="title") == 0


def test_a_record_with_no_abstract_is_matched_by_its_title(index):
    assert rows(index.title_vectors(holders(index, "AIDS"))) == [counts("AIDS", "heart", "attack")]


def test_a_record_with_no_title_has_an_empty_title_vector(index):
    assert rows(index.title_vectors(holders(index, "blood thinner"))) == [{}]


def test_classic_scores_of_a_word(index):
    idf = 1 + log(5 / 4)
    assert scores(index, {"heart": 1}) == pytest.approx([sqrt(tf) * idf**2 for tf in (2 / 6, 1 / 3, 1 / 6)])


def test_classic_scores_of_a_phrase(index):
    idf = 1 + log(5 / 3)
    assert scores(index, {"heart attack": 1}) == pytest.approx([idf**2 / sqrt(3), idf**2 / sqrt(6)])


def test_weighted_terms_add_up(index):
    [vitamin], [life] = scores(index, {"vitamin": 1}), scores(index, {"life": 1})
    assert scores(index, {"vitamin": 2, "life": 0.5, "zebra": 9}) == pytest.approx([2 * vitamin + life / 2])


def test_bm25_adds_titles_and_abstracts(make_index):
    index = make_index([Document("1", "Gout", "Gout gout pain"), Document("2", "Knee joint pain", "Rest")])

    def bm25(tf, relative_length):
        return log(2) * tf / (tf + 1.2 * (0.25 + 0.75 * relative_length))

    assert scores(index, {"gout": 1}, scoring="bm25") == pytest.approx([bm25(1, 1 / 2) + bm25(2, 3 / 2)])
    assert scores(index, {"knee joint": 1}, scoring="bm25") == pytest.approx([bm25(1, 3 / 2)])
    assert scores(index, {"knee joint": 1}, scoring="classic") == []


@pytest.mark.parametrize("scoring", ["classic", "bm25"])
@pytest.mark.parametrize("size", [1, 2])
def test_size_keeps_the_best_documents(index, scoring, size):
    everything = scores(index, {"heart": 1}, scoring=scoring)
    assert scores(index, {"heart": 1}, size=size, scoring=scoring) == pytest.approx(everything[:size])


def test_queries_of_a_batch_share_their_columns(index):
    found = index.doc_vectors([{"heart": 1}, {"zebra": 1}, {}, {"aspirin": 1}])
    held = (found.scores.toarray() > 0).astype(int)
    assert len(found.documents) == 3
    assert held.sum(axis=1).tolist() == [3, 0, 0, 2]
    assert held[0] @ held[3] == 2


def test_title_and_abstract_vectors_count_words(index):
    first = holders(index, "harms")
    assert rows(index.title_vectors(first)) == [counts("heart", "attack")]
    assert rows(index.abstract_vectors(first)) == [
        counts("heart", "attack", "harms", "heart", "aspirin", "helps")
    ]


def test_term_vectors_follow_the_order_of_the_handles(index):
    handles = holders(index, "heart")
    assert rows(index.abstract_vectors(handles[::-1])) == rows(index.abstract_vectors(handles))[::-1]


def test_empty_batches(index):
    found = index.doc_vectors([])
    assert found.scores.shape == (0, 0)
    assert index.title_vectors(found.documents).counts.shape == (0, 0)
    assert index.abstract_vectors(found.documents).terms == []
    assert len(index.hit_counts([])) == 0


def article(pmid, title):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID>"
        f"<Article><ArticleTitle>{title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>"
    )


@pytest.fixture
def updates(tmp_path):
    """A baseline file, a revision of one of its records, and that record's deletion."""
    bodies = [
        article(7, "Gout") + article(8, "Asthma"),
        article(7, "Scurvy"),
        "<DeleteCitation><PMID>7</PMID><PMID>99</PMID></DeleteCitation>",
    ]
    paths = [tmp_path / f"pubmed{number}.xml" for number in range(len(bodies))]
    for path, body in zip(paths, bodies, strict=True):
        path.write_text(f'<?xml version="1.0"?><PubmedArticleSet>{body}</PubmedArticleSet>')
    return paths


@pytest.mark.parametrize("appending", [False, True])
def test_a_revision_replaces_a_record_and_a_deletion_drops_it(make_index, updates, appending):
    states = []
    for step, path in enumerate(updates, 1):
        index = make_index([path], "pubmed", "append") if appending else make_index(updates[:step])
        states.append((len(index), hits(index, "gout"), hits(index, "scurvy"), hits(index, "asthma")))
    assert states == [(2, 1, 0, 1), (2, 0, 1, 1), (1, 0, 0, 1)]


def test_the_report_counts_revisions_and_deletions(target, updates):
    report = write_index(updates, target("pubmed"))
    assert (report.records, report.revised, report.deleted, report.documents) == (3, 1, 1, 1)


def test_appending_equals_indexing_afresh(make_index):
    later = [*DOCUMENTS[3:], Document("1", "Aspirin", "Blood and vitamins"), Deletion("2")]
    make_index(DOCUMENTS[:3], "grown")
    assert contents(make_index(later, "grown", "append")) == contents(make_index(DOCUMENTS[:3] + later))


def test_a_pubmed_update_gives_the_graph_of_a_fresh_index(make_index, updates):
    make_index(DOCUMENTS, "grown")
    for path in updates[:2]:
        grown = make_index([path], "grown", "append")
    fresh = make_index([*DOCUMENTS, *updates[:2]])
    ours, theirs = (build(index, wordnet=False).to_networkx() for index in (grown, fresh))
    assert "scurvy" in map(str.lower, ours)
    assert (ours.nodes, ours.adj) == (theirs.nodes, theirs.adj)


def test_create_refuses_an_existing_index(make_index, target):
    make_index(DOCUMENTS, "taken")
    with pytest.raises(TesaError, match=r"taken.*--append or --replace"):
        make_index(DOCUMENTS[:1], "taken")
    assert len(open_index(target("taken"))) == 5


def test_replace_forgets_the_old_documents(make_index):
    make_index(DOCUMENTS, "reused")
    assert contents(make_index(DOCUMENTS[2:], "reused", "replace")) == contents(make_index(DOCUMENTS[2:]))


@pytest.mark.parametrize("mode", ["append", "replace"])
@pytest.mark.parametrize("failure", [TesaError, KeyboardInterrupt])
def test_a_failed_write_leaves_the_old_index_whole(make_index, target, mode, failure):
    def failing():
        yield Document("6", "Heart failure")
        raise failure

    before = contents(make_index(DOCUMENTS, "kept"))
    with pytest.raises(failure):
        make_index(failing(), "kept", mode)
    assert contents(open_index(target("kept"))) == before


def test_no_documents_make_no_index(make_index, target):
    with pytest.raises(TesaError, match="no documents"):
        make_index([], "empty")
    with pytest.raises(TesaError, match="empty: no such index"):
        open_index(target("empty"))


def test_an_unknown_mode_is_refused(make_index):
    with pytest.raises(OptionError, match="create, append or replace"):
        make_index(DOCUMENTS, mode="merge")
