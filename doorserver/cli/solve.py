"""`doorserver solve`: build the solver's tables, and print the expected score."""

import argparse
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from doorserver.config.places import SOLVER_DIRECTORY, Places, locate
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.solver.build import use_one_thread

if TYPE_CHECKING:
    from doorserver.solver.tables import Values


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", choices=[*RULESETS, "all"], help="the ruleset (default: the config's)"
    )


def run(args: argparse.Namespace) -> int:
    use_one_thread()
    places = locate(args.config, args.data)
    chosen = args.rules or default_rules(places)
    for name in RULESETS if chosen == "all" else [chosen]:
        values = build_with_bar(RULESETS[name], places.make_data() / SOLVER_DIRECTORY)
        print(f"{name}: expected score {values.par:.4f}", flush=True)
    return 0


def default_rules(places: Places) -> str:
    from doorserver.config.loading import load

    return load(places).game.rules


@cache
def values_of(places: Places, rules: Ruleset) -> "Values":
    """The stored table, which is built first if there is none."""
    from doorserver.solver.tables import load

    stored = load(rules, places.data / SOLVER_DIRECTORY)
    return stored or build_with_bar(rules, places.make_data() / SOLVER_DIRECTORY)


def build_with_bar(rules: Ruleset, directory: Path) -> "Values":
    from tqdm import tqdm

    from doorserver.solver.tables import build

    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc=f"solving {rules.id}", total=100, bar_format=shape, mininterval=0.25) as bar:

        def show(fraction: float) -> None:
            bar.update(int(fraction * 100) - bar.n)

        return build(rules, directory, show)
