"""Calls that come while the server stops, or restarts to restore a backup."""

import asyncio

import asyncssh
import pytest
from websockets.asyncio.client import connect

from doorserver.errors import FAREWELL
from tests.harness import ssh
from tests.harness.bbs import HARBOUR, RloginCaller
from tests.harness.player import PATIENCE
from tests.harness.web import PageSocket, fetch

ANYWHERE = {"enabled": True, "port": 0}


@pytest.fixture
async def board(board, monkeypatch):
    monkeypatch.setattr("doorserver.net.capacity.PARTING_SECONDS", PATIENCE)
    board.configure(rlogin={**ANYWHERE, "boards": (HARBOUR,)}, ssh=ANYWHERE, web=ANYWHERE)
    await board.start()
    return board


def ssh_line(host):
    return ssh.connect(host, username="guest", password=None)


async def test_a_line_accepted_after_the_gate_has_closed_gets_the_farewell(board):
    await board.app.gate.close(FAREWELL)
    assert FAREWELL in await (await board.dial()).goodbye()
    assert not board.app.gate.sessions and not board.hall.players.limits.connections


async def test_an_rlogin_handshake_that_ends_after_the_stop_gets_the_farewell(board):
    caller = await RloginCaller.dial(board)
    await board.until(lambda: board.hall.players.limits.connections)
    await board.app.close()
    caller.press(f"\0{HARBOUR.secret}\0Bosun\0ansi\0")
    await caller.goodbye()
    assert caller.raw == f"\0{FAREWELL}\r\n".encode()


async def test_an_ssh_shell_opened_after_the_stop_gets_the_farewell(board):
    async with ssh_line(board) as line:
        await board.stop()
        result = await asyncio.wait_for(line.run(term_type="xterm"), PATIENCE)
    assert result.stdout.strip() == FAREWELL


async def test_a_page_that_says_hello_after_the_stop_is_told_to_call_again(board):
    page = PageSocket()
    page.told, url = {}, f"ws://127.0.0.1:{board.ports['web']}/socket"
    async with connect(url, proxy=None) as page.socket:
        await board.app.close()
        await page.send(hello="", login="", document=False)
        await page.farewell()
    assert page.told == {"farewell": FAREWELL, "again": True}


async def test_an_ssh_key_that_is_looked_up_after_the_stop_gets_the_farewell(board):
    board.stop_just_before(board.hall.players.accounts, "with_ssh_key")
    key = asyncssh.generate_private_key("ssh-ed25519")
    async with ssh.connect(board, [key], client_version="OpenSSH_9.2") as line:
        result = await asyncio.wait_for(line.run(term_type="xterm"), PATIENCE)
    assert result.stdout.strip() == FAREWELL


@pytest.mark.parametrize("path", ["/scores", "/scores.json"])
async def test_high_scores_that_are_overtaken_by_the_stop_say_to_call_again(board, path):
    board.stop_just_before(board.hall.records, "high_scores")
    answer = await fetch(board.ports["web"], path)
    assert (answer.status, answer.text) == (503, f"{FAREWELL}\n")


async def test_calls_made_throughout_a_restore_are_served_or_told_goodbye(server, tmp_path):
    server.config.write_text(
        "ssh = {enabled = true, port = 0}\nweb = {enabled = true, port = 0}\n"
        'rlogin = {enabled = true, port = 0, boards = [{tag = "HBR", addresses = "127.0.0.1"}]}'
    )
    server.ways = 4
    await server.call("Ann")
    assert (await server.run("admin", "backup", tmp_path / "copy.db")).returncode == 0

    async def served(caller, text):
        await caller.until(lambda: text in caller.text or FAREWELL in caller.text)
        caller.drop()
        return text in caller.text

    async def telnet():
        return await served(await server.dial(), "Handle:")

    async def rlogin():
        return await served(await RloginCaller.dial(server, "", "Bosun", "ansi"), "Lobby")

    async def shell():
        async with ssh_line(server) as line:
            it = await line.create_process(term_type="xterm", errors="replace")
            return (await it.stdout.readuntil(("Handle:", FAREWELL))).endswith("Handle:")

    async def page():
        it = await PageSocket.dial(server.ports["web"])
        await it.until(lambda: "Handle:" in it.text or it.told.get("farewell") == FAREWELL)
        it.drop()
        return "Handle:" in it.text

    async def scores():
        answer = await fetch(server.ports["web"], "/scores")
        assert answer.status == 200 or (answer.status, answer.text) == (503, f"{FAREWELL}\n")
        return answer.status == 200

    async def keep_calling(way):
        async with asyncio.timeout(3 * PATIENCE):
            while not restore.done():
                await way()
            assert await way()

    restore = asyncio.create_task(server.run("admin", "restore", tmp_path / "copy.db", "--yes"))
    await asyncio.gather(*map(keep_calling, (telnet, rlogin, shell, page, scores)))
    assert restore.result().returncode == 0
    assert list(server.data.glob("*.replaced-*"))
