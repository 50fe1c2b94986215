"""Where the ways in listen: one host or several, by IPv4 and IPv6."""

import errno
import json
import socket

import pytest

from doorserver.config.settings import ListenerSettings
from doorserver.errors import Failure
from doorserver.net import binding, listeners
from tests.harness.process import free_port

needs_ipv6 = pytest.mark.skipif(not binding.has_ipv6("::1"), reason="needs IPv6 on loopback")
WAYS = ("telnet", "rlogin", "ssh", "web")


def answers(host, port):
    try:
        socket.create_connection((host, port)).close()
    except ConnectionRefusedError:
        return False
    return True


async def listening(server):
    status = json.loads((await server.run("admin", "status", "--json")).stdout)
    return [(it["host"], it["port"]) for it in status["listeners"]]


@pytest.fixture
def no_ipv6(monkeypatch):
    make = socket.socket.__init__

    def refuse(self, family=-1, *arguments, **options):
        if family == socket.AF_INET6:
            raise OSError(errno.EAFNOSUPPORT, "Address family not supported by protocol")
        make(self, family, *arguments, **options)

    monkeypatch.setattr(socket.socket, "__init__", refuse)


@needs_ipv6
@pytest.mark.parametrize(
    ("host", "bound"),
    [
        ("::", ["::"]),
        (("0.0.0.0", "::"), ["0.0.0.0", "::"]),
        (("::1", "127.0.0.1"), ["::1", "127.0.0.1"]),
        (("::1", "::", "localhost", "0.0.0.0"), ["::", "0.0.0.0"]),
    ],
)
async def test_every_way_takes_both_families_on_one_port(board, host, bound):
    board.configure(**{way: {"enabled": True, "host": host, "port": 0} for way in WAYS})
    await board.start()
    assert board.app.addresses() == [(way, it, board.ports[way]) for way in WAYS for it in bound]
    for port in board.ports.values():
        assert answers("127.0.0.1", port) and answers("::1", port)
    for source in ("127.0.0.1", "::1"):
        await (await board.dial(source=source)).see("Handle:")


@needs_ipv6
async def test_an_ipv4_host_beside_all_of_ipv6_is_the_only_ipv4_one(board):
    board.configure(telnet={"host": ("::", "127.0.0.2")})
    await board.start()
    port = board.ports["telnet"]
    assert [answers(it, port) for it in ("::1", "127.0.0.2", "127.0.0.1")] == [True, True, False]


@needs_ipv6
async def test_an_ipv4_caller_on_a_dual_socket_is_known_as_plain_ipv4(board, admin, caplog):
    caplog.set_level("INFO", "doorserver")
    board.configure(telnet={"host": "::"}, limits={"exempt": (), "per_address": 1})
    await (await board.dial(source="127.0.0.7")).log_in("Ann")
    assert [it["address"] for it in json.loads(await admin("who", "--json"))] == ["127.0.0.7"]
    assert "Too many callers" in await (await board.dial(source="127.0.0.7")).goodbye()
    await admin("ban", "127.0.0.8")
    assert "banned" in await (await board.dial(source="127.0.0.8")).goodbye()
    assert "refused 127.0.0.8" in caplog.text and "::ffff" not in caplog.text


async def test_one_address_that_is_taken_is_named_and_the_rest_are_closed(board):
    with socket.socket() as probe:
        probe.bind(("", 0))  # which finds a port that is free at both addresses
        port = probe.getsockname()[1]
    with socket.create_server(("127.0.0.2", port)):
        settings = {"host": ("127.0.0.1", "127.0.0.2"), "port": port}
        said = f"cannot listen for telnet on 127.0.0.2:{port}: the port is in use"
        board.configure(telnet=settings)
        with pytest.raises(Failure, match=said):
            await board.start()
        with pytest.raises(Failure, match=said):
            listeners.rehearse("telnet", ListenerSettings(**settings), freed=[])
        listeners.rehearse("telnet", ListenerSettings(**settings), freed=[port])
        assert not answers("127.0.0.1", port)


@pytest.mark.parametrize("host", ["::", ("0.0.0.0", "::")])
async def test_with_no_ipv6_a_wildcard_falls_back_to_ipv4(board, no_ipv6, caplog, host):
    board.configure(telnet={"host": host})
    await (await board.dial()).see("Handle:")
    assert [host for _, host, _ in board.app.addresses()] == ["0.0.0.0"]
    assert "this machine has no IPv6" in caplog.text


async def test_with_no_ipv6_a_particular_address_is_refused_with_the_fix(board, no_ipv6):
    board.configure(telnet={"host": ("127.0.0.1", "::1")})
    with pytest.raises(Failure, match=r"on \[::1\]:\d+: this machine has no IPv6; give an IPv4"):
        await board.start()


@needs_ipv6
async def test_the_host_flag_takes_several(server):
    server.flags += ["--host", "127.0.0.1,[::1]"]
    await server.start()
    port = server.ports["telnet"]
    assert await listening(server) == [("127.0.0.1", port), ("::1", port)]


async def test_a_reload_changes_all_of_a_ways_hosts_or_none(server):
    async def reload(*hosts):
        server.config.write_text(f"[telnet]\nport = {port}\nhost = {json.dumps(hosts)}")
        return await server.run("admin", "reload")

    port, server.flags = free_port(), []
    server.config.write_text(f"telnet.port = {port}")
    ann = await server.call("Ann")
    assert (await reload("127.0.0.1", "127.0.0.2")).returncode == 0
    with socket.create_server(("127.0.0.3", port)):
        assert f"127.0.0.3:{port}" in (await reload("127.0.0.4", "127.0.0.3")).stderr
    assert await listening(server) == [("127.0.0.1", port), ("127.0.0.2", port)]
    assert answers("127.0.0.2", port) and not answers("127.0.0.4", port)
    await ann.ask("S\r", "Your turn")


async def test_config_show_gives_one_host_as_a_string_and_several_as_a_list(server):
    server.config.write_text('telnet.host = ["::"]\nssh.host = ["0.0.0.0", "::"]')
    shown = json.loads((await server.run("config", "show")).stdout)
    assert (shown["telnet"]["host"], shown["ssh"]["host"]) == ("::", ["0.0.0.0", "::"])
