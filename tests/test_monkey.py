"""The short form of `python -m bench.monkey`, and that it fails when it should."""

import ast
import os
from pathlib import Path

import pytest

import doorserver.screens
from bench.monkey import screens, troop
from bench.monkey.board import ACCOUNTS, Fault

_SERVE = """
import sys
from doorserver.cli import main
sys.exit(main())
"""


def has_sat_down(run):
    return any(run.coverage["Game", it] for it in screens.RENDERINGS)


@pytest.fixture
def broken(solved, tmp_path, monkeypatch):
    """Sets the monkeys on a server that has first run this code."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    async def run(code, is_done=lambda run: run.seconds > 120, **more):
        (tmp_path / "broken.py").write_text(code + _SERVE)
        await troop.run(1, is_done, solved, each=1, program="broken", **more)

    return run


async def test_monkeys_in_every_rendering_find_no_fault(solved):
    def is_done(run):
        everywhere = all(run.coverage["Lobby", it] for it in screens.RENDERINGS)
        enough = everywhere and run.presses > 500 and len(run.coverage.names()) > 10
        return run.seconds > 120 or (enough and run.sysop.obeyed)

    run = await troop.run(1, is_done, solved, each=1)
    assert all(run.coverage["Lobby", it] for it in screens.RENDERINGS)
    assert len(run.coverage.names()) > 10 and not run.coverage.unknown()
    assert run.sysop.obeyed and run.verified >= run.left_open + ACCOUNTS


async def test_a_traceback_that_no_caller_sees_fails_the_run(broken):
    code = """
from doorserver.hall.hall import Hall
Hall.depart = lambda *_, **__: 1 / 0
"""
    with pytest.raises(Fault, match=r"(?s)log has a fault.*ZeroDivisionError"):
        await broken(code)


async def test_an_apology_that_is_not_logged_fails_the_run(broken):
    code = """
import logging
from doorserver.screens.lobby.lobby import LobbyScreen
logging.disable()
LobbyScreen.page = None
"""
    with pytest.raises(Fault, match="an apology was made"):
        await broken(code)


async def test_the_death_of_the_server_fails_the_run(broken):
    code = """
import os
from doorserver.screens.lobby.lobby import LobbyScreen
LobbyScreen.page = lambda _: os._exit(3)
"""
    with pytest.raises(Fault, match="died, with status 3"):
        await broken(code)


async def test_a_caller_who_gets_no_more_answers_fails_the_run(broken, monkeypatch):
    code = """
import asyncio
from doorserver.screens.lobby.lobby import LobbyScreen
LobbyScreen._take = lambda *_: asyncio.Event().wait()
"""
    monkeypatch.setattr("bench.monkey.monkey.SILENCE_SECONDS", 2)
    monkeypatch.setattr("bench.monkey.monkey.ANSWER_SECONDS", 0.05)
    with pytest.raises(Fault, match="no answer to a redraw"):
        await broken(code)


async def test_a_game_that_cannot_be_finished_fails_the_run(broken):
    code = """
from doorserver.hall.tables.umpire import Umpire
async def nothing(*_): pass
Umpire._commit = nothing
"""
    with pytest.raises(Fault, match="games are stuck"):
        await broken(code, has_sat_down, patience=2)


def test_the_monkeys_know_every_title_that_a_screen_gives():
    titles = {
        node.args[0].value
        for path in Path(doorserver.screens.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in ("Page", "Pager", "Form", "menu_page")
        and isinstance(node.args[0], ast.Constant)
    }
    assert "Lobby" in titles and titles - {""} <= set(screens.SCREENS)


def test_a_screen_is_missed_until_it_is_seen_in_each_rendering_that_has_it():
    seen = screens.Coverage({("Farewell", it): 1 for it in screens.RENDERINGS[:-1]})
    assert [it for name, it in seen.missed() if name == "Farewell"] == [screens.DOCUMENT]
