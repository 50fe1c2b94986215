"""The sysop's welcome art: how it is read, and where it is shown."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.screens.widgets import scenes
from doorserver.term.frame import COLUMNS
from doorserver.term.pipe_codes import coloured
from doorserver.term.style import BLACK, BLUE, GREY, LIGHT_RED, RED, WHITE, YELLOW, on
from tests.harness.bbs import HARBOUR, RloginCaller, door
from tests.harness.player import ENTER
from tools.fuzz import parsers

ART = "\x1b[2J\x1b[1;33m█▓▒░ The Harbour ░▒▓█\x1b[0m\r\n"


def sauce(width=80, comments=0):
    record = b"SAUCE00Title".ljust(94) + b"\1\1" + width.to_bytes(2, "little")
    notes = b"COMNT" + b"c" * 64 * comments if comments else b""
    return notes + record.ljust(104, b"\0") + bytes([comments]).ljust(24, b"\0")


def texts(raw):
    return [line.text.rstrip() for line in parsers.art_lines(raw)]


@pytest.mark.parametrize("codec", ["cp437", "utf-8", "utf-8-sig"])
@pytest.mark.parametrize("end", [b"", b"\x1a", b"\x1a" + sauce(), sauce(comments=2)])
def test_art_reads_the_same_in_either_charset_with_or_without_sauce(codec, end):
    assert texts(ART.encode(codec) + end) == ["█▓▒░ The Harbour ░▒▓█"]


@pytest.mark.parametrize(
    ("raw", "lines"),
    [
        (b"\r\n\r\na\nb\r\n\r\n", ["a", "b"]),
        (b"a\x1b[3Cb\r\n\x1b[A\x1b[2Cc", ["a c b"]),
        (b"a\x1b[s\x1b[3;2Hb\x1b[uc", ["ac", "", " b"]),
        (b"gone\x1b[2Jabc\x1b[2D\x1b[K", ["a"]),
        (b"\xdb" * 80 + b"next", ["█" * 79, "next"]),
        (("█" * 80 + "\nnext").encode(), ["█" * 79, "next"]),
        (b"\xdb\xdb\xdbab\x1a" + sauce(width=3), ["███", "ab"]),
        (b"\xdb\xb2", ["█▓"]),
        (b"a\x1b[6n\x1b[?7h\x1b[=255h\x1b(B\x10b\x1b[", ["a►b"]),
        (b"a\x1b[99999999B\x1b[" + b"9" * 5000 + b"Cb", ["a"]),
    ],
)
def test_the_cursor_moves_as_on_a_pc(raw, lines):
    assert texts(raw) == lines


@pytest.mark.parametrize(
    ("codes", "style"),
    [
        (b"1;33;44", YELLOW | on(BLUE)),
        (b"1;31;0", GREY),
        (b"5;41", GREY | on(RED)),
        (b"7", BLACK | on(GREY)),
        (b"91", LIGHT_RED),
        (b"38;5;15;48;5;19", WHITE | on(BLUE)),
        (b"38;2;250;90;80", LIGHT_RED),
    ],
)
def test_colours_become_the_nearest_of_the_sixteen(codes, style):
    assert parsers.art_lines(b"\x1b[%smx" % codes)[0].styles[0] == style


@given(st.lists(st.sampled_from([*"\x1b[0189;mHCDAKJ\r\n\t\x07\x7f\x9b█漢\u202e\u0301", "\x1b["])))
def test_any_art_gives_whole_lines_with_no_control_code(pieces):
    for line in parsers.art_lines("".join(pieces).encode()):
        assert len(line.cells) == len(line.styles) == COLUMNS and line.text.isprintable()


@pytest.fixture
def art(board, tmp_path):
    path = tmp_path / "welcome.ans"
    path.write_text(ART, "cp437")
    board.configure(board={"welcome": path, "motd": "|14Game night is Friday"})
    return path


async def test_art_takes_the_logos_place_and_tall_art_leaves_the_prompt_usable(board, art):
    await (await board.dial()).see("█▓▒░ The Harbour", "Top 5", "Game night", "Handle:")
    art.write_text("".join(f"Deck {n}\r\n" for n in range(60)))
    os.utime(art, (1, 1))
    caller = await board.dial()
    await caller.see("Deck 0", "Deck 20", "New here?")
    await caller.log_in("Ann")


async def test_art_that_is_replaced_by_a_file_of_the_same_date_is_read_again(board, art):
    os.utime(art, (1, 1))
    await (await board.dial()).see("The Harbour")
    (other := art.with_name("other.ans")).write_text("The Other Shore")
    os.utime(other, (1, 1))
    other.replace(art)
    await (await board.dial()).see("The Other Shore")


@pytest.mark.parametrize("spoil", [lambda path: None, os.mkfifo])
async def test_art_that_cannot_be_read_is_logged_and_done_without(board, art, caplog, spoil):
    art.unlink()
    spoil(art)
    await board.call("Ann")
    assert "cannot show the welcome art" in caplog.text


async def test_a_door_caller_has_a_glimpse_that_time_or_any_key_ends(board, art, monkeypatch):
    monkeypatch.setattr(scenes, "GLIMPSE_SECONDS", 50)
    await board.start()
    patient, hasty = door(board, "Patient"), door(board, "Hasty")
    await hasty.see("The Harbour")
    await hasty.ask("ahoy" + ENTER, "<Hasty> ahoy")
    await patient.see("The Harbour")
    board.clock.advance(50)
    await patient.see("Lobby", "Game night is Friday")


async def test_a_caller_with_no_time_limit_sees_nothing_above_the_art(board, art, monkeypatch):
    monkeypatch.setattr(scenes, "GLIMPSE_SECONDS", 50)
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    await board.start()
    caller = await RloginCaller.dial(board, HARBOUR.secret, "Bosun", "ansi")
    await caller.see("The Harbour")
    assert "blue" not in {cell.bg for cell in caller.screen.buffer[0].values()}


def test_spaces_at_the_end_of_a_row_of_the_message_take_no_row_but_an_empty_line_does():
    lines = coloured("ahoy there     \n\nall aboard,   now", 11)
    assert [it.text.rstrip() for it in lines] == ["ahoy there", "", "all aboard,", "now"]
