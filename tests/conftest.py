"""Fixtures for every test: a board to call, in this process or in one of its own."""

import gc
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import settings

from doorserver.hall.players import accounts
from tests.harness.board import Board
from tests.harness.fingers import Fingers
from tests.harness.process import ServerProcess

pytest_plugins = ["tests.solver.fixtures", "tests.harness.admin", "tests.harness.ways"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # so that no collection during a test goes through all the other tests
    gc.set_threshold(30_000)


@pytest.fixture(autouse=True, scope="session")
def _each_password_hashed_once():
    """The hashes are real and the cost is the shipped one, but thousands of callers share a few."""
    hasher = accounts._HASHER
    accounts._HASHER = SimpleNamespace(hash=cache(hasher.hash), verify=cache(hasher.verify))


@pytest.fixture(autouse=True)
def _no_real_home(tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home" / variable.lower()))
    for variable in ("DOORSERVER_CONFIG", "DOORSERVER_DATA"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture(autouse=True)
def _nothing_kept_for_ever(monkeypatch):
    """A command that is run in this process would freeze the test's board, tables and all."""
    monkeypatch.setattr(gc, "freeze", lambda: None)


@pytest.fixture(autouse=True)
def _no_wait_at_pictures(monkeypatch):
    monkeypatch.setattr("doorserver.screens.widgets.scenes.PICTURE_SECONDS", 0)


@pytest.fixture
def data(tmp_path, solved):
    """An empty data directory, but for the solver's tables."""
    directory = tmp_path / "data"
    directory.mkdir(mode=0o700)
    (directory / "solver").symlink_to(solved)
    return directory


@pytest.fixture
async def board(data, caplog):
    """A server in this process, started by the first call. A fault in its log fails the test."""
    board = Board(data)
    yield board
    await board.stop()
    faults = [it for it in caplog.get_records("call") + caplog.records if it.exc_info]
    assert board.faults_expected or not faults, faults[0].exc_text or faults[0].exc_info


@pytest.fixture
def fingers(board, monkeypatch):
    return Fingers(board, monkeypatch)


@pytest.fixture
async def server(data):
    """`doorserver serve` in a process of its own, started by the first call."""
    server = ServerProcess(data)
    yield server
    await server.stop()
    assert "Traceback" not in server.log
