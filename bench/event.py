"""CPU for a key in an event of 100, beside the same callers at tables for two."""

import asyncio
import random
import re
import statistics

from bench import rig
from bench.costs import cpu_for_a_key
from bench.lines import ROLLED, Line, in_batches, seated_pairs

PLAYERS, REPEATS = 100, 15
BOXES = "MABCDEF"  # one for each round that is timed
THINKING = (0.3, 4.0)  # seconds before each key, so that a round's scores come in one by one
KEYS_A_TURN = 6


async def in_an_event(server):
    host, *guests = await in_batches(lambda n: Line.call(server.port, f"p{n}"), PLAYERS)
    await host.ask("E\rC\r", b"Friends type")
    code = re.search(rb"Code: (\w{6})", host.heard)[1].decode()
    for line in guests:  # it starts when the last has come
        await line.ask(f"join {code}\r", b"")
    for line in (host, *guests):
        await line.hear(b"Your turn")
    return [host, *guests]


async def turn(line, box, chance):
    """Roll, hold two dice, roll again, and score."""
    pause = chance.uniform(*THINKING)
    for keys, answer in ((" ", ROLLED), ("1", b""), ("3", b""), ("\r", b"")):
        await asyncio.sleep(pause)
        await line.ask(keys, answer)
    await asyncio.sleep(pause)
    await line.score(box, b"")


async def cpu_in_play(server, sides):
    """For each key, with all the redrawing that it causes. The `sides` take turns."""
    chance, before = random.Random(1), server.cpu
    for box in BOXES:
        for lines in sides:
            await asyncio.gather(*(turn(line, box, chance) for line in lines))
            await asyncio.sleep(1)
    return (server.cpu - before) / (len(BOXES) * PLAYERS * KEYS_A_TURN) * 1e6


async def measure():
    async with rig.ours(rig.new_data(PLAYERS)) as one, rig.ours(rig.new_data(PLAYERS)) as other:
        players = await in_an_event(one)
        movers, seconds = zip(*await seated_pairs(other, PLAYERS // 2), strict=True)
        in_play = await asyncio.gather(
            cpu_in_play(one, [players]), cpu_in_play(other, [movers, seconds])
        )
        holders = (one, players[: len(movers)]), (other, movers)
        await asyncio.gather(*(it.ask(" ", ROLLED) for _, lines in holders for it in lines))
        samples = [[await cpu_for_a_key(*it) for it in holders] for _ in range(REPEATS)]
    holds = map(statistics.mean, zip(*samples, strict=True))
    print(f"{'CPU for a key (us)':24}{'event of 100':>14}{'table for two':>15}{'ratio':>8}")
    for label, (event, table) in {"In whole turns": in_play, "To hold a die": holds}.items():
        print(f"{label:24}{event:14.0f}{table:15.0f}{event / table:8.2f}")


def main():
    rig.run(measure())


if __name__ == "__main__":
    main()
