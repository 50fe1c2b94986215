"""Bytes from both families of keyboard, as keys."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.pages import presses
from doorserver.pages.presses import ENTER, ESCAPE, Pasted
from doorserver.term.keys import PASTE_LIMIT, Click, Decoder, Report

SPELLINGS = {
    ENTER: [b"\r", b"\r\0", b"\r\n", b"\n", b"\x1bOM"],
    presses.BACKSPACE: [b"\x08", b"\x7f", b"\x1b[3~"],
    presses.UP: [b"\x1b[A", b"\x1bOA", b"\x1b[<64;1;1M", b"\x1b[M`!!"],
    presses.DOWN: [b"\x1b[B", b"\x1bOB", b"\x1b[<65;1;1M"],
    presses.RIGHT: [b"\x1b[C", b"\x1bOC"],
    presses.LEFT: [b"\x1b[D", b"\x1bOD"],
    presses.HOME: [b"\x1b[H", b"\x1b[1~"],
    presses.END: [b"\x1b[K", b"\x1b[F", b"\x1b[4~"],
    presses.PAGE_UP: [b"\x1b[V", b"\x1b[5~"],
    presses.PAGE_DOWN: [b"\x1b[U", b"\x1b[6~"],
    presses.F1: [b"\x1b[11~", b"\x1bOP", b"\x1b[OP", b"\x1b[[A"],
    presses.REDRAW: [b"\x0c"],
    Click(16, 7): [b"\x1b[<0;17;8M", b"\x1b[<16;17;8M", b"\x1b[M 1("],
    Click(162, 136): [b"\x1b[M \xc3\xa9"],  # which is also UTF-8
    Report(24, 80): [b"\x1b[24;80R"],
    **{char: [char.encode()] for char in "a[Oë漢🎲"},
    None: [
        b"\x1b[<0;17;8m",  # a release
        b"\x1b[M#1(",
        b"\x1b[<2;17;8M",  # the right button
        b"\x1b[?1;2c",
        b"\x1b[201~",  # the end of a paste that never began
        b"\x1b[" + b"1" * 40 + b";1R",
    ],
}
CASES = [(data, key) for key, spellings in SPELLINGS.items() for data in spellings]
NOISE = st.lists(
    st.sampled_from([data for data, _ in CASES])
    | st.sampled_from([bytes([byte]) for byte in b"\x1b\x1b[[OM<;1R\r\n\xe6\xbc\xff"])
    | st.binary(max_size=3)
).map(b"".join)
CUTS = st.sets(st.integers(0, 80))


def decoded(data, cuts=(), cp437=False):
    decoder = Decoder()
    decoder.cp437 = cp437
    packets = (data[start:end] for start, end in pairwise([0, *sorted(cuts), None]))
    return [key for packet in packets for key in decoder.feed(packet)]


@pytest.mark.parametrize(("data", "key"), CASES)
def test_a_sequence_is_one_key_whole_or_a_byte_at_a_time(data, key):
    expected = [key, "x"] if key else ["x"]
    assert decoded(data + b"x") == decoded(data + b"x", range(len(data) + 1)) == expected


@given(st.lists(st.sampled_from([case for case in CASES if case[0] != b"\n"])), CUTS)
def test_any_run_of_sequences_survives_any_split(cases, cuts):
    data = b"".join(data for data, _ in cases)
    assert decoded(data, cuts) == [key for _, key in cases if key]


@given(NOISE, CUTS, st.booleans())
def test_a_split_never_changes_what_noise_means(data, cuts, cp437):
    escapes = {at + 1 for at, byte in enumerate(data) if byte == 27}  # or it may be Alt
    assert decoded(data, cuts | escapes, cp437) == decoded(data, escapes, cp437)


def test_enter_is_acted_on_at_the_carriage_return():
    assert decoded(b"bob\r") == [*"bob", ENTER]


def test_two_enters_are_two_in_every_form():
    for enter in SPELLINGS[ENTER]:
        assert decoded(enter * 2) == [ENTER, ENTER]


@pytest.mark.parametrize("key", [b"q", b"\r\n", b" ", "é".encode(), b"\x1b[D", b"\t"])
def test_alt_and_a_key_mean_nothing(key):
    assert decoded(b"a\x1b" + key + b"b") == ["a", "b"]


def test_alt_o_does_not_swallow_the_next_key():
    decoder = Decoder()
    assert [*decoder.feed(b"\x1bO"), *decoder.give_up(), *decoder.feed(b"q")] == ["q"]


@given(CUTS)
def test_a_bracketed_paste_is_one_press_however_it_is_split(cuts):
    data = "a\x1b[200~olé\r\nq\x1b[A\x03\x1b[1;1R\x1b[201~b".encode()
    assert decoded(data, cuts) == ["a", Report(1, 1), Pasted("olé\nq"), "b"]


def test_a_paste_has_a_limit_and_one_with_no_end_gives_the_keyboard_back():
    decoder = Decoder()
    assert not list(decoder.feed(b"\x1b[200~" + b"x" * 2 * PASTE_LIMIT))
    assert [*decoder.give_up(), *decoder.feed(b"q")] == [Pasted("x" * PASTE_LIMIT), "q"]


def test_an_ataris_backspace_is_known_once_its_return_has_been():
    assert decoded(b"~\x9b~") == ["~", ENTER, presses.BACKSPACE]


def test_a_lone_escape_is_a_key_only_once_time_has_run_out():
    decoder = Decoder()
    assert list(decoder.feed(b"\x1b")) == []
    assert list(decoder.give_up()) == [ESCAPE]
    assert list(decoder.feed(b"\x1b\x1b")) == [ESCAPE]
    assert list(decoder.feed(b"q")) == [ESCAPE, "q"]
    assert list(decoder.give_up()) == []


@pytest.mark.parametrize("start", [b"\x1b[", b"\x1b[12;", b"\x1b[O", b"\x1b[[", b"\xe6\xbc"])
def test_a_broken_sequence_never_swallows_an_enter_or_the_next_sequence(start):
    assert decoded(start + b"\r") == [ENTER]
    assert decoded(start + b"\x1b[A") == [presses.UP]


def test_high_bytes_are_read_in_the_callers_charset():
    assert decoded(b"Zo\x89", cp437=True) == [*"Zoë"]
    assert decoded(b"Zo\x89\xed\xa0\x80\xc0\x80!") == [*"Zo!"]


@pytest.mark.parametrize("charset", ["utf-8", "cp437"])
@pytest.mark.parametrize("text", ["café £5", "Straße ±½ Größe."])
def test_where_cp437_is_sent_typing_may_be_in_either_charset(text, charset):
    typed = text.encode(charset)
    assert decoded(typed, cp437=True) == decoded(typed, range(len(typed)), cp437=True) == [*text]


def test_a_cp437_letter_that_could_start_utf_8_is_a_key_once_time_has_run_out():
    decoder = Decoder()
    decoder.cp437 = True
    assert list(decoder.feed("ß".encode("cp437"))) == []
    assert list(decoder.give_up()) == ["ß"]
