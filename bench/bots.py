"""Each bot's mean score, the master's win rate and the time of a decision: `python -m bench.bots`.

Games use the server's own rules, dice and `decide`. Game n has seed n, so a run repeats, but for
near-ties that another machine rounds the other way.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, quantiles, stdev

from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.rules.game import Event, Game, Scored
from doorserver.rules.rulesets import RULESETS
from doorserver.solver.build import use_one_thread
from doorserver.solver.levels import LEVELS

use_one_thread()

from doorserver.solver import bots, tables  # noqa: E402

Decide = Callable[[str, tables.Values, Game], bots.Choice]


def moves(
    values: tables.Values, levels: Sequence[str], seed: int, decide: Decide = bots.decide
) -> Iterator[tuple[Event, Game]]:
    """Each event of one game, with the game after it."""
    cup = Cup(seed.to_bytes(SEED_BYTES))
    game = Game.new(values.rules, len(levels))
    while not game.over:
        if not game.dice:
            event: Event = cup.roll(game)
        elif (choice := decide(levels[game.seat], values, game)).box:
            event = Scored(game.seat, choice.box, game.points_for(choice.box))
        else:
            event = cup.roll(game, choice.held(game.dice))
        game = game.apply(event)
        yield event, game


def play(values: tables.Values, levels: Sequence[str], seed: int, decide: Decide) -> list[int]:
    *_, (_, game) = moves(values, levels, seed, decide)
    return [card.total for card in game.cards]


def error(samples: Sequence[float]) -> float:
    return stdev(samples) / len(samples) ** 0.5


def means(values: tables.Values, games: int) -> None:
    """Solo games. Alone, the master plays as the perfect bot does, so it is left out."""
    for level in LEVELS.values():
        if not level.plays_to_win:
            totals = [play(values, [level.id], seed, bots.decide)[0] for seed in range(games)]
            print(f"{level.id}: mean {fmean(totals):.1f} ± {error(totals):.1f} in {games} games")


def duel(values: tables.Values, games: int) -> None:
    """Each seed is played twice. The dice stay with the seats, and the bots change places."""
    shares: list[list[float]] = [[], []]
    totals = []
    for seed in range(games // 2):
        for seat, levels in enumerate([("master", "perfect"), ("perfect", "master")]):
            scores = play(values, levels, seed, bots.decide)
            mine, theirs = scores[seat], scores[1 - seat]
            shares[seat].append((mine > theirs) + (mine == theirs) / 2)
            totals.append(mine)
    # The two games of a seed are far from independent, so the pair is the sample.
    pairs = [fmean(pair) for pair in zip(*shares, strict=True)]
    print(f"master against perfect: {fmean(pairs):.2%} ± {error(pairs):.2%} in {len(totals)} games")
    for name, share in zip(("first", "second"), shares, strict=True):
        print(f"  moving {name}: {fmean(share):.2%} ± {error(share):.2%}")
    print(f"  its mean score: {fmean(totals):.1f}")


def decisions(values: tables.Values, games: int) -> None:
    """At tables of four, where the master has the most to weigh."""
    spent: list[float] = []

    def timed(level: str, values: tables.Values, game: Game) -> bots.Choice:
        start = time.thread_time()
        choice = bots.decide(level, values, game)
        spent.append((time.thread_time() - start) * 1000)
        return choice

    for level in LEVELS:
        spent.clear()
        for seed in range(games):
            play(values, [level] * 4, seed, timed)
        slow = quantiles(spent, n=1000)[-1]
        print(f"{level}: a decision takes {fmean(spent):.3f} ms; 99.9% take under {slow:.3f} ms")


PARTS = {"means": (means, 20_000), "duel": (duel, 100_000), "decisions": (decisions, 200)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.bots", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="the measurement (default: all)")
    parser.add_argument("--rules", choices=RULESETS, default="yachtzee")
    parser.add_argument("--games", type=int, metavar="N", help="at least 4")
    args = parser.parse_args()
    if args.games is not None and args.games < 4:
        parser.error("a standard error needs --games of at least 4")
    with tempfile.TemporaryDirectory() as directory:
        values = tables.build(RULESETS[args.rules], Path(directory), lambda fraction: None)
    for name in [args.part] if args.part else PARTS:
        measure, games = PARTS[name]
        measure(values, args.games or games)


if __name__ == "__main__":
    main()
