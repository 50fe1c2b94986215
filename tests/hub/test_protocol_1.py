"""Protocol 1, byte for byte. Doors and hubs that speak it are in use, so never edit these bytes."""

import asyncio
import json

import pytest

from doorserver.link.invitation import parse
from doorserver.net.hub_certificate import certificate_in
from tests.harness.bbs import commodore_door, door
from tests.harness.hub import HandLink, frame, hurry_doors
from tests.harness.player import PATIENCE

SECRET = "00112233445566778899aabbccddeeff"
INVITATION = "doorserver://HBR:00112233445566778899aabbccddeeff@127.0.0.1:{port}/{certificate}"
HELLO = (
    b'{"protocol": 1, "version": "1.5.0", "tag": "HBR",'
    b' "secret": "00112233445566778899aabbccddeeff"}\n'
)
WELCOME = b'{"protocol": 1, "version": "1.5.0", "board": "Harbour Hub"}\n'
REFUSAL = b'{"protocol": 1, "refused": "no reason at all", "for_now": false}\n'
CALL = (
    b'C\x00\x7d{"way": "door", "alias": "Zo\\u00eb", "user": "12", "stable": false,'
    b' "charset": "plain", "sysop": false, "seconds_left": 1800}'
)
SIZE = b'S\x00\x1b{"columns": 80, "rows": 24}'
KEYS = b"D\x00\x04q\ry\r"
SCREEN = b"D\x00\x05Ahoy!"
PING, END, ASK_FOR_BULLETINS = b"P\x00\x00", b"E\x00\x00", b"B\x00\x00"
BULLETINS = b'D\x00\x26{"yachtzee-top.ans": "Zo\\u0089 1\\r\\n"}' + END


@pytest.fixture
async def old_door(hub):
    await hub.hall.players.members.invite("HBR", SECRET, "")

    async def greeted(hello=HELLO):
        link = await HandLink.dial(hub)
        link.send(hello)
        link.answer = json.loads(await link.line())
        return link

    return greeted


@pytest.fixture
async def old_hub(new_board, tmp_path):
    """Its `member` calls it, and `answer()` takes the next link once it has said hello."""
    certificate, links = certificate_in(tmp_path), asyncio.Queue()
    server = await asyncio.start_server(
        lambda *streams: links.put_nowait(HandLink(*streams)),
        *("127.0.0.1", 0),
        ssl=certificate.context,
    )
    port, member = server.sockets[0].getsockname()[1], new_board()
    line = INVITATION.format(port=port, certificate=certificate.fingerprint)
    (member.data / "invitation").write_text(f"{line}\n")
    assert parse(line).line == line

    async def answer(reply=WELCOME):
        member.callers.append(link := await asyncio.wait_for(links.get(), PATIENCE))
        hello = json.loads(await link.line())
        assert hello["protocol"] >= 1 and (hello["tag"], hello["secret"]) == ("HBR", SECRET)
        link.send(reply)
        return link

    server.member, server.answer = member, answer
    yield server
    server.close()


async def test_the_hub_serves_a_door_of_protocol_1(hub, old_door, admin):
    link = await old_door()
    assert (link.answer["protocol"], link.answer["board"]) == (1, "Harbour Hub")
    link.send(CALL + SIZE)
    assert b"\x1b" not in await link.hear(b"Lobby")
    (zoe,) = json.loads(await admin("players", "--json"))
    assert (zoe["name"], zoe["user"]) == ("Zoë [HBR]", "12")
    link.send(PING)
    while (heard := await link.frame())[0] != b"P":
        assert heard[0] == b"D"
    link.send(KEYS)
    said, refusal = await link.until_end()
    assert b"Thanks for playing" in said and refusal == b""


async def test_the_hub_refuses_and_sends_bulletins_as_protocol_1_does(old_door):
    refused = (await old_door(HELLO.replace(b"0011", b"1100"))).answer
    assert {key: type(it) for key, it in refused.items()} == {
        key: type(it) for key, it in json.loads(REFUSAL).items()
    }
    link = await old_door()
    link.send(ASK_FOR_BULLETINS)
    bulletins = json.loads((await link.until_end())[0])
    assert b"\xc4" * 60 in bulletins["yachtzee-top.ans"].encode("latin-1")


async def test_a_door_of_a_later_protocol_is_answered_in_this_one(old_door):
    link = await old_door(HELLO.replace(b'"protocol": 1', b'"protocol": 9, "novelty": [1]'))
    assert link.answer["protocol"] < 9 and "refused" not in link.answer
    link.call("Ann", novelty=1).send(frame(b"N", b"novelty"))
    await link.hear(b"Lobby")


async def test_the_door_calls_a_hub_of_protocol_1(old_hub, tmp_path, monkeypatch):
    hurry_doors(monkeypatch, wire_QUIET_SECONDS=0.5)
    old_hub.member.config.write_text(f'[bulletins]\ndirectory = "{tmp_path / "text"}"\n')
    zoe = door(old_hub.member, "Zoë", user=12, minutes=30, ansi=0)
    link = await old_hub.answer()
    kind, body = await link.frame()
    call, kept = json.loads(body), json.loads(CALL[3:])
    assert kind == b"C" and 1770 < call.pop("seconds_left") <= kept.pop("seconds_left")
    assert call.items() >= kept.items()
    link.send(frame(b"N", b"novelty") + SCREEN)
    await zoe.see("Ahoy!")
    assert "novelty" not in zoe.text
    assert frame(*await link.frame()) == PING
    zoe.press("q\ry\r")
    assert frame(*await link.frame()) == KEYS
    link.send(PING + END)

    link = await old_hub.answer()
    assert frame(*await link.frame()) == ASK_FOR_BULLETINS
    link.send(BULLETINS)
    assert await zoe.back_to_the_board() == 0
    assert (tmp_path / "text" / "yachtzee-top.ans").read_bytes() == b"Zo\x89 1\r\n"


async def test_a_hub_of_protocol_1_is_asked_for_plain_text_for_a_commodore(old_hub):
    ann = commodore_door(old_hub.member)
    link = await old_hub.answer()
    assert json.loads((await link.frame())[1])["charset"] == "plain"
    assert await link.frame() == (b"S", b'{"columns": 40, "rows": 25}')
    link.send(frame(b"D", b'Ahoy, "Ann"!\r\n> rolx\b \bl'))
    await ann.see("Ahoy, 'Ann'!\n> roll\n")
    assert ann.screen.unharmed
    ann.press("Rolx\bl\r")
    assert await link.frame() == (b"D", b"Rolx\bl\r")
    assert "the hub is too old for PETSCII" in old_hub.member.door_log


@pytest.mark.parametrize(
    "reply, line, reason",
    [
        (REFUSAL, "shut this board out", "no reason at all"),
        (REFUSAL.replace(b"false", b"true"), "is busy", "no reason at all"),
        (b'{"protocol": 99}\n', "has changed", "upgrade this door"),
        (b"nonsense\n", "has changed", "is not a hub"),
    ],
)
async def test_the_door_understands_each_answer(old_hub, reply, line, reason):
    ann = door(old_hub.member, "Ann")
    await old_hub.answer(reply)
    assert await ann.back_to_the_board(line) == 1
    assert reason in old_hub.member.door_log


async def test_a_hub_writes_nothing_on_a_member_but_harmless_bulletins(old_hub, tmp_path):
    text = tmp_path / "bbs" / "text"
    old_hub.member.config.write_text(f'[bulletins]\ndirectory = "{text}"\n')
    ann = door(old_hub.member, "Ann")
    names = ("../yachtzee-top.ans", "login.js", "yachtzee-top.ans\n", "yachtzee-top.asc")
    sent = dict.fromkeys(names, "@HANGUP@ |CL %UN \x01\x0bX")
    for reply in (END, frame(b"D", sent) + END):
        link = await old_hub.answer()
        await link.frame()
        link.send(reply)
    assert await ann.back_to_the_board() == 0
    assert [it.name for it in text.parent.rglob("*")] == ["text", "yachtzee-top.asc"]
    assert (text / "yachtzee-top.asc").read_bytes() == b"aHANGUPa !CL /UN X"
