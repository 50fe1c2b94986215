"""Who is really there: nobody is matched with, or kept waiting by, a caller who has gone."""

import pytest

from doorserver.hall.tables.state import AWAY_SECONDS
from doorserver.model.players import Options
from doorserver.net.web.connection import BEAT_SECONDS
from doorserver.store import ratings
from doorserver.term import stream
from tests.harness.calling import eventually
from tests.harness.emulator import MuteEmulator
from tests.harness.seeds import keep_seat_order
from tests.harness.ways import WITH_A_TITLE, PageCaller, only

pytestmark = pytest.mark.usefixtures("cup")
NO_CLOCK = "CCC"  # on the form for a new table


@pytest.fixture(autouse=True)
def _the_host_starts(monkeypatch):
    keep_seat_order(monkeypatch)


async def at_a_table_with_no_clock(board, call):
    """Ann, who comes by the way under test, is to move."""
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask(f"N\r{NO_CLOCK}\r", "Waiting", "no clock, rated")
    await bob.see("yachtzee no clock rated", "1 of 2")
    await bob.ask("1\r", "Round 1")
    await ann.see("Your turn")
    await bob.miss("away")
    return ann, bob


async def rated(board):
    return {it.name[:3]: str(it.rating) for it in await board.db.read(ratings.best, 0, 9)}


async def stall(board, page, noticed):
    page.socket.transport.pause_reading()
    await eventually(lambda: noticed() or board.clock.advance(BEAT_SECONDS))


@only("telnet")
@pytest.mark.parametrize(
    ("settings", "terms"),
    [
        (NO_CLOCK, "yachtzee no clock rated 1 of 2"),
        ("R", "amiga 1:30 rated 1 of 2"),
        ("A", "yachtzee 1:30 unrated 1 of 2"),
        ("S", "yachtzee 1:30 rated 1 of 3"),
    ],
)
async def test_p_takes_only_the_usual_terms_and_lists_show_a_tables(board, call, settings, terms):
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask(f"N\r{settings}\r", "Waiting")
    await bob.see(terms)
    await bob.open("W\r2", terms.split(" ", 1)[1].partition(" 1 of")[0])
    await bob.ask("QP\r", "A table for 2: 90 seconds a turn, rated", "an empty seat")
    assert not any("Ann" in row for row in bob.rows if "Seat" in row)


async def test_an_opponent_who_is_five_minutes_away_can_be_claimed_against(board, call):
    ann, bob = await at_a_table_with_no_clock(board, call)
    await ann.play_turn()
    await bob.play_turn()
    ann.drop()
    await bob.see("away")
    await bob.ask("W\r", "must have been")
    await bob.ask("Q\r", "is away, and after 5", "forfeits")
    bob.press("N")
    await bob.miss("forfeits")
    board.clock.advance(AWAY_SECONDS)
    await bob.see("W claim the win")
    await bob.ask("W\r", "forfeited", "The win is yours")
    await bob.ask("Q\rY", "rated 1532")
    await (await call("Ann")).see("Bob beat you by forfeit", "late or away")


async def test_coming_back_starts_the_five_minutes_again(board, call):
    ann, bob = await at_a_table_with_no_clock(board, call)
    ann.drop()
    await bob.see("away")
    board.clock.advance(AWAY_SECONDS)
    await bob.see("W claim the win")
    ann = await call("Ann")
    await bob.miss("W claim")
    ann.drop()
    await bob.see("away")
    await bob.ask("W\r", "must have been")


async def test_leaving_costs_nothing_when_the_opponent_never_came(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await bob.ask("P\r", "Waiting")
    await ann.ask("P\r", "Round 1")
    ann.drop()
    await bob.play_turn()
    await bob.see("away")
    await bob.ask("Q\r", "calls the game off")
    await bob.ask("Y", "Lobby", "called off")
    assert await rated(board) == {}


async def test_a_waiting_caller_whose_line_drops_is_matched_with_nobody(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await bob.see("1 of 2")
    ann.drop()
    await bob.see("1 of 2, away")
    await bob.ask("P\r", "Waiting", "an empty seat")


@only("web")
async def test_a_closed_tab_is_away_at_once_and_has_its_seat_when_it_opens_again(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    ann.drop()
    await bob.see("Ann                  away")
    await bob.ask("C\rAnn\r", "by post")
    assert "live" not in bob.rows[2]
    board.callers.append(ann := await PageCaller.dial(board.ports["web"], ann.told["token"]))
    await ann.see("Waiting", "Seat 1   Ann")
    await ann.miss("away")


@only("web")
async def test_a_stalled_tab_is_away_and_is_matched_when_it_is_back(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await stall(board, ann, lambda: board.hall.online[1].away)
    await bob.ask("P\r", "Waiting", "an empty seat")
    ann.socket.transport.resume_reading()
    await ann.see("Round 1")


@only("web")
@pytest.mark.parametrize("closed", [True, False], ids=["closed", "stalled"])
async def test_a_result_that_a_tab_never_showed_is_news_at_the_next_call(board, call, closed):
    ann, bob = await at_a_table_with_no_clock(board, call)
    ann.press(" ")
    await ann.resign("resigned")
    ann.drop() if closed else ann.socket.transport.pause_reading()
    await bob.resign("Game over")
    await (await board.call("Ann")).see("Bob beat you by forfeit. You are rated 1468 (-32)")


@only("telnet", "rlogin", "door")
async def test_a_result_sent_down_a_dead_line_is_news_at_the_next_call(board, call):
    ann, bob = await at_a_table_with_no_clock(board, call)
    ann.press(" ")
    await ann.resign("resigned")
    ann.screen.__class__ = MuteEmulator
    await bob.resign("Game over")
    await ann.see("Game over")
    await (await call("Ann")).see("Bob beat you by forfeit")


async def test_a_result_that_was_seen_is_not_news_again(board, call):
    ann, bob = await at_a_table_with_no_clock(board, call)
    ann.press(" ")
    await ann.resign("resigned")
    await bob.resign("Game over")
    await ann.see("Game over")
    await board.give_time_to_read(ann, bob)
    await bob.ask("Q\r", "Lobby", "Q quit")
    await board.restart()
    ann = await call("Ann")
    await ann.see("Q quit")
    assert "you by forfeit" not in ann.text + bob.text
    await ann.ask("W\r5", "Bob beat you by forfeit")


@only("rlogin", "door")
async def test_a_boards_caller_who_stops_answering_is_away(board, call, monkeypatch):
    monkeypatch.setattr(stream, "QUIET_SECONDS", 0.2)
    monkeypatch.setattr(stream, "AWAY_SECONDS", 0.5)
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    ann.screen.__class__ = MuteEmulator
    await bob.see(" away")
    await bob.ask("P\r", "Waiting", "an empty seat")


@only(*WITH_A_TITLE)
async def test_a_guest_who_idles_out_is_not_told_that_their_game_is_saved(board, call):
    board.configure(limits={"idle_minutes": 1})
    guest, ann = await call(""), await board.solo("Ann")
    await guest.ask("S\r", "Your turn")
    board.clock.advance(61)
    assert "Your games are saved" in await ann.goodbye()
    farewell = await guest.goodbye()
    assert ("kept for a day" if isinstance(guest, PageCaller) else "not kept") in farewell
    assert "saved" not in farewell


@only("telnet", "ssh", "rlogin", "door")
async def test_the_turn_clock_is_announced_in_plain_text(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask("O\r", "Charset")
    board.hall.online[1].connection.terminal.prefer(Options(charset="plain"))
    await ann.ask("Q\rP\r", "Waiting")
    await bob.ask("P\r", "Round 1")
    await ann.see("Your turn")
    board.clock.advance(71)
    await ann.see("20 seconds left")
