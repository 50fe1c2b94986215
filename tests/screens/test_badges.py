"""Badges, ranks and the profile's figures, as a caller meets them."""

import pytest

from doorserver.hall.records import careers as reviewer
from doorserver.model.badges import BADGES
from doorserver.model.games import Bot, Person
from doorserver.model.modes import BOTS
from doorserver.model.ships_log import LogKind
from doorserver.rules.rulesets import CLASSIC, YACHTZEE
from doorserver.solver.tables import load
from doorserver.store import careers, file
from tests.harness.calling import eventually
from tests.harness.careers import played, store
from tests.harness.narrow import NarrowCaller
from tests.harness.player import PASSWORD
from tests.harness.seeds import five_alike_at_once, fix_seed
from tests.harness.typist import RawCaller
from tests.store.test_formats import contents, restore

DAY = 24 * 3600


def row_with(caller, text):
    return " ".join(next(row for row in caller.rows if text in row).split())


async def with_a_past(board, solved, games=3, rules=YACHTZEE):
    """Ann has played Swabbie so often, before this format. Returns how the games ended."""
    await board.call("Ann")
    values, seats = load(rules, solved), (Person("Ann", 1), Bot("Swabbie [bot]", "easy", 1))
    records = [played(values, seats, seed, BOTS) for seed in range(games)]
    await board.db.write(lambda db: [store(db, it, past=True) for it in records])
    await board.restart()
    await board.idle()
    return [it.replayed() for it in records]


async def test_a_first_game_earns_badges_in_a_banner_the_news_and_the_log(board, monkeypatch):
    fix_seed(monkeypatch, five_alike_at_once)
    ann = await board.solo()
    (total,) = await ann.play_out()
    await ann.see("new badges! Rank: ", row=0)
    assert "Game over" in ann.status and ann.card("Total") == [str(total)]
    await ann.ask("Q\r", "Lobby", "New badges: ")
    assert ann.text.count("New badge") == 1
    log = board.hall.records.ships_log
    await board.idle()
    assert {LogKind.BADGE, LogKind.RANK} <= {it.kind for it in log.latest}
    assert board.hall.records.careers.rank_of(board.hall.online[1]) in ("Deckhand", "Able Hand")
    await ann.ask("G\r5", "Maiden Voyage")
    for badge in ("Maiden Voyage", "Broadside", "St Elmo's Fire"):
        assert row_with(ann, badge).startswith(f"{badge} earned {board.hall.today} ")
    assert row_with(ann, "Sea Legs") == "Sea Legs 1 of 10 Finish 10 games."
    await ann.ask("N", "Mutiny", "Win against Admiral.")


async def test_a_database_of_format_2_opens_whole_and_its_players_have_their_badges(board):
    path = restore(2, board.data)
    before = contents(path)
    file.open_for_writing(path).close()
    assert contents(path, like=before) == before
    await board.start()
    await board.idle()
    earned = [set((await board.hall.records.careers.of(player)).earned) for player in range(1, 6)]
    assert ["game" in it for it in earned] == [True, True, False, True, False]
    assert ["caller" in it for it in earned] == [False, True, False, False, False]
    assert not {LogKind.BADGE, LogKind.RANK} & {
        it.kind for it in board.hall.records.ships_log.latest
    }
    zoe = await board.call("Zoë")
    await zoe.ask("Q\r", "Lobby")
    await zoe.open("W\r5", f"Your past games have earned {len(earned[1])} badges.")
    assert zoe.text.count("badge") == 1
    await zoe.ask("QG\r3", "Deckhand", f"{len(earned[1])} of {len(BADGES)}")
    await zoe.ask("4", "Gunner")
    assert row_with(zoe, "Gunner") == "bot Gunner 0 0 1"
    assert row_with(zoe, "Ann").startswith("1 Ann")


async def test_a_daily_games_luck_and_boxes_wait_until_its_day_is_over(board, monkeypatch):
    fix_seed(monkeypatch, five_alike_at_once)
    ann = await board.solo()
    await ann.ask("Q\r", "Lobby")
    await ann.ask("D\r", "daily game", "Your turn")
    await ann.play_out()
    await ann.see("New badge! Rank: Deckhand.", row=0)
    bob = await board.call("Bob")
    await bob.ask("W\rFAnn\r", "Deckhand", f"1 of {len(BADGES)}")
    await bob.ask("6", "5 of a kind")
    assert row_with(bob, "5 of a kind") == "5 of a kind - 16.9"
    await bob.ask("Q", "Online")
    board.clock.advance(2 * DAY)
    await ann.see("new badges!")
    await bob.ask("FAnn\r6", "5 of a kind")
    assert row_with(bob, "5 of a kind") == "5 of a kind 50.0 16.9 +33.1"


async def test_a_profile_sets_scores_and_boxes_beside_perfect_plays(board, solved):
    cards = [it.cards[0] for it in await with_a_past(board, solved, 4)]
    bob = await board.call("Bob")
    await bob.ask("W\rFAnn\r5", "yachtzee rules", "Recent scores")
    assert row_with(bob, "Average") == f"Average {sum(it.total for it in cards) / 4:.1f} 254.6"
    assert row_with(bob, "Bonus") == f"Bonus rate {sum(bool(it.bonus) for it in cards) / 4:.0%} 68%"
    assert " ".join(str(it.total) for it in cards) in " ".join(bob.text.split())
    await bob.ask("6", "Sixes")
    assert row_with(bob, "Sixes").startswith(
        f"Sixes {sum(it['sixes'] for it in cards) / 4:.1f} 19.2"
    )
    await bob.ask("RRR", "yatzy rules", "Two pairs", "Bonus")
    await bob.ask("R", "yachtzee rules")


async def test_figures_open_at_the_rules_most_played_and_fit_forty_columns(board, solved):
    await with_a_past(board, solved, rules=CLASSIC)
    ann = await board.call("Ann", kind=NarrowCaller)
    await ann.ask("G\r6", "classic", "Recent scores", "4 Rivals", "5 Badges", "7 Boxes")
    assert "Bonus" not in ann.text
    await ann.ask("5", "Maiden Voyage", "2026-01-01", "Four Winds")
    await ann.ask("NNN", "Clean Sweep", "Flying Dutchman")


async def test_badges_and_scores_are_read_out_in_lines(board, solved):
    totals = [it.cards[0].total for it in await with_a_past(board, solved, 2)]
    ann = await board.call("Ann", kind=RawCaller)
    await ann.say("g", r"(?s)Lists.*> $")
    heard = await ann.say("5", r"(?s)Four Winds.*> $")
    assert "Maiden Voyage: earned 2026-01-01," in heard and "Sea Legs: 2 of 10," in heard
    await ann.say("6", f"Scores, the latest first: {totals[1]}, {totals[0]}.")


@pytest.mark.parametrize(("handle", "way"), [("Ann", "a finished game"), ("", "needs a handle")])
async def test_a_profile_with_no_games_says_what_there_is_to_earn(board, handle, way):
    caller = await board.call(handle)
    await caller.ask("G\r3", "Landlubber", "1 more badge for Deckhand", f"0 of {len(BADGES)}", way)
    await caller.see("To earn next", "Maiden Voyage", "Clean Sweep")
    await caller.ask("4", "Gunner", "Admiral")
    await caller.ask("5", "Persistence: 0 of 6", "Finish a game.")
    await caller.ask("6", "254.6", "No scores under these rules yet.")
    await caller.ask("7", "All dice", "22.0")


async def test_a_caller_who_is_on_does_not_wait_for_other_peoples_past(board, solved, monkeypatch):
    await board.call("Ann")
    bob, values = await board.call("Bob"), load(YACHTZEE, solved)
    board.callers[0].drop()
    await board.until(lambda: 1 not in board.hall.online)
    monkeypatch.setattr(reviewer, "_LEISURELY", 1000)
    records = [played(values, [Person("Ann", 1)], seed) for seed in range(30)]
    records += [played(values, [Person("Bob", 2)], seed) for seed in range(3)]
    await board.db.write(lambda db: [store(db, it, past=True) for it in records])
    board.hall.records.topic.changed()
    await bob.see("Your past games have earned")
    assert await board.db.read(careers.waiting_of, 1, 1)


async def test_a_merge_joins_two_careers_for_a_caller_who_is_on(board, solved, admin):
    await with_a_past(board, solved)
    count = len((await board.hall.records.careers.of(1)).earned)
    bob = await board.call("Bob")
    await admin("merge", "Ann", "Bob", "--yes")
    await bob.ask("G\r3", f"{count} of {len(BADGES)}")
    assert board.hall.records.careers.rank_of(board.hall.online[2]) in row_with(bob, "Rank")


async def test_a_badges_banner_stays_on_the_page_where_it_was_seen(board):
    ann = await board.solo()
    await ann.play_out()
    await ann.see("Rank: ", row=0)
    await ann.ask("Q\rL\r", "Leaders")
    await ann.see("All time")
    assert "yachtzee rules" in ann.rows[0]


async def test_a_guest_who_takes_a_handle_gets_the_badges_of_the_call(board):
    guest = await board.solo("")
    await guest.play_out()
    await guest.ask("Q\r", "Lobby")
    await guest.ask("A\r", "Handle:")
    await guest.ask("Ann\r", "New password:")
    await guest.ask(f"{PASSWORD}\r" * 2, "Lobby", "New badge")
    await guest.ask("G\r5", "Maiden Voyage       earned")


async def test_a_restart_midway_through_the_past_counts_each_game_once(board, solved, monkeypatch):
    await board.call("Ann")
    await board.restart()
    monkeypatch.setattr(reviewer, "_LEISURELY", 1000)
    records = [played(load(CLASSIC, solved), [Person("Ann", 1)], seed) for seed in range(12)]
    await board.db.write(lambda db: [store(db, it, past=True) for it in records])
    board.hall.records.topic.changed()

    async def earned():
        return (await board.hall.records.careers.of(1)).earned

    await eventually(earned)
    assert await board.db.read(careers.waiting, 1)
    monkeypatch.setattr(reviewer, "_LEISURELY", 0)
    await board.restart()
    ann = await board.call("Ann")
    await ann.see("Your past games have earned")
    await ann.ask("G\r5", "12 of 250")
    await ann.ask("6", "classic rules")
    assert row_with(ann, "  Games  ") == "Games 12"
    await ann.ask("QW\r5", "Your past games")
    assert ann.text.count("Your past games") == 1
