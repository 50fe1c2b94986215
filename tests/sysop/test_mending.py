"""Listing players, and mending who is who: merge, retag and forget-numbers."""

import json
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from doorserver.model.games import DAILY_LADDER
from doorserver.store import daily, merging, players, ratings, scores
from tests.harness.bbs import HARBOUR, Node, RloginCaller, door, sit_alone
from tests.harness.player import ENTER
from tests.harness.process import doorserver


@pytest.fixture
async def board(board):
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    board.clock.set(datetime(2031, 5, 4, 12, tzinfo=UTC))
    await board.start()
    return board


async def everyone_leaves(board):
    board.hang_up_all()
    await board.until(lambda: not board.hall.online)


async def finished_match(board, *handles):
    pair = await board.match(*handles)
    for _ in range(13):
        for caller in pair:
            await caller.play_turn()
    await pair[0].see("Game over")
    await everyone_leaves(board)


async def daily_game(board, handle):
    caller = await board.call(handle)
    await caller.ask("D\r", "Your turn")
    await caller.past_instructions("Your turn")
    return caller


async def listed(admin, *fields):
    players = json.loads(await admin("players", "--json"))
    return [tuple(player[field] for field in fields) for player in players]


def stored(board):
    with closing(sqlite3.connect(board.data / "doorserver.db")) as db:
        return [line for line in db.iterdump() if "pulse" not in line]


def sabotage(board, when):
    with closing(sqlite3.connect(board.data / "doorserver.db")) as db:
        db.execute(f"CREATE TRIGGER fail {when} BEGIN SELECT * FROM no_such_table; END")


async def test_players_are_listed_and_found_by_name_alias_tag_or_number(board, either):
    await board.solo("Ann")
    await door(board, "Salty Dog", user=12).see("Lobby")
    await (await RloginCaller.dial(board, HARBOUR.secret, "Bo\x1b[2Jsun", "ansi")).see("Lobby")
    await either("rename", "Salty Dog", "Polite")
    ann, _, salty = json.loads(await either("players", "--json"))
    assert salty.pop("last_call").startswith("2031-05-04T12:0")
    assert salty == {
        "name": "Polite",
        "realm": "LOCAL",
        "alias": "Salty Dog",
        "user": "12",
        "games": 0,
    }
    assert (ann["realm"], ann["alias"], ann["user"], ann["games"]) == (None, None, None, 1)
    for text in ("POLI", "salty d", "local", "12"):
        rows = (await either("players", text)).splitlines()[1:]
        assert [" ".join(row.split()) for row in rows] == ["Polite LOCAL Salty Dog 12 0 2031-05-04"]
    assert "\x1b" not in await either("players")
    for text in ("%", "_", "'", "\udcff"):
        assert await either("players", text) == "No players.\n"


async def test_a_merge_passes_on_games_scores_and_record_but_for_games_between_the_two(
    board, either
):
    await finished_match(board, "Bob", "Ann")
    await finished_match(board, "Bob", "Robert")
    await (await board.call("Bob")).ask("ahoy" + ENTER, "<Bob> ahoy")
    await (await board.call("Bob")).ask("C\rAnn\r\r", "in the post")
    await everyone_leaves(board)

    def read(*query):
        return board.db.read(*query)  # a restart makes a new hall

    before = {it.name: it for it in await read(ratings.best, 0, 9)}
    totals = sorted(
        it.score for it in await read(scores.top, "yachtzee", "", 0, 9) if it.name != "Ann"
    )
    said = await either("merge", "bob", "robert", "--yes")
    assert "Games between the two: 1." in said and "daily game: 0." in said
    after = {it.name: it for it in await read(ratings.best, 0, 9)}
    ann, robert = after["Ann"], after["Robert"]
    assert ann == before["Ann"] and robert.rating == before["Bob"].rating
    assert (robert.won, robert.drawn, robert.lost) == (ann.lost, ann.drawn, ann.won)
    assert [(it.name, *it[3:]) for it in await read(ratings.rivals, ann.player, 0, 9)] == [
        ("Robert", *ann[3:])
    ]
    (best,) = await read(scores.bests_of, robert.player)
    assert (best.games, best.average, best.best.score) == (3, sum(totals) / 3, totals[-1])
    assert await listed(either, "name", "games") == [("Ann", 1), ("Robert", 2)]
    await (await board.call("Ann")).see("<Robert> ahoy", "Robert challenges you")
    games = (await doorserver("export", "--data", board.data)).stdout
    assert (await doorserver("verify", "-", stdin=games)).returncode == 0
    seated = [
        sorted(it["name"] for it in json.loads(game)["players"]) for game in games.splitlines()
    ]
    assert seated == [["Ann", "Robert"], ["Bob", "Robert"]]


async def test_a_merge_covers_every_column_that_names_a_player(board):
    with closing(sqlite3.connect(board.data / "doorserver.db")) as db:
        columns = db.execute(
            'SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name)'
            """ WHERE "table" = 'players'"""
        ).fetchall()
    by_hand = {"seats", "standings", "ratings", "rivals", "ssh_keys", "logins", "regatta_boats"}
    by_hand |= {"marks", "badges", "career_sums", "recent_scores", "bot_records"}
    assert {it for it in columns if it[0] not in by_hand} == set(merging._REFERENCES)


async def test_a_live_game_goes_on_under_the_player_who_is_kept(board, admin):
    robert = await board.call("Robert")
    pair = await board.match("Ann", "Bob")
    ann, bob = sorted(pair, key=board.callers.index)
    await admin("merge", "Bob", "Robert", "--yes")
    assert "passed your games and scores to Robert" in await bob.goodbye()
    await ann.see("Robert")
    await robert.see("against Ann")
    await robert.ask("1\r", "Round 1 of")
    await robert.past_instructions("Round 1 of")
    for _ in range(13):
        for caller in (robert if it is bob else it for it in pair):
            await caller.play_turn()
    await ann.see("Game over")
    assert {it.name for it in await board.db.read(ratings.best, 0, 9)} == {"Ann", "Robert"}


async def test_a_game_under_way_between_the_two_is_resigned_and_not_rated(board, either):
    await board.match("Bob", "Robert")
    assert "Bob resigns the 1 still under way" in await either("merge", "Bob", "Robert", "--yes")
    await (await board.call("Robert")).open("W\r5", "called off")
    assert not await board.db.read(ratings.best, 0, 9)


async def test_of_two_daily_games_on_one_day_the_first_counts_and_streaks_join(board, either):
    await (await daily_game(board, "Bob")).play_out()
    board.clock.advance(24 * 3600)
    (first,) = await (await daily_game(board, "Bob")).play_out()
    await (await daily_game(board, "Robert")).play_out()
    board.clock.advance(24 * 3600)
    await (await daily_game(board, "Robert")).play_out()
    await (await daily_game(board, "Bob")).roll_dice()
    assert "daily game: 2. The one begun first" in await either("merge", "Bob", "Robert", "--yes")
    read = board.db.read
    entries = await read(scores.top, DAILY_LADDER, "", 0, 9)
    assert sorted(it.day[-2:] for it in entries) == ["04", "05", "06"]
    assert [it.score for it in entries if it.day.endswith("05")] == [first]
    assert await read(daily.streak_of, entries[0].player, "2031-05-06") == (3, 3)
    await (await board.call("Robert")).ask("D\r", "You have had today's game")


async def test_a_ban_passes_with_a_merge(board, admin):
    await board.call("Bob")
    robert = await board.call("Robert")
    await admin("ban", "Bob")
    assert "ban passes to Robert" in await admin("merge", "Bob", "Robert", "--yes")
    assert "banned" in await robert.goodbye()
    assert await admin("ban") == "Robert\n"


async def test_a_merge_says_what_it_will_do_before_it_asks(board, admin):
    await board.match("Bob", "Robert")
    sysop = Node(charset="utf-8", columns=200).start(
        "admin", "merge", "Bob", "Robert", "--data", board.data
    )
    board.callers.append(sysop)
    await sysop.see("Games between the two: 1", "daily game: 0", "Really merge Bob into Robert?")
    sysop.press(ENTER)
    assert await sysop.exit_status() == 1
    assert await listed(admin, "name") == [("Bob",), ("Robert",)]


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("merge Bob BOB --yes", 1, "the same player"),
        ("merge Bob Nobody", 1, 'no player "Nobody"'),
        ("retag LOCAL NEW", 2, "--yes"),
        ("retag LOCAL local --yes", 2, "the same tag"),
        ("retag LOCAL BOT --yes", 2, "the game itself uses"),
        ("retag LOCAL much-too-long --yes", 2, "1 to 8 letters"),
        ("retag NONE NEW --yes", 1, "no player has the tag NONE"),
        ("forget-numbers", 2, "--yes"),
        ("forget-numbers HBR --yes", 1, "no player has the tag HBR"),
    ],
)
async def test_a_wrong_command_says_why_and_changes_nothing(board, admin, words, status, reason):
    await door(board, "Bob").see("Lobby")
    before = await listed(admin, "name", "realm", "user")
    assert reason in await admin(*words.split(), status=status)
    assert await listed(admin, "name", "realm", "user") == before


@pytest.mark.parametrize(
    ("words", "last_step"),
    [
        (("merge", "Joe", "Joe [LOCAL]"), "BEFORE DELETE ON players"),
        (("retag", "LOCAL", "HBR"), "BEFORE UPDATE OF name ON players"),
        (("forget-numbers",), "BEFORE UPDATE ON players WHEN new.known_by = 'nothing'"),
    ],
)
async def test_a_command_that_fails_at_its_last_step_changes_nothing(
    board, admin, words, last_step
):
    joe = await sit_alone(door(board, "Joe", user=6))
    await joe.roll_dice()
    await door(board, "Joe", user=7).see("Lobby")
    await board.db.write(lambda db: None)
    sabotage(board, last_step)
    before = stored(board)
    assert "Nothing has changed" in await admin(*words, "--yes", status=1)
    assert stored(board) == before
    await joe.roll_dice()


async def test_a_changed_tag_is_warned_of_until_its_players_are_moved(server):
    await server.start()
    dice = await (await sit_alone(door(server, "Salty"))).roll_dice()
    server.config.write_text('board.tag = "HARBOUR"')
    for command in ("config check", "admin reload"):
        said = (await server.run(*command.split())).stdout
        assert "warning: the tag LOCAL has 1 player" in said and "admin retag LOCAL" in said
    await door(server, "Salty").see("Lobby", "Salty [HARBOUR]")
    clash = await server.run("admin", "retag", "local", "harbour", "--yes")
    assert clash.returncode == 1 and "admin merge 'Salty [HARBOUR]' Salty" in clash.stderr
    await server.run("admin", "merge", "Salty [HARBOUR]", "Salty", "--yes")
    assert (
        "Moved 1 player" in (await server.run("admin", "retag", "local", "harbour", "--yes")).stdout
    )
    await door(server, "Salty").see(f"Roll 1 of 3: {' '.join(dice)}")
    assert "warning" not in (await server.run("config", "check")).stdout
    server.hang_up_all()


async def test_retagged_players_are_shown_as_their_new_boards_are(board, either):
    await board.call("Ann")
    for alias in ("Ann", "Salty"):
        await door(board, alias).see("Lobby")
    assert "No board has the tag NEW yet" in await either("retag", "LOCAL", "NEW", "--yes")
    assert await listed(either, "name") == [("Ann",), ("Ann [NEW]",), ("Salty",)]
    await either("retag", "NEW", "HBR", "--yes")
    assert await listed(either, "name") == [("Ann",), ("Ann [HBR]",), ("Salty [HBR]",)]
    await (await RloginCaller.dial(board, HARBOUR.secret, "salty", "ansi")).see("Salty [HBR]")
    await either("retag", "HBR", "LOCAL", "--yes")
    assert await listed(either, "name") == [("Ann",), ("Ann [LOCAL]",), ("Salty",)]


async def test_after_a_renumbering_each_caller_is_known_by_alias(board, either):
    dice = await (await sit_alone(door(board, "Salty", user=3))).roll_dice()
    await everyone_leaves(board)
    assert "1 player of LOCAL" in await either("forget-numbers", "--yes")
    await door(board, "Salty", user=1).see(f"Roll 1 of 3: {' '.join(dice)}")
    assert await listed(either, "name", "user") == [("Salty", "1")]


@pytest.mark.parametrize("words", ["delete --yes", "kick", "ban"])
async def test_no_command_falls_on_a_player_whose_name_only_looks_like_the_alias(
    board, admin, words
):
    for user, alias in enumerate(("Dark Star", "DarkStar")):
        await door(board, alias, user=user).see("Lobby")
    said = await admin(*words.split(), "darkstar", status=1)
    assert 'could be "Dark Star" or "DarkStar [LOCAL]"' in said and len(board.hall.online) == 2
    assert "Dark Star." in await admin(*words.split(), "dark star")


async def test_a_challenge_finds_the_alias_as_it_is_spelt(board):
    for user, alias in enumerate(("Dark Star", "DarkStar")):
        await door(board, alias, user=user).see("Lobby")
    await (await board.call("Ann")).ask("C\rDarkStar\r", "Challenge DarkStar [LOCAL]")


async def test_a_merge_that_looks_the_wrong_way_round_says_so(board, admin, monkeypatch):
    def on_a_slow_disk(*arguments, write=players.set_last_call):
        time.sleep(0.3)
        write(*arguments)

    monkeypatch.setattr(players, "set_last_call", on_a_slow_disk)
    for alias in ("Bob", "Robert"):
        await door(board, alias).see("Lobby")
    assert "Robert has called more lately" in await admin("merge", "Robert", "Bob", status=2)
    assert "Mind the order" not in await admin("merge", "Bob", "Robert", status=2)


async def test_a_reload_warns_of_art_that_is_missing(board, admin, tmp_path):
    board.configure(board={"welcome": tmp_path / "welcom.ans"})
    board.app.reread = lambda: board.config
    assert "warning: [board] welcome: " in await admin("reload")
