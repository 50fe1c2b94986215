"""A caller whose line drops finds their holds, their seat and their challenge as they left them."""

import asyncio
import signal
import threading

import pytest

from doorserver.hall.matchmaking.offers import FOR_A_RECONNECTION, FOR_AN_ANSWER
from doorserver.hall.tables.loaded import HOLD_SECONDS
from doorserver.store import games
from tests.harness.calling import eventually
from tests.harness.player import PATIENCE, TAB
from tests.screens.test_waiting import holding, live_games

NEARLY = FOR_A_RECONNECTION.seconds - 10


async def hold(caller, digits, held):
    caller.press(digits)
    await caller.until(lambda: caller.held == held, f"dice {held} in the tray")


@pytest.mark.parametrize("gap", ["restart", "absence"])
async def test_holds_are_as_they_were_last_seen(board, cup, gap):
    ann = await board.solo()
    await ann.roll_dice()
    await hold(ann, "12", "12")
    await ann.ask("\r", "Roll 2 of 3")
    await hold(ann, "145", "245")
    if gap == "restart":
        await board.restart()
    else:
        await board.hang_up(ann)
        await board.idle(after=125)
        assert not board.tables.by_id
    ann = await board.call("Ann")
    await ann.see("Roll 2 of 3")
    await hold(ann, "", "245")


async def test_dice_that_were_all_released_stay_released(board, cup):
    ann = await board.solo()
    await ann.roll_dice()
    await hold(ann, "12", "12")
    await ann.ask("\r", "Roll 2 of 3")
    await hold(ann, "0", "")
    await board.restart()
    await (await board.call("Ann")).see("Roll 2 of 3")
    assert not board.tables.of(1)[0].held


@pytest.mark.parametrize("rolled", [False, True])
async def test_the_holds_of_one_turn_never_come_back_in_the_next(board, cup, rolled):
    ann = await board.solo()
    await ann.roll_dice()
    await hold(ann, "12", "12")
    await board.idle(after=HOLD_SECONDS)
    await ann.ask("m\r", "Round 2")
    if rolled:
        await ann.roll_dice()
    await board.restart()
    await (await board.call("Ann")).see("Round 2")
    assert not board.tables.of(1)[0].held


async def test_a_hold_that_is_a_second_old_outlasts_a_kill(server):
    ann = await server.solo()
    await ann.roll_dice()
    await hold(ann, "245", "245")
    await asyncio.sleep(1)
    await server.stop(signal.SIGKILL)
    ann = await server.call("Ann")
    await ann.see("Roll 1 of 3")
    await hold(ann, "", "245")


async def test_a_hold_is_shown_while_the_disk_is_stuck(board, cup, monkeypatch):
    ann, stuck, is_writing = await board.solo(), threading.Event(), threading.Event()
    await ann.roll_dice()
    monkeypatch.setattr(games, "hold", lambda *_: (is_writing.set(), stuck.wait(PATIENCE)))
    await hold(ann, "1", "1")
    await eventually(is_writing.is_set)
    await hold(ann, "23", "123")
    stuck.set()


async def test_a_seat_is_kept_and_shown_as_away_and_no_game_starts_meanwhile(board, cup):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await board.hang_up(ann)
    await bob.see("1 of 2, away")
    await bob.ask("1\r", "Ann is away", "Waiting for Ann, who is away: 2 minutes at most.")
    await board.idle(after=NEARLY)
    assert not live_games(board)
    ann = await board.call("Ann")
    await ann.see("Bob is here")
    ann.press(TAB)
    for caller in (ann, bob):
        await caller.see("Round 1 of", "1:30")


async def test_a_seat_goes_to_another_after_two_minutes(board, cup):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await board.hang_up(ann)
    await bob.see("1 of 2, away")
    await bob.ask("1\r", "Ann is away")
    await board.idle(after=FOR_A_RECONNECTION.seconds)
    await bob.see("Waiting for 1 more player. Ann did not come back in time.")
    await (await board.call("Ann")).see("Lobby", "1 of 2, waiting", "Your seat at a waiting table")


async def test_somebody_who_comes_back_to_a_solo_game_is_told_that_a_restart_took_their_seat(board):
    await holding(board)
    await board.restart()
    await (await board.call("Ann")).see_aside("was not kept, as the server was restarted.")


async def test_a_seat_that_is_held_from_a_solo_game_is_still_held(board, cup):
    await board.hang_up(await holding(board))
    await board.idle(after=NEARLY)
    await (await board.call("Ann")).see("Your turn", "Seat held")


async def test_play_passes_by_somebody_who_is_away_and_they_meet_on_their_return(board, cup):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await board.hang_up(ann)
    await bob.ask("P\r", "Waiting for 1 more player")
    ann = await board.call("Ann")
    await ann.see("Bob is here")
    ann.press(TAB)
    await bob.see("Round 1 of", "Ann")
    assert not list(board.hall.matchmaking.offers)


async def challenged(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("C\rBob\r\r", "Bob has been asked")
    await bob.see("Ann challenges you")
    return ann, bob


async def test_a_challenge_waits_for_one_who_was_challenged_and_has_dropped(board, cup):
    ann, bob = await challenged(board)
    await board.hang_up(bob)
    await ann.see("Bob is away")
    assert FOR_AN_ANSWER.seconds < NEARLY
    await board.idle(after=NEARLY)
    bob = await board.call("Bob")
    await ann.see("Bob has been asked")
    await bob.see("Ann challenges you")
    await bob.ask(TAB + "Y", "Round 1 of")


async def test_a_challenge_ends_when_they_have_been_away_two_minutes(board):
    ann, bob = await challenged(board)
    await board.hang_up(bob)
    await board.idle(after=FOR_A_RECONNECTION.seconds)
    await ann.see("Lobby", "Bob is away.")


async def test_a_challenge_outlasts_the_challengers_line(board, cup):
    ann, bob = await challenged(board)
    await board.hang_up(ann)
    await bob.ask(TAB + "Y", "Waiting for Ann, who is away")
    ann = await board.call("Ann")
    await ann.ask(TAB, "Round 1 of")


@pytest.mark.parametrize("why", ["kick", "ban", "delete"])
async def test_no_seat_is_kept_for_somebody_whom_the_sysop_has_put_out(board, why):
    ann = await board.call("Ann")
    await ann.ask("P\r", "Waiting")
    if why != "kick":
        await board.hang_up(ann)
    await board.hall.admin.obey(why, "Ann")
    await board.until(lambda: not board.hall.online)
    assert not list(board.hall.matchmaking.offers)


async def test_no_seat_is_kept_for_a_guest_who_has_no_way_back(board):
    guest = await board.call("")
    await guest.ask("P\r", "Waiting")
    await board.hang_up(guest)
    assert not list(board.hall.matchmaking.offers)
