"""SSH callers who misbehave, while a game goes on by telnet."""

import asyncio
from contextlib import suppress

import asyncssh
import pytest

from doorserver.net import meter
from doorserver.net.ssh.connection import SshConnection
from doorserver.net.ssh.keys import fingerprint
from doorserver.net.ssh.login import Shell
from doorserver.store import players
from tests.harness.calling import eventually
from tests.harness.memory import forgetting
from tests.harness.player import PATIENCE
from tests.harness.ssh import connect


@pytest.fixture
async def board(board):
    board.configure(ssh={"enabled": True, "port": 0}, limits={"per_address": 3, "exempt": ()})
    ann = await board.solo()
    yield board
    await ann.play_turn()


async def shell(line, **options):
    return await line.create_process(term_type="xterm", encoding=None, **options)


async def sees(process, text):
    return await asyncio.wait_for(process.stdout.readuntil(text), PATIENCE)


async def only_ann_is_left(board):
    await board.until(
        lambda: board.hall.players.limits.connections == len(board.app.gate.sessions) == 1
    )


async def test_silent_lines_count_from_their_accept_and_are_closed_in_time(board):
    lines = [await asyncio.open_connection("127.0.0.1", board.ports["ssh"]) for _ in range(2)]
    await board.until(lambda: board.hall.players.limits.connections == 3)
    with pytest.raises(asyncssh.DisconnectError, match="Too many callers"):
        await connect(board)

    board.clock.advance(board.config.limits.login_seconds)
    await only_ann_is_left(board)
    for _, writer in lines:
        writer.close()


async def test_a_line_that_never_asks_for_a_shell_is_closed_in_time(board):
    async with connect(board):
        board.clock.advance(board.config.limits.login_seconds)
        await only_ann_is_left(board)


async def test_a_banned_address_is_told_so(board):
    board.hall.players.limits.banned = ["127.0.0.2"]
    with pytest.raises(asyncssh.DisconnectError, match="banned"):
        await connect(board, local_addr=("127.0.0.2", 0))


@pytest.mark.parametrize(
    "noise", [b"GET / HTTP/1.1\r\n\r\n", b"SSH-2.0-x\r\n" + b"\xff" * 64, b"\x16\x03" * 5000]
)
async def test_what_is_not_ssh_is_dropped(board, noise):
    reader, writer = await asyncio.open_connection("127.0.0.1", board.ports["ssh"])
    writer.write(noise)
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), PATIENCE)
    await only_ann_is_left(board)
    writer.close()


async def test_a_linked_key_with_a_wrong_signature_names_nobody(board):
    anns, eves = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    ann = await board.hall.players.accounts.find("Ann")
    await board.db.write(players.link_ssh_key, ann, fingerprint(anns.public_data))
    [forged] = asyncssh.load_keypairs([eves])
    forged.public_data = anns.public_data

    async with connect(board, [forged]) as line:
        await sees(await shell(line), b"Handle:")
        assert [session.call.ssh_key for session in board.app.gate.sessions] == ["", ""]


async def test_a_terminal_that_knows_only_passwords_may_give_any(board):
    async with connect(board, preferred_auth="password") as line:
        await sees(await shell(line), b"Handle:")


async def test_a_line_gets_one_shell_no_agent_no_variables_and_no_compression(board):
    async with connect(board, compression_algs=["zlib@openssh.com", "none"]) as line:
        process = await shell(line)
        assert not await process.channel._make_request(b"auth-agent-req@openssh.com")
        assert not await process.channel._make_request(b"env", bytes(8))
        assert line.get_extra_info("send_compression") == "none"
        with pytest.raises(asyncssh.ChannelOpenError):
            await shell(line)


async def test_a_costly_key_exchange_is_not_offered(board):
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await connect(board, kex_algs=["diffie-hellman-group18-sha512"])


@pytest.mark.parametrize("size", [(0, 0), (2**32 - 1, 2**32 - 1)])
async def test_an_absurd_window_size_is_ignored(board, size):
    async with connect(board) as line:
        await sees(await shell(line, term_size=size), b"Handle:")


async def test_a_long_paste_is_cut_short_and_the_call_goes_on(board):
    async with connect(board) as line:
        process = await shell(line)
        await sees(process, b"Handle:")
        process.stdin.write(b"x" * 30_000)
        await sees(process, b"(limit")
        await process.channel._make_request(b"ping@example.org")  # answered after the paste
        assert len(board.app.gate.sessions) == 2


async def test_an_endless_flood_is_slowed_down_and_then_dropped(board, monkeypatch):
    monkeypatch.setattr(meter, "THROTTLED_BYTES_A_SECOND", 1_000_000)
    monkeypatch.setattr(meter, "_SHORTEST_PAUSE", 0.001)
    async with connect(board) as line:
        for _ in range(80):
            line.send_debug("x" * 16_000)
        await only_ann_is_left(board)


async def test_a_caller_who_never_reads_is_skipped_and_can_still_be_hung_up_on(board):
    async with connect(board) as line:
        process = await shell(line, window=1024)
        process.channel.pause_reading()
        session = await board.until(lambda: list(board.app.gate.sessions)[1:])
        terminal = session[0].terminal
        await eventually(lambda: terminal.behind)
        unsent = terminal._pipe.get_write_buffer_size()
        for _ in range(20):
            process.stdin.write(b"\x0c")
            await process.channel._make_request(b"ping@example.org")
        assert terminal._pipe.get_write_buffer_size() <= unsent

        session[0].end("Goodbye.")
        await only_ann_is_left(board)


async def test_nothing_is_kept_of_lines_that_are_over(board):
    async with forgetting(SshConnection, Shell), connect(board) as line:
        await sees(await shell(line), b"Handle:")
