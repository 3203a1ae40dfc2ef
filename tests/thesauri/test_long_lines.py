"""Lines on which a pattern that backtracks would run for minutes."""


def test_digits_after_a_bar_that_are_no_weight(read):
    (entry,) = read("a.txt", "sofa, couch|" + "1" * 100_000 + "x").entries
    assert entry.names[0] == "sofa"


def test_obo_modifiers_that_never_close(read):
    (entry,) = read("a.obo", "[Term]\nid: a\nname: gout" + " {=" * 300_000).entries
    assert entry.names[0].startswith("gout {= {=")


def test_obo_modifiers_may_quote_braces(read):
    (entry,) = read("a.obo", '[Term]\nid: a\nname: gout {note="a {b} \\" c", n=1} ! remark').entries
    assert entry.names == ("gout",)
