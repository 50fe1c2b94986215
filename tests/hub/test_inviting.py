"""`admin invite`, `admin boards` and `join`, as two hurried sysops use them."""

import asyncio
import json
import select
import subprocess
import sys
import textwrap

import pytest

from doorserver.errors import UsageError
from doorserver.link.invitation import HubInvitation, parse
from tests.harness.bbs import HARBOUR, Node, door
from tests.harness.hub import HandLink, invite
from tests.harness.process import doorserver

SAMPLE = HubInvitation("HBR", "5e" * 16, "bbs.example.org", 5523, "c0" * 32)


@pytest.mark.parametrize(
    "sent",
    [
        f"  {SAMPLE.line}\r\n",
        f"“{SAMPLE.line}”",
        f"<{SAMPLE.line}>.",
        f"Hello!\nRun: doorserver join '{SAMPLE.line}'\nbest, Ada",
        "\n> ".join(textwrap.wrap(SAMPLE.line, 72)),
        SAMPLE.line.upper(),
        "=\r\n".join(textwrap.wrap(SAMPLE.line, 75)),
        f"[{SAMPLE.line}]({SAMPLE.line})",
        f"Here it is again: {SAMPLE.line}\n\nOn Friday, Ada wrote:\n> {SAMPLE.line}",
        *(
            textwrap.fill(SAMPLE.line, width, initial_indent=quote, subsequent_indent=quote)
            for quote in (" JS> ", " ab> ", " Zö>> ", " JS> AB> ", ">>")
            for width in (30, 45, 72)
        ),
        f"<{SAMPLE.line[:-3]}\n{SAMPLE.line[-3:]}>\n",
    ],
)
def test_an_invitation_survives_being_sent(sent):
    assert parse(sent) == SAMPLE


@pytest.mark.parametrize(
    "sent, complaint",
    [
        ("", "no invitation"),
        ("bbs.example.org", "no invitation"),
        (SAMPLE.line[:-1], "cut short"),
        (SAMPLE.line.replace("5523", "99999"), "damaged"),
        (f"{SAMPLE.line} {SAMPLE._replace(tag='COVE').line}", "more than one"),
    ],
)
def test_a_damaged_invitation_is_named_and_not_quoted(sent, complaint):
    with pytest.raises(UsageError, match=complaint) as caught:
        parse(sent)
    assert SAMPLE.secret not in str(caught.value)


@pytest.mark.parametrize(
    "address, host, port",
    [
        ("BBS.example.org", "bbs.example.org", None),
        ("192.0.2.7:23", "192.0.2.7", 23),
        ("2001:db8::7", "2001:db8::7", None),
        ("[2001:db8::7]:23", "2001:db8::7", 23),
    ],
)
async def test_the_invitation_is_one_line_with_the_address_given(hub, admin, address, host, port):
    (line,) = (await admin("invite", "[hbr]", "--address", address)).splitlines()
    made = parse(line)
    assert (made.line, made.tag, made.host) == (line, "HBR", host)
    assert made.port == (port or hub.ports["hub"])


@pytest.mark.parametrize(
    "tag, address, status, complaint",
    [
        ("LOCAL", "bbs", 1, "this board's own tag"),
        ("HBR", "bbs", 1, "an RLogin board's tag"),
        ("BOT", "bbs", 2, "the game itself uses"),
        ("Harbour Lights", "bbs", 2, "1 to 8 letters"),
        *(
            ("COVE", address, 2, "such as bbs.example.org")
            for address in ("", "0.0.0.0", "::", "telnet://bbs", "a b", "5523", "a..b", "1:2:3")
        ),
        ("COVE", "bbs:70000", 2, "a port from 1 to 65535"),
    ],
)
async def test_a_wrong_tag_or_address_invites_nobody(board, admin, tag, address, status, complaint):
    board.configure(rlogin={"boards": (HARBOUR,)})
    await board.start()
    assert complaint in await admin("invite", tag, "--address", address, status=status)
    assert await admin("boards") == "No board has been invited.\n"


async def test_a_board_can_be_invited_before_the_hub_has_ever_run(server, new_board):
    assert json.loads((await server.run("admin", "boards", "--json")).stdout) == []
    made = await server.run("admin", "invite", "HBR", "--address", "bbs.example.org")
    assert parse(made.stdout).port == 5523
    assert "set enabled = true" in made.stderr and 'set host = "0.0.0.0"' in made.stderr
    server.config.write_text("[hub]\nenabled = true\nport = 0\n")
    server.ways = 2
    await server.start()
    await new_board().join(parse(made.stdout)._replace(host="127.0.0.1", port=server.ports["hub"]))


async def test_a_new_invitation_replaces_the_old_and_says_so(hub, member):
    await (ann := door(member, "Ann")).see("Lobby")
    halfway = await HandLink.greeted(hub, member.invitation)
    made = await doorserver("admin", "invite", "HBR", "--address", "localhost", "--data", hub.data)
    assert "no longer works" in made.stderr and "HBR's 1 player" in made.stderr
    assert "Hung up on 1 caller" in made.stderr
    assert await ann.back_to_the_board("replaced your board's invitation") == 0
    assert b"a newer one has replaced it" in (await halfway.call("Eve").until_end())[1]
    assert "a newer one has replaced it" in (await member.run("join")).stderr
    await member.join(parse(made.stdout))


async def test_the_list_of_boards_says_how_each_stands(hub, member, admin):
    for tag in ("COVE", "GONE"):
        await invite(hub, tag)
    await admin("uninvite", "GONE", "--yes")
    assert (await admin("boards")).splitlines()[-1].split()[:4] == ["HBR", "joined", "0", "0"]
    await door(member, "Ann").see("Lobby")
    listed = json.loads(await admin("boards", "--json"))
    assert [(it["tag"], it["status"], it["players"], it["callers"]) for it in listed] == [
        ("COVE", "invited", 0, 0),
        ("GONE", "shut out", 0, 0),
        ("HBR", "joined", 1, 1),
    ]
    assert (await admin("boards")).splitlines()[-1].split()[:4] == ["HBR", "joined", "1", "1"]
    assert "has not been invited" in await admin("uninvite", "WHO", "--yes", status=1)
    assert await admin("reload") == "Reloaded the config.\n"  # HBR's players are not stranded


async def test_join_takes_standard_input_or_a_line_that_was_broken(hub, new_board):
    board, line = new_board(), (await invite(hub, "HBR")).line
    assert "has joined no hub" in (await board.run("join")).stderr
    joined = await board.run("join", "-", stdin=f"\ufeff{line}\r\n")
    assert "Joined Harbour Hub" in joined.stdout and str(board.data) in joined.stdout
    assert "This board is HBR on Harbour Hub" in (await board.run("join")).stdout
    assert (await board.run("join", line, "--leave")).returncode == 2
    assert "Left" in (await board.run("join", "--leave")).stdout
    assert "nothing was changed" in (await board.run("join", "--leave")).stdout
    assert "Joined" in (await board.run("join", line[:70], line[70:])).stdout


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
async def test_join_reads_a_letter_however_it_was_saved(hub, new_board, codec):
    board, line = new_board(), (await invite(hub, "HBR")).line
    letter = f"Grüße: “{line[:70]}\r\n\xa0{line[70:]}”\r\n".encode(codec)
    command = [*board.command, "join", "-", *board.places]
    assert b"Joined" in await asyncio.to_thread(subprocess.check_output, command, input=letter)


async def test_a_paste_that_mail_has_broken_is_read_to_its_end(hub, new_board):
    board, line = new_board(), (await invite(hub, "HBR")).line
    for paste, outcome in (
        (f"{line[:70]}\r\r", "cut short"),
        (f"{line[:70]}\r> {line[70:]}\r", "Joined"),
        (f" AB> {line[:70]}\r AB> {line[70:]}\r", "Joined"),
    ):
        board.callers.append(window := Node().start("join", "-", *board.places))
        await window.see("Invitation:")
        await window.ask(paste, outcome)


async def test_a_pasted_letter_is_read_whole_and_leaves_nothing_for_the_shell(hub, new_board):
    board, line = new_board(), (await invite(hub, "HBR")).line
    board.callers.append(window := Node().start("join", "-", *board.places))
    await window.see("Invitation:")
    await window.ask(f"Hi Joe,\r\r> {line[:70]}\r\r> {line[70:]}\r\r> Cheers\r", "Joined")
    assert await window.exit_status() == 0
    assert not select.select([window.theirs], [], [], 0)[0]


async def test_another_boards_invitation_does_not_cost_a_member_its_own(hub, member):
    joined = await member.run("join", (await invite(hub, "COVE")).line)
    assert "Until now this board was HBR" in joined.stdout
    await member.run("join", "-", stdin=(member.data / "invitation.old").read_text())
    assert "This board is HBR" in (await member.run("join")).stdout
    await member.run("join", "--leave")
    assert not list(member.data.glob("invitation*"))


async def test_a_members_own_commands_say_that_they_do_not_reach_the_hub(member):
    who = await member.run("admin", "who", "--json")
    assert json.loads(who.stdout) == [] and "play on a hub" in who.stderr
    scores = (await member.run("scores")).stdout
    assert "play on a hub" in scores and "None yet" not in scores
    assert json.loads((await member.run("scores", "--json")).stdout) == []
    member.config.write_text('[announce]\nurls = ["json://127.0.0.1:1/"]\n')
    assert "games on the hub" in (await member.run("config", "check")).stdout


async def test_a_hub_does_not_join_itself(hub):
    refused = await doorserver("join", (await invite(hub, "HBR")).line, "--data", hub.data)
    assert refused.returncode == 1 and "that hub's own data" in refused.stderr


async def test_a_damaged_kept_invitation_is_no_reason_to_play_at_home(member):
    (member.data / "invitation").write_text("doorserver://HBR")
    assert await door(member, "Ann").back_to_the_board("is damaged") == 1


async def test_a_certificate_that_cannot_be_read_is_never_replaced(server):
    server.config.write_text("[hub]\nenabled = true\nport = 0\n")
    (server.data / "hub.pem").write_text("spilt coffee")
    refused = await server.run("serve", "--port", "0")
    assert refused.returncode == 1 and "put a copy back" in refused.stderr
    assert (server.data / "hub.pem").read_text() == "spilt coffee"


async def test_inviting_without_the_extra_names_it(board, admin, monkeypatch):
    monkeypatch.delitem(sys.modules, "doorserver.net.hub_certificate", raising=False)
    monkeypatch.setitem(sys.modules, "cryptography", None)
    assert "pip install '.[hub]'" in await admin("invite", "HBR", "--address", "bbs", status=2)
