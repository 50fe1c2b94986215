"""Events, in which everyone plays at once on the same dice; and games nights."""

import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from doorserver.errors import Refused
from doorserver.hall.matchmaking import gatherings
from doorserver.hall.matchmaking.gathering import LINGER_SECONDS, PAUSE_SECONDS
from doorserver.hall.tables.rounds import QUIET_CONNECTION_SECONDS, RETURN_SECONDS
from doorserver.screens.starting.hosting import next_time
from doorserver.store import games
from tests.harness.gatherings import (
    at_their_cards,
    code_on,
    join,
    open_event,
    play_rounds,
    says,
    started_event,
)
from tests.harness.process import doorserver
from tests.harness.typist import RawCaller

CLOCK = 90
MONDAY_NOON = datetime(2031, 3, 3, 12, 0, tzinfo=UTC)


def standings(caller):
    """The words of each row of those that stand beside the card."""
    rows = [row[39:] for row in caller.rows]
    top = next(y for y, row in enumerate(rows) if "round ─" in row.lower() or "After" in row)
    end = next(y for y, row in enumerate(rows) if y > top and "─" in row)
    return [" ".join(row.lstrip(" >").split()[1:]) for row in rows[top + 1 : end]]


async def cards(board):
    return await board.db.read(lambda db: list(games.finished(db)))


async def test_everyone_has_the_same_dice_and_nobody_waits_for_a_turn(board):
    _, ann, bob, cat = await started_event(board, "Ann", "Bob", "Cat")
    assert len({await it.roll_dice() for it in (cat, ann, bob)}) == 1
    await play_rounds(1, ann, bob)
    await ann.see("Waiting for the others to score.", "Round 1 of")
    await ann.ask("r\r", "<Ann> r")
    await cat.play_turn()
    for caller in (ann, bob, cat):
        await caller.see("Round 2 of", "Your turn")


async def test_what_the_others_made_of_the_dice_is_shown_only_to_those_who_have_scored(board):
    _, ann, bob, cat = await started_event(board, "Ann", "Bob", "Cat")
    points = sum(map(int, await ann.roll_dice()))
    await ann.play_turn("M")
    await bob.play_turn("M")
    made = f"{points} All dice {points}"
    await ann.until(lambda: standings(ann) == [f"Ann {made}", f"Bob {made}", "Cat 0 to score"])
    await cat.answered()
    assert f"All dice {points}" not in cat.aside and "Ann 0 1 Bob 0" in cat.aside.replace("> ", "")
    await cat.play_turn("M")
    await cat.see("After round 1")
    assert standings(cat) == [f"{name} {made}" for name in ("Ann", "Bob", "Cat")]


async def test_it_ends_on_a_podium_and_in_the_log_with_no_score_or_rating(board):
    code, ann, bob = await started_event(board, "Ann", "Bob")
    await ann.ask("hello all\r", "<Ann> hello all")
    await bob.see("<Ann> hello all")
    await ann.ask("x\r", "No hints in an event.")
    for letter in "ABCDEFGHIJKLM":
        await ann.play_turn()
        await bob.until(lambda: "Your turn" in bob.status)
        await bob.roll_dice()
        await bob.play_turn(letter if letter in bob.options else "")
    totals = {it.setup.names[0]: it.replayed().card.total for it in await cards(board)}
    best = max(totals.values())
    for caller in (ann, bob):
        await caller.see("Game over.", f"with {best}.", "1st")
    await board.idle(after=1)
    log = [it.sentence() for it in await board.hall.records.ships_log.entries(0, 50)]
    won = [f"{name} won an event of 2, with {best}." for name in totals if totals[name] == best]
    assert sorted(it for it in log if " won " in it) == sorted(won)
    assert not board.hall.records.top["yachtzee"]
    assert not board.hall.online[1].player.rating.games
    assert not list(board.hall.lobby.open_tables())
    await (await board.call("Cat")).ask(f"join {code}\r", "Game over.", f"with {best}.")


async def test_one_by_code_is_not_listed_and_its_winner_is_not_logged(board):
    _, ann, bob = await started_event(board, "Ann", "Bob", settings="J")
    assert not list(board.hall.lobby.open_tables())
    await play_rounds(13, ann, bob)
    await ann.see("Game over.")
    await board.idle(after=1)
    assert not [it for it in await board.hall.records.ships_log.entries(0, 50) if "won" in it.kind]


async def test_a_round_ends_when_its_clock_runs_out_and_an_idle_player_is_then_passed_by(board):
    _, ann, bob = await started_event(board, "Ann", "Bob")
    for number in (2, 3):
        await ann.play_turn()
        await board.idle(after=CLOCK)
        await bob.see(f"Round {number} of", "Your last turn was played for you.")
    await play_rounds(2, ann)
    await ann.see("Round 5 of", "Your turn")
    await bob.see("Round 5 of")
    await bob.roll_dice()
    await ann.play_turn()
    await board.idle()
    await ann.see("Waiting for the others")
    await bob.play_turn()
    await ann.see("Round 6 of")


async def test_one_who_hangs_up_holds_nobody_up_and_finds_their_card_again(board):
    _, ann, bob = await started_event(board, "Ann", "Bob")
    await ann.play_turn()
    await board.hang_up(bob)
    await play_rounds(4, ann)
    bob = await board.call("Bob")
    await bob.see("Round 6 of", "Your turn")
    await play_rounds(1, bob, ann)
    await board.hang_up(bob)
    await play_rounds(7, ann)
    await ann.see("Game over.")
    await says(await board.call("Bob"), "Your event is over. You came")


async def test_a_line_that_has_only_gone_quiet_is_waited_for_a_little(board):
    _, ann, _ = await started_event(board, "Ann", "Bob")
    board.hall.set_away(board.hall.online[2], True)
    await ann.play_turn()
    await board.idle(after=QUIET_CONNECTION_SECONDS - 5)
    await ann.see("Waiting for the others")
    await board.idle(after=6)
    await ann.see("Round 2 of", "Your turn")


async def test_one_who_leaves_early_cannot_read_the_dice_that_are_to_come(board):
    _, ann, bob = await started_event(board, "Ann", "Bob")
    await ann.play_turn()
    await bob.ask("Q\r", "forfeits the rest of this card")
    await bob.ask("Y", "Lobby")
    await ann.see("Round 2 of", "left")
    await board.idle()
    (left,) = await cards(board)
    seed = left.setup.cup.seed.hex()
    await bob.ask("G\r", "My Games")
    await bob.ask("\r", "secret until everyone has played them")
    with pytest.raises(Refused, match="secret"):
        await board.hall.matchmaking.race_ghost(board.hall.online[2], left.setup.id, 0)
    assert not (await doorserver("export", "--data", board.data)).stdout
    one = await doorserver("export", "--game", left.setup.id, "--data", board.data)
    assert one.returncode == 1 and "secret" in one.stderr
    await board.restart()
    assert board.hall.records.is_sealed(left.setup) and seed not in bob.raw.decode()
    await play_rounds(12, await board.call("Ann"))
    await board.idle()
    assert seed in (await doorserver("export", "--data", board.data)).stdout


async def test_a_latecomer_joins_at_the_next_game_and_the_games_add_up(board):
    _, ann, bob = await started_event(board, "Ann", "Bob", settings="G")
    cat = await board.call("Cat")
    await cat.see("Ann's event", "game 1 of 2")
    await cat.ask("1\r", "Waiting for game 1 to end. You are in the next.")
    await play_rounds(13, ann, bob)
    await bob.ask("Q\r", "Lobby")
    await cat.see("Game over. Game 2 of 2 starts within 20 seconds.")
    await ann.see("2 of 2 starts")
    await board.idle(after=PAUSE_SECONDS)
    await at_their_cards(ann, bob, cat)
    await play_rounds(13, ann, bob, cat)
    await cat.see("Game over.", "1st")
    played = await cards(board)
    assert len(played) == 5 and len({it.setup.cup.seed for it in played}) == 2
    total = sum(it.replayed().card.total for it in played if it.setup.names == ("Ann",))
    await cat.see(f"with {total}.")
    await cat.ask("W\r", "Standings", "Cat")


async def test_one_who_gave_up_their_card_is_not_called_to_the_next_game(board):
    _, ann, bob = await started_event(board, "Ann", "Bob", settings="G")
    await bob.ask("Q\r", "Leave?")
    await bob.ask("Y", "Lobby")
    await play_rounds(13, ann)
    await ann.see("2 of 2 starts")
    await ann.ask("start\r", "Round 1 of")
    assert len(board.tables.by_id) == 1


async def test_bots_make_up_the_numbers(board):
    ann = await board.call("Ann")
    await open_event(ann, "BBB")
    ann.press("start\r")
    await at_their_cards(ann)
    await ann.see("4 play", "[bot]")
    await play_rounds(13, ann)
    await ann.see("Game over.", "1st")
    played = await cards(board)
    assert [it.replayed().card.complete for it in played] == [True] * 4
    assert len({it.setup.levels for it in played}) == 4


async def test_bots_take_no_more_than_the_seats_and_the_terms_can_still_be_changed(board):
    ann = await board.call("Ann")
    await open_event(ann, "SSBBB")
    await ann.see("make up 3 players")
    await ann.ask("C\r", "Terms", "make up 4 players")
    await ann.ask("S\rstart\r", "Round 1 of", "4 play")


async def test_it_starts_by_itself_when_full_and_takes_no_more(board):
    ann, bob, cat = [await board.call(it) for it in ("Ann", "Bob", "Cat")]
    code = await open_event(ann, "S")
    bob.press(f"join {code}\r")
    await at_their_cards(ann, bob)
    await cat.ask(f"join {code}\r", "That event is full: it has 2 seats.")


async def test_after_a_restart_the_round_waits_for_everyone_and_shows_what_it_did(board):
    _, ann, bob = await started_event(board, "Ann", "Bob")
    await play_rounds(2, ann, bob)
    await bob.see("After round 2")
    before, dice = standings(bob), await bob.roll_dice()
    await ann.play_turn()
    await board.restart(downtime=3600)
    await board.idle(after=300)
    ann = await board.call("Ann")
    await ann.see("Round 3 of", "Waiting for the others", "2:00")
    await ann.until(lambda: standings(ann)[-1].endswith("away") or "away" in standings(ann)[0])
    await board.idle(after=RETURN_SECONDS - 20)
    bob = await board.call("Bob")
    await bob.see("Round 3 of", "Your turn", "After round 2")
    assert (bob.dice, standings(bob)) == (dice, before)
    await bob.play_turn()
    await ann.see("Round 4 of")


async def test_one_who_never_comes_back_after_a_restart_is_not_waited_for_long(board):
    await started_event(board, "Ann", "Bob")
    await board.restart()
    await (ann := await board.call("Ann")).play_turn()
    await board.idle(after=RETURN_SECONDS)
    await play_rounds(2, ann)
    await ann.see("Round 4 of")


async def test_between_games_it_outlasts_a_restart_and_ends_if_nobody_comes(board):
    code, ann, bob = await started_event(board, "Ann", "Bob", settings="G")
    await play_rounds(13, ann, bob)
    await ann.see("2 of 2 starts")
    await board.restart(downtime=2 * LINGER_SECONDS)
    await board.idle(after=60)
    ann = await board.dial()
    await ann.see("Handle:")
    await ann.ask("Ann\rmainsail\r", "starts within 120 seconds")
    await board.hang_up(ann)
    await board.idle(after=LINGER_SECONDS)
    await (await board.call("Cat")).ask(f"join {code}\r", "Game over.", "1st")


async def test_verify_checks_that_its_cards_had_the_same_dice(board):
    _, ann, bob = await started_event(board, "Ann", "Bob")
    await play_rounds(13, ann, bob)
    await ann.ask("Q\r", "Lobby")
    await (await ann.start_solo()).play_out()
    await board.idle()
    exported = (await doorserver("export", "--data", board.data)).stdout
    assert "3 verified" in (await doorserver("verify", stdin=exported)).stdout
    first, _, solo = map(json.loads, exported.splitlines())
    assert first["kind"] == "event" and "event" not in solo
    forged = f"{json.dumps(first)}\n{json.dumps(solo | {'event': first['event']})}\n"
    done = await doorserver("verify", stdin=forged)
    assert done.returncode == 1 and "not those of the event's other cards" in done.stderr


async def test_a_guest_who_is_forgotten_in_the_middle_keeps_one_row(board):
    _, ann, guest = await started_event(board, "Ann", "", settings="G")
    await play_rounds(13, ann, guest)
    await guest.see("2 of 2 starts")
    await ann.ask("start\r", "Round 1 of")
    await board.hang_up(guest)
    await play_rounds(13, ann)
    await ann.see("Game over.", "1st")
    assert "2nd" in ann.text or ann.text.count("1st") == 2
    assert "3rd" not in ann.text


async def test_lines_tell_the_standings_once_a_round(board):
    ann, bob = await board.call("Ann", kind=RawCaller), await board.call("Bob")
    await ann.say("event", "New event")
    await ann.say("", r"(?s)Code: \w{6}.*> ")
    await join(code_on(ann), bob)
    assert "2 play, all on the same dice." in await ann.say("start", r"Your turn")
    await at_their_cards(bob)
    points = sum(map(int, await bob.roll_dice()))
    await ann.say("roll", "Roll 1 of 3")
    heard = await ann.say("score chance", "Waiting for the others")
    assert f"This round: Ann {points}, All dice {points}; Bob 0, to score." in heard
    await bob.play_turn("M")
    heard = await ann.hear(r"(?s)Round 2.*Your turn")
    assert f"Bob {points}, All dice {points}. You are 1st of 2." in heard


async def test_the_limits_on_events_are_told(board, monkeypatch):
    monkeypatch.setattr(gatherings, "MOST_LISTED", 2)
    ann = await board.call("Ann")
    for _ in range(2):
        await open_event(ann)
        await ann.ask("Q\r", "Lobby")
    await ann.ask("E\r", "New event")
    await ann.ask("\r", "The lobby lists 2 events, its limit. Open one by code.")
    await ann.ask("J\r", "Code:")
    await ann.ask("Q\rE\r", "New event")
    await ann.ask("J\r", "You host 3 events, which is the limit.")


async def test_a_games_night_is_listed_and_calls_those_who_signed_up(board, tmp_path):
    board.configure(bulletins={"directory": tmp_path})
    board.clock.set(MONDAY_NOON)
    ann = await board.call("Ann")
    code = await open_event(ann, "Wfri 8pm\r")
    await ann.see("Games night", "Friday 7 March, 20:00 UTC")
    await board.restart()
    bob, cat, dan = [await board.call(it) for it in ("Bob", "Cat", "Dan")]
    for count, caller in enumerate((bob, cat), 1):
        await caller.see("Games night", f"Fri 20:00, {count} joined")
        await caller.ask("1\r", "You are signed up")
        await caller.ask("Q\r", "Lobby", "games night, Fri 20:00")
    await board.idle(after=2)
    row = (tmp_path / "yachtzee-events.asc").read_text().splitlines()[4]
    assert row.split() == [code, "Fri", "07", "Mar", "20:00", "UTC,", "Ann", "1", "3"]
    await (await bob.start_solo()).roll_dice()
    board.clock.set(datetime(2031, 3, 7, 19, 59, 50, tzinfo=UTC))
    await board.idle()
    assert len(board.tables.by_id) == 1
    await board.idle(after=10)
    await bob.see("Your games night is starting. Any game you left is kept.")
    await at_their_cards(bob, cat)
    await bob.see("2 play")
    await dan.see("Lobby", "game 1 of 1")


async def test_a_games_night_waits_an_hour_for_a_second_player(board):
    board.clock.set(MONDAY_NOON)
    ann = await board.call("Ann")
    code = await open_event(ann, "W13:00\r")
    await board.idle(after=3600 + 1800)
    assert not board.tables.by_id
    (bob := await board.call("Bob")).press(f"join {code}\r")
    await at_their_cards(ann, bob)


async def test_nobody_is_fetched_from_a_live_game_for_it(board):
    board.clock.set(MONDAY_NOON)
    ann, bob, cat = [await board.call(it) for it in ("Ann", "Bob", "Cat")]
    await join(await open_event(ann, "BW12:01\r"), bob)
    await bob.ask("Q\r", "Lobby")
    await bob.ask("P\r", "Waiting")
    await cat.ask("P\r", "Round 1 of")
    await board.idle(after=60)
    await ann.see("2 play", "[bot]")
    await bob.see("has started without you", "Cat")


async def test_a_guest_cannot_set_a_games_night(board):
    guest = await board.call("")
    await guest.ask("E\r", "New event")
    await guest.ask("W", "needs a host with a handle")


async def test_a_games_night_starts_early_only_if_its_host_is_sure_and_a_move_is_news(board):
    board.clock.set(MONDAY_NOON)
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await join(await open_event(ann, "Wtmrw 8 pm\r"), bob)
    await bob.ask("Q\r", "Lobby")
    await ann.ask("C\rWsoonish\r", '"soonish" is no time.')
    ann.press("wed 9pm\r\r")
    await bob.see("Your event has been moved: it starts on Wednesday")
    await ann.ask("start\r", "It is set for Wednesday 5 March, 21:00 UTC.")
    ann.press("N")
    await ann.miss("It is set for")
    assert not board.tables.by_id
    await ann.ask("start\r", "It is set for")
    ann.press("Y")
    await at_their_cards(ann, bob)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            ("20:30", "03 20:30"),
            ("8pm", "03 20:00"),
            ("8.15 PM", "03 20:15"),
            ("2030", "03 20:30"),
        ),
        *(
            ("in 5 minutes", "03 12:05"),
            ("in 2h", "03 14:00"),
            ("9", "04 09:00"),
            ("12am", "04 00:00"),
            ("12:00", "04 12:00"),
            ("19h30", "03 19:30"),
        ),
        *(
            ("tonight at 8 p.m.", "03 20:00"),
            ("Tomorrow 20:00", "04 20:00"),
            ("tom 7pm", "04 19:00"),
        ),
        *(("Friday, 19:00", "07 19:00"), ("mon 11:00", "10 11:00"), ("mon 13:00", "03 13:00")),
    ],
)
def test_a_time_is_read_as_people_write_it(typed, meant):
    assert f"{datetime.fromtimestamp(next_time(typed, MONDAY_NOON), UTC):%d %H:%M}" == meant


def test_a_time_beyond_a_change_of_the_clocks_is_by_the_wall():
    oslo = ZoneInfo("Europe/Oslo")
    starts = next_time("mon 20:00", datetime(2031, 3, 28, 12, tzinfo=oslo))
    assert datetime.fromtimestamp(starts, UTC).hour == 18


@pytest.mark.parametrize("typed", ["25:00", "13pm", "8:60", "someday 8pm", "today 9:00", "٨"])
def test_what_is_no_time_to_come_is_refused(typed):
    with pytest.raises(Refused):
        next_time(typed, MONDAY_NOON)
