"""`doorserver dice-audit`: histograms and a chi-square test of each dice method, and of play."""

import argparse
import json
import os
import secrets
import textwrap

from doorserver.config.places import locate
from doorserver.errors import UsageError
from doorserver.rules.dice import FEWEST_DICE, METHODS, SEED_BYTES, SUSPECT, FaceCounts, sample
from doorserver.rules.rulesets import DICE, FACES
from doorserver.store.offline import rolled_faces

FEWEST_ROLLS = FEWEST_DICE // DICE
MOST_ROLLS = 1_000_000
_BAR = 50
_TITLES = {
    "fair": "the stream's value is the face",
    "plain": "the 1995 door's pick from 123456",
    "rotated": "the 1995 door's default, which rotates 123456 each turn",
    "played": "the dice rolled in this server's finished games",
}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rolls",
        metavar="N",
        type=int,
        default=12_000,
        help="rolls of five dice for each method (default: %(default)s)",
    )
    parser.add_argument("--seed", metavar="TEXT", help="repeat the audit that had this seed")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    if not FEWEST_ROLLS <= args.rolls <= MOST_ROLLS:
        raise UsageError(f"--rolls must be from {FEWEST_ROLLS} to {MOST_ROLLS}")
    played = FaceCounts.of(rolled_faces(locate(args.config, args.data).data))
    seed = args.seed or secrets.token_hex(SEED_BYTES)
    methods = {method: sample(method, args.rolls, os.fsencode(seed)) for method in METHODS}
    if args.json:
        figures = {method: _figures(faces) for method, faces in methods.items()}
        report = {"seed": seed, "rolls": args.rolls, "methods": figures, "played": _figures(played)}
        print(json.dumps(report, indent=2))
        return
    for name, faces in {**methods, "played": played}.items():
        print(f"{name}: {_TITLES[name]}", *_histogram(faces), "", sep="\n")
    print(textwrap.fill(_bell_curve(methods["plain"]), 79))
    print(f"\nTo repeat this audit: --rolls {args.rolls} --seed {seed}")


def _figures(faces: FaceCounts) -> dict[str, object]:
    enough = faces.dice >= FEWEST_DICE
    return {
        "dice": faces.dice,
        "counts": faces.counts,
        "chi_square": faces.chi_square if enough else None,
        "p_value": faces.p_value if enough else None,
        "uniform": faces.p_value >= SUSPECT if enough else None,
    }


def _histogram(faces: FaceCounts) -> list[str]:
    if faces.dice < FEWEST_DICE:
        return [f"  {faces.dice} dice so far; the test needs {FEWEST_DICE}."]
    bars = [
        f"  {face} {'#' * round(_BAR * seen / max(faces.counts)):{_BAR}}"
        f" {seen:>9,} {faces.share(face):7.2%}"
        for face, seen in zip(FACES, faces.counts, strict=True)
    ]
    verdict = "no sign of bias"
    if faces.p_value < SUSPECT:
        verdict = f"UNEVEN; fair dice do this once in {1 / SUSPECT:,.0f} audits"
    test = f"chi-square {faces.chi_square:.2f}, p = {faces.p_value:.3f}"
    return [*bars, f"  {faces.dice:,} dice, {test}: {verdict}."]


def _bell_curve(plain: FaceCounts) -> str:
    return (
        "Is there a bell curve? The 1995 author feared that a plain pick gives 3 and 4 a third "
        f"of the time each. Here it gave 3 in {plain.share(3):.1%} and 4 in {plain.share(4):.1%} "
        "of dice, against 16.7% for a fair die. A bell curve comes from adding dice together; "
        "one pick from six places is flat, so rotating the digits neither helps nor harms."
    )
