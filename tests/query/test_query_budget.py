import re

import pytest

import tesa
from tesa.es_mappings.lucene import to_lucene
from tesa.query.budget import CLAUSE_BUDGET, fit
from tesa.query.tree import AtLeast, Best, Bonus, Bool, Match, leaves

FIELDS = ("title^2", "abstract", "keywords", "notes")
ROOM = CLAUSE_BUDGET // len(FIELDS)


def words(count, prefix="typed", priority=1):
    return tuple(Match(f"{prefix}{n}", priority=priority + n / 1000) for n in range(count))


def test_a_query_that_fits_is_left_alone():
    query = Bool(should=words(ROOM))
    assert fit(query, FIELDS) == (query, [])


def test_the_weakest_additions_go_first():
    typed, added = words(ROOM - 10), words(30, "added", 0)
    query, lost = fit(Bool(should=added + typed), FIELDS)
    assert query == Bool(should=added[20:] + typed)
    assert set(lost) == set(added[:20])


def test_then_the_least_informative_typed_words_go():
    typed = words(ROOM + 10)
    options = tuple(Best((word, Match("added", priority=0.5))) for word in typed)
    assert tuple(leaves(fit(Bool(should=options), FIELDS)[0])) == typed[10:]


def test_each_word_of_a_phrase_counts():
    phrases = tuple(Match(f"high blood-pressure {n}", "phrase", priority=0.5) for n in range(ROOM))
    assert len(fit(Bool(should=phrases), FIELDS)[0].should) == ROOM // 4


def test_a_leaf_with_its_own_field_counts_once_and_a_pattern_counts_often():
    query = Bool(should=tuple(word._replace(fields=("title",)) for word in words(CLAUSE_BUDGET)))
    assert not fit(query, FIELDS)[1]
    assert fit(Bool(should=words(ROOM, "added", 0)), ["title.*"])[1]


@pytest.mark.parametrize("token", ["word ", "病"])
def test_one_huge_leaf_is_cut_short(token):
    huge = Match(token * 2000)
    assert fit(huge, FIELDS) == (Match((token * ROOM).strip()), [huge])


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        (Bool(should=words(ROOM + 5)), FIELDS),
        (Bool(should=words(ROOM)), ["title.*"]),
        (Match("word " * 2000, "phrase"), FIELDS),
        (Match("كلمة " * 200), FIELDS),
    ],
)
def test_typed_words_that_an_engine_may_take_are_left_as_typed(query, fields):
    assert fit(query, fields) == (query, [])


def test_the_conditions_of_an_addition_go_with_it():
    typed = words(ROOM - 1)
    conditional = Bool(must=(Match("added", priority=0.5), AtLeast(1, typed[:1])), must_not=typed[1:2])
    assert fit(Bool(should=(*typed, conditional)), FIELDS)[0] == Bool(should=typed)


def test_a_bonus_is_dropped_and_never_cut():
    typed = words(10)
    query = Bool(should=(*typed, Bonus(Match("word " * 2000, "all", priority=0), 1)))
    assert fit(query, FIELDS)[0] == Bool(should=typed)


def test_exclusions_are_not_left_to_match_everything():
    query = Bool(should=words(1), must_not=words(ROOM + 10, "excluded", 5))
    assert fit(query, FIELDS)[0] == Bool()


def test_lucenes_syntax_fits_although_it_repeats_typed_words():
    pairs = zip(words(ROOM // 2), words(ROOM // 2, "added", 0), strict=True)
    written = to_lucene(fit(Bool(should=tuple(map(Best, pairs))), FIELDS)[0])
    assert written.count("added")
    assert len(re.findall("typed|added", written)) <= ROOM


def test_a_long_query_is_answered_and_marked_truncated(graph):
    query = " ".join(["hypertension", "insulin", *(f"word{n}" for n in range(300))])
    expansion = tesa.Expander(graph).expand(query, fields=FIELDS)
    assert expansion.truncated
    assert 0 < str(expansion.to_elasticsearch()).count("multi_match") <= ROOM


def test_under_a_pattern_additions_make_room_for_a_wide_index_and_typed_words_do_not():
    added = words(30, "added", 0)
    assert fit(Bool(should=words(4) + added), ["*"])[0] == Bool(should=words(4) + added[-6:])
    assert fit(Bool(should=words(4) + added), ["extras.*"])[0] == Bool(should=words(4) + added[-21:])
    assert fit(Bool(should=words(50) + added), ["*"])[0] == Bool(should=words(50))
