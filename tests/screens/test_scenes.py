"""The bots' portraits and the scene at the end of a game, as a telnet caller meets them."""

import asyncio

import pytest

from doorserver.model.players import UTF8
from doorserver.pages.table import Finale
from doorserver.render.art.endings import scene
from doorserver.render.art.portraits import face, portrait
from doorserver.solver.levels import LEVELS
from doorserver.term.caps import TerminalCaps
from tests.harness.player import ENTER
from tests.harness.seeds import fix_seed, keep_seat_order

LOOK = TerminalCaps.of(UTF8)


@pytest.fixture(autouse=True)
def _same_dice_every_game(monkeypatch):
    fix_seed(monkeypatch)
    keep_seat_order(monkeypatch)


def rows_of(picture):
    return [it.text.strip() for it in picture]


def scenes_shown(caller):
    return [
        finale
        for finale in Finale
        if all(row in caller.text for row in rows_of(scene(finale, LOOK, large=True)))
    ]


async def test_the_bots_are_chosen_by_their_portraits_and_one_sits_at_the_table(board):
    ann = await board.call("Ann")
    await ann.ask("B\r", *(row for level in LEVELS for row in rows_of(portrait(level, LOOK))))
    await ann.ask(ENTER, "Your turn", "<Gunner [bot]>", *rows_of(face("medium", LOOK)))


async def test_the_waiting_table_has_the_portraits_too(board):
    ann = await board.call("Ann")
    await ann.ask("P\r", "Waiting", *rows_of(portrait("master", LOOK)))


async def test_a_record_has_its_scene_and_to_equal_it_is_only_a_high_score(board):
    ann = await board.solo("Ann")
    await ann.play_out()
    await ann.see("A NEW RECORD", "NEW", "Game over")
    assert scenes_shown(ann) == [Finale.RECORD]
    await ann.go_on()

    bob = await board.solo("Bob")
    await bob.play_out()
    assert scenes_shown(bob) == [Finale.WIN]


async def test_a_winner_and_a_loser_see_different_scenes_until_a_record_outdoes_one(board):
    for winners_scene, handles in ((Finale.RECORD, ("Ann", "Bob")), (Finale.WIN, ("Cy", "Di"))):
        players = await board.match(*handles)
        totals, _ = await asyncio.gather(*(it.play_out() for it in players))
        winner, loser = players if totals[0] > totals[1] else players[::-1]
        assert (scenes_shown(winner), scenes_shown(loser)) == ([winners_scene], [Finale.LOSS])
        await winner.see(f"wins with {max(totals)}", "(+32)", "# seed 3030")


async def test_to_lead_the_daily_game_is_no_record(board):
    ann = await board.call("Ann")
    await ann.ask("D\r", "Your turn")
    await ann.play_out()
    assert scenes_shown(ann) == [Finale.WIN]


async def test_a_daily_score_is_not_cheered_for_being_in_a_list_that_is_still_short(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("D\r", "Your turn")
    best = await ann.play_out()
    await bob.ask("D\r", "Your turn")
    await bob.play_turns("MLKJIHGFEDCBA")
    assert await bob.play_out() < best
    await bob.see("Top 5, daily", "NEW")
    assert scenes_shown(bob) == [Finale.CALM]


async def test_a_game_that_is_neither_won_nor_lost_ends_calmly(board):
    guest = await board.solo("")
    await guest.play_out()
    assert scenes_shown(guest) == [Finale.CALM]


async def test_a_watcher_sees_neither_the_winners_scene_nor_the_losers(board):
    players = await board.match("Ann", "Bob")
    cy = await board.call("Cy")
    await cy.ask("1\r", "Ann to play")
    await asyncio.gather(*(it.play_out() for it in players))
    await cy.see("Game over")
    assert scenes_shown(cy) == [Finale.CALM]


async def test_a_game_with_no_result_has_no_scene(board):
    mover, other = await board.match("Ann", "Bob")
    await mover.ask("Z\r", "Y yes")
    mover.press("Y")
    await other.see("Game over. Called off")
    assert scenes_shown(other) == []


async def test_the_boards_first_score_is_no_record_in_a_game_that_was_lost(board):
    ann = await board.call("Ann")
    await ann.ask("B\r", "Bot 1")
    await ann.ask("\r", "Round 1 of")
    await ann.play_out()
    await ann.see("Gunner [bot] wins")
    assert scenes_shown(ann) == [Finale.LOSS]
