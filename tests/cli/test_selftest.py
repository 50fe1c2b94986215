"""`admin selftest` calls every way in, and leaves nothing behind."""

import socket

import pytest

from tests.harness.calling import eventually
from tests.harness.process import doorserver, one_line

WAYS = ("telnet", "petscii", "rlogin", "ssh", "web", "hub")


@pytest.fixture
def board(board):
    board.configure(**{way: {"enabled": True, "port": 0} for way in WAYS})
    return board


async def selftest(host):
    done = await doorserver("admin", "selftest", "--data", host.data)
    return done.returncode, {row.split()[0]: row for row in done.stdout.splitlines()}


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
async def test_every_way_answers_and_no_player_or_call_is_left(board, admin, host):
    board.configure(**{way: {"host": host} for way in WAYS})
    await board.start()
    status, rows = await selftest(board)
    assert (status, list(rows)) == (0, ["door", *WAYS]), rows
    assert all(row.endswith("  ok") for row in rows.values())
    assert f"{host}:{board.ports['ssh']}" in rows["ssh"]
    assert await admin("players") == "No players.\n"
    await board.until(
        lambda: not board.hall.players.limits.connections and not board.app.gate.sessions
    )


async def test_a_full_board_fails_each_way_with_its_reason(board):
    board.configure(limits={"callers": 1})
    await board.call("Ann")
    status, rows = await selftest(board)
    assert status == 1 and all("FAILED" in row for row in rows.values())
    assert [way for way, row in rows.items() if "The board is full" not in row] == []


async def test_a_way_that_could_not_be_opened_fails(server):
    one_line(await server.run("admin", "selftest"), 1, "no server is running")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server.config.write_text(f"[petscii]\nenabled = true\nport = {taken.getsockname()[1]}")
        server.flags += ["--for-doors"]
        await server.start()
        await eventually((server.data / "link.json").exists)
    status, rows = await selftest(server)
    assert status == 1 and rows["petscii"].endswith("FAILED: it is not listening")
    assert rows["telnet"].endswith("ok")
