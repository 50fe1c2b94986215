"""How well the chance to win is calibrated, and what the coach costs: `python -m bench.coach`.

Game n has seed n, so a run repeats.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, quantiles

from bench.bots import moves, tables
from doorserver.rules.game import Scored
from doorserver.rules.rulesets import RULESETS
from doorserver.solver import advice, reasons, review, winning
from doorserver.solver.levels import LEVELS

TENTHS = 10


def calibration(values: tables.Values, games: int, seating: Callable[[int], Sequence[str]]) -> None:
    """Every seat's chance after every turn but the last, against how its game ended."""
    counts, said, won = ([0.0] * TENTHS for _ in range(3))
    for seed in range(games):
        ends = [game for event, game in moves(values, seating(seed), seed) if type(event) is Scored]
        places = ends.pop().places
        for game in ends:
            chances = winning.win_chances(values, game.cards, game.gone)
            for chance, place in zip(chances, places, strict=True):
                tenth = min(TENTHS - 1, int(chance * TENTHS))
                counts[tenth] += 1
                said[tenth] += chance
                won[tenth] += (place == 1) / places.count(1)
    print("  tenth  chances   said    won   gap")
    gaps = []
    for tenth, count in ((tenth, count) for tenth, count in enumerate(counts) if count):
        mean, rate = 100 * said[tenth] / count, 100 * won[tenth] / count
        gaps.append(abs(rate - mean))
        print(f"  {tenth + 1:5} {count:8.0f} {mean:5.1f}% {rate:5.1f}% {rate - mean:+5.1f}")
    print(f"  the widest gap is {max(gaps):.1f} points, in {games} games")


def perfect(values: tables.Values, games: int) -> None:
    print("two perfect players:")
    calibration(values, games, lambda seed: ["perfect"] * 2)


def four(values: tables.Values, games: int) -> None:
    print("four perfect players:")
    calibration(values, games, lambda seed: ["perfect"] * 4)


def mixed(values: tables.Values, games: int) -> None:
    print("two bots, each of any level:")
    calibration(values, games, lambda seed: random.Random(seed).choices(list(LEVELS), k=2))


def speed(values: tables.Values, games: int) -> None:
    """Four of the worst bot make the most mistakes. Nothing is kept from an earlier call."""
    hints, reviews = [], []
    for seed in range(games):
        events, states = zip(*moves(values, ["easy"] * 4, seed), strict=True)
        start = time.thread_time()
        review.contest(values, events, review.review(values, 4, events))
        reviews.append(time.thread_time() - start)
        for game in (game for game in states if game.dice):
            advice.perfect_turn.cache_clear()
            start = time.thread_time()
            ranked = advice.choices(values, game.card, game.dice, game.rolls_left)
            reasons.why(values, game, *(ranked * 2)[:2])
            hints.append(time.thread_time() - start)
    for name, spent in (("a hint with its reason", hints), ("a review of four seats", reviews)):
        mean, slow = 1000 * fmean(spent), 1000 * quantiles(spent, n=100)[-1]
        print(f"{name}: {mean:.1f} ms; 99% take under {slow:.1f} ms")


PARTS = {
    "perfect": (perfect, 20_000),
    "four": (four, 5_000),
    "mixed": (mixed, 20_000),
    "speed": (speed, 200),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.coach", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="the measurement (default: all)")
    parser.add_argument("--rules", choices=RULESETS, default="yachtzee")
    parser.add_argument("--games", type=int, metavar="N", help="at least 2")
    args = parser.parse_args()
    if args.games is not None and args.games < 2:
        parser.error("--games must be at least 2")
    with tempfile.TemporaryDirectory() as directory:
        values = tables.build(RULESETS[args.rules], Path(directory), lambda fraction: None)
    for name in [args.part] if args.part else PARTS:
        measure, games = PARTS[name]
        measure(values, args.games or games)


if __name__ == "__main__":
    main()
