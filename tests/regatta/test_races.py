"""A race as its callers see it, over telnet."""

import re

import pytest

from doorserver.hall.coach import Coach
from doorserver.hall.records.regatta import ANYONE
from doorserver.model.regatta import FLEET
from doorserver.rules.game import Scored
from doorserver.store import players
from tests.harness.narrow import NarrowCaller
from tests.harness.typist import RawCaller
from tests.regatta.sailing import GUNNER, NAVIGATOR, SWABBIE, at, sail, scored, standings
from tests.screens.test_daily import begin, play_daily


@pytest.fixture(autouse=True)
def _in_may(board):
    at(board, 2031, 5, 12, 12)


def row_of(caller, name):
    return next(" ".join(row.split()) for row in caller.rows[2:] if name in row)


async def test_an_empty_board_offers_the_race_and_a_lone_caller_has_a_fleet(board, known_fleet):
    ann = await board.call("Ann")
    await ann.ask(
        "R\r", "Regatta", "May, day 12 of 31", "wide open", "Navigator", "Press D to sail"
    )
    await ann.ask("D", "Round 1 of")
    (total,) = await ann.play_out()
    await ann.go_on("You are 3rd of 4, for 2 points. You beat 1 of the bots.")
    await ann.see("In May's Regatta you are 3rd, with 2 points.", "R Regatta")
    assert row_of(ann, NAVIGATOR) == f"1 {NAVIGATOR} 888 4"
    assert row_of(ann, "Ann") == f"3 Ann {total} 2 you"
    await ann.ask("R", "[1 Standings]", "You are 3rd, with 2 points. The next race is tomorrow.")
    await ann.ask("2", "[2 Today]", "777")
    await ann.ask("3", "2031-05-12", "3rd of 4")
    await ann.ask("\r", "Regatta race", "888")
    await ann.ask("Q4", "Nobody has won")
    await ann.ask("5", "best 20 races")
    assert "Boards" not in ann.text


async def test_the_bots_play_their_own_way_on_the_days_dice_and_rules(board):
    board.configure(game={"rules": "yatzy"})
    ann = await begin(board, "Ann")
    setup = board.tables.of(1)[0].state.setup
    await ann.play_out()
    await scored(board)
    totals = []
    for level in FLEET:
        game = setup.new_game()
        while not game.over:
            game = game.apply(setup.cup.roll(game))
            while not (choice := await board.hall.coach.decide(level, game)).box:
                game = game.apply(setup.cup.roll(game, choice.held(game.dice)))
            game = game.apply(Scored(0, choice.box, game.options[choice.box]))
        totals.append(game.cards[0].total)
    fleet = {it.name: it.score for it in await board.hall.records.regatta.fleet(setup.day, 1)}
    assert fleet == dict(zip((SWABBIE, GUNNER, NAVIGATOR), totals, strict=True))


async def test_who_has_not_finished_learns_nothing_of_the_bots_until_the_day_closes(
    board, known_fleet
):
    await sail(board, {"2031-05-12": {"Cy": 800}})
    quitter, guest = await begin(board, "Quitter"), await board.call("")
    await quitter.resign("Game over")
    await quitter.go_on("By score")
    await quitter.ask("5", "no result in this race", "show when")
    for caller, keys in ((quitter, "R"), (guest, "R\r")):
        await caller.ask(keys, "wide open")
        await caller.ask("2", "at sea", "800")
        assert row_of(caller, "Cy") == "Cy 800"
        assert not re.search(rb"777|888", caller.raw)
    at(board, 2031, 5, 13, 0, 59)
    await scored(board)
    assert not await standings(board, "2031-05")
    assert not await board.hall.records.regatta.race("2031-05-12", ANYONE, 0, 9)
    at(board, 2031, 5, 13, 1, 1)
    await guest.ask("QR\r", "Races")
    assert row_of(guest, "Cy") == "2 Cy 3 1"


async def test_in_the_hour_of_grace_each_sees_just_the_races_that_they_have_finished(
    board, known_fleet
):
    at(board, 2031, 5, 13, 0, 30)
    await sail(board, {"2031-05-12": {"Cy": 800, "Di": 5}, "2031-05-13": {"Di": 900, "Ed": 20}})

    async def seen_by(name):
        viewer = await board.db.read(players.named, name)
        return {n: p for n, p in await standings(board, "2031-05", viewer.id) if "[" not in n}

    assert await seen_by("Cy") == {"Cy": 4, "Di": 1}
    assert await seen_by("Ed") == {"Di": 5, "Ed": 2}
    assert await seen_by("Di") == {"Cy": 4, "Di": 6, "Ed": 2}


async def test_a_game_that_ends_after_its_day_has_closed_is_no_race(board):
    ann = await begin(board, "Ann")
    at(board, 2031, 5, 13, 1, 5)
    await ann.play_out()
    await ann.go_on("By score")
    await ann.ask("5", "no result in this race")
    await ann.ask("R3", "will stand here")


async def test_a_race_that_was_begun_is_offered_again_and_one_that_was_resigned_is_not(board):
    ann = await begin(board, "Ann")
    await ann.ask("Q\r", "Lobby")
    await ann.ask("R\r", "Press D to sail")
    await ann.ask("D", "Roll 1 of 3")
    await ann.resign("Game over")
    await ann.ask("Q\r", "Lobby")
    await ann.ask("R\r", "The next race is tomorrow")


async def test_a_caller_is_not_kept_waiting_for_the_solver(board, known_fleet, monkeypatch):
    with monkeypatch.context() as unready:
        unready.setattr(Coach, "ready", lambda self, rules: False)
        ann = await board.call("Ann")
        await play_daily(ann)
        await ann.ask("D\r5", "1st of 1", "The bots are still at sea")
    board.hall.coach.topic.changed()
    await board.idle()
    await ann.ask("15", "3rd of 4")


async def test_the_lists_page(board, known_fleet):
    crowd = {f"Hand{number:02}": 700 - number for number in range(40)}
    await sail(board, {"2031-05-11": crowd, "2031-05-12": crowd})
    ann = await board.call("Ann")
    await ann.ask("R\rNN", "page 3", "Hand39")
    assert row_of(ann, "Hand39") == "42 Hand39 2 1"
    await ann.ask("2", "at sea", "Hand13")
    await ann.ask("N", "page 2", "Hand30")
    assert "Hand14" in ann.rows[4]
    await ann.ask("N", "Hand39", "same dice as you")


async def test_a_narrow_window_and_lines_have_every_list(board, known_fleet):
    await sail(board, {"2031-04-30": {"Cy [HBR]": 800}})
    await play_daily(await board.call("Ann"))
    keys = ("r", "2", "3", "4", "5", "6", "q", "d", "5")
    wanted = (GUNNER, "888", "3rd of 4", "direct", "Cy [HBR]", "race", "Lobby", "Ann", "3rd of")
    narrow = await board.call("Ann", kind=NarrowCaller)
    for key, words in zip(keys, wanted, strict=True):
        await narrow.ask(key + "\r" * ("Lobby" in narrow.rows[0]), words)
    lines = await board.call("Ann", kind=RawCaller)
    for key, words in zip(keys, wanted, strict=True):
        await lines.say(key, rf"(?s){re.escape(words)}.*> $")
