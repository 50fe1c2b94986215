"""`doorserver advise`: rank every legal choice in a position."""

import argparse
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import Self

from attrs import frozen

from doorserver.cli.solve import values_of
from doorserver.config.loading import load
from doorserver.config.places import Places, locate
from doorserver.errors import UsageError
from doorserver.rules.card import Card
from doorserver.rules.rulesets import DICE, FACES, ROLLS, RULESETS, Box, Dice, Ruleset
from doorserver.solver.advice import Choice, choices
from doorserver.solver.reasons import prospect

_FIRST_ROLL = ROLLS - 1  # the rolls left after it
_KEEPS_FOLLOWED = 3  # the best, whose outcomes are given


@frozen
class Position:
    card: Card
    dice: Dice
    rolls_left: int

    @classmethod
    def read(cls, rules: object, card: object, dice: object, rolls_left: object) -> Self:
        """Check values of any type, as JSON may hold. Raises UsageError, with the reason."""
        if not isinstance(rules, str) or rules not in RULESETS:
            raise UsageError(f"unknown rules {rules!r}; choose from {', '.join(RULESETS)}")
        if not isinstance(dice, str) or len(dice) != DICE or not set(dice) <= set("123456"):
            raise UsageError(f"dice are five digits from 1 to 6, such as '35336', not {dice!r}")
        if type(rolls_left) is not int or rolls_left not in range(ROLLS):
            raise UsageError(f"the rolls left are 0, 1 or 2, not {rolls_left!r}")
        if not isinstance(card, Mapping):
            raise UsageError(f"a card gives the points of each filled box, not {card!r}")
        return cls(_card(RULESETS[rules], card), tuple(map(int, dice)), rolls_left)


def _card(rules: Ruleset, filled: Mapping[str, object]) -> Card:
    points: list[int | None] = [None] * len(rules.boxes)
    for name, value in filled.items():
        if name not in rules.index:
            raise UsageError(f"{rules.id} has no box {name!r}; it has {', '.join(rules.index)}")
        possible = _possible_points(rules.box(name))
        if type(value) is not int or value not in possible:
            listed = ", ".join(map(str, possible))
            raise UsageError(f"{name} cannot hold {value!r} in {rules.id}; it takes {listed}")
        points[rules.index[name]] = value
    card = Card(rules, tuple(points))
    if card.complete:
        raise UsageError("every box is filled, so there is nothing left to choose")
    return card


@cache
def _possible_points(box: Box) -> list[int]:
    scores = {box.score(dice) for dice in combinations_with_replacement(FACES, DICE)}
    return sorted(scores | {box.joker} if box.joker else scores)


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", choices=RULESETS, help="the ruleset (default: the config's)")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--dice", metavar="35336", help="the five dice")
    source.add_argument(
        "--batch", action="store_true", help="answer each JSON line of standard input"
    )
    parser.add_argument("--rolls-left", type=int, metavar="N", help="0, 1 or 2 (default: 2)")
    parser.add_argument("--card", metavar="ones=3,chance=22", help="the filled boxes")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    places = locate(args.config, args.data)
    rules = args.rules or load(places).game.rules
    if args.batch:
        if args.card is not None or args.rolls_left is not None:
            raise UsageError("with --batch, each line gives its own card and rolls left")
        return _batch(places, rules)
    rolls_left = _FIRST_ROLL if args.rolls_left is None else args.rolls_left
    position = Position.read(rules, _filled_boxes(args.card or ""), args.dice, rolls_left)
    print(_as_json(places, position) if args.json else _as_table(places, position))
    return 0


def _batch(places: Places, rules: str) -> int:
    """Answer each line of standard input: a refused one too, so that answers stay in step."""
    status = 0
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            position = _from_json(line, rules)
        except UsageError as error:
            print(f"doorserver: line {number}: {error}", file=sys.stderr)
            answer, status = json.dumps({"error": str(error)}), error.status
        else:
            answer = _as_json(places, position)
        print(answer, flush=True)
    return status


def _from_json(line: bytes, rules: str) -> Position:
    try:
        given = json.loads(line, object_pairs_hook=_once_each)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise UsageError('a position is a JSON object, such as {"dice": "35336"}')
    given = {"rules": rules, "card": {}, "dice": None, "rolls_left": _FIRST_ROLL} | given
    return Position.read(given["rules"], given["card"], given["dice"], given["rolls_left"])


def _filled_boxes(text: str) -> dict[str, object]:
    pairs = []
    for entry in filter(str.strip, text.split(",")):
        match = re.fullmatch(r"\s*(\w+)\s*=\s*(-?[0-9]{1,9})\s*", entry)
        if not match:
            raise UsageError(f"--card takes BOX=POINTS, such as ones=3,chance=22, not {entry!r}")
        pairs.append((match[1], int(match[2])))
    return _once_each(pairs)


def _once_each(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        if name in found:
            raise UsageError(f"{name!r} is given twice")
        found[name] = value
    return found


def _ranked(places: Places, position: Position) -> list[Choice]:
    card = position.card
    return choices(values_of(places, card.rules), card, position.dice, position.rolls_left)


def _as_json(places: Places, position: Position) -> str:
    ranked = _ranked(places, position)
    worth = {choice.label: round(choice.value, 4) for choice in ranked}
    keeps = [choice for choice in ranked if not choice.box][:_KEEPS_FOLLOWED]
    outcomes = {keep.label: _outcomes(places, position, keep) for keep in keeps}
    points = position.card.options(position.dice)
    return json.dumps({"choices": worth, "points": points, "outcomes": outcomes})


def _outcomes(places: Places, position: Position, keep: Choice) -> list[dict[str, object]]:
    """How the turn may end after this keep, the likeliest way first."""
    card, chances = position.card, defaultdict[tuple[str, int], float](float)
    found = prospect(values_of(places, card.rules), card, position.dice, position.rolls_left, keep)
    for outcome in found.outcomes:
        chances[outcome.box.id, outcome.points] += outcome.chance
    return [
        {"box": box, "points": points, "chance": round(chance, 4)}
        for (box, points), chance in sorted(chances.items(), key=lambda pair: -pair[1])
    ]


def _as_table(places: Places, position: Position) -> str:
    ranked, points = _ranked(places, position), position.card.options(position.dice)
    rows = [f"{'Choice':<22}{'Points':>6}{'Expected':>10}{'Cost':>8}"]
    for choice in ranked:
        now = points[choice.box] if choice.box else ""
        cost = ranked[0].value - choice.value
        rows.append(f"{choice.label:<22}{now:>6}{choice.value:>10.2f}{cost:>8.2f}")
    return "\n".join(rows)
