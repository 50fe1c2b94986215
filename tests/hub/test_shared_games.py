"""Callers of member boards on a hub: who they are there, and what a lost link does."""

import asyncio
import json
import signal

import pytest

from tests.harness.bbs import door, sit_alone
from tests.harness.calling import eventually
from tests.harness.hub import hurry_doors, invite
from tests.harness.network import Network
from tests.harness.process import free_port

LINK_IS_DOWN = "The link to the hub is down"


@pytest.mark.parametrize("how", ["signal", "kill", "admin stop"])
async def test_a_telnet_caller_and_two_boards_finish_a_game_through_a_restart(
    server, new_board, how
):
    server.config.write_text(f"[hub]\nenabled = true\nport = {free_port()}\n")
    server.ways = 2
    ann = await server.call("Ann")
    boards = [await new_board().join(await invite(server, tag)) for tag in ("HBR", "COVE")]
    bob, cat = door(boards[0], "Bob"), door(boards[1], "Cat", "socket")
    await ann.ask("N\rS\r", "Waiting")
    for seated, caller in enumerate((bob, cat), 1):
        await caller.see("Lobby", f"{seated} of 3")
        caller.press("1\r")
    for _ in range(4):
        await (await whose_turn(ann, bob, cat)).play_turn()
    mover = await whose_turn(ann, bob, cat)
    await bob.until(lambda: bob.card("Total") == mover.card("Total"))
    totals = bob.card("Total")

    if how == "admin stop":
        await server.run("admin", "stop")
    await server.stop(signal.SIGKILL if how == "kill" else signal.SIGTERM)
    for caller in (bob, cat):
        await caller.see(LINK_IS_DOWN)
    ann = await server.call("Ann")
    for caller in (ann, bob, cat):
        await caller.see("Round 2 of", "Total", "Q leave")
        assert caller.card("Total") == totals

    results = await asyncio.gather(*(caller.play_out() for caller in (ann, bob, cat)))
    assert results[0] == results[1] == results[2]
    (game,) = map(json.loads, (await server.run("export")).stdout.splitlines())
    assert sorted(it["name"] for it in game["players"]) == ["Ann", "Bob [HBR]", "Cat [COVE]"]
    assert not any((board.data / "doorserver.db").exists() for board in boards)


async def whose_turn(*callers):
    return await eventually(lambda: next((it for it in callers if "Your turn" in it.status), None))


async def test_a_caller_arrives_with_their_tag_number_time_and_terminal(hub, member, admin):
    zoe = door(member, "Zoë", user=12, minutes=30)
    await zoe.see("Lobby", "Zoë [HBR]", "─ Top 5, yachtzee ─")
    await zoe.until(lambda: "29 min" in zoe.rows[0] or "30 min" in zoe.rows[0], "the time left")
    plain = door(member, "Plain", user=13, ansi=0)
    await plain.see("Lobby")
    assert b"\x1b" not in plain.raw
    players = json.loads(await admin("players", "--json"))
    assert [(it["name"], it["realm"], it["user"]) for it in players] == [
        ("Plain [HBR]", "HBR", "13"),
        ("Zoë [HBR]", "HBR", "12"),
    ]
    assert {it["way"] for it in json.loads(await admin("who", "--json"))} == {"hub"}
    hub.clock.advance(31 * 60)
    assert await zoe.back_to_the_board("time") == 0


async def test_the_same_alias_and_number_on_each_board_is_another_player(hub, member, new_board):
    other = await new_board().join(await invite(hub, "COVE"))
    for board in (hub, member, other):
        await door(board, "Ann", user=1).see("Lobby")
    names = sorted(caller.player.name for caller in hub.hall.online.values())
    assert names == ["Ann", "Ann [COVE]", "Ann [HBR]"]


async def test_local_play_lands_on_the_hub_and_never_at_its_login(member):
    await member.play().see("Lobby", "Sysop [HBR]")
    narrow = member.play("--name", "Nora", columns=40)
    await narrow.see("Lobby", "Nora")
    assert b"Handle:" not in narrow.raw


async def test_a_caller_who_quits_goes_back_to_the_board(member):
    ann = door(member, "Ann")
    await ann.see("Lobby")
    ann.press("Q\rY")
    assert await ann.back_to_the_board("Thanks for playing Yacht-Zee!") == 0
    assert member.door_log == ""


@pytest.mark.parametrize("fault", [Network.cut, Network.fall_silent])
async def test_a_game_goes_on_after_a_dropped_link(hub, new_board, fault, monkeypatch):
    hurry_doors(monkeypatch, wire_QUIET_SECONDS=0.2, wire_PING_SECONDS=2)
    hub.configure(hub={"per_board": 1})  # the lost link does not take the caller's place
    await hub.restart()
    hub.callers.append(network := await Network(hub.ports["hub"]).start())
    member = await new_board().join(await invite(hub, "HBR", network.port))
    ann = await sit_alone(door(member, "Ann"))
    dice = await ann.roll_dice()
    fault(network)
    await ann.see(LINK_IS_DOWN)
    await ann.see(f"Roll 1 of 3: {' '.join(dice)}")
    await ann.play_turn()
    assert "dropped in mid-call" in member.door_log
    for private in (member.invitation.secret, "Ann", "Lobby"):
        assert private.encode() not in network.carried


async def test_a_quiet_link_is_kept_for_as_long_as_the_hub_answers(hub, new_board, monkeypatch):
    hurry_doors(monkeypatch, wire_QUIET_SECONDS=0.1, wire_PING_SECONDS=1.5)
    hub.callers.append(network := await Network(hub.ports["hub"]).start())
    member = await new_board().join(await invite(hub, "HBR", network.port))
    await door(member, "Ann", ansi=0).see("Lobby")
    for _ in range(4):
        carried = len(network.carried)
        await eventually(lambda carried=carried: len(network.carried) > carried + 30)
    assert member.door_log == ""


async def test_a_caller_need_not_wait_for_a_hub_that_has_gone(hub, member):
    ann = door(member, "Ann")
    await ann.see("Lobby")
    await hub.stop()
    await ann.see(LINK_IS_DOWN)
    ann.press("q")
    assert await ann.exit_status() == 0


async def test_a_hub_that_stays_away_is_given_up(hub, member, monkeypatch):
    hurry_doors(monkeypatch, joined_RETURN_SECONDS=1)
    ann = door(member, "Ann")
    await ann.see("Lobby")
    await hub.stop()
    assert await ann.back_to_the_board(LINK_IS_DOWN, "the game's hub cannot be reached") == 1


async def test_a_boards_own_games_wait_for_it_to_leave(hub, new_board):
    board = new_board()
    ann = await sit_alone(door(board, "Ann"))
    dice = await ann.roll_dice()
    board.hang_up_all()
    await board.join(await invite(hub, "HBR"))
    await door(board, "Ann").see("Lobby", "Ann [HBR]")
    assert "Left the hub" in (await board.run("join", "--leave")).stdout
    await door(board, "Ann").see(f"Roll 1 of 3: {' '.join(dice)}")


async def test_a_hub_that_a_door_has_started_stays_for_its_members(new_board):
    hub = new_board()
    port = free_port()
    hub.config.write_text(f"[hub]\nenabled = true\nport = {port}\n[door]\nidle_minutes = 0.001\n")
    witness = new_board()  # the same, but for the hub
    witness.config.write_text("[door]\nidle_minutes = 0.03\n")
    for board in (hub, witness):
        await door(board, "Ann").see("Lobby")
        board.hang_up_all()
    await eventually(lambda: "nobody is on" in witness.door_log)
    member = await new_board().join(await invite(hub, "HBR", port))
    await door(member, "Bob").see("Lobby", "Bob [HBR]")
