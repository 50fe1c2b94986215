"""Whether memory grows as callers come and go. Half of them log in, and a tenth start a game."""

import argparse

from bench import rig
from bench.lines import ROLLED, Line, in_batches


async def memory_over(connections):
    async def visit(number):
        line = await (Line.call(server.port, "") if number % 2 else Line.dial(server.port))
        if number % 10 == 1:
            await line.ask("S\r \b", ROLLED)
        line.drop()

    async with rig.ours(rig.new_data()) as server:
        for fifth in range(1, 6):
            await in_batches(visit, connections // 5)
            await server.settled()
            print(f"After {connections // 5 * fifth} connections: {server.memory / 2**20:.1f} MB")


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.memory", description=__doc__)
    parser.add_argument("--connections", type=int, default=50_000, metavar="N")
    rig.run(memory_over(parser.parse_args().connections))


if __name__ == "__main__":
    main()
