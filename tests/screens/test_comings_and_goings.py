"""The pictures on the way in and out, and help for a caller who cannot get in."""

import pytest

from doorserver.screens.widgets import scenes
from tests.harness.bbs import door
from tests.harness.narrow import NarrowCaller
from tests.harness.player import ENTER
from tests.harness.typist import MudCaller

LONG = 500  # seconds, which no test could wait out
CONTACT = (
    "Write to harbourmaster@example.org or ring 555 0100 after six,"
    " and ask for Mrs Annabel Longocean-Roe"
)


def unwrapped(text):
    return "".join(text.split())


@pytest.fixture(autouse=True)
def _pictures_stay(monkeypatch):
    monkeypatch.setattr(scenes, "PICTURE_SECONDS", LONG)


async def test_a_door_caller_sees_the_title_until_time_or_a_key_that_is_not_lost(board):
    await board.start()
    patient, hasty = door(board, "Patient"), door(board, "Hasty")
    await hasty.see("Five dice, three rolls", "Welcome aboard, Hasty!")
    await hasty.ask("ahoy" + ENTER, "<Hasty> ahoy")
    await patient.see("Welcome aboard, Patient!")
    board.clock.advance(LONG)
    await patient.see("Lobby")


async def test_the_logo_stands_in_for_art_that_cannot_be_shown(board, tmp_path):
    board.configure(board={"welcome": tmp_path / "gone.ans"})
    await board.start()
    await door(board).see("Welcome aboard")


async def test_a_door_caller_whose_opponent_waits_goes_straight_to_the_table(board):
    await (await board.call("Ann")).ask("P\r", "Waiting")
    first = door(board)
    await first.see("Welcome aboard")
    await first.ask("P\r", "Round 1 of")
    first.drop()
    again = door(board)
    await again.see("Round 1 of")
    assert b"Welcome aboard" not in again.raw


@pytest.mark.parametrize("terminal", [{}, {"kind": NarrowCaller, "columns": 40}], ids=str)
@pytest.mark.parametrize("by_key", [True, False])
async def test_the_sunset_ends_at_a_key_or_in_time_and_leaves_a_clean_screen(
    board, terminal, by_key
):
    ann = await board.call("Ann", **terminal)
    await ann.ask("Q\r", "Hang up?")
    await ann.ask("Y", "Fair winds, Ann!")
    if by_key:
        ann.press("x")
    else:
        board.clock.advance(LONG)
    assert (await ann.goodbye()).strip() == "Thanks for calling Yacht-Zee!"


async def test_a_caller_who_goes_back_to_a_board_is_seen_off_in_the_games_name(board):
    board.configure(board={"name": "Harbour Hub"})
    ann, salty = await board.call("Ann"), door(board)
    await salty.see("Welcome aboard", "Harbour Hub")
    await ann.ask("Q\rY", "Fair winds", "Harbour Hub")
    await salty.ask("Q\r", "Fair winds", "Yacht-Zee!")
    assert "Harbour Hub" not in salty.text
    board.clock.advance(LONG)
    await ann.see("Thanks for calling Harbour Hub")
    await salty.see("Thanks for playing Yacht-Zee!")


async def test_a_caller_in_lines_does_not_wait_for_the_sunset(board):
    mud = await board.call("Bob", kind=MudCaller)
    await mud.say("quit", "Hang up?")
    mud.press("yes\r\n")
    assert "Fair winds" not in await mud.goodbye()


@pytest.mark.parametrize(
    "terminal",
    [{}, {"kind": NarrowCaller, "columns": 40, "rows": 22}, {"kind": MudCaller}],
    ids=str,
)
@pytest.mark.parametrize(
    ("contact", "told"), [(CONTACT, CONTACT), ("", "as a guest and ask")], ids=["set", "unset"]
)
async def test_a_wrong_password_says_how_to_reach_the_sysop(board, terminal, contact, told):
    board.configure(board={"contact": contact, "motd": "Game night is Friday. " * 10})
    await board.call("Ann")
    caller = await board.dial(**terminal)
    await caller.see("Handle:")
    await caller.ask(f"Ann{ENTER}wrong{ENTER}", "Wrong password (1 of 3)")
    await caller.until(lambda: unwrapped(told) in unwrapped(caller.text), "the whole of the advice")
    caller.press(f"wrong{ENTER}" * 2)
    last_words = (await caller.goodbye()).partition("Too many wrong passwords")[2]
    assert unwrapped(told) in unwrapped(last_words)
