"""Who is not matched, who cannot be challenged, and whose talk does not reach a table."""

import pytest

from doorserver.store import social
from tests.screens.test_waiting import live_games


async def ignores(board, caller, other):
    await caller.ask(f"W\rF{other}\r", "Profile")
    await caller.ask("I", "no longer reach you")
    await caller.ask("QQ", "Lobby")


@pytest.mark.parametrize("who_waits", ["the ignorer", "the ignored"])
async def test_play_never_matches_two_of_whom_one_ignores_the_other(board, cup, who_waits):
    ann, mal, cy = [await board.call(handle) for handle in ("Ann", "Mal", "Cy")]
    await ignores(board, ann, "Mal")
    first, second = (ann, mal) if who_waits == "the ignorer" else (mal, ann)
    await first.ask("P\r", "Waiting for 1 more player")
    await second.see("1 of 2")
    assert "wants a game" not in second.text
    refusal = "not open to you" if second is mal else "You ignore Mal, who is at that table."
    await second.ask("1\r", refusal)
    await second.ask("P\r", "Waiting for 1 more player")
    await board.idle()
    assert not live_games(board)
    await cy.ask("P\r", "Round 1 of")
    await first.see("Round 1 of")


@pytest.mark.parametrize("typed", ["ignore m\r", "U\rMAL\r"])
async def test_somebody_is_ignored_from_a_live_table(board, cup, typed):
    pair = await board.match("Ann", "Mal")
    ann, mal = sorted(pair, key=board.callers.index)
    await mal.ask("you are rubbish\r", "<Mal> you are rubbish")
    await ann.see("<Mal> you are rubbish")
    ann.press("ignore nobody\r")
    await ann.see_aside("Nobody else here is called nobody.")
    await ann.ask(typed, "You ignore Mal now")
    await mal.ask("still here\r", "<Mal> still here")
    await ann.ask("hm\r", "<Ann> hm")
    await mal.see("<Ann> hm")
    assert "<Mal>" not in ann.text and "ignore" not in mal.text
    assert await board.db.read(social.ignored_by, 1) == {2}


async def watched(board, *handles):
    pair = await board.match(*handles)
    cy = await board.call("Cy")
    await cy.see("round 1")
    await cy.ask("1\r", "Round 1 of")
    await cy.ask("keep the fives\r", "<Cy> keep the fives")
    return *pair, cy


async def test_watchers_talk_reaches_the_players_of_a_rated_game_when_it_ends(board, cup):
    first, second, cy = await watched(board, "Ann", "Bob")
    await cy.see_aside("its players hear you when it is over")
    await first.ask("quiet here\r", "> quiet here")
    for caller in (first, second, cy):
        await caller.see("> quiet here")
    assert "fives" not in (first.text + second.text).replace("Fives", "")
    for caller in (first, second):
        await caller.play_turn()
    await first.resign()
    await second.resign("Game over")
    await first.go_on("Score sheet", "<Cy> keep the fives")


async def test_watchers_talk_reaches_an_unrated_game_at_once_and_can_be_ignored(board, cup):
    first, second, _ = await watched(board, "Ann", "")
    await first.see("<Cy> keep the fives")
    await first.ask("ignore cy\r", "You ignore Cy now")
    await first.miss("<Cy>")
    await second.see("<Cy> keep the fives")


async def test_a_challenge_to_somebody_in_a_live_game_is_refused_with_the_reason(board, cup):
    await board.match("Ann", "Bob")
    cy = await board.call("Cy")
    await cy.ask("C\rAnn\r\r", "Ann is in a live game.")
    await cy.ask("H\r", "in the post")


async def test_a_challenge_to_somebody_who_is_banned_is_refused_with_the_reason(board):
    await board.call("Mal")
    ann = await board.call("Ann")
    await ann.ask("C\rMal\rH", "by post")
    await board.hall.admin.obey("ban", "Mal")
    await ann.ask("\r", "Mal is banned from this game, and so cannot answer.")


async def test_a_challenge_from_somebody_who_is_then_banned_is_taken_down(board):
    mal, ann = await board.call("Mal"), await board.call("Ann")
    await mal.ask("C\rAnn\rH\r", "in the post")
    await ann.see("Mal challenges you by post")
    await board.hall.admin.obey("ban", "Mal")
    await ann.miss("Mal challenges you by post")
