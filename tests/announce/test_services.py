"""What apprise's own plug-ins send to a mock of each service."""

import asyncio
import gc
import html
import re
import socket

import pytest

from doorserver.announce import sending, wording
from tests.announce.mocks import SECRET, IrcMock

NAMES = (
    *("Zoë O'Brien [HBR]", "@everyone @room <@12> <!here>", "*a* _b_ `c` ||d|| <b>e</b> :smile:"),
    *("[x](http://example.org) example.org", "/me \x02\u202e\r\n!op"),
)
TEXT = wording.signed(" and ".join(map(wording.defused, NAMES)) + " won.", "Bob's <BBS>")
formats = pytest.mark.parametrize("form", ["", "?format=markdown", "?format=html", "?emojis=yes"])


@pytest.fixture
def send(tmp_path):
    return lambda url: asyncio.to_thread(sending.send, url, TEXT, tmp_path)


def as_read(sent, form):
    """The words that a reader sees. Any markup that has not been escaped fails the test."""
    if "html" in form:
        assert "<" not in sent
        return html.unescape(sent).replace("\xa0", " ")
    if "markdown" in form:
        assert not re.search(r"[*_`|<\[]", re.sub(r"\\.", "", sent))
        return re.sub(r"\\(.)", r"\1", sent)
    return sent


@formats
async def test_a_webhook_gets_the_words_as_text(send, web, form):
    assert not await send(f"json://{web.at}/hook{form}")
    assert [as_read(it, form) for it in web.said] == [TEXT]


@formats
async def test_ntfy_gets_the_words_as_text(send, web, form):
    assert not await send(f"ntfy://{web.at}/deck{form}")
    (request,) = web.requests
    assert request.body["topic"] == "deck" and "X-Icon" not in request.headers
    assert as_read(request.body["message"], form) == TEXT


@formats
async def test_discord_gets_the_words_as_text_and_no_mention(send, web, form, monkeypatch):
    sending.examine([web.url])
    monkeypatch.setattr("apprise.plugins.discord.NotifyDiscord.notify_url", f"http://{web.at}")
    assert not await send(f"discord://1234/{SECRET}{form}")
    ((path, _, body),) = web.requests
    assert path == f"/1234/{SECRET}" and "@" not in str(body) and "mentions" not in str(body)
    if "markdown" in form:
        assert as_read(body["embeds"][0]["description"], form) == TEXT
    else:
        assert body["content"] == TEXT


@formats
async def test_matrix_gets_the_words_as_text(send, web, form):
    assert not await send(f"matrix://door:{SECRET}@{web.at}/#deck{form}")
    (message,) = [it.body for it in web.requests if "/send/" in it.path]
    assert message["body"].replace("\xa0", " ").replace("\\", "") == TEXT
    if "format" in form:
        assert as_read(re.sub("</?p>", "", message["formatted_body"]), "html") == TEXT


async def test_each_message_to_matrix_by_token_has_its_own_transaction(send, web):
    for _ in range(2):
        assert not await send(f"matrix://{web.at}/#deck?token={SECRET}")
    assert len({it.path for it in web.requests if "/send/" in it.path}) == 2


async def test_matrix_is_logged_in_to_once_and_again_only_after_a_failure(send, web, tmp_path):
    def requests(part):
        gc.collect()  # at which a plug-in might log out
        return [it.path for it in web.requests if part in it.path]

    url = f"matrix://door:{SECRET}@{web.at}/#deck"
    for _ in range(6):
        assert not await send(url)
    assert (len(requests("/login")), len(set(requests("/send/"))), requests("/logout")) == (
        1,
        6,
        [],
    )
    assert (tmp_path / sending.STORE_NAME).stat().st_mode & 0o777 == 0o700

    web.status = 401
    assert await send(url) == "it answered with status 401"
    web.status = 200
    assert not await send(url)
    assert len(requests("/login")) == 2


async def test_a_fault_inside_apprise_is_named_without_its_words(send, web, monkeypatch):
    sending.examine([web.url])
    monkeypatch.setattr("requests.request", lambda *_, **__: {}[SECRET])
    cause = await send(web.url)
    assert "KeyError in " in cause and "apprise/plugins" in cause and SECRET not in cause


@formats
async def test_irc_gets_the_words_in_one_line(send, form):
    async with IrcMock() as irc:
        assert not await send(f"irc://{irc.at}/#deck{form}")
        assert [as_read(it, form) for it in await irc.hears(1)] == [TEXT]
        assert all(line.isprintable() for line in irc.lines)


async def test_a_failure_is_put_in_words_of_our_own(send, web):
    web.status = 404
    assert await send(web.url) == "it answered with status 404"
    assert await send(f"ntfy://{web.at}/deck?mode=private") == "it answered with status 404"
    assert await send("json://nowhere.invalid/") == "its host was not found"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for scheme in ("json", "irc"):
            url = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}/#deck"
            assert await send(url) == "the connection was refused"


def test_the_forms_in_the_manual_are_read(request):
    manual = (request.config.rootpath / "docs" / "network.md").read_text("utf-8")
    urls = re.findall(r"(?m)^\| \w[^|]*\| `(\w+://[^`]+)`", manual)
    assert len(urls) >= 4
    own = f"https://discord.com/api/webhooks/1234/{SECRET}"
    assert sending.examine([*urls, own]).complaints == []


async def test_a_password_may_be_written_with_percent_signs(send, web):
    assert not await send(f"matrix://door:a%40%2F%3F%23,b@{web.at}/#deck")
    assert web.requests[0].body["password"] == "a@/?#,b"
