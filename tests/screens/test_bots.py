"""Bots, hints and reviews."""

import asyncio
import re

from doorserver.hall.coach import Coach
from doorserver.model.modes import BOTS
from doorserver.store import scores
from tests.harness.seeds import keep_seat_order


async def test_a_game_against_two_bots_goes_on_through_a_kill(server):
    ann = await server.call("Ann")
    await ann.ask("B\r1122\r", "Admiral [bot]", "Gunner [bot]")
    while "Round 4" not in ann.rows[0]:
        await ann.until(lambda: re.search(r"Your turn|bot\] to", ann.status))
        if "Your turn" in ann.status:
            await ann.play_turn()
        else:
            await ann.ask(" ", "Your turn")
    await server.stop(9)
    ann = await server.call("Ann")
    totals = await ann.play_out()
    assert len(totals) == 3 and min(totals) > 0
    listed = (await server.run("scores", "--json")).stdout
    assert listed.count('"name"') == 1 and "Ann" in listed
    exported = (await server.run("export")).stdout
    assert (await server.run("verify", "-", stdin=exported)).returncode == 0


async def test_a_bot_moves_in_steps_that_can_be_followed(board, cup, monkeypatch):
    keep_seat_order(monkeypatch)
    ann = await board.call("Ann")
    await ann.ask("B\r\r", "Your turn")
    await ann.play_turn("M")
    await ann.see("Gunner [bot] to play")
    board.clock.advance(1)
    await ann.see("Gunner [bot] to play. Roll 1 of 3")
    await ann.ask(" ", "Your turn", "Gunner [bot] took")


async def test_a_waiting_caller_takes_a_bot_with_one_key(board):
    ann = await board.call("Ann")
    await ann.ask("P\r", "Waiting")
    await ann.ask("B\r", "Round 1", "Gunner [bot]")
    await ann.ask("Q\r", "Lobby", "against Gunner [bot]")


async def test_bots_sit_at_hot_seat_and_live_tables(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("H\rMum\r\r123\r", "Swabbie [bot]", "Swabbie 2 [bot]", "Swabbie 3 [bot]")
    await ann.ask("Q\rN\rS\r3\r", "Navigator", "Waiting for 1")
    await bob.see("2 of 3")
    await bob.ask("1\r", "Navigator [bot]", "Round 1")


async def test_a_caller_sees_progress_until_the_tables_are_built(board, monkeypatch):
    seen, build = asyncio.Event(), Coach._build

    async def build_once_seen(coach, names):
        await seen.wait()
        return await build(coach, names)

    monkeypatch.setattr(Coach, "_build", build_once_seen)
    (board.data / "solver").unlink()
    board.configure(game={"rules": "classic"})
    ann = await board.dial()
    await ann.ask("\rB\r\r", "still charting", "%")
    seen.set()
    await ann.see("Round 1 of 12")


async def test_a_hint_warns_first_and_keeps_the_game_out_of_the_scores(board, cup):
    ann = await board.solo()
    await ann.ask("X\r", "Roll first")
    await ann.ask(" X\r", "out of the", "high scores")
    await ann.ask("Y", "your expected total", "best")
    assert len(re.findall(r"(keep|score|roll all).* \d{3}\.\d", ann.text)) == 4
    await ann.play_turn()
    await ann.ask(" X\r", "Round 2", "best")
    await ann.play_out()
    assert board.hall.records.top["yachtzee"] == ()


async def test_a_declined_hint_costs_nothing(board, cup):
    ann = await board.solo()
    await ann.ask(" X\r", "Take one?")
    ann.press("N")
    await ann.miss("Take one?")
    await ann.play_out()
    await ann.see("NEW")


async def test_there_are_no_hints_in_rated_or_daily_games(board, cup):
    mover, _ = await board.match()
    await mover.ask(" X\r", "No hints in a rated game")
    await (await board.call("Cy")).ask("D\r X\r", "No hints in a daily game")


async def test_a_review_adds_up_steps_through_and_feeds_the_skill_table(board, cup):
    ann = await board.solo()
    (total,) = await ann.play_out()
    await ann.ask("V\r", "Costliest choices")
    (figures,) = re.findall(r"Ann(.*) \d+%", ann.text)
    shown, par, luck, given_away = map(float, figures.split())
    assert (shown, par) == (total, 254.6) and round(par + luck - given_away, 1) == total
    await ann.ask("A", "Better: ", "Replay")
    await ann.ask("Q\r", "choice 1 of 13", " ".join(map(str, cup.faces(0, 1, 1))))
    await ann.ask("N", "choice 2 of 13")
    await ann.ask("\x1b[F", "The final cards")
    assert ann.card("Total") == [str(total)]
    while await board.db.read(scores.unreviewed, 1):
        pass
    await ann.ask("QQQ\rL\r5", "Points given away", f"{given_away:.1f}")
    await ann.ask("QG\r\r", "Costliest choices")


async def test_taking_bots_cannot_pile_up_unfinished_games(board):
    ann = await board.call("Ann")
    await ann.ask("P\rB\rQ\r" * BOTS.most_open + "P\rB\r", "games against bots first")


async def test_a_rematch_is_with_the_same_bot_while_another_game_waits(board):
    ann = await board.call("Ann")
    await ann.ask("B\rR\r", "amiga rules", "Gunner")
    await ann.ask("Q\rP\r1\r", "yachtzee rules", "Swabbie [bot]")
    await ann.play_out()
    await ann.go_on()
    await ann.ask("S\r", "Round 1", "yachtzee rules", "Swabbie [bot]")
