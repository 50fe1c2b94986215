"""What each caller is sent of the welcome art, and what the sysop is told will be cut."""

import os

import pytest

from doorserver.render.art import welcome
from doorserver.render.art.welcome import ART_BYTES
from doorserver.screens.widgets import scenes
from tests.harness.ansi import unsafe
from tests.harness.art import PcEmulator, sauce
from tests.harness.bbs import door
from tests.harness.player import ENTER, TAB
from tests.harness.web import PageSocket

CARDS = b"\x10 Ahoy \x04\x03 \x1b[5;44m  \x1b[0m!" + sauce(ice=True)
PADDING = b"\x1b[0m" * (ART_BYTES // 4)


def rows(count):
    return b"".join(b"Deck %d.\r\n" % number for number in range(1, count + 1))


@pytest.fixture
def art(board, tmp_path):
    path = tmp_path / "welcome.ans"
    board.configure(board={"welcome": path})
    return path


async def test_the_art_follows_a_change_of_charset_at_the_title(board, art):
    art.write_bytes(CARDS)
    caller = await board.dial(charset="cp437", emulator=PcEmulator)
    await caller.see("► Ahoy ♦♦ ██!", "Handle:")
    await caller.ask(TAB, "> Ahoy **   !")


async def test_a_browser_is_sent_the_true_characters(board, art):
    art.write_bytes(CARDS)
    board.configure(web={"enabled": True, "port": 0})
    await board.start()
    page = await PageSocket.dial(board.ports["web"])
    await page.see("► Ahoy ♦♥ ██!")
    page.drop()


async def test_a_door_caller_without_colour_gets_no_blocks_for_paper(board, art, monkeypatch):
    monkeypatch.setattr(scenes, "GLIMPSE_SECONDS", 50)
    art.write_bytes(b"Ahoy\x1b[5;44m \xdb\xdf !" + sauce(ice=True))
    await board.start()
    first = door(board)
    await first.see("Ahoy██▄█!")
    await first.ask("O\r", "Colour")
    first.click("Colour")
    await first.until(lambda: first.screen.buffer[0][1].bg == "default", "no colour")
    first.press("\x1b")
    await first.see("Lobby")
    await door(board).see("Ahoy █▀ !")


async def test_a_players_pictures_never_reach_a_pc_as_control_bytes(board):
    reader = await board.call("Bob", charset="cp437")
    writer = await board.call("Ann")
    before = len(reader.raw)
    await writer.ask("☺♥►\ue000\ue003▲ ahoy" + ENTER, "<Ann> ☺♥►▲ ahoy")
    await reader.see("<Ann> o*>^ ahoy")
    assert unsafe(reader.raw[before:]) == []


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        (b"\xaf\x1b[5;40m !" + PADDING + sauce(80, 255, ice=True, font="Amiga Topaz 2"), "¯█!"),
        ("░▒!".encode() + PADDING[8:] + "█".encode(), "░▒!"),
    ],
    ids=["SAUCE", "half a UTF-8 character"],
)
async def test_a_file_over_the_limit_is_still_read_for_what_it_is(board, art, raw, shown):
    art.write_bytes(raw)
    await (await board.dial()).see(shown)


async def test_the_title_shows_as_many_rows_as_the_warning_says(board, art):
    art.write_bytes(rows(30))
    caller = await board.dial()
    await caller.see(f"Deck {welcome.TITLE_ROWS}.", "Handle:")
    assert f"Deck {welcome.TITLE_ROWS + 1}." not in caller.text


TITLE = "the art is {} rows tall, and the title screen shows the first 21"
GLIMPSE = "the art is {} rows tall, and door and RLogin callers see the first 23"
WIDE = "the art is {} columns wide, and only the first 79 are shown"
BLANK = "nothing in welcome.ans is visible, so callers see no welcome art"
DOUBTS = {
    "fits": (b"\r\n" * 5 + rows(21) + b"\r\n" * 5, []),
    "title": (rows(23), [TITLE.format(23)]),
    "glimpse": (rows(24), [TITLE.format(24), GLIMPSE.format(24)]),
    "scroll": (rows(300), [TITLE.format("more than 200"), GLIMPSE.format("more than 200")]),
    "blank column 80": (b"x" * 79 + b" ", []),
    "erased to the edge": (b"x\x1b[44m\x1b[K", []),
    "column 80": (b"x" * 79 + b"\x1b[44m ", [WIDE.format(80)]),
    "wide": (b"x" * 300 + sauce(width=320), [WIDE.format(300)]),
    "only beyond": (b"\x1b[99Cx" + sauce(width=132), [WIDE.format(100), BLANK]),
    "at the limit": (b"ahoy" + PADDING[4:] + sauce(comments=3), []),
    "ended early": (b"ahoy\x1a" + PADDING, []),
    "over the limit": (
        b"ahoy" + PADDING + sauce(),
        ["the art is 65,540 bytes long, and only the first 65,536 are read"],
    ),
    "empty": (b"", [BLANK]),
    "black on black": (b"\x1b[30mahoy", [BLANK]),
    "XBin": (
        b"XBIN" + sauce(kind=(6, 0)),
        ["the SAUCE of welcome.ans says that it is not ANSI or ASCII art; save it as ANSI"],
    ),
}


@pytest.mark.parametrize(("raw", "sentences"), DOUBTS.values(), ids=DOUBTS)
def test_the_sysop_is_told_each_way_that_art_will_be_cut(tmp_path, raw, sentences):
    (path := tmp_path / "welcome.ans").write_bytes(raw)
    assert [it.replace(str(path), path.name) for it in welcome.doubts(path)] == sentences


def test_the_sysop_is_told_of_art_that_cannot_be_read(tmp_path):
    os.mkfifo(path := tmp_path / "welcome.ans")
    assert list(welcome.doubts(path)) == [f"cannot read {path}: not an ordinary file"]
