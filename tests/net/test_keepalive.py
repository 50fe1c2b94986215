"""An idle line must see a packet before a NAT forgets it."""

import socket

import psutil
import pytest

from doorserver.net import tcp
from tests.harness.bbs import HARBOUR, RloginCaller
from tests.harness.ssh import call_by_ssh
from tests.harness.web import PageSocket

pytestmark = pytest.mark.skipif(not hasattr(socket, "TCP_KEEPIDLE"), reason="needs TCP_KEEPIDLE")
QUIET = getattr(socket, "TCP_KEEPIDLE", None)


def keepalive(port):
    """As the kernel has it for the one line on this port: on, first probe, interval, probes."""
    lines = psutil.Process().net_connections()
    [found] = [it for it in lines if it.laddr.port == port and it.raddr]
    with socket.fromfd(found.fd, found.family, found.type) as line:
        timing = (QUIET, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
        on = bool(line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE))
        return on, *(line.getsockopt(socket.IPPROTO_TCP, option) for option in timing)


async def test_every_way_in_probes_an_idle_line_after_40_seconds(board):
    anywhere = {"enabled": True, "port": 0}
    board.configure(rlogin={**anywhere, "boards": (HARBOUR,)}, ssh=anywhere, web=anywhere)
    await board.call("Ann")
    await (await RloginCaller.dial(board, HARBOUR.secret, "Bosun", "ansi")).see("Lobby")
    await call_by_ssh(board).see("Handle:")
    board.callers.append(await (await PageSocket.dial(board.ports["web"])).see("Handle:"))
    assert [keepalive(port) for port in board.ports.values()] == [(True, 40, 15, 12)] * 4


async def test_the_name_that_macos_has_for_the_idle_time_is_used(board, monkeypatch):
    monkeypatch.delattr(tcp.socket, "TCP_KEEPIDLE")
    monkeypatch.setattr(tcp.socket, "TCP_KEEPALIVE", QUIET, raising=False)
    await board.call("Ann")
    assert keepalive(board.ports["telnet"]) == (True, 40, 15, 12)
