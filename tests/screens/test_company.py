"""Ghosts, live challenges, ratings, watching, news, the wall and ignoring."""

import asyncio
import re

from doorserver.hall.matchmaking.offers import FOR_AN_ANSWER
from doorserver.hall.matchmaking.post import BANNER_SECONDS
from doorserver.hall.players.limits import CHALLENGES, TALK_LINES
from doorserver.store import ratings
from tests.harness.player import TAB
from tests.harness.process import doorserver


async def test_a_ghost_fills_its_card_on_the_same_dice_and_counts_for_nothing(board):
    ann = await board.solo("Ann")
    dice = await ann.roll_dice()
    await ann.ask("12\r", "Roll 2 of 3")
    await ann.ask("3\r", "Roll 3 of 3")
    (total,) = await ann.play_out()
    ann.drop()
    bob = await board.call("Bob")
    await bob.ask("L\r\rG", "Ann [ghost]")
    assert await bob.roll_dice() == dice
    await bob.play_turn()
    await board.restart()
    bob = await board.call("Bob")
    assert (await bob.play_out())[1] == total
    assert [it.name for it in board.hall.records.top["yachtzee"]] == ["Ann"]
    assert await board.db.read(ratings.best, 0, 9) == []
    exported = (await doorserver("export", "--data", board.data)).stdout
    assert "2 verified" in (await doorserver("verify", "-", stdin=exported)).stdout
    await bob.ask("Q\rC\rAnn\rH\r", "Ann [ghost]", "Round 1")


async def test_a_challenge_rings_and_steals_no_keystroke(board, cup):
    ann, bob = await board.call("Ann"), await board.solo("Bob")
    await bob.ask("T\rhalf a sen", "half a sen")
    await ann.ask("C\rBob\r\r", "Waiting", "Bob has been asked")
    await bob.see("Ann challenges you")
    assert bob.screen.bells == 1
    await bob.ask("tence: yn\r", "<Bob> half a sentence: yn")
    await bob.ask(TAB + "Y", "Ann", "Round 1", "1:30")
    await ann.see("Round 1")


async def test_a_challenge_can_be_declined_withdrawn_or_left_to_expire(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")

    async def challenge():
        await ann.ask("C\rBob\r\r", "Waiting")
        await bob.see("challenges you")

    await challenge()
    bob.press(TAB, "N")
    await ann.see("Lobby", "Bob declined")
    await challenge()
    ann.press("Q\r")
    await bob.miss("challenges you")
    await challenge()
    board.clock.advance(FOR_AN_ANSWER.seconds + 1)
    await ann.see("No answer")
    await bob.miss("challenges you")


async def test_a_challenge_ends_when_its_player_begins_another_live_game(board):
    ann, bob, cy = [await board.call(handle) for handle in ("Ann", "Bob", "Cy")]
    await cy.ask("C\rAnn\r\r", "Waiting")
    await ann.ask("P\r", "Waiting")
    await bob.ask("P\r", "Round 1 of")
    await cy.see("Lobby", "Ann has begun another game.")
    await ann.miss("challenges you")


async def test_a_rated_game_moves_both_ratings_and_fills_the_profile(board):
    ann, bob = await board.match()
    ann.press(" ")
    await ann.resign("resigned")
    await asyncio.gather(ann.play_out(), bob.play_out())
    await bob.see("rated 1532 (+32)", "rated 1468 (-32)")
    await bob.ask("Q\r", "rated 1532 so far")
    await bob.ask("G\r3", "1 won, 0 drawn, 0 lost", "provisional", "From 1500 to 1532", "████")
    await bob.ask("4", "[4 Rivals]")
    assert bob.rows[8].split()[-5:] == ["1468", "new", "1", "0", "0"]
    await bob.ask("1", "beat ")
    await bob.ask("QL\r6", "1532   new", "1468   new")


async def test_a_game_with_a_guest_is_not_rated(board):
    first, second = await board.match("Ann", "")
    first.press("Z\rY")
    await second.resign("Game over")
    assert await board.db.read(ratings.best, 0, 9) == []


async def test_a_watcher_sees_the_game_and_talks_but_cannot_play(board, cup):
    mover, other = await board.match()
    cy = await board.call("Cy")
    await cy.see("round 1")
    await cy.ask("1\r \rz\rhello\r", "<Cy> z", "<Cy> hello")
    await mover.see("1 watching")
    assert not mover.dice and "Your turn" not in cy.text
    await asyncio.gather(mover.play_out(), other.play_out())
    await cy.see("Game over", row=22)
    await cy.go_on("Lobby")


async def test_a_private_table_is_not_listed(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("N\rW\r", "Waiting")
    await bob.ask("P\r", "Round 1")
    await (await board.call("Cy")).ask("W\r2", "Nothing here yet")


async def test_a_beaten_score_is_news_at_the_next_call_only(board, cup):
    ann = await board.solo("Ann")
    await ann.play_turns("MLKJIHGFEDCBA")
    await ann.see("Game over")
    (low,) = await ann.play_out()
    ann.drop()
    (high,) = await (await board.solo("Bob")).play_out()
    ann = await board.call("Ann")
    await ann.see("Since your last call", f"Bob beat your {low} with {high}.")
    await board.give_time_to_read(ann)
    await board.restart()
    ann = await board.call("Ann")
    await ann.see("Talk")
    assert "Since your last call" not in ann.text
    await ann.ask("W\r5", "Bob beat your")
    await ann.ask("3", "[3 Last callers]", "Bob")


async def test_lobby_talk_stays_text_and_outlives_a_restart(board):
    ann, guest = await board.call("Ann"), await board.call("")
    await ann.ask("|04red '); DROP TABLE wall;--\r", "<Ann> |04red")
    await guest.ask("ahoy\r", "<Guest 1> ahoy", "<Ann> |04red")
    await board.restart()
    bob = await board.call("Bob")
    await bob.see("<Ann> |04red '); DROP TABLE wall;--", "<Guest 1> ahoy")
    await bob.ask("W\r4", "[4 Talk]", "<Ann> |04red")


async def test_an_ignored_players_talk_and_challenges_never_arrive(board):
    pest, ann = await board.call("Pest"), await board.call("Ann")
    await ann.ask("W\rF", "Find:")
    await ann.see("Find", row=0)
    await ann.ask("pest\rI", "no longer reach you")
    await board.restart()
    pest, ann = await board.call("Pest"), await board.call("Ann")
    await pest.ask("boo\rC\rAnn\rH\r", "in the post")
    await pest.ask("C\rAnn\r\r", "Waiting")
    await ann.ask("peace\r", "<Ann> peace")
    assert not re.search(b"boo|challenges you", ann.raw) and not ann.screen.bells
    await ann.ask("W\r6\rI", "now reach you")
    await ann.ask("QQ", "<Pest> boo", "Pest challenges you by post")


async def test_talk_and_challenges_are_rate_limited(board):
    ann, _ = await board.call("Ann"), await board.call("Bob")
    await ann.ask("".join(f"line {n}\r" for n in range(TALK_LINES + 1)), "Too much talk")
    assert len(board.hall.inbox.wall.latest) == TALK_LINES
    ann.press("\x15")
    for _ in range(CHALLENGES):
        await ann.ask("C\rBob\r\r", "Waiting")
        await ann.ask("Q\r", "Lobby")
    await ann.ask("C\rBob\r\r", "Too many challenges")
    board.clock.advance(61)
    await ann.ask("\r", "Waiting")


async def test_a_long_list_pages_both_ways(board):
    ann = await board.call("Ann")
    for _ in range(20):
        await ann.ask("S\r", "Your turn")
        await ann.resign()
        await ann.ask("Q\r", "Lobby")
    await ann.ask("G\r", "page 1, more follows")
    assert ann.text.count("solo") == 17
    await ann.ask("N", "page 2")
    await ann.until(lambda: ann.text.count("solo") == 3)
    await ann.ask("P", "page 1")


async def test_two_who_challenge_each_other_get_one_game(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("C\rBob\r\r", "Waiting")
    await bob.ask("C\rAnn\r\r", "Round 1")
    await ann.see("Round 1")


async def test_talk_goes_on_at_the_score_sheet(board):
    ann, bob = await board.match()
    await ann.resign("resigned")
    await bob.go_on()
    await ann.go_on("Score sheet")
    ann.press("again?\r")
    await bob.see("> again?")


async def test_a_strangers_table_never_takes_the_number_of_ones_own_game(board):
    ann = await board.solo()
    await ann.ask("Q\r", "6 solo")
    await (await board.call("Bob")).ask("P\r", "Waiting")
    await ann.see("6 solo", "1 Bob")


async def test_a_new_challenge_shows_over_a_notice_and_an_older_challenge(board):
    ann, bob, cat = [await board.call(handle) for handle in ("Ann", "Bob", "Cat")]
    await bob.ask("C\rAnn\rH\r", "in the post")
    await ann.ask("C\rCat\rH\r", "in the post")
    await cat.ask("C\rAnn\r\r", "Waiting")
    await ann.see("Cat challenges you to a game")
    await ann.ask(TAB + "Y", "How to play", "Bob challenges you by post")
    board.clock.advance(BANNER_SECONDS)
    await ann.see("Round 1 of")
