"""A table's build against the plain solve, in CPU time and memory: `python -m bench.solver`.

Each run has a fresh process and one thread. A build includes the endgame and writing the file.
"""

import argparse
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from doorserver.rules.rulesets import RULESETS
from doorserver.solver.build import use_one_thread


class Run(NamedTuple):
    seconds: float
    megabytes: float
    par: float


def _run(name: str, plain: bool) -> Run:
    from bench import solver_plain
    from doorserver.solver import tables

    with tempfile.TemporaryDirectory() as directory:
        start = time.process_time()
        if plain:
            par = float(solver_plain.solve(RULESETS[name])[0, 0, 0])
        else:
            par = tables.build(RULESETS[name], Path(directory), lambda fraction: None).par
        seconds = time.process_time() - start
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, par)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.solver", description=__doc__)
    parser.add_argument("--rules", choices=RULESETS, help="the ruleset (default: all)")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="keep the fastest of N")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs is at least 1")
    use_one_thread()
    print("rules      plain s  build s  faster  peak MB  plain par  build par")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in [args.rules] if args.rules else RULESETS:
            plain, build = (
                min(pool.map(_run, [name] * args.runs, [kind] * args.runs))
                for kind in (True, False)
            )
            print(
                f"{name:<9}{plain.seconds:9.2f}{build.seconds:9.2f}"
                f"{plain.seconds / build.seconds:7.1f}x{build.megabytes:9.0f}"
                f"{plain.par:11.5f}{build.par:11.5f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
