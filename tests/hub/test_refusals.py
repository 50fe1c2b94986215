"""What a hub refuses, what a door will not talk to, and what each then tells whom."""

import asyncio
import json
import logging
import os
import socket
import ssl

import pytest

from doorserver.hall.players import members
from doorserver.link.invitation import parse
from doorserver.net import capacity
from doorserver.net.hub_certificate import certificate_in
from doorserver.net.relayed import HELLO_SECONDS
from tests.harness.bbs import HARBOUR, door
from tests.harness.calling import eventually
from tests.harness.hub import HandLink, frame, hurry_doors, invite

STRANGER = "127.0.0.9"


@pytest.fixture
def guarded(hub):
    """Sets limits, on a hub to which loopback is like any other address."""

    def limit(**limits):
        hub.configure(limits={"exempt": ()} | limits)
        hub.context.config = hub.config

    limit()
    return limit


async def turned_away(member, line):
    """The caller reads that one line, and no reason."""
    ann = door(member, "Ann")
    await ann.see("Press a key")
    assert [row.strip() for row in ann.rows if row.strip()] == [
        f"doorserver: the game's hub {line}",
        "Press a key to return to the board.",
    ]
    assert await ann.back_to_the_board() == 1


async def test_a_wrong_secret_is_refused(hub, member, caplog):
    wrong = member.invitation._replace(secret="0" * 32)
    refused = await member.run("join", wrong.line)
    assert refused.returncode == 1
    assert "not one of this hub's" in refused.stderr and "Nothing was changed" in refused.stderr
    assert parse((member.data / "invitation").read_text()) == member.invitation
    member.keep(wrong)
    await turned_away(member, "has shut this board out; please tell your sysop")
    assert "not one of this hub's" in member.door_log
    assert "refused a door at 127.0.0.1" in caplog.text


async def test_a_door_says_nothing_to_another_certificate(member, tmp_path):
    heard = []
    context = certificate_in(tmp_path).context

    async def impostor(reader, writer):
        try:
            await writer.start_tls(context)
            heard.append(await reader.read())
        except (OSError, ssl.SSLError):
            heard.append("no handshake")
        writer.close()

    async with await asyncio.start_server(impostor, "127.0.0.1", 0) as server:
        elsewhere = member.invitation._replace(port=server.sockets[0].getsockname()[1])
        assert "another certificate" in (await member.run("join", elsewhere.line)).stderr
        member.keep(elsewhere)
        await turned_away(member, "has changed; please tell your sysop")
    assert heard == ["no handshake"] * 2
    assert "ask its sysop for a new invitation" in member.door_log


async def test_a_hub_that_has_lost_its_certificate_says_who_needs_inviting(
    hub, member, admin, caplog
):
    await hub.stop()
    (hub.data / "hub.pem").unlink()
    await hub.start()
    assert "HBR was invited with another certificate" in caplog.text
    assert "old certificate" in await admin("boards")
    await turned_away(member, "has changed; please tell your sysop")
    await member.join(await invite(hub, "HBR"))
    await door(member, "Ann").see("Lobby")


async def test_a_hub_that_is_down_is_reported_and_no_server_takes_its_place(hub, member):
    await hub.stop()
    await turned_away(member, "cannot be reached; please try again later")
    assert f"cannot reach the hub at {member.invitation.address}" in member.door_log
    assert sorted(os.listdir(member.data)) == ["door.log", "invitation", "solver"]
    local = member.play()
    await local.see("cannot reach the hub at")
    assert await local.exit_status() == 1


async def test_a_port_that_is_no_hub_or_says_nothing_is_given_up(hub, member, monkeypatch):
    member.keep(member.invitation._replace(port=hub.ports["telnet"]))
    assert "[hub]" in (await member.run("join")).stderr
    hurry_doors(monkeypatch, client_ANSWER_SECONDS=0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        member.keep(member.invitation._replace(port=silent.getsockname()[1]))
        await turned_away(member, "cannot be reached; please try again later")
    assert "no answer in" in member.door_log


async def test_a_board_is_shut_out_at_once_and_its_players_wait_for_it(
    hub, member, new_board, admin
):
    other = await new_board().join(await invite(hub, "COVE"))
    ann, bob = door(member, "Ann"), door(other, "Bob")
    await ann.see("Lobby")
    await ann.ask("S\r", "Your turn")
    await bob.see("Lobby")
    halfway = await HandLink.greeted(hub, member.invitation)
    assert "needs --yes" in await admin("uninvite", "HBR", status=2)
    assert "kept its 1 player" in await admin("uninvite", "hbr", "--yes")
    assert await ann.back_to_the_board("shut your board out") == 0
    assert b"shut the board out" in (await halfway.call("Eve").until_end())[1]
    await hub.restart()
    await turned_away(member, "has shut this board out; please tell your sysop")
    assert "the hub's sysop has shut the board out" in member.door_log
    await bob.see("Lobby")
    await member.join(await invite(hub, "HBR"))
    await door(member, "Ann").see("Your turn")


async def test_an_invitation_speaks_for_no_other_board(hub, member):
    await invite(hub, "COVE")
    for tag in ("COVE", "LOCAL", ""):
        link = await HandLink.greeted(hub, member.invitation, tag=tag)
        assert "not one of this hub's" in link.answer["refused"]
        assert await link.call("Ann").until_dropped() == b""
    await hub.call("Ann")
    for alias in ("Ann", "[COVE]Bob", "Cat [COVE]"):
        link = await HandLink.greeted(hub, member.invitation)
        await link.call(alias, tag="COVE", realm="").hear(b"Lobby")
    players = [caller.player for caller in hub.hall.online.values()]
    assert [it.realm for it in players] == ["", "HBR", "HBR", "HBR"]
    assert all(it.name.endswith(" [HBR]") for it in players[1:])
    link = await HandLink.greeted(hub, member.invitation)
    said, _ = await link.call("", way="local").until_end()
    assert b"sent no name" in said and b"Handle" not in said


async def test_a_board_whose_tag_the_config_takes_is_kept_out(hub, member, admin):
    hub.configure(rlogin={"boards": (HARBOUR,)})
    hub.app.reread = lambda: hub.config
    assert "warning: the config gives HBR" in await admin("reload")
    link = await HandLink.greeted(hub, member.invitation)
    assert "same tag" in link.answer["refused"]
    assert "tag taken" in await admin("boards")


@pytest.mark.parametrize("name", ["stop", "who", "invite"])
async def test_an_invitation_carries_no_sysops_command(hub, member, name):
    link = await HandLink.greeted(hub, member.invitation)
    command = frame(b"A", {"name": name, "arguments": []})
    link.send(command)
    assert (await link.until_end())[1] == b"An invitation admits callers, and nothing more."
    calling = await HandLink.greeted(hub, member.invitation)
    await calling.call("Ann", sysop=True).hear(b"Lobby")
    calling.send(command + frame(b"P"))
    while (heard := await calling.frame())[0] != b"P":
        assert heard[0] == b"D" and b"result" not in heard[1]
    assert not hub.app.stopping.is_set()


async def test_the_links_token_opens_nothing_on_the_hubs_port(hub):
    link = await HandLink.dial(hub)
    link.send(json.dumps({"token": hub.app.link.token}).encode() + b"\n")
    link.send(frame(b"A", {"name": "stop", "arguments": []}))
    assert await link.until_dropped() == b""
    assert not hub.app.stopping.is_set()


async def test_each_board_has_a_limit_of_its_own_and_none_by_address(
    hub, member, new_board, guarded
):
    hub.configure(hub={"per_board": 3})
    guarded(per_address=2)
    links = []
    for alias in ("Ann", "Bob", "Cat"):
        links.append(await HandLink.greeted(hub, member.invitation))
        await links[-1].call(alias).hear(b"Lobby")
    late = door(member, "Dan")
    assert await late.back_to_the_board("Too many callers from your board: the limit is 3.") == 0
    assert "the limit is 3" in member.door_log
    await door(await new_board().join(await invite(hub, "COVE")), "Eve").see("Lobby")
    links[0].drop()
    await hub.until(lambda: hub.hall.players.members.callers_of("HBR") == 2)
    await door(member, "Dan").see("Lobby")


async def test_a_board_that_calls_without_end_is_made_to_wait(hub, member, guarded, monkeypatch):
    monkeypatch.setattr(members, "LINKS_A_MINUTE", 2)
    for _ in range(2):
        assert "refused" not in (await HandLink.greeted(hub, member.invitation)).answer
    await turned_away(member, "is busy; please try again later")
    assert "too often" in member.door_log
    hub.clock.advance(61)
    await door(member, "Ann").see("Lobby")


async def test_a_stranger_at_a_members_address_does_not_keep_it_out(hub, member, guarded, admin):
    guarded(wrong_passwords=2, per_address=2)
    await hub.call("Bob")
    stranger = await hub.dial()
    await stranger.see("Handle:")
    await stranger.ask("Bob\ra\rb\rc\r", "Too many wrong passwords from your address")
    for _ in range(3):
        assert "refused" in (await HandLink.greeted(hub, member.invitation, secret="guess")).answer
    await door(member, "Ann").see("Lobby")
    await admin("ban", "127.0.0.1")
    await door(member, "Cy").see("Lobby")


async def test_a_members_stale_invitation_costs_others_no_tries(hub, member, guarded):
    guarded(wrong_passwords=1)
    await hub.call("Bob")
    await HandLink.greeted(hub, member.invitation, secret="stale")
    await hub.call("Bob")


async def test_lines_that_prove_nothing_give_way_and_are_dropped_in_time(hub, member, monkeypatch):
    monkeypatch.setattr(capacity, "WAITING_FROM_ONE", 3 - hub.config.hub.per_board)
    oldest, *idle = [await HandLink.dial(hub, STRANGER) for _ in range(3)]
    await (await HandLink.greeted(hub, member.invitation, STRANGER)).call("Ann").hear(b"Lobby")
    async with asyncio.timeout(HELLO_SECONDS / 2):
        await oldest.until_dropped()
    hub.clock.advance(HELLO_SECONDS + 1)
    for link in idle:
        await link.until_dropped()
    assert hub.hall.players.limits.connections == 1


async def test_a_full_hub_says_so(hub, member, guarded):
    guarded(callers=1)
    await door(member, "Bob").see("Lobby")
    assert await door(member, "Ann").back_to_the_board("The board is full") == 0
    assert hub.hall.players.members.callers_of("HBR") == 1


async def test_all_the_callers_of_a_board_get_back_past_their_dead_links(hub, member, guarded):
    guarded(callers=40)

    async def call(number):
        link = await HandLink.greeted(hub, member.invitation)
        await link.call(f"Caller {number}", user=str(number)).hear(b"Lobby")
        link.writer.transport.pause_reading()  # and so it never closes

    for _ in range(3):
        await asyncio.gather(*map(call, range(40)))
    assert hub.hall.players.limits.connections == hub.hall.players.members.callers_of("HBR") == 40


@pytest.mark.parametrize(
    "tls, junk",
    [
        (False, b"GET / HTTP/1.1\r\n\r\n"),
        (False, b"PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\n"),
        (False, b"\x16\x03\x01\x3f\x00\x01\x01\xff\xff" + bytes(40_000)),
        (True, b"x" * 2000),
        (True, b"[" * 1000 + b"\n"),
        (True, b'{"protocol": "1"}\n'),
        (True, b'{"protocol": 1, "tag": "\\ud800"}\n'),
    ],
    ids=range(7),
)
async def test_what_is_not_a_door_is_dropped_at_once(hub, tls, junk):
    link = await HandLink.dial(hub, tls=tls)
    link.send(junk)
    async with asyncio.timeout(HELLO_SECONDS / 2):
        assert await link.until_dropped() == b""
    await hub.until(lambda: hub.hall.players.limits.connections == 0)


@pytest.mark.parametrize(
    "fields",
    [{"way": "web"}, {"user": 7}, {"user": "\ud800"}, {"seconds_left": -1}, {"sysop": "yes"}],
    ids=ascii,
)
async def test_a_senseless_call_is_dropped_and_leaves_nothing_counted(hub, member, fields):
    link = await HandLink.greeted(hub, member.invitation)
    assert await link.call("Ann", **fields).until_dropped() == b""
    await eventually(
        lambda: (
            hub.hall.players.limits.connections == hub.hall.players.members.callers_of("HBR") == 0
        )
    )


async def test_a_long_name_and_a_flood_are_refused_in_words(hub, member):
    link = await HandLink.greeted(hub, member.invitation)
    assert b"more than 128 characters" in (await link.call("A" * 129).until_end())[1]
    link = await HandLink.greeted(hub, member.invitation)
    await link.call("Ann").hear(b"Lobby")
    link.send(frame(b"?", bytes(60_000)) * 19)
    assert b"far too much input" in (await link.until_end())[0]


async def test_the_secret_is_in_no_log_list_or_file_of_the_hub(hub, new_board, admin, caplog):
    caplog.set_level(logging.DEBUG)
    member = await new_board().join(invitation := await invite(hub, "HBR"))
    await door(member, "Ann").see("Lobby")
    await HandLink.greeted(hub, invitation, tag=invitation.secret)
    await admin("uninvite", "HBR", "--yes")
    await turned_away(member, "has shut this board out; please tell your sysop")
    said = [caplog.text, member.door_log, await admin("boards", "--json"), repr(invitation)]
    said += [file.read_text("latin-1") for file in hub.data.iterdir() if file.is_file()]
    assert "Invited HBR" in caplog.text
    assert not [text for text in said if invitation.secret in text]
    for private in (hub.data / "hub.pem", member.data / "invitation"):
        assert private.stat().st_mode & 0o777 == 0o600
