"""Monkeys press random keys on every screen, in every rendering, while the sysop meddles.

It fails on a fault in the log, an apology, silence, a stuck game, or a screen that was missed.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from bench import rig
from bench.monkey import troop
from bench.monkey.board import Fault


def arguments():
    parser = argparse.ArgumentParser(prog="python -m bench.monkey", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=random.randrange(10**6), metavar="N")
    add("--seconds", type=int, default=180, metavar="N", help="go on for at least this long")
    add("--at-most", type=int, default=900, metavar="N", help="seconds to look for missed screens")
    return parser.parse_args()


def report(run):
    obeyed, refused = run.sysop.obeyed, run.sysop.refused
    print(run.coverage.table())
    print(f"{run.presses} presses in {run.calls} calls and {run.seconds:.0f} seconds")
    print(f"{obeyed.total()} commands obeyed, and {refused.total()} refused")
    print(", ".join(f"{name} {count}" for name, count in obeyed.most_common()))
    print(f"{run.left_open} open games were played out; {run.verified} games verify")


def main():
    args = arguments()

    def is_done(run):
        if run.seconds < args.seconds:
            return False
        return run.seconds >= args.at_most or not run.coverage.missed()

    print(f"Seed {args.seed}", flush=True)
    with tempfile.TemporaryDirectory() as unsolved:  # so that the first callers meet the solver
        try:
            run = rig.run(troop.run(args.seed, is_done, Path(unsolved)))
        except Fault as fault:
            sys.exit(f"Fault: {fault}")
    report(run)
    if unknown := run.coverage.unknown():
        sys.exit(f"Add these screens to bench/monkey/screens.py: {', '.join(sorted(unknown))}")
    if missed := run.coverage.missed():
        sys.exit(f"Never reached: {', '.join(f'{name} in {it}' for name, it in missed)}")


if __name__ == "__main__":
    main()
