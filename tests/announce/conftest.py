import socket

import pytest

from doorserver.announce import open_tables, results, sending
from tests.announce.mocks import WebMock
from tests.regatta.conftest import known_fleet
from tests.screens.conftest import cup

__all__ = ["cup", "known_fleet"]


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    """No other name is looked up, and no proxy is used."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **kwargs):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(open_tables, "SETTLING_SECONDS", 0)
    monkeypatch.setattr(results, "REST_SECONDS", 0)
    monkeypatch.setattr(sending, "PAUSE_SECONDS", 0)


@pytest.fixture
async def web():
    async with WebMock() as mock:
        yield mock


@pytest.fixture
async def other():
    async with WebMock() as mock:
        yield mock


@pytest.fixture
def channel(board, web):
    """A service to which the board announces."""
    board.configure(announce={"urls": (web.url,)})
    return web
