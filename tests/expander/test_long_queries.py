"""The work of an expansion grows with the query's length, and no faster. It is counted in lines, not time."""

import sys

import pytest


def lines_run(task):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        task()
    finally:
        sys.settrace(earlier)
    return count


@pytest.mark.parametrize("piece", ["+hypertension ", "MS ALL AIDS ", "high blood pressure "])
def test_four_times_the_text_takes_at_most_five_times_the_work(expand, piece):
    short, long = (lines_run(lambda n=n: expand(piece * (n // len(piece)))) for n in (2000, 8000))
    assert long < 5 * short
