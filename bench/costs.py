"""CPU for a key and for a connection, memory for a caller, and a burst; beside the stock server."""

import asyncio
import statistics

from bench import rig
from bench.lines import Line, in_batches, seated_pairs

CALLERS = 2000
HOLDERS, ROUNDS, REPEATS = 200, 100, 3
BURST = 1000


async def cpu_for_a_key(server, lines, answer):
    samples = []
    for _ in range(REPEATS):
        before = server.cpu
        for round_ in range(ROUNDS):
            await asyncio.gather(*(line.ask("12345"[round_ % 5], answer) for line in lines))
        samples.append((server.cpu - before) / ROUNDS / len(lines) * 1e6)
    return statistics.median(samples)


async def cpu_for_a_connection(server):
    before = server.cpu
    lines = await in_batches(lambda _: Line.dial(server.port), CALLERS)
    await server.settled()
    return lines, (server.cpu - before) / CALLERS * 1e6


async def of_stock(loop):
    async with rig.stock(loop) as server:
        empty = server.memory
        lines, accept = await cpu_for_a_connection(server)
        memory = (server.memory - empty) / CALLERS / 1024
        key = await cpu_for_a_key(server, lines[:HOLDERS], b"!")
        return key, key, accept, memory


async def of_ours():
    async with rig.ours(rig.new_data()) as server:
        _, accept = await cpu_for_a_connection(server)
        soloists = await in_batches(lambda _: Line.call(server.port, ""), HOLDERS)
        await asyncio.gather(*(line.ask("S 0", b"Roll 1") for line in soloists))
        solo = await cpu_for_a_key(server, soloists, b"H")
    async with rig.ours(rig.new_data(CALLERS)) as server:
        empty = server.memory
        pairs = await seated_pairs(server.port, CALLERS // 2)
        await asyncio.gather(*(mover.ask(" ", b"Roll 1") for mover, _ in pairs))
        memory = (server.memory - empty) / CALLERS / 1024
        shared = await cpu_for_a_key(server, [mover for mover, _ in pairs[:HOLDERS]], b"H")
    return solo, shared, accept, memory


async def served_in_a_burst(running):
    async with running as server:
        calls = [asyncio.create_task(Line.dial(server.port)) for _ in range(BURST)]
        done, late = await asyncio.wait(calls, timeout=10)
        for call in late:
            call.cancel()
        return sum(not call.exception() for call in done)


async def measure():
    columns = [await of_ours(), await of_stock("uvloop"), await of_stock("asyncio")]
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
