"""The PROXY header: believed from listed proxies, and hung up on from anybody else."""

import asyncio
import json
import socket
import subprocess
from ipaddress import ip_address

import pytest

from doorserver.config.settings import TrustedBoard
from doorserver.net import proxy
from doorserver.net.proxy import V2
from tests.harness.bbs import RloginCaller
from tests.harness.calling import eventually
from tests.harness.lines import line_of
from tests.harness.process import program
from tests.harness.telnet import TelnetCaller

PROXY, STRANGER, HARBOUR = "127.0.0.1", "127.0.0.2", "127.0.0.9"
LOCAL = V2 + b"\x20\0\0\0"


def version_1(source):
    family, target = ("TCP6", "::1") if ":" in source else ("TCP4", PROXY)
    return f"PROXY {family} {source} {target} 40000 23\r\n".encode()


def version_2(source, extensions=b"\x04\0\x03abc"):
    packed = ip_address(source).packed
    body = packed + bytes(len(packed) + 4) + extensions
    return V2 + (b"\x21\x11" if len(packed) == 4 else b"\x21\x21") + len(body).to_bytes(2) + body


either_version = pytest.mark.parametrize("header", [version_1, version_2])


class Mute(TelnetCaller):
    """Sends only what the test does."""

    def answer(self, command):
        return b""

    def receive(self, data):
        self.raw += data
        self._news.set()


@pytest.fixture
async def board(board, caplog):
    caplog.set_level("INFO", "doorserver")
    boards = (TrustedBoard("HBR", (HARBOUR,)),)
    board.configure(
        telnet={"proxies": (PROXY,)},
        rlogin={"enabled": True, "port": 0, "proxies": (PROXY,), "boards": boards},
        limits={"exempt": (), "per_address": 2},
    )
    await board.start()
    caplog.clear()
    return board


@pytest.fixture
def patient(monkeypatch):
    """However slow the test is to send, its header is not late."""
    monkeypatch.setattr(proxy, "SILENCE_SECONDS", 600)
    monkeypatch.setattr(proxy, "SIGNATURE_SECONDS", 600)


async def call(board, opening, **how):
    caller = await board.dial(**how)
    caller.send(opening)
    return caller


def addresses(board):
    return [session.call.address for session in board.app.gate.sessions]


@either_version
@pytest.mark.parametrize(
    ("source", "known_as"),
    [("192.0.2.7", "192.0.2.7"), ("2001:db8::7", "2001:db8::7"), ("::ffff:192.0.2.7", "192.0.2.7")],
)
async def test_who_and_the_log_name_the_real_caller(
    board, patient, admin, caplog, header, source, known_as
):
    await (await call(board, header(source))).log_in("Ann")
    assert [it["address"] for it in json.loads(await admin("who", "--json"))] == [known_as]
    assert known_as in caplog.text and PROXY not in caplog.text


@either_version
async def test_limits_and_bans_fall_on_the_real_caller(board, patient, admin, header):
    for source in ("192.0.2.7", "192.0.2.7", "192.0.2.8"):
        await (await call(board, header(source))).see("Handle:")
    assert "Too many callers" in await (await call(board, header("192.0.2.7"))).goodbye()
    await admin("ban", "192.0.2.9")
    assert "banned" in await (await call(board, header("192.0.2.9"))).goodbye()


@either_version
async def test_a_header_may_come_a_byte_at_a_time_with_keys_behind_it(board, patient, header):
    caller = await board.dial()
    *first, last = header("192.0.2.7")
    for byte in first:
        caller.send(bytes([byte]))
        await asyncio.sleep(0)
        await asyncio.sleep(0)  # the server's turn, so that each byte is a packet
    caller.send(bytes([last]) + b"bob")
    await caller.see("Handle: bob")
    assert addresses(board) == ["192.0.2.7"]


@pytest.mark.parametrize("opening", [b"", LOCAL, b"PROXY UNKNOWN\r\n"])
async def test_a_proxy_that_names_nobody_is_served_and_has_no_limit_of_its_own(board, opening):
    for caller in [await call(board, opening) for _ in range(3)]:
        await caller.see("Handle:")
    assert addresses(board) == [PROXY] * 3


@pytest.mark.parametrize("source", [PROXY, STRANGER])
@pytest.mark.parametrize("keys", ["P", "PROXY", "Pat"])
async def test_keys_that_only_start_like_a_header_are_keys(board, source, keys):
    caller = await call(board, keys.encode(), kind=Mute, source=source)
    await caller.until(lambda: keys.encode() in caller.raw.partition(b"Handle:")[2])


@pytest.mark.parametrize("way", ["telnet", "rlogin"])
@pytest.mark.parametrize("check", [b"", LOCAL, b"PROXY UNKNOWN ::1 ::1 1 2\r\n", version_1(PROXY)])
async def test_a_health_check_is_not_a_call_and_is_not_logged(board, patient, caplog, way, check):
    board.hall.players.limits.banned = [PROXY]  # any attempt to admit it would be logged
    reader, writer = await asyncio.open_connection(PROXY, board.ports[way])
    writer.write(check)
    writer.write_eof()
    assert await reader.read() == b""
    writer.close()
    assert not [it for it in caplog.records if it.name != "doorserver.hall.admin.caretaker"]


@pytest.mark.parametrize(
    ("header", "fault"),
    [
        (b"PROXY TCP4 " + b"1" * 100, "longer than 107"),
        (b"PROXY TCP4 ::1 ::1 1 2\r\n", "not of its family"),
        (b"PROXY TCP4 192.0.2.7 192.0.2.1 1 65536\r\n", "two ports"),
        (b"PROXY \r\n", "two ports"),
        (V2 + b"\x21\x11\xff\xff", "longer than 4096"),
        (V2 + b"\x31\x11\0\0", "version or command"),
        (V2 + b"\x21\x41\0\0", "family is unknown"),
        (V2 + b"\x21\x21\0\x0c" + bytes(12), "too short"),
    ],
)
async def test_a_broken_header_is_hung_up_on_and_logged(board, patient, caplog, header, fault):
    caller = await call(board, header)
    await caller.goodbye()
    assert not caller.raw and fault in caplog.text


@either_version
async def test_a_header_that_never_ends_is_hung_up_on(board, patient, caplog, header):
    timers = set(board.clock.timers)
    caller = await call(board, header("192.0.2.7")[:-1])
    soon = board.clock.steady() + 60
    await eventually(lambda: any(it.due < soon for it in board.clock.timers - timers))
    board.clock.advance(proxy.HEADER_SECONDS)
    await caller.goodbye()
    assert "did not end in time" in caplog.text


@either_version
@pytest.mark.parametrize("size", [1, 2, 200])
async def test_a_strangers_header_is_hung_up_on_and_never_typed(board, caplog, header, size):
    caller = await board.dial(Mute, source=STRANGER)
    [session] = await board.until(lambda: list(board.app.gate.sessions))
    line, sent = line_of(board, caller), header("192.0.2.7")
    for at in range(0, len(sent), size):
        if not line._transport.is_closing():
            line.data_received(sent[at : at + size])
    assert not session.terminal.keys
    await caller.goodbye()
    assert f"hung up on {STRANGER} for a PROXY header" in caplog.text


async def test_a_caller_behind_the_proxy_cannot_add_a_header_of_their_own(board, patient):
    caller = await call(board, version_2("192.0.2.7") + version_1("192.0.2.8"))
    assert "Handle:" not in await caller.goodbye()


@either_version
async def test_rlogin_trusts_the_board_behind_the_proxy_and_nobody_else(board, patient, header):
    async def send(source, claimed):
        caller = await RloginCaller.dial(board, source=source)
        caller.send(header(claimed) + b"\0\0Bosun\0ansi\0")
        return caller

    await (await send(PROXY, HARBOUR)).see("Lobby", "[HBR]")
    assert "no RLogin callers from 192.0.2.7" in await (await send(PROXY, "192.0.2.7")).goodbye()
    forger = await send(STRANGER, HARBOUR)
    await forger.goodbye()
    assert not forger.raw


async def test_a_reload_changes_who_is_believed(server):
    await (await call(server, version_1("192.0.2.7"))).goodbye()
    server.config.write_text(f'telnet.proxies = ["{PROXY}"]')
    assert (await server.run("admin", "reload")).returncode == 0
    await (await call(server, version_1("192.0.2.7"))).log_in("Ann")
    assert "192.0.2.7" in (await server.run("admin", "who")).stdout


@pytest.mark.parametrize("option", ["send-proxy", "send-proxy-v2"])
async def test_callers_are_known_behind_a_real_haproxy(server, tmp_path, option):
    haproxy = program("haproxy")
    server.config.write_text(
        f'telnet.proxies = "{PROXY}"\nlimits.exempt = []\nlimits.per_address = 1\nbackup.keep = 0\n'
        f'[rlogin]\nenabled = true\nport = 0\nproxies = "{PROXY}"\n'
        f'[[rlogin.boards]]\ntag = "HBR"\naddresses = "{HARBOUR}"'
    )
    server.ways = 2
    await server.start()
    quiet = server.log
    fronts = {way: socket.create_server((PROXY, 0)) for way in server.ports}
    config, checks = tmp_path / "haproxy.cfg", tmp_path / "haproxy.log"
    config.write_text(
        "global\n maxconn 50\n log stdout format raw daemon\n"
        "defaults\n mode tcp\n log global\n option log-health-checks\n"
        " timeout connect 5s\n timeout client 1m\n timeout server 1m\n"
        + "".join(
            f"listen {way}\n bind fd@{fronts[way].fileno()}\n"
            f" server game {PROXY}:{port} {option} check inter 50ms\n"
            for way, port in server.ports.items()
        )
    )
    server.ports = {way: front.getsockname()[1] for way, front in fronts.items()}
    with checks.open("w") as output:
        inherited = [front.fileno() for front in fronts.values()]
        process = subprocess.Popen(
            [haproxy, "-db", "-f", config], stdout=output, pass_fds=inherited
        )
    try:
        await eventually(lambda: checks.read_text().count("succeeded") >= 2)
        await (await server.dial(source="127.0.0.7")).see("Handle:")
        assert server.log == quiet

        await (await server.dial(source="127.0.0.8")).log_in("Ann")
        assert "Too many callers" in await (await server.dial(source="127.0.0.7")).goodbye()
        await (await RloginCaller.dial(server, "", "Bosun", "ansi", source=HARBOUR)).see("Lobby")
        stranger = await RloginCaller.dial(server, "", "Eve", "ansi", source=STRANGER)
        assert f"no RLogin callers from {STRANGER}" in await stranger.goodbye()
        assert "127.0.0.8" in (await server.run("admin", "who")).stdout
        assert PROXY not in server.log.removeprefix(quiet)
    finally:
        process.terminate()
        process.wait()
        for front in fronts.values():
            front.close()
