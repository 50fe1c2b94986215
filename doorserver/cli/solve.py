"""`doorserver solve`: build the solver's tables, and print the expected score."""

import argparse
from functools import cache

from doorserver.config.loading import load
from doorserver.config.places import SOLVER_DIRECTORY, Places, locate
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.solver import tables

_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", choices=[*RULESETS, "all"], help="the ruleset (default: the config's)"
    )


def run(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)
    chosen = args.rules or load(places).game.rules
    for name in RULESETS if chosen == "all" else [chosen]:
        values = _build(places, RULESETS[name])
        print(f"{name}: expected score {values.par:.4f}", flush=True)


@cache
def values_of(places: Places, rules: Ruleset) -> tables.Values:
    """The stored table, which is built first if there is none."""
    return tables.load(rules, places.data / SOLVER_DIRECTORY) or _build(places, rules)


def _build(places: Places, rules: Ruleset) -> tables.Values:
    """Build and store a ruleset's table, with a progress bar."""
    from tqdm import tqdm

    directory = places.make_data() / SOLVER_DIRECTORY
    with tqdm(desc=f"solving {rules.id}", total=100, bar_format=_BAR, mininterval=0.25) as bar:

        def show(fraction: float) -> None:
            bar.update(int(fraction * 100) - bar.n)

        return tables.build(rules, directory, show)
