"""Logins that a tab remembers: what lets one in, and all that ends one."""

import pytest

from doorserver.hall.players.accounts import LOGIN_DAYS, LOGINS_A_PLAYER
from doorserver.model.games import DAY_SECONDS
from doorserver.store import file, players, restoring
from tests.harness.player import PASSWORD
from tests.harness.web import PageSocket


@pytest.fixture
async def dial(board):
    board.configure(web={"enabled": True, "port": 0})
    await board.start()

    async def dial(secret=""):
        page = await PageSocket.dial(board.ports["web"], hello={"login": secret})
        board.callers.append(page)
        return await page.until(lambda: "Handle:" in page.text or "Lobby" in page.text)

    return dial


async def secret_of(dial, handle):
    return (await (await dial()).log_in(handle)).told["login"]


async def lets_in(dial, secret):
    return "Lobby" in (await dial(secret)).text


async def test_a_secret_outlasts_a_restart_and_is_neither_stored_nor_logged(board, dial, caplog):
    caplog.set_level("INFO")
    secret = await secret_of(dial, "Ann")
    await board.restart()
    assert "Ann" in (await dial(secret)).text.splitlines()[0]
    stored = b"".join(it.read_bytes() for it in board.data.glob("doorserver.db*"))
    assert secret.encode() not in stored and secret not in caplog.text


async def test_a_secret_of_the_clients_own_is_never_adopted(dial):
    page = await (await dial("made up \ud800")).log_in("Ann")
    assert len(page.told["login"]) > 40
    assert not await lets_in(dial, "made up \ud800")


async def test_quitting_ends_it_on_the_server(dial):
    secret = await secret_of(dial, "Ann")
    page = await dial(secret)
    await page.send(text="Q\nY")
    await page.farewell()
    assert page.told["login"] == ""
    assert not await lets_in(dial, secret)


@pytest.mark.parametrize("event", ["password", "ban", "delete", "merge", "age"])
async def test_it_ends_with_what_it_stood_for(board, dial, event):
    hall, secret = board.hall, await secret_of(dial, "Ann")
    board.clock.advance(DAY_SECONDS)
    other = await secret_of(dial, "Bob")
    ann, bob = [await hall.players.accounts.find(it) for it in ("Ann", "Bob")]
    match event:
        case "password":
            await hall.admin.obey("passwd", ann.name, PASSWORD)
        case "ban":
            await hall.admin.obey("ban", ann.name, None)
            await hall.admin.obey("unban", ann.name, None)
        case "delete":
            await hall.admin.obey("delete", ann.name)
        case "merge":
            await hall.admin.obey("merge", ann.name, bob.name)
        case "age":
            await board.restart((LOGIN_DAYS - 1) * DAY_SECONDS + 1)
    assert not await lets_in(dial, secret)
    assert await lets_in(dial, other)


async def test_only_the_newest_are_kept_and_none_for_a_password_since_changed(board, dial):
    secret = await secret_of(dial, "Ann")
    ann, now = await board.hall.players.accounts.find("Ann"), board.clock.now()
    for number in range(LOGINS_A_PLAYER):
        assert await lets_in(dial, secret)
        await board.db.write(players.remember_login, str(number), ann, now, LOGINS_A_PLAYER)
    assert not await lets_in(dial, secret)

    await board.hall.admin.obey("passwd", ann.name, "another")
    await board.db.write(players.remember_login, "late", ann, now, LOGINS_A_PLAYER)
    assert not await board.db.read(players.by_login, "late", 0)


async def test_a_restored_backup_brings_none_back(board, dial):
    secret = await secret_of(dial, "Ann")
    await board.stop()
    with restoring.staged(board.data / file.FILE_NAME, board.data) as copy:
        restoring.swap(copy, board.data / "aside")
    await board.start()
    assert not await lets_in(dial, secret)
