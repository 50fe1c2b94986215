"""The sysop's commands on callers, accounts and scores."""

import io
import json

from doorserver.store import scores
from doorserver.store.offline import reading
from tests.harness.bbs import HARBOUR, RloginCaller, door
from tests.harness.player import ENTER
from tests.harness.process import doorserver


async def top(board):
    return await board.db.read(scores.top, "yachtzee", "", 0, 10)


async def played(*pair):
    for _ in range(13):
        for caller in pair:
            await caller.play_turn()
    await pair[0].see("Game over")


async def seated_names(board):
    lines = (await doorserver("export", "--data", board.data)).stdout
    assert (await doorserver("verify", "-", stdin=lines)).returncode == 0
    return [sorted(it["name"] for it in json.loads(game)["players"]) for game in lines.splitlines()]


async def test_a_full_board_still_answers_status_who_say_and_kick(board, admin):
    board.configure(limits={"callers": 2})
    ann, salty = await board.solo("Ann"), door(board)
    await salty.see("Lobby")
    status = json.loads(await admin("status", "--json"))
    assert (status["running"], status["callers"], status["tables"]) == (True, 2, 1)
    assert json.loads(await admin("who", "--json")) == [
        {"name": "Ann", "way": "telnet", "address": "127.0.0.1", "doing": "playing", "minutes": 0},
        {"name": "Salty", "way": "door", "address": None, "doing": "lobby", "minutes": 0},
    ]
    assert (await admin("who")).splitlines()[1].split() == ["Salty", "door", "lobby", "0", "min"]
    await admin("say", "Down at", "|04ten\x1b[2J")
    await ann.see("Sysop: Down at |04ten")
    assert "1 to 200" in await admin("say", "x" * 201, status=2)
    await admin("kick", "SALTY")
    assert await salty.back_to_the_board("The sysop has ended this call") == 0
    assert "not on now" in await admin("kick", "Salty", status=1)


async def test_a_banned_player_is_kept_out_until_the_ban_is_lifted(board, either):
    ann = await board.call("Ann")
    await either("ban", "ann")
    await ann.goodbye()
    assert await either("ban") == "Ann\n"
    again = await board.dial()
    await again.see("Handle:")
    again.press("Ann", ENTER, "mainsail", ENTER)
    assert "banned" in await again.goodbye()
    await either("unban", "Ann")
    await board.call("Ann")


async def test_a_banned_network_is_kept_out_until_the_ban_is_lifted(board, either):
    board.configure(limits={"exempt": ("127.0.0.1",)})
    stranger = await board.dial(source="127.0.7.9")
    await stranger.see("Handle:")
    assert "Banned 127.0.7.0/24." in await either("ban", "127.0.7.1/24")
    await stranger.goodbye()
    assert "banned" in await (await board.dial(source="127.0.7.10")).goodbye()
    assert "can still call" in await either("ban", "127.0.0.1")
    assert "not on the list" in await either("unban", "127.0.7.9", status=1)
    await either("unban", "127.0.7.0/24")
    await (await board.dial(source="127.0.7.10")).see("Handle:")


async def test_a_password_is_read_from_standard_input(board, either, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    await board.call("Ann")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("spinnåker\r\n".encode())))
    await either("passwd", "Ann")
    assert "6 to 128" in await either("passwd", "Ann", status=1)
    await board.call("Ann", "spinnåker")
    assert "spinn" not in caplog.text


async def test_a_renamed_player_keeps_their_password_games_and_scores(board, either):
    await (await board.solo("Ann")).play_out()
    await board.call("Bob")
    assert "taken" in await either("rename", "Ann", "BOB", status=1)
    assert "given out by the board" in await either("rename", "Ann", "Ann [HBR]", status=1)
    assert "no player" in await either("rename", "Nobody", "Anne", status=1)
    await either("rename", "Ann", "Annika")
    await (await board.call("Annika")).see(f"{(await top(board))[0].score}")
    assert [entry.name for entry in board.hall.records.top["yachtzee"]] == ["Annika"]
    assert await seated_names(board) == [["Annika"]]


async def test_a_rename_shows_at_once_at_a_table_whose_clock_still_runs(board, admin):
    mover, other = await board.match("Ann", "Bob")
    await admin("rename", "Ann", "Zed")
    await mover.see("Zed")
    await other.see("Zed")
    board.clock.advance(91)
    await other.see("Your turn")
    assert [it["name"] for it in json.loads(await admin("who", "--json"))] == ["Zed", "Bob"]


async def test_a_boards_caller_keeps_their_tag_and_alias_and_has_no_password(
    board, admin, monkeypatch
):
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    await board.start()
    await (await RloginCaller.dial(board, HARBOUR.secret, "Rude", "ansi")).see("Lobby")
    await admin("rename", "rude [hbr]", "Polite")
    await (await RloginCaller.dial(board, HARBOUR.secret, "Rude", "ansi")).see("Polite [HBR]")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"secret\n")))
    assert "no password here" in await admin("passwd", "Polite [HBR]", status=1)


async def test_deleting_a_player_leaves_their_opponents_games_whole(board, either):
    await played(*await board.match("Ann", "Bob"))
    board.hang_up_all()
    await board.until(lambda: not board.hall.online)
    pair = await board.match("Ann", "Bob")
    await pair[0].play_turn()
    await either("delete", "Ann", "--yes")
    assert [entry.name for entry in await top(board)] == ["Bob"]
    bob = await board.call("Bob")
    if "Lobby" not in bob.rows[0]:
        await bob.see("[delet")
        await bob.play_out()
    assert await seated_names(board) == [["Bob", "[deleted]"]] * 2
    newcomer = await board.dial()
    await newcomer.see("Handle:")
    await newcomer.ask("Ann" + ENTER, "is new here")


async def left_in_a_daily_game(board, handle):
    caller = await board.call(handle)
    await caller.ask("D\r", "Your turn")
    await board.hang_up(caller)


def games_under_way(board):
    with reading(board.data) as db:
        return db.execute("SELECT count(*) FROM games WHERE finished IS NULL").fetchone()[0]


async def test_a_player_who_is_deleted_between_calls_resigns_at_once(board, admin):
    await left_in_a_daily_game(board, "Ann")
    assert games_under_way(board) == 1
    await admin("delete", "Ann", "--yes")
    await board.idle()
    assert games_under_way(board) == 0


async def test_a_merge_between_calls_resigns_the_second_daily_game_at_once(board, admin):
    for handle in ("Ann", "Bob"):
        await left_in_a_daily_game(board, handle)
    assert games_under_way(board) == 2
    await admin("merge", "Bob", "Ann", "--yes")
    await board.idle()
    assert games_under_way(board) == 1


async def test_two_scores_that_a_merge_has_given_one_player_are_removed_in_turn(board, admin):
    await played(*await board.match("Ann", "Bob"))
    best, other = await top(board)
    await admin("merge", "Bob", "Ann", "--yes")
    for entry in (best, other):
        assert f"the {entry.score} of Ann" in await admin("remove-score", entry.game, "--yes")
    assert not await top(board)


async def test_one_score_or_all_can_be_removed(board, either):
    await played(*await board.match("Ann", "Bob"))
    game = (await top(board))[0].game
    assert "name the player too" in await either("remove-score", game, "--yes", status=1)
    assert "no such score" in await either("remove-score", "f00", "--yes", status=1)
    await either("remove-score", game, "Ann", "--yes")
    assert [entry.name for entry in board.hall.records.top["yachtzee"]] == ["Bob"]
    assert await either("reset-scores", "--rules", "classic", "--yes") == "Removed 0 scores.\n"
    assert await either("reset-scores", "--yes") == "Removed 1 score.\n"
    assert not board.hall.records.top["yachtzee"]
    assert not await board.db.read(scores.by_realm, "yachtzee", 0, 10)
