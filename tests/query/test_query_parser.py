import re
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tesa.query.parser import Group, Text, parse
from tesa.query.tree import Match

PIECES = [*'  ()"“”+-:*\\\n', " AND ", " OR ", " NOT ", " -(", "(" * 7, "title:", "lung", "IL-6", "é", "😀"]


def shown(query, group=None):
    """Text that may be expanded is in square brackets, and text kept as typed in angle brackets."""

    def clause(content, required):
        if isinstance(content, Text):
            text = f"[{query[content.start : content.end]}]"
        elif isinstance(content, Match):
            text = "".join(f"{field}:" for field in content.fields) + f"<{content.text}>"
        else:
            text = f"({shown(query, content)})"
        return "+" * required + text

    group = parse(query) if group is None else group
    wanted = " | ".join(" ".join(clause(*each) for each in clauses) for clauses in group.alternatives)
    return " ".join([wanted, *(f"-{clause(*each)}" for each in group.excluded)]).strip()


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("diabetes -insulin", "[diabetes] -[insulin]"),
        ("diabetes NOT insulin", "[diabetes] -[insulin]"),
        ("diabetes AND NOT insulin", "+[diabetes] -[insulin]"),
        ("diabetes AND -insulin diet", "+[diabetes] [diet] -[insulin]"),
        ("diet -salt AND sugar", "[diet] +[sugar] -[salt]"),
        ("diet AND -salt AND sugar", "+[diet] +[sugar] -[salt]"),
        ('"the" AND asthma AND "of a"', "<the> +[asthma] <of a>"),
        ('"the flu" AND state:IN', "+<the flu> +state:<IN>"),
        ("NOT insulin", "-[insulin]"),
        ("heart -attack risk factors", "[heart] [risk factors] -[attack]"),
        ("+heart attack", "+[heart] [attack]"),
        ("heart attack AND diet", "+[heart attack] +[diet]"),
        ("salt OR fat AND sugar", "[salt] | +[fat] +[sugar]"),
        ("(salt OR fat) AND sugar", "+([salt] | [fat]) +[sugar]"),
        ("diet -(salt OR fat)", "[diet] -([salt] | [fat])"),
        ("diet (-salt)", "[diet] -[salt]"),
        ("diet AND (NOT salt)", "+[diet] -[salt]"),
        ("(salt OR fat", "([salt] | [fat])"),
        ("salt) OR fat", "[salt] | [fat]"),
        ('"heart attack" risk', "<heart attack> [risk]"),
        ("“heart attack”", "<heart attack>"),
        ('diet -"low fat"', "[diet] -<low fat>"),
        ("title:asthma", "title:<asthma>"),
        ('meta.title:"hay fever"', "meta.title:<hay fever>"),
        ("title:(asthma OR copd) child", "(title:<asthma> | title:<copd>) [child]"),
        ("diab* diet", "<diab*> [diet]"),
        ("which wom?n?", "[which] <wom?n>"),
        ("stroke AND year:[2010 TO 2020]", "+[stroke] +year:<[2010 TO 2020]>"),
        ("-Year:{2010 TO *] stroke", "[stroke] -Year:<{2010 TO *]>"),
        ("age:(>=18 AND <65)", "(+age:<[18 TO *]> +age:<[* TO 65}>)"),
        ("doi:* _exists_:year", "doi:<*> year:<*>"),
        ("*:* -salt", "<*:*> -[salt]"),
    ],
)
def test_operators_are_read(query, tree):
    assert shown(query) == tree


@pytest.mark.parametrize(
    "query",
    [
        *('"heart attack', "a AND", "OR nurse", "NOT", "((", "C++", "1:1 ratio", "5/10", "😀", "", "*"),
        *("salt and fat or not", "IL-6 - a review", "stored at -80", "Asthma: a review"),
        *("does aspirin (low-dose) help?", "age >65", "year:[2010 TO", "[2010 to 2020]", "a*b*c*d"),
    ],
)
def test_what_is_no_operator_is_text(query):
    assert shown(query) == f"[{query}]"


def test_plain_syntax_reads_no_operator():
    query = 'title:a* AND -"b c"'
    assert shown(query, parse(query, "plain")) == f"[{query}]"


def test_quotations_and_wildcards_are_told_apart():
    assert [clause.content.kind for clause in parse('"diab*" diab*').alternatives[0]] == [
        "phrase",
        "wildcard",
    ]


@pytest.mark.parametrize("depth", [1, 6, 7, 3000])
def test_brackets_of_any_depth_close_where_they_were_closed(depth):
    query = f"diet -({'(' * depth}salt{')' * depth} fat) sugar"
    assert shown(query).startswith("[diet] [sugar] -(")


def kept(query, group):
    for content, _ in [clause for clauses in group.alternatives for clause in clauses] + group.excluded:
        if isinstance(content, Group):
            yield from kept(query, content)
        else:
            yield content.text if isinstance(content, Match) else query[content.start : content.end]


@settings(max_examples=600, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_parses_and_loses_no_word(query):
    left = Counter(re.findall(r"\w+", " ".join(kept(query, parse(query)))))
    typed = Counter(re.findall(r"\w+", query))
    syntax = {"AND", "OR", "NOT", *re.findall(r"\w+", " ".join(re.findall(r"[\w.]+:", query)))}
    assert set(typed - left) <= syntax
    assert not left - typed


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "?", "[1 TO 2]", " a", " b"]), max_size=5).map("".join))
def test_a_text_that_is_passed_over_as_plain_has_no_syntax(query):
    with patch("tesa.query.parser._MAYBE_SYNTAX", re.compile("")):
        in_full = parse(query)
    assert parse(query) == in_full
