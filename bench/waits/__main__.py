"""Every screen and every command, on a new board and on a large one. The worst come first."""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import rig
from bench.lines import Line
from bench.monkey.board import Fault
from bench.waits import commands, timing, tour
from bench.waits.boards import Board

HOLD_SECONDS, WAIT_SECONDS = 0.010, 0.050
GROWTH = 2  # times as long on the large board, for what should not depend on its size
NOTICEABLE_SECONDS = 0.005  # less growth than this cannot be told from noise
NEW = (120, 40)  # games and days: few, but enough for every screen to be there
PARTS = (*tour.RENDERINGS, "commands")


class Table:
    """Each row compares the two boards, and says which targets it misses."""

    def __init__(self, title, *pairs):
        self._rows = []
        self._heading = (
            f"\n{'':52}{''.join(f'{it:>16}' for it in pairs)}\n"
            f"{title:52}{'     new   large' * len(pairs)}  growth"
        )

    def add(self, label, pairs, growth, held, waited, per_game=False):
        """`growth` is the pair of times that are compared."""
        new, large = growth
        shares = {  # of what each target allows
            "HOLDS": held / HOLD_SECONDS,
            "WAITS": waited / WAIT_SECONDS,
            "GROWS": large / max(new * GROWTH, 0 if per_game else new + NOTICEABLE_SECONDS),
        }
        figures = "".join(f"{1000 * it:8.{it < 10:d}f}" for pair in pairs for it in pair)
        notes = [miss for miss, share in shares.items() if share > 1]
        notes += [f"(for each game, which takes {1e6 * large:.0f} us)"] * per_game
        text = f"{label[:52]:52}{figures}{large / new:7.2f}x {' '.join(notes)}"
        self._rows.append((max(shares.values()), text.rstrip()))

    def print(self, most=None):
        rows = sorted(self._rows, reverse=True)
        missed = sum(share > 1 for share, _ in rows)
        print(self._heading, *(text for _, text in rows[: most and max(most, missed)]), sep="\n")
        print(f"Of {len(rows)} rows, {missed} miss a target.", flush=True)


async def screens(boards, renderings, visits):
    table = Table("A screen or a key (ms)", "first wait", "usual wait", "longest hold")
    lists = defaultdict(dict)
    for rendering in renderings:
        print(f"Going to every screen: {rendering}", file=sys.stderr)
        new, large = [await tour.tour(it, rendering, visits, lists[it]) for it in boards]
        for doing in new | large:
            # A list may have a later page on only one of the boards.
            both = [new.get(doing) or large[doing], large.get(doing) or new[doing]]
            first = [it[0].wait for it in both]
            usual = [median(key.wait for key in it[1:] or it) for it in both]
            held = [max(key.held for key in it) for it in both]
            label = f"{doing} ({rendering})"
            table.add(label, (first, usual, held), usual, max(held), max(*first, *usual))
    return table


async def jobs(boards, title, timed):
    table = Table(title, "time taken", "longest hold", "bystander")
    new, large = [{label: it async for label, it in timed(board)} for board in boards]
    for label in new:
        took, held, waited = pairs = list(zip(new[label], large[label], strict=True))
        if per_game := label in commands.OF_THE_WHOLE_BOARD:
            took = [seconds / board.games for seconds, board in zip(took, boards, strict=True)]
        table.add(label, pairs, took, max(held), max(waited), per_game)
    return table


async def yardstick():
    keys = []
    async with timing.serving(("bench.echo", "uvloop")) as server:
        line = await Line.dial(server.port)
        for _ in range(200):
            await server.held_until_idle()
            stopwatch = timing.Stopwatch(server.pid)
            await line.ask("x", b"!")
            keys.append((stopwatch.read(), await server.held()))
    waits, holds = ([1000 * it for it in each] for each in zip(*keys, strict=True))
    print(
        f"The stock server answers a key in {median(waits):.2f} ms (at worst {max(waits):.2f}),"
        f" and holds its loop for {median(holds):.2f} ms (at worst {max(holds):.2f}).",
        flush=True,
    )


async def measure(args, boards):
    await yardstick()
    if set(args.only) != {"commands"}:
        renderings = [it for it in tour.RENDERINGS if it in ("document", *args.only)]
        (await screens(boards, renderings, args.visits)).print(args.rows)
    if "commands" in args.only:
        (await jobs(boards, "A command (ms)", commands.commands)).print()
        (await jobs(boards, "The server's own work (ms)", commands.chores)).print()


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.waits", description=__doc__)
    add = parser.add_argument
    add("--cache", type=Path, metavar="DIR", help="keep the boards there, for the next run")
    add("--games", type=int, default=100_000, metavar="N", help="on the large board")
    add("--visits", type=int, default=3, metavar="N", help="to each screen")
    add("--rows", type=int, default=40, metavar="N", help="of screens to print, and any that miss")
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="any screens need the document's")
    args = parser.parse_args()
    if left_out := commands.left_out():
        sys.exit(f"bench/waits/commands.py does not time: {', '.join(left_out)}")
    with tempfile.TemporaryDirectory(prefix="doorserver-bench-") as scratch:
        (cache := args.cache or Path(scratch)).mkdir(parents=True, exist_ok=True)
        boards = Board(cache, *NEW), Board(cache, args.games, max(NEW[1], args.games // 100))
        try:
            rig.run(measure(args, boards))
        except Fault as fault:
            sys.exit(str(fault))


if __name__ == "__main__":
    main()
