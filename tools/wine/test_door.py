"""The door, as a BBS on Windows starts it."""

import subprocess

import pytest

from doorserver.door import log
from tests.harness.ansi import modes_left_on
from tests.harness.calling import eventually
from tests.harness.player import ENTER
from tools.wine.bbs import OnPipes, OnSocket

either_line = pytest.mark.parametrize("line", [OnPipes, OnSocket])


@either_line
async def test_a_door_starts_the_server_and_a_whole_game_is_played(bbs, line):
    caller = await line(bbs).sit_alone()
    [total] = await caller.play_out()
    assert b"\xc4" in caller.raw and b"\r\r" not in caller.raw
    scores = await bbs.run("scores")
    assert "Salty" in scores and str(total) in scores


async def test_pipes_are_binary_so_a_lone_return_is_a_key_and_control_z_is_no_end(bbs):
    caller = OnPipes(bbs)
    await caller.see("Lobby")
    await caller.ask("T\r", "Say:")
    await caller.ask("ahoy\x1a", "ahoy")
    await caller.ask(" café" + ENTER, "<Salty> ahoy café")


@pytest.mark.parametrize(
    ("named", "blocking"),
    [("in the file", True), ("in the file", False), ("by a flag", True), ("as stdio", True)],
)
async def test_the_socket_goes_back_working_and_in_the_mode_it_was_lent_in(bbs, named, blocking):
    caller = OnSocket(bbs, named=named, blocking=blocking)
    await caller.see("Lobby")
    caller.press("Q\rY")
    assert await caller.back_to_the_board("Thanks for playing") == 0
    assert not modes_left_on(caller.raw)
    caller.lent.send(b"Main menu")
    await caller.see("Main menu")
    assert await caller.lent_blocks() == blocking


@either_line
async def test_the_server_outlives_its_door_and_holds_nothing_of_the_line(bbs, line):
    caller = line(bbs)
    await caller.see("Lobby")
    caller.press("Q\rY")
    assert await caller.back_to_the_board() == 0
    if line is OnSocket:
        caller.lent.close()
    await caller.goodbye()
    assert (await bbs.status())["running"]


@either_line
async def test_a_hang_up_ends_the_door_and_the_game_waits(bbs, line):
    caller = await line(bbs).sit_alone()
    dice = await caller.roll_dice()
    caller.hang_up()
    assert await caller.exit_status() == 0
    assert (await bbs.status())["callers"] == 0
    await line(bbs).see(f"Roll 1 of 3: {' '.join(dice)}")


async def test_a_line_that_is_reset_is_a_hang_up(bbs):
    caller = OnSocket(bbs)
    await caller.see("Lobby")
    caller.reset()
    assert await caller.exit_status() == 0


async def test_a_bbs_that_closes_only_the_doors_output_has_hung_up(bbs):
    door = bbs.start("door", bbs.door32("Salty"), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    door.stdout.close()
    await eventually(lambda: door.poll() is not None)
    assert door.returncode == 0
    assert "the line closed before the game began" in bbs.log


async def test_doors_that_come_at_once_share_one_server(bbs):
    callers = [OnPipes(bbs, "Ann"), OnSocket(bbs, "Bob"), OnPipes(bbs, "Cy"), OnSocket(bbs, "Di")]
    for caller in callers:
        await caller.see("Lobby")
    assert (await bbs.status())["callers"] == 4
    assert "another server" not in bbs.log


async def test_games_go_on_when_the_server_is_killed(bbs):
    callers = [await OnPipes(bbs, "Ann").sit_alone(), await OnSocket(bbs, "Bob").sit_alone()]
    rolls = [await caller.roll_dice() for caller in callers]
    bbs.kill_the_server()
    for caller in callers:
        await caller.see("The server is restarting")
    for caller, dice in zip(callers, rolls, strict=True):
        await caller.see(f"Roll 1 of 3: {' '.join(dice)}")
        await caller.play_turn()


async def test_a_bad_drop_file_is_explained_to_the_caller_and_in_the_log(bbs):
    caller = OnPipes(bbs, drop=bbs.home / "DOOR32.SYS")
    assert await caller.back_to_the_board("doorserver:") == 1
    assert "looked for" in bbs.log


async def test_a_handle_that_is_no_socket_is_named_in_the_log(bbs):
    door = bbs.start("door", bbs.door32("Salty", 4000), creationflags=subprocess.CREATE_NO_WINDOW)
    await eventually(lambda: door.poll() is not None)
    assert door.returncode == 1
    assert "4000 is not an open socket" in bbs.log


async def test_a_door_whose_stdio_leads_nowhere_says_so(bbs):
    await bbs.run("door", bbs.door32("Salty"), status=1)
    assert "the door has no line" in bbs.log


async def test_a_server_that_cannot_start_is_explained(bbs):
    bbs.config.write_text("[game]\ngames_per_day = 'many'")
    caller = OnPipes(bbs)
    assert await caller.back_to_the_board("did not start") == 1


async def test_doors_and_the_server_share_the_log_and_it_is_put_aside_while_open(bbs):
    await OnPipes(bbs).see("Lobby")
    assert log.note(bbs.data, "a door's line")
    await bbs.run("admin", "say", "hello")
    assert "a door's line" in bbs.log.partition("sysop:")[0] and "sysop:" in bbs.log
    assert log.note(bbs.data, "x" * log.KEPT_BYTES) and log.note(bbs.data, "afresh")
    assert bbs.log.endswith("afresh\n") and len(bbs.log) < 100
