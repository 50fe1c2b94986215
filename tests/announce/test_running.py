"""Setting announcements up, and services that are slow, broken or misspelt."""

import json
import logging
import sys
import time

import pytest

from doorserver.announce import sending
from doorserver.config.kinds import MAX_URL_LENGTH, MAX_URLS
from doorserver.errors import how_to_install
from tests.announce.mocks import SECRET
from tests.announce.steps import all_told, reload, set_record, wants
from tests.config.conftest import complaint, loaded
from tests.harness.calling import eventually

__all__ = ["complaint", "loaded"]
WITHOUT_APPRISE = (
    *(sys.executable, "-c"),
    "import runpy, sys; sys.modules['apprise'] = None; runpy.run_module('doorserver')",
)


@pytest.fixture(autouse=True)
def _this_checkout(monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))


def configure(server, *urls):
    server.config.write_text(f'[log]\nlevel = "debug"\n[announce]\nurls = {json.dumps(urls)}\n')


@pytest.mark.parametrize(
    ("value", "urls"),
    [
        ('["a://h/x,y", " b://h "]', ("a://h/x,y", "b://h")),
        ('"a://h?to=x,y&do=view,https://z"', ("a://h?to=x,y&do=view,https://z",)),
        ('"a://h/x,y, b://h c://h"', ("a://h/x,y", "b://h", "c://h")),
        ('""', ()),
    ],
)
def test_urls_keep_their_commas(loaded, value, urls):
    assert loaded(f"[announce]\nurls = {value}").announce.urls == urls


def test_all_events_are_announced_unless_some_are_named(loaded):
    assert loaded("").announce.events == ("waiting", "record", "daily", "regatta", "event")
    assert loaded('[announce]\nevents = "Daily, record"').announce.events == ("daily", "record")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f'urls = [["a://{SECRET}"]]', "expected a list of URLs"),
        (f'urls = "a://{SECRET}{"x" * MAX_URL_LENGTH}"', "of up to 2000 characters"),
        (f"urls = {[f'a://{SECRET}'] * (MAX_URLS + 1)}", "at most 16 URLs"),
        (f"urls = [a://{SECRET}]", "line 2"),
        (f'url = "a://{SECRET}"', 'did you mean "urls"?'),
        (f'events = ["a://{SECRET}"]', 'a URL goes in the key "urls"'),
        ('events = ["records"]', 'did you mean "record"?'),
    ],
    ids=lambda it: it[:20],
)
def test_a_mistake_is_named_without_the_secret(complaint, line, said):
    words = complaint(f"[announce]\n{line}")
    assert said in words and SECRET not in words


async def test_a_reload_adds_and_removes_urls(board, web, other):
    await board.start()
    assert await reload(board, urls=(web.url,)) == "Reloaded the config."
    web.held = "/"
    for score in (1, 2):
        await set_record(board, score)
    await web.hears(1)
    await reload(board, urls=(other.url,))
    web.held = ""
    await set_record(board, 3)
    assert [it[-2:] for it in await all_told(board, other)] == ["3."]
    assert len(web.said) == 1


async def test_a_failure_is_logged_once_and_so_is_its_end(board, web, other, caplog):
    caplog.set_level(logging.DEBUG)
    board.configure(announce={"urls": (other.url, web.url)})
    web.status = 401
    await board.start()
    for score in (1, 2, 3):
        await set_record(board, score)
    await web.hears(3)
    web.status = 200
    await set_record(board, 4)
    await eventually(lambda: "[announce] urls #2 (json://) works again" in caplog.text)
    (failure,) = [it.message for it in caplog.records if it.levelno >= logging.WARNING]
    assert failure.startswith("[announce] urls #2 (json://) failed: it answered with status 401;")
    assert len(await other.hears(4)) == 4
    assert SECRET not in caplog.text and web.at not in caplog.text


async def test_a_service_that_never_finishes_is_logged(board, channel, caplog, monkeypatch):
    monkeypatch.setattr(sending, "STUCK_SECONDS", 0.1)
    channel.held = "/"
    await board.start()
    await set_record(board, 1)
    await eventually(lambda: "#1 (json://) failed: it has not finished answering" in caplog.text)


async def test_a_hanging_service_delays_no_caller_no_other_and_not_the_stop(server, web, other):
    web.held = "/"
    other.extra_header = b"no colon, which urllib3 warns of with the URL\r\n"
    configure(server, web.url, other.url)
    ann = await server.call("Ann")
    await ann.ask("P\r", "Waiting")
    assert await web.hears(1) == await other.hears(1) == [wants("Ann")]
    await (await server.call("Bob")).ask("P\r", "Round 1 of")
    await eventually(lambda: "#2 (json://) was told" in server.log)
    began = time.monotonic()
    assert await server.stop() == 0
    assert time.monotonic() - began < 5
    assert SECRET not in server.log and other.at not in server.log


async def test_a_server_may_be_stopped_while_apprise_loads(server, web):
    configure(server, web.url)
    await server.start()
    assert await server.stop() == 0


async def test_a_url_that_cannot_be_read_is_named_and_keeps_nobody_out(server, web):
    configure(server, f"discrod://1/{SECRET}", web.url, SECRET, f"json://{web.at},{web.url}")
    await (await server.call("Ann")).ask("P\r", "Waiting")
    assert await web.hears(1) == [wants("Ann")]
    at_start = server.log
    checked, reloaded = await server.run("config", "check"), await server.run("admin", "reload")
    assert (checked.returncode, reloaded.returncode) == (0, 0)
    for words in (at_start, checked.stdout + checked.stderr, reloaded.stdout + reloaded.stderr):
        assert "[announce] urls #1 (discrod://) is not used: apprise cannot read it;" in words
        assert "urls #3 (no scheme) is not used" in words
        assert "urls #4 (json://) is not used: it holds two URLs" in words
        assert SECRET not in words
    shown = await server.run("config", "show")
    assert json.loads(shown.stdout)["announce"]["urls"] == "********"


async def test_a_missing_extra_is_named_and_keeps_nobody_out(server, web, monkeypatch):
    configure(server, web.url)
    server.command = WITHOUT_APPRISE
    monkeypatch.setattr("tests.harness.process.COMMAND", WITHOUT_APPRISE)
    await server.call("Ann")
    fix = f"the apprise package is not installed; {how_to_install('announce')}"
    await eventually(lambda: fix in server.log)
    assert fix in (await server.run("config", "check")).stdout
    assert fix in (await server.run("admin", "reload")).stdout


async def test_apprise_is_not_loaded_unless_there_is_a_url(server, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    await server.call("Ann")
    await server.run("admin", "reload")
    imports = server.log + (await server.run("config", "check")).stderr
    assert "doorserver.announce" in imports
    assert not [it for it in imports.splitlines() if it.endswith(" apprise")]
