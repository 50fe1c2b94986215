"""What is kept of a player's text, and how wide it is."""

from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from doorserver.text import clean, cut, visible, width, without_marks, wrap

TEXT = st.text(st.characters() | st.sampled_from(" a漢\u0301\u200bकि่ก"), max_size=40)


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


@pytest.mark.parametrize("text", ["नमस्ते दुनिया", "สวัสดีที่นี่", "שָׁלוֹם", "مَرْحَبًا", "வணக்கம்"])
def test_a_script_keeps_the_marks_that_it_is_written_with(text):
    assert clean(text) == normalize("NFC", text) != without_marks(text)
    assert wrap(text, 20) == [clean(text)]


def test_marks_are_kept_only_on_their_own_script_and_cannot_be_piled_up():
    assert clean("aิ ิ ❤\ufe0f") == "a ❤"
    assert clean("ก" + "้" * 50) == "ก" + "้" * 5


@given(TEXT)
def test_visible_text_is_printable_and_stays_as_it_is(text):
    kept = visible(text)
    assert kept.isprintable()
    assert visible(kept) == kept
    assert width(text) == sum(map(wcwidth, without_marks(text)))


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
