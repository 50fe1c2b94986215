"""What hurried callers meet around the harbour: late games, stray words and guests who leave."""

from datetime import UTC, datetime

import pytest

from tests.harness.narrow import NarrowCaller
from tests.harness.player import ENTER
from tests.harness.typist import MudCaller

pytestmark = pytest.mark.usefixtures("cup")


async def begun_before_midnight(board):
    board.clock.set(datetime(2031, 5, 31, 23, 50, tzinfo=UTC))
    ann = await board.call("Ann")
    await ann.ask("D\r", "Round 1 of")
    await ann.play_turn()
    board.clock.advance(20 * 60)
    await ann.ask("Q\r", "Lobby", "yesterday's daily, round 2", "finish it now")
    return ann


async def test_a_guest_who_quits_after_a_game_is_offered_a_handle(board):
    guest = await board.solo("")
    await guest.play_out()
    await guest.ask("Q\r", "Lobby")
    await guest.ask("Q\r", "Hang up?", "your 1 game", "A take a handle")
    await guest.ask("A", "Handle:")
    await guest.ask(f"Ann{ENTER}mainsail{ENTER}mainsail{ENTER}", "Lobby   Ann")
    await guest.ask("G\r", "My Games", "solo")


async def test_a_daily_game_that_ends_too_late_says_so_and_is_not_in_the_log(board):
    ann = await begun_before_midnight(board)
    board.clock.advance(3600)
    await ann.ask("\x7f", "the daily game of 05-31, too late")
    await ann.ask("6\r", "no longer counts")
    await ann.play_out()
    await ann.see("finished too late")
    assert not [
        it for it in await board.hall.records.ships_log.entries(0, 9) if "total" in it.facts
    ]


async def test_the_months_last_race_leads_to_its_own_regatta_after_midnight(board):
    ann = await begun_before_midnight(board)
    await ann.ask("6\r", "Round 2 of")
    await ann.play_out()
    await ann.go_on("In May's Regatta")
    await ann.ask("R", "May 2031", "Ann", "Navigator")
    board.clock.advance(3600)
    await ann.ask("QQ", "Ann won yesterday's game")
    await ann.ask("W\r7", "2031-05-31: Ann won the daily game")
    days = [row.split(":")[0].strip() for row in ann.rows if row.strip().startswith("2031")]
    assert days == sorted(days, reverse=True) and len(set(days)) == 2


async def test_a_guest_is_not_offered_a_race_nor_told_that_their_table_is_rated(board):
    guest, ann = await board.call(""), await board.call("Ann")
    await guest.ask("R\r", "take a handle in the lobby")
    assert "D sail" not in guest.text
    await guest.ask("QP\r", "Waiting", "not rated")
    await ann.see("1:30 unrated")
    await ann.ask("\t", "not rated")


async def test_a_first_call_has_no_last_call(board):
    ann = await board.solo()
    await ann.play_out()
    await board.idle()
    await ann.ask("Q\r", "Your news", "New badge")
    assert "Since your last call" not in ann.text


async def test_the_fleet_is_named_whole_at_40_columns(board):
    ann = await board.call("Ann", kind=NarrowCaller)
    await ann.ask("R\r", "The fleet", "Navigator")


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("profile", "Landlubber"),
        ("rank", "Landlubber"),
        ("badges", "Maiden Voyage"),
        ("news", "News"),
        ("log", "Log"),
        ("drills", "A lesson"),
    ],
)
async def test_the_lobby_in_lines_knows_what_lies_behind_its_screens(board, word, answer):
    ann = await board.call("Ann", kind=MudCaller)
    await ann.say(word, answer)


async def test_the_longest_remark_is_shown_from_its_speakers_name(board):
    ann = await board.call("Ann")
    await ann.ask(f"{'ahoy ' * 39}there{ENTER}", "<Ann> ahoy", " there")
