"""A Commodore whose board sends it through the door."""

import pytest

from doorserver.pages import presses
from doorserver.term.petscii.terminal import PetsciiTerminal
from tests.harness.bbs import commodore_door
from tests.harness.calling import eventually
from tests.harness.player import DOWN, ENTER, LEFT, RIGHT, UP

HOME, CLR = "\x13", "\x93"


@pytest.fixture
async def board(board):
    await board.start()
    return board


@pytest.mark.parametrize(
    ("synchronet", "channel", "ansi"), [(False, "cooked", 1), (True, "raw", 0), (True, "socket", 0)]
)
async def test_a_commodore_plays_in_petscii_and_reads_the_doors_last_words(
    board, synchronet, channel, ansi
):
    ann = commodore_door(board, synchronet, channel, ansi=ansi)
    await ann.see("Lobby")
    await ann.start_solo()
    await ann.play_turn()
    await ann.see("Round 2")
    await board.app.gate.close("The server is stopping.")
    assert await ann.back_to_the_board("The server is stopping.") == 0
    assert ann.screen.unharmed and 0x1B not in ann.raw


@pytest.mark.parametrize("flags", [(), ("--charset", "petscii")])
async def test_synchronets_translation_of_the_keys_is_undone(board, monkeypatch, flags):
    ann = commodore_door(board, synchronet=True, flags=flags)
    await ann.see("Lobby")
    await ann.ask("say Ahoy thex\bre \xdd\r", "<Ann> Ahoy there │")
    pressed = []
    monkeypatch.setattr(PetsciiTerminal, "receive", lambda _, keys: pressed.extend(keys))
    ann.press(UP, DOWN, LEFT, RIGHT, HOME, CLR, ENTER, "\n")
    await eventually(lambda: presses.ENTER in pressed)
    names = ("UP", "DOWN", "LEFT", "RIGHT", "HOME", "REDRAW", "ENTER")
    assert pressed == [getattr(presses, name) for name in names]


@pytest.mark.parametrize(
    "setup", [{"env": {"TERM": "dumb"}}, {"flags": ("--charset", "cp437")}], ids=str
)
async def test_a_synchronet_that_translates_is_sent_plain_text_that_fits(board, setup):
    ann = commodore_door(board, synchronet=True, **setup)
    await ann.until(lambda: ann.raw.endswith(b"> "))
    ann.press("say Ahoy\r")
    await ann.until(lambda: b"say Ahoy" in ann.raw)
    assert ann.raw.isascii() and max(map(len, ann.raw.split(b"\r\n"))) < 40
    log = board.data / "door.log"
    assert (log.exists() and "Translate Character Set" in log.read_text()) == ("env" in setup)


async def test_a_commodore_is_given_the_boards_size(board, monkeypatch):
    sizes = []
    monkeypatch.setattr(PetsciiTerminal, "resize", lambda _, *size: sizes.append(size))
    ini = "cols=80\nrows=25\ntype=PETSCII\n"
    await commodore_door(board, synchronet=True, terminal_ini=ini).see("Lobby")
    assert sizes == [(80, 25)]


async def test_a_full_board_says_so_in_petscii(board):
    board.configure(limits={"callers": 1})
    await board.restart()
    await board.call("Bob")
    assert await commodore_door(board).back_to_the_board("The board is full.") == 0


async def test_the_doors_own_failure_is_in_petscii_and_breaks_no_word(unserved):
    ann = commodore_door(unserved, minutes="many")
    await ann.see("Press a key")
    assert "line 9 should be the time left, a number; check the BBS's" in " ".join(ann.text.split())
    assert ann.screen.unharmed
    assert await ann.back_to_the_board() == 1
