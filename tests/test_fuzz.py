"""The fuzzer's checks, on seeded runs of the pieces that each parser treats specially."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.fuzz.checks import CHECKS

PIECES = [
    *rb'[ ] { } " : , = ; < M m H C K s u O R ~ 0 1 2 80 99999 38;5; |04 \u001b \ud800'.split(),
    *b"text click hello [board] [[rlogin.boards]] data name tag tide [HBR] SAUCE00 COMNT".split(),
    *(bytes([code]) for code in b"\0\t\n\r\x1a\x1b\x7f\x85\xa0\xdb\xf0\xfa\xfb\xff"),
    *(char.encode() for char in "é漢\u0301\u202e\u2028\ufeff\u1100\u1161\U0001f3b2"),
    *(b"\x1b[", b"\xff\xffss", b"D\0\x01", b"\xff\xfe"),
    *(b"\r\n", b"UNKNOWN", b"TCP4 192.0.2.7 192.0.2.1 ", b"::ffff:192.0.2.7 ::1 ", b"1 23\r\n"),
    *(b"\x20\0\0\0", b"\x11\0\x0c", b"\x21\0\x24"),
]


@pytest.mark.parametrize("check", CHECKS)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=40))
def test_a_parser_keeps_its_promises(check, pieces):
    check(b"".join(pieces))


@pytest.mark.parametrize("check", CHECKS)
@given(choose=st.data(), pieces=st.lists(st.sampled_from(PIECES), max_size=3))
def test_a_parser_keeps_them_for_a_valid_input_with_pieces_put_in(check, choose, pieces):
    valid = choose.draw(st.sampled_from(CHECKS[check]))
    at = choose.draw(st.integers(0, len(valid)))
    check(valid[:at] + b"".join(pieces) + valid[at:])
