"""A line that dies with no signal and no end of input, and lines that only look as if they had."""

import asyncio

import pytest

from doorserver.term import probe, stream
from tests.harness.bbs import HARBOUR, Node, RloginCaller, door, door32, door_on, sit_alone
from tests.harness.calling import eventually
from tests.harness.emulator import MuteEmulator

LIMITS = stream.QUIET_SECONDS, stream.ANSWER_SECONDS


class Line:
    """All that reaches the terminal waits in `on_the_way`, if the test has made that a buffer."""

    on_the_way = None

    def receive(self, data):
        if self.on_the_way is None:
            super().receive(data)
        else:
            self.on_the_way += data

    def let_through(self, count):
        data, self.on_the_way = self.on_the_way[:count], self.on_the_way[count:]
        super().receive(data)


class DoorLine(Line, Node):
    pass


class RloginLine(Line, RloginCaller):
    pass


@pytest.fixture
async def board(board, monkeypatch):
    monkeypatch.setattr(stream, "QUIET_SECONDS", 0.2)
    monkeypatch.setattr(stream, "ANSWER_SECONDS", 2.5)
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    await board.start()
    return board


@pytest.fixture(params=["door", "rlogin"])
def dial(request, board, tmp_path):
    async def dial(alias, **terminal):
        if request.param == "door":
            return door_on(board, door32(tmp_path, alias), kind=DoorLine, **terminal)
        return await RloginLine.dial(board, HARBOUR.secret, alias, "ansi", **terminal)

    return dial


def is_on(board, alias):
    return any(it.player.name.startswith(alias) for it in board.hall.online.values())


async def outlast_a_dead_line(board, dial):
    dying = await dial("Dying")
    await dying.see("Lobby")
    dying.on_the_way = b""
    await eventually(lambda: not is_on(board, "Dying"))


def test_the_limits_come_to_under_a_minute_and_allow_for_300_baud():
    assert sum(LIMITS) < 60
    assert LIMITS[1] > 2 * stream.STRETCH_BYTES / 30


async def test_a_dead_line_leaves_the_board_and_its_game_waits(board, dial, caplog):
    caplog.set_level("INFO")
    caller = await sit_alone(await dial("Salty"))
    dice = await caller.roll_dice()
    caller.on_the_way = b""
    await board.until(lambda: not board.hall.online and not board.hall.players.limits.connections)
    assert "has stopped answering" in caplog.text
    await eventually(
        lambda: caller.closed or (isinstance(caller, Node) and caller.process.poll() == 0)
    )
    await (await dial("Salty")).see(f"Roll 1 of 3: {' '.join(dice)}")


async def test_a_dead_line_gives_up_its_waiting_seat(board, dial):
    caller = await dial("Salty")
    await caller.see("Lobby")
    await caller.ask("P\r", "Waiting")
    caller.on_the_way = b""
    await board.until(lambda: not board.hall.online)
    await (await board.call("Ann")).ask("P\r", "Waiting")


async def test_an_idle_terminal_stays_and_its_answers_are_not_keys(board, dial):
    caller = await dial("Salty")
    await caller.see("Lobby")
    await caller.ask("T\rahoy", "Say: ahoy")
    asked = caller.raw.count(probe.WHERE)
    await outlast_a_dead_line(board, dial)
    assert caller.raw.count(probe.WHERE) > asked
    await caller.ask(" there\r", "> ahoy there")


async def test_answers_do_not_put_off_the_idle_limit(board):
    board.configure(limits={"idle_minutes": 5})
    await board.restart()
    caller = door(board)
    await caller.see("Lobby")
    board.clock.advance(200)
    asked = caller.raw.count(probe.WHERE)
    await caller.until(lambda: caller.raw.count(probe.WHERE) > asked + 1)
    board.clock.advance(101)
    await caller.see("No key for a long while")


async def test_a_terminal_that_has_never_answered_is_not_hung_up_on(board, dial):
    caller = await dial("Mute", emulator=MuteEmulator)
    await caller.see("Lobby")
    await outlast_a_dead_line(board, dial)
    await caller.ask("S\r", "Your turn")


async def test_a_client_that_answers_only_with_a_typed_line_is_not_hung_up_on(board, dial):
    caller = await dial("Netcat", emulator=MuteEmulator)
    await caller.see("Lobby")
    caller.send(b"\x1b[1;1R\x1b[24;80R\n")
    await outlast_a_dead_line(board, dial)
    assert is_on(board, "Netcat")


async def test_a_slow_line_stays_while_it_draws_for_longer_than_a_dead_one_is_given(board, dial):
    caller = await dial("Slow")
    await caller.see("Lobby")
    caller.on_the_way = b""
    while len(caller.on_the_way) < 20_000:
        waiting = len(caller.on_the_way)
        caller.press("\x0c")
        await eventually(lambda waiting=waiting: len(caller.on_the_way) > waiting)

    dead = asyncio.create_task(outlast_a_dead_line(board, dial))
    while not dead.done():
        caller.let_through(100)
        await asyncio.sleep(0.05)
    await dead
    assert is_on(board, "Slow") and caller.on_the_way


async def test_late_answers_do_not_end_the_doors_last_pause(board, tmp_path):
    caller = door(board)
    await caller.see("Lobby")
    await caller.ask("Q\rY", "Press a key")
    for _ in range(6):  # over longer than the pause would last by itself
        caller.send(b"\x1b[24;1R")
        await asyncio.sleep(0.4)
    assert caller.process.poll() is None
    assert await caller.back_to_the_board() == 0
