"""Nothing is lost, however a call or the server ends."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing

import pytest

from doorserver.errors import Failure
from doorserver.store import file


async def test_a_dropped_caller_gets_the_same_dice_back(board):
    ann = await board.solo()
    await ann.roll_dice()
    ann.press("13")
    dice = await ann.roll_dice()
    ann.drop()
    ann = await board.call("Ann")
    await ann.see("Roll 2 of 3")
    assert ann.dice == dice
    assert (await ann.roll_dice())[:3:2] == dice[:3:2]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
async def test_a_live_game_goes_on_after_the_server_is_stopped(server, how):
    mover, other = await server.match()
    await mover.play_turn()
    await other.see("Your turn")
    await other.roll_dice()
    dice = await other.roll_dice()
    await server.stop(how)
    pair = [await server.call("Ann"), await server.call("Bob")]
    for caller in pair:
        await caller.see(f"Roll 2 of 3: {' '.join(dice)}")
    totals, _ = await asyncio.gather(*(caller.play_out() for caller in pair))
    await server.stop(how)
    listed = json.loads((await server.run("scores", "--json")).stdout)
    assert [entry["score"] for entry in listed] == sorted(totals, reverse=True)
    await (await server.dial()).see("Top 5", str(max(totals)))


async def test_a_guests_game_is_closed_at_the_next_start(server):
    await server.solo("")
    await server.stop(signal.SIGKILL)
    await server.call("Ann")
    assert json.loads((await server.run("export")).stdout)["left"][0]["why"] == "resigned"


async def test_on_a_locked_database_a_move_is_refused_and_then_play_goes_on(board, monkeypatch):
    monkeypatch.setattr(file, "BUSY_SECONDS", 0.05)
    mover, other = await board.match()
    with closing(sqlite3.connect(board.data / file.FILE_NAME, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        board.clock.advance(80)
        await mover.ask(" ", "Not saved", "locked", "1:30")
        assert not mover.dice and not other.dice
    await mover.play_turn()
    await other.see("Your turn")


async def test_on_a_full_disk_a_move_is_refused_whole_and_then_play_goes_on(server):
    resource = pytest.importorskip("resource")
    ann = await server.solo()
    await ann.play_turns("ABCDEFGHIJKL")
    await ann.see("Round 13")
    await ann.roll_dice()
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    wal = (server.data / f"{file.FILE_NAME}-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (wal + 6000, room[1]))
    await ann.ask("M\r", "Not saved")
    assert "Your turn" in ann.status
    assert (await server.run("export")).stdout == ""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    await ann.ask("M\r", "Game over")
    assert len(json.loads((await server.run("scores", "--json")).stdout)) == 1


@pytest.mark.parametrize("keys", ["SQD", "DQS", "SQDQS"])
async def test_of_several_games_a_caller_lands_at_the_one_they_were_at(board, keys):
    ann = await board.call("Ann")
    await ann.ask("\r".join(keys) + "\r ", "Roll 1 of 3")
    status = ann.status
    await board.restart()
    await (await board.call("Ann")).see(status)


async def test_a_call_ends_even_if_one_of_its_own_timeouts_has_just_fired(board):
    ann = await board.call("Ann")
    ((session, task),) = board.app.gate.sessions.items()
    task.cancel()  # as `asyncio.timeout` does
    session.end("Kicked.")
    assert "Kicked." in await ann.goodbye()


async def test_a_start_that_cannot_give_downtime_back_is_refused(board, monkeypatch):
    monkeypatch.setattr(file, "BUSY_SECONDS", 0.05)
    await board.start()
    await board.stop()
    with closing(sqlite3.connect(board.data / file.FILE_NAME, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        with pytest.raises(Failure, match="locked"):
            await board.start()
