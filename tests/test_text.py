"""What is kept of a player's text, and how wide it is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from doorserver.text import clean, cut, visible, width, wrap

TEXT = st.text(st.characters() | st.sampled_from(" a漢\u0301\u200b"), max_size=40)


@pytest.mark.parametrize(
    ("typed", "kept", "cells"),
    [
        ("Zoe\u0308", "Zoë", 3),
        ("漢字", "漢字", 4),
        ("a\x1b[2Jb\x9b\x07", "a[2Jb", 5),
        ("\u202eab\u2066\u200f", "ab", 2),
        ("a\u200b\u3164\u00ad\ufeffb", "ab", 2),
        (" a\u00a0\t\r\nb ", "a b", 3),
        ("x" + "\u0336" * 50, "x", 1),
        ("|04red", "|04red", 6),
        ("\udc80\U0001f1f3\U0001f1f4", "", 0),
    ],
)
def test_only_what_takes_a_known_number_of_cells_is_kept(typed, kept, cells):
    assert (clean(typed), width(clean(typed))) == (kept, cells)


@given(TEXT)
def test_visible_text_is_printable_and_stays_as_it_is(text):
    kept = visible(text)
    assert kept.isprintable()
    assert visible(kept) == kept
    assert width(text) == sum(map(wcwidth, kept))


@given(TEXT, st.integers(0, 20))
def test_a_cut_is_the_longest_start_that_fits(text, limit):
    whole, start = visible(text), cut(text, limit)
    assert whole.startswith(start)
    assert width(start) <= limit
    assert start == whole or width(whole[: len(start) + 1]) > limit


@given(TEXT, st.integers(0, 20))
def test_wrapping_loses_nothing_and_overflows_only_by_a_single_character(text, limit):
    lines = wrap(text, limit)
    assert "".join(lines).replace(" ", "") == clean(text).replace(" ", "")
    assert all(width(line) <= limit or len(line) == 1 for line in lines)


def test_lines_break_at_spaces_where_there_are_any():
    assert wrap("nice sixes, Bosun", 11) == ["nice sixes,", "Bosun"]
    assert wrap("漢字漢字漢", 5) == ["漢字", "漢字", "漢"]
