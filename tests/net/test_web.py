"""The web's plain answers: the page's files and the high scores."""

import json
import re

import pytest

from doorserver.net.web import messages, pages
from doorserver.term.frame import COLUMNS, ROWS
from tests.harness.gatherings import open_table
from tests.harness.process import doorserver
from tests.harness.web import fetch


@pytest.fixture
async def board(board):
    board.configure(web={"enabled": True, "port": 0}, board={"name": "Sloop <John> $B"})
    await board.start()
    return board


async def test_the_page_comes_with_a_strict_policy(board):
    page = await fetch(board.ports["web"], "/?from=a-link")
    policy = page.headers["Content-Security-Policy"]
    assert (page.status, page.headers.get_content_type()) == (200, "text/html")
    assert policy.startswith("default-src 'none'")
    assert not any(lax in policy for lax in ("unsafe", "*", "http", "data:"))


async def test_the_json_is_what_the_scores_command_prints_and_the_page_escapes_it(board):
    for handle in ("<i>Ann&", "Bob"):
        await (await board.solo(handle)).play_out()

    for query, flags, count in (
        ("", [], 2),
        ("?top=1&period=day", ["--top", 1, "--period", "day"], 1),
        ("?rules=yatzy", ["--rules", "yatzy"], 0),
    ):
        answer = await fetch(board.ports["web"], f"/scores.json{query}")
        printed = await doorserver("scores", "--json", "--data", board.data, *flags)
        assert answer.text == printed.stdout
        assert len(json.loads(answer.text)) == count
    assert answer.headers["Access-Control-Allow-Origin"] == "*"

    page = (await fetch(board.ports["web"], "/scores")).text
    assert page.count("&lt;i&gt;Ann&amp;") == 3
    assert "Sloop &lt;John&gt; $B" in page

    board.clock.advance(40 * 24 * 3600)
    assert (await fetch(board.ports["web"], "/scores.json?period=month")).text == "[]\n"


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/scores.json?rules=chess", 400, "rules must be one of: yachtzee"),
        ("/scores.json?period=", 400, "period must be one of: all, month, day"),
        ("/scores.json?top=0", 400, "top must be from 1 to 100"),
        ("/scores?top=101", 400, "top must be from 1 to 100"),
        ("/scores.json?top=%ff", 400, "top must be from 1 to 100"),
        ("/static/../pages.py", 404, "No such page"),
        ("/socket", 426, "WebSocket"),
    ],
)
async def test_a_wrong_request_is_told_what_is_wrong(board, path, status, words):
    answer = await fetch(board.ports["web"], path)
    assert answer.status == status
    assert words in answer.text


async def test_head_is_answered_and_other_methods_are_not(board):
    assert (await fetch(board.ports["web"], "/", "HEAD")).status == 200
    assert (await fetch(board.ports["web"], "/", "DELETE")).status == 405


def preview(page):
    return dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page.text))


async def test_a_link_has_a_preview_which_tells_nothing_of_its_code(board):
    port, code = board.ports["web"], await open_table(await board.call("Ann"))
    page = await fetch(port, f"/?join={code}", Host='dice.example"><', X_Forwarded_Proto="https")
    assert preview(page)["title"].startswith("You are invited")
    assert "Sloop &lt;John&gt; $B" in preview(page)["description"]
    assert preview(page)["image"] == "https://dice.example&quot;&gt;&lt;/static/preview.png"
    good, bad = [await fetch(port, f"/?join={it}") for it in (code, "AAAAA2")]
    assert good.text == bad.text
    picture = await fetch(port, "/static/preview.png", "HEAD")
    assert (picture.status, picture.headers.get_content_type()) == (200, "image/png")


async def test_the_preview_is_under_the_address_in_the_config(board):
    board.configure(web={"url": "https://bbs.example.org/dice/"})
    await board.restart()
    image = preview(await fetch(board.ports["web"], "/"))["image"]
    assert image == "https://bbs.example.org/dice/static/preview.png"


def test_the_page_and_the_server_agree_on_the_sizes_of_the_terminal_screen():
    sizes = [COLUMNS, ROWS, messages._MOST_COLUMNS, messages._MOST_ROWS]
    script = pages.STATIC["/static/screen.js"].body.decode()
    assert f"[COLUMNS, ROWS, MOST_COLUMNS, MOST_ROWS] = {sizes};" in script
