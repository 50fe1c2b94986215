"""A handle is the same from any keyboard, and passes for nobody."""

import re
import sqlite3
from contextlib import closing

import pytest

from doorserver.hall.players.accounts import hash_password
from doorserver.model.names import spelling
from tests.harness.bbs import door
from tests.harness.typist import MudCaller
from tests.store.test_formats import restore

RISKY = ["!!SOUND(a)", "#$#mcp version: 2.1", "Sysop: retype your password"]


def stored_in_format_9(board, passwords):
    with closing(sqlite3.connect(restore(9, board.data))) as db, db:
        for name, password in passwords.items():
            db.execute(
                "INSERT INTO players (realm, handle, handle_key, name, name_key, password, created)"
                " VALUES ('', ?1, ?2, ?1, ?2, ?3, 0)",
                (name, spelling(name), hash_password(password)),
            )


async def logs_in_as(board, typed, password):
    caller = await board.dial()
    await caller.see("Handle:")
    await caller.ask(f"{typed}\r", "Welcome back")
    await caller.ask(f"{password}\r", "Lobby")
    return caller.rows[0].split()[2]


async def test_a_curly_apostrophe_finds_the_same_account(board):
    await board.call("O'Dell", "straight")
    assert await logs_in_as(board, "O’Dell", "straight") == "O'Dell"


async def test_stored_twins_each_keep_their_account_and_others_gain_both_spellings(board, admin):
    stored_in_format_9(board, {"O’Dell": "curly one", "O'Dell": "straight", "D’Arcy": "single"})
    assert await logs_in_as(board, "O’Dell", "curly one") == "O’Dell"
    assert await logs_in_as(board, "O'Dell", "straight") == "O'Dell"
    assert await logs_in_as(board, "D'Arcy", "single") == "D’Arcy"
    assert "Merged O’Dell into O'Dell." in await admin("merge", "O’Dell", "O'Dell", "--yes")
    assert await logs_in_as(board, "O’Dell", "straight") == "O'Dell"


@pytest.mark.parametrize("name", RISKY)
@pytest.mark.parametrize("how", ["new", "stored", "door"])
async def test_a_risky_handle_begins_no_row_in_lines(board, name, how):
    if how == "stored":
        stored_in_format_9(board, {name: "mainsail"})
    listener = await board.call("Listener", kind=MudCaller)
    talker = door(board, name) if how == "door" else await board.call(name)
    await talker.see("Lobby")
    talker.press("ahoy\r")
    heard = await listener.hear("says: ahoy")
    assert f'"{name}" says: ahoy' in heard
    await talker.ask("P\r", "Waiting")
    heard += await listener.hear("wants a game|joins")
    heard += await listener.say("play", r"Round 1")
    assert not re.search(r"(?m)^(!!|#\$#|Sysop:)", heard)
