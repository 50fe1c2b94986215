"""Thousands of callers at once: key-to-screen time at tables, and CPU in the lobby."""

import asyncio
import gc
import random
import statistics
import time

from bench import rig
from bench.lines import ENTERED, KINDS, ROLLED, Line, in_batches, seated_pairs, to_move
from doorserver.store.offline import reading

CROWDS = (4000, 3000, 2000, 1000)  # tried in turn, until one is answered in time
KEY_SECONDS, SECONDS, IN_TIME = 2, 60, 0.1
LOBBY_SECONDS, REMARKS_A_SECOND = 15, 5
BOXES = "ABCDEFGHIJKLM"
TALK = (*[("*", b"*")] * 7, ("\r", ENTERED))


def turn_keys(box, held):
    """Each key of a turn, and the bytes that answer it."""
    one, three, five = ((die, held) for die in "135")
    rolls = (" ", ROLLED), one, three, ("\r", ENTERED), five, ("\r", ENTERED)
    return *rolls, (box, b"score"), ("\r", b" to play")


class Load:
    def __init__(self):
        self.waits = []
        self.moves = self.finished = 0  # as the callers saw them
        self.ends = 0.0

    async def press(self, line, keys, wanted, due):
        await asyncio.sleep(due - time.perf_counter())
        self.waits.append(await line.ask(keys, wanted))

    async def echo(self, line):
        due = time.perf_counter() + random.uniform(0, KEY_SECONDS)
        while due < self.ends:
            await self.press(line, "x", b"!", due)
            due += KEY_SECONDS

    async def hurry(self, pair, turns):
        """Spread the games over their whole length, so that some end under the load."""
        for turn in range(turns):
            pair[1 - turn % 2].heard = b""
            await pair[turn % 2].ask(" ", ROLLED)
            await pair[turn % 2].score(BOXES[turn // 2], b" to play")
            await pair[1 - turn % 2].hear(b"Your turn")
            self.moves += 2

    async def keys(self, pair, turn):
        """The mover plays while the other types talk, so that every key needs an answer."""
        while True:
            mover, other, last = pair[turn % 2], pair[1 - turn % 2], turn == 2 * len(BOXES) - 1
            for (key, wanted), said in zip(
                turn_keys(BOXES[turn // 2], mover.held), TALK, strict=True
            ):
                yield other, *said
                ends = last and wanted == b" to play"
                self.moves += key in " \r"
                self.finished += ends
                yield mover, key, b"Game over" if ends else wanted
            turn += 1
            if last:
                await other.hear(b"Game over")
                yield mover, "\b\rS\r", b"Waiting"
                mover.heard = b""
                yield other, "\b\rS\r", b"Round 1 of"
                pair, turn = await to_move(*pair), 0

    async def seat(self, pair, number):
        """Each table starts at its own turn, and at its own key of that turn."""
        turn, step = number % (2 * len(BOXES)), random.randrange(2 * len(TALK))
        await self.hurry(pair, turn)
        keys = self.keys(pair, turn)
        for _ in range(step):
            line, key, wanted = await anext(keys)
            await line.ask(key, wanted)
        return keys

    async def play(self, keys):
        due = time.perf_counter() + random.uniform(0, KEY_SECONDS / 2)
        while due < self.ends:
            await self.press(*await anext(keys), due)
            due += KEY_SECONDS / 2

    async def report(self, name, server, callers):
        """Returns the 99th percentile."""
        gc.disable()  # a pause here would be blamed on the server
        before, self.ends = server.cpu, time.perf_counter() + SECONDS
        await asyncio.gather(*callers)
        gc.enable()
        cuts = statistics.quantiles(self.waits, n=100)
        print(
            f"{name:6}{len(self.waits):8} keys: median {cuts[49] * 1e3:5.1f} ms,"
            f" 99th percentile {cuts[98] * 1e3:6.1f} ms, worst {max(self.waits) * 1e3:4.0f} ms,"
            f" {(server.cpu - before) / len(self.waits) * 1e6:.0f} us of CPU a key"
        )
        return cuts[98]


async def at_tables(callers):
    print(f"{callers} mixed callers, a key every {KEY_SECONDS} s each, for {SECONDS} s")
    load, data = Load(), rig.new_data(callers, every_way=True)
    async with rig.ours_by_every_way(data) as server:
        pairs = await seated_pairs(server, callers // 2, KINDS.values())
        tables = await in_batches(lambda number: load.seat(pairs[number], number), len(pairs))
        slowest = await load.report("ours", server, map(load.play, tables))
    with reading(data) as db:
        moves = db.execute("SELECT count(*) FROM moves").fetchone()[0]
        finished = db.execute("SELECT count(finished) FROM games").fetchone()[0]
    print(
        f"Moves seen {load.moves}, stored {moves}; games ended {load.finished}, stored {finished}"
    )
    assert (moves, finished) == (load.moves, load.finished), "the log is not what was seen"
    async with rig.stock() as server:
        load = Load()
        lines = await in_batches(lambda _: Line.dial(server.port), callers)
        await load.report("stock", server, map(load.echo, lines))
    return slowest


async def in_the_lobby(callers):
    async with rig.ours(rig.new_data()) as server:
        lines = await in_batches(lambda _: Line.call(server.port, ""), callers)
        await asyncio.sleep(2)
        before = server.cpu
        for number in range(LOBBY_SECONDS * REMARKS_A_SECOND):
            lines[number].press(f"remark number {number}\r")
            await asyncio.sleep(1 / REMARKS_A_SECOND)
        busy = (server.cpu - before) / LOBBY_SECONDS
        await asyncio.sleep(2)
        before = server.cpu
        await asyncio.sleep(LOBBY_SECONDS)
        idle = (server.cpu - before) / LOBBY_SECONDS
    print(f"{callers:5} in the lobby: {busy:.1%} of a core with talk, {idle:.1%} with none")
    return busy


async def measure():
    for callers in CROWDS:
        if await at_tables(callers) <= IN_TIME:
            break
    few, many = await in_the_lobby(200), await in_the_lobby(2000)
    print(f"Ten times the callers cost {many / few:.1f} times the CPU")


def main():
    rig.run(measure())


if __name__ == "__main__":
    main()
