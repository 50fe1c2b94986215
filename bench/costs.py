"""CPU for a key and for a connection, memory for a caller, and a burst; beside the stock server."""

import asyncio
import statistics
from contextlib import AsyncExitStack

from bench import rig
from bench.lines import KINDS, ROLLED, Line, in_batches, seated_pairs

CALLERS = 2000
HOLDERS, ROUNDS, REPEATS = 200, 30, 15
BURST = 1000


async def cpu_for_a_key(server, lines):
    before = server.cpu
    for turn in range(ROUNDS):
        await asyncio.gather(*(line.hold(turn) for line in lines))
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
    return accept, (server.memory - empty) / CALLERS / 1024, (server, lines[:HOLDERS])


async def soloists(server, kind):
    lines = await in_batches(lambda _: kind.call(server.ports[kind.way], ""), HOLDERS)
    await asyncio.gather(*(line.ask("S\r \b", ROLLED) for line in lines))
    return server, lines


async def opponents(server):
    empty = server.memory
    movers = [mover for mover, _ in await seated_pairs(server, CALLERS // 2)]
    await asyncio.gather(*(mover.ask(" ", ROLLED) for mover in movers))
    return (server.memory - empty) / CALLERS / 1024, (server, movers[:HOLDERS])


async def costs():
    """By label: ours, then the stock server's on uvloop and on asyncio.

    The servers take keys in turn, so that a change in the machine's speed falls on them all.
    """
    async with AsyncExitStack() as stack:
        start = stack.enter_async_context
        server = await start(rig.ours_by_every_way(rig.new_data(every_way=True)))
        _, accept = await cpu_for_a_connection(server)
        pressing = {f"solo, {name}": await soloists(server, it) for name, it in KINDS.items()}
        stock = [await of_stock(await start(rig.stock(loop))) for loop in ("uvloop", "asyncio")]
        memory, pressing["shown to two"] = await opponents(
            await start(rig.ours(rig.new_data(CALLERS)))
        )
        every = (*pressing.values(), *(it[2] for it in stock))
        samples = [[await cpu_for_a_key(*it) for it in every] for _ in range(REPEATS)]
    *holds, on_uvloop, on_asyncio = map(statistics.median, zip(*samples, strict=True))
    return {
        **{
            f"CPU to hold a die, {name} (us)": (cpu, on_uvloop, on_asyncio)
            for name, cpu in zip(pressing, holds, strict=True)
        },
        "CPU from connect to title (us)": (accept, *(it[0] for it in stock)),
        "Memory for a caller at a table (KB)": (memory, *(it[1] for it in stock)),
    }


async def served_in_a_burst(running):
    async with running as server:
        calls = [asyncio.create_task(Line.dial(server.port)) for _ in range(BURST)]
        done, late = await asyncio.wait(calls, timeout=10)
        for call in late:
            call.cancel()
        return sum(not call.exception() for call in done)


async def measure():
    rows = await costs()
    print(f"{'':42}{'ours':>7}{'stock, uvloop':>18}{'stock, asyncio':>18}")
    for label, (mine, *others) in rows.items():
        print(f"{label:42}{mine:7.0f}", *(f"{it:9.0f} ({mine / it:4.2f}x)" for it in others))
    served = [await served_in_a_burst(it) for it in (rig.ours(rig.new_data()), rig.stock())]
    print(f"Of {BURST} at once, served within 10 s: {served[0]}; by the stock server: {served[1]}")


def main():
    rig.run(measure())


if __name__ == "__main__":
    main()
