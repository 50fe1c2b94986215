"""One caller is one player, through the real door."""

import json

import pytest

from tests.harness.bbs import SAMPLES, bbsdev, door, door32, door_on, sit_alone


@pytest.fixture
async def board(board):
    await board.start()
    return board


def names_on(board):
    return [caller.player.name for caller in board.hall.online.values()]


async def leave(board):
    board.hang_up_all()
    await board.until(lambda: not board.hall.online)


@pytest.mark.parametrize(
    ("users", "shown"),
    [((4, 5), ["Dark Star", "DarkStar [LOCAL]"]), ((6, 7), ["Joe", "Joe [LOCAL]"])],
)
async def test_two_users_whose_aliases_are_alike_are_two_players(board, users, shown):
    one, other = (SAMPLES / f"enigma-0.5-user{user}" for user in users)
    first = await sit_alone(door_on(board, one))
    await first.roll_dice()
    await door_on(board, other).see("Lobby")
    await first.roll_dice()
    assert names_on(board) == shown


async def test_a_renamed_users_record_is_nobodys_until_the_sysop_merges(board, admin, caplog):
    dice = await (await sit_alone(door(board, "Bob", user=3))).roll_dice()
    await leave(board)
    await door(board, "Robert", user=3).see("Lobby")
    await door(board, "Bob", user=10).see("Lobby")
    assert names_on(board) == ["Robert", "Bob [LOCAL]"]
    assert "doorserver admin merge Bob Robert" in caplog.text
    assert caplog.text.count("admin merge") == 1
    assert (await admin("players", "bob")).endswith("run: doorserver admin merge Bob Robert\n")
    await admin("merge", "Bob", "Robert", "--yes")
    await leave(board)
    await door(board, "Robert", user=3).see(f"Roll 1 of 3: {' '.join(dice)}", "Robert")
    await door(board, "Bob", user=10).see("Lobby")
    assert "merge" not in await admin("players")


async def test_a_stable_key_carries_a_rename_to_a_table_in_play(board, admin, tmp_path):
    ann, bob = await board.call("Ann"), door_on(board, bbsdev(tmp_path, "Bob", "u3"))
    await ann.ask("P\r", "Waiting")
    await bob.see("Lobby")
    await bob.ask("P\r", "Round 1 of")
    await ann.ask("?\r", "Help")
    await ann.ask("Q", "Bob")
    await door_on(board, bbsdev(tmp_path, "Robert", "u3")).see("Round 1 of")
    await ann.see("Robert")
    listed = json.loads(await admin("players", "--json", "u3"))
    assert [(it["name"], it["alias"], it["games"]) for it in listed] == [("Robert", "Robert", 1)]


async def test_an_alias_in_utf_8_is_shown_as_written(board, tmp_path):
    path = door32(tmp_path, "Zoe")
    path.write_bytes(path.read_bytes().replace(b"Zoe", "Zoë".encode()))
    await door_on(board, path).see("Lobby", "Zoë")
    assert names_on(board) == ["Zoë"]
