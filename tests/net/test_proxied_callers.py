"""Under the default limits, a caller who comes through a proxy on this machine is not exempt."""

import asyncio
import socket
import subprocess

import pytest

from tests.harness.calling import eventually
from tests.harness.process import free_port, program
from tests.harness.telnet import TelnetCaller
from tests.harness.web import PageSocket, fetch

STRANGER = "192.0.2.7"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "upgrade",
    "Sec_WebSocket_Key": "A" * 22 + "==",
    "Sec_WebSocket_Version": "13",
}


@pytest.fixture
async def board(board):
    board.configure(web={"enabled": True, "port": 0}, limits={"wrong_passwords": 2})
    await board.call("Ann")
    return board


async def guess_until_refused(page):
    await page.see("Handle:")
    await page.ask("Ann\none\n", "Wrong password (1 of 3)")
    await page.ask("two\n", "Wrong password (2 of 3)")
    await page.ask("three\n", "Too many wrong passwords from your address")
    page.drop()


@pytest.mark.parametrize("forwarded", [STRANGER, "127.0.0.1", "::1, 127.0.0.5"])
async def test_a_forwarded_caller_may_guess_only_so_often(board, forwarded):
    await guess_until_refused(await PageSocket.dial(board.ports["web"], forwarded=forwarded))
    await board.call("Ann")


async def test_a_ban_reaches_a_forwarded_caller_and_nobody_else(board, admin):
    port = board.ports["web"]
    page = await (await PageSocket.dial(port, forwarded=STRANGER)).log_in()
    await admin("ban", STRANGER)
    assert "banned" in await page.farewell()
    for forwarded, status in ((STRANGER, 403), (f"127.0.0.1, {STRANGER}", 403), ("192.0.2.8", 200)):
        assert (await fetch(port, "/", X_Forwarded_For=forwarded)).status == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8023", "Origin": "http://[::1]:8023"}, 200),
        ({"Host": "bbs.example.org"}, 403),
        ({"Origin": "https://bbs.example.org"}, 403),
        ({"X_Real_IP": STRANGER}, 403),
        ({"Forwarded": f"for={STRANGER}"}, 403),
    ],
)
async def test_a_proxy_that_names_no_caller_is_still_noticed(board, admin, headers, status):
    await admin("ban", "127.0.0.1")
    assert (await fetch(board.ports["web"], "/", **headers)).status == status


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("bbs.example.org:443", "https://bbs.example.org", 101),
        ("BBS.example.org:80", "http://bbs.example.org", 101),
        ("bbs.example.org:443", "http://bbs.example.org", 403),
        ("bbs.example.org:8443", "https://bbs.example.org", 403),
    ],
)
async def test_a_host_may_name_its_usual_port(board, host, origin, status):
    answer = await fetch(board.ports["web"], "/socket", Host=host, Origin=origin, **UPGRADE)
    assert answer.status == status


@pytest.mark.parametrize("header", [b"", b"PROXY TCP4 127.0.0.5 127.0.0.1 1 2\r\n"])
async def test_a_call_from_a_listed_tcp_proxy_is_not_exempt(board, admin, header, monkeypatch):
    monkeypatch.setattr("doorserver.net.proxy.SILENCE_SECONDS", 600 if header else 0)
    board.configure(telnet={"proxies": ("127.0.0.9",)})
    await board.restart()
    await admin("ban", "127.0.0.0/8")
    board.callers.append(caller := await TelnetCaller.dial(board.ports["telnet"], "127.0.0.9"))
    caller.send(header)
    assert "banned" in await caller.goodbye()
    await board.call("Ann")


async def test_the_manuals_nginx_block_needs_no_proxies(board, tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/network.md").read_text("utf-8")
    location = manual.partition("location /dice/")[2].partition("}")[0]
    location = location.replace("8023", str(board.ports["web"]))
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = "".join(f"{kind}_temp_path spool;" for kind in kinds)
    (config := tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {spools} server {{ listen 127.0.0.1:{port};"
        f"location / {location} }} }} }}"
    )

    def is_up():
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", port)) == 0

    nginx = subprocess.Popen([program("nginx"), "-e", "stderr", "-p", tmp_path, "-c", config])
    try:
        await eventually(is_up)
        await guess_until_refused(await PageSocket.dial(port, source="127.0.0.7"))
        assert "127.0.0.7" in [it.call.address for it in board.app.gate.sessions]
    finally:
        nginx.terminate()
        await asyncio.to_thread(nginx.wait)
