"""CPU for a key and for a connection, memory for a caller, and a burst; beside the stock server."""

import asyncio
import statistics
from contextlib import AsyncExitStack

from bench import rig
from bench.lines import HOLDING, ROLLED, Line, in_batches, seated_pairs

CALLERS = 2000
HOLDERS, ROUNDS, REPEATS = 200, 30, 15
BURST = 1000


async def cpu_for_a_key(server, lines, answer):
    before = server.cpu
    for round_ in range(ROUNDS):
        await asyncio.gather(*(line.ask(HOLDING[round_ % len(HOLDING)], answer) for line in lines))
    return (server.cpu - before) / ROUNDS / len(lines) * 1e6


async def cpu_for_a_connection(server):
    before = server.cpu
    lines = await in_batches(lambda _: Line.dial(server.port), CALLERS)
    await server.settled()
    return lines, (server.cpu - before) / CALLERS * 1e6


async def of_stock(server):
    """What connecting and staying cost, and some callers who are ready to press keys."""
    empty = server.memory
    lines, accept = await cpu_for_a_connection(server)
    return accept, (server.memory - empty) / CALLERS / 1024, (server, lines[:HOLDERS], b"!")


async def soloists(server):
    _, accept = await cpu_for_a_connection(server)
    lines = await in_batches(lambda _: Line.call(server.port, ""), HOLDERS)
    await asyncio.gather(*(line.ask("S\r \b", ROLLED) for line in lines))
    return accept, (server, lines, b"H")


async def opponents(server):
    empty = server.memory
    movers = [mover for mover, _ in await seated_pairs(server.port, CALLERS // 2)]
    await asyncio.gather(*(mover.ask(" ", ROLLED) for mover in movers))
    return (server.memory - empty) / CALLERS / 1024, (server, movers[:HOLDERS], b"H")


async def costs():
    """Ours, then the stock server's on uvloop and on asyncio.

    The servers take keys in turn, so that a change in the machine's speed falls on them all.
    """
    async with AsyncExitStack() as stack:
        start = stack.enter_async_context
        accept, solo = await soloists(await start(rig.ours(rig.new_data())))
        stock = [await of_stock(await start(rig.stock(loop))) for loop in ("uvloop", "asyncio")]
        memory, shared = await opponents(await start(rig.ours(rig.new_data(CALLERS))))
        pressing = (solo, shared, *(it[2] for it in stock))
        samples = [[await cpu_for_a_key(*it) for it in pressing] for _ in range(REPEATS)]
    alone, together, *echoes = map(statistics.median, zip(*samples, strict=True))
    others = [(echo, echo, *it[:2]) for echo, it in zip(echoes, stock, strict=True)]
    return [(alone, together, accept, memory), *others]


async def served_in_a_burst(running):
    async with running as server:
        calls = [asyncio.create_task(Line.dial(server.port)) for _ in range(BURST)]
        done, late = await asyncio.wait(calls, timeout=10)
        for call in late:
            call.cancel()
        return sum(not call.exception() for call in done)


async def measure():
    columns = await costs()
    labels = (
        "CPU to hold a die, solo (us)",
        "CPU to hold a die, shown to two (us)",
        "CPU from connect to title (us)",
        "Memory for a caller at a table (KB)",
    )
    print(f"{'':38}{'ours':>7}{'stock, uvloop':>18}{'stock, asyncio':>18}")
    for label, mine, *others in zip(labels, *columns, strict=True):
        print(f"{label:38}{mine:7.0f}", *(f"{it:9.0f} ({mine / it:4.2f}x)" for it in others))
    served = [await served_in_a_burst(it) for it in (rig.ours(rig.new_data()), rig.stock())]
    print(f"Of {BURST} at once, served within 10 s: {served[0]}; by the stock server: {served[1]}")


def main():
    rig.run(measure())


if __name__ == "__main__":
    main()
