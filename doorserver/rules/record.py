"""An exported game: how its events are written down, and how the result is checked."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from attrs import evolve

from doorserver.errors import Failure
from doorserver.rules.dice import METHODS, Cup
from doorserver.rules.game import (
    MAX_SEATS,
    Event,
    Game,
    Hinted,
    Illegal,
    Left,
    Rolled,
    Scored,
    TimedOut,
)
from doorserver.rules.rulesets import DICE, RULESETS

T = TypeVar("T")
JsonObject = dict[str, Any]
EventDice = dict[str, object]  # the dice of each event's game that has been met so far
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list", bool: "true or false"}


class BadRecord(Failure):
    """The record is malformed, or is not a game that its seed and rules could have given."""


def turns_of(events: Sequence[Event]) -> dict[str, object]:
    """A game's `turns`, each of which filled a box, and who `left`, with any turn cut short."""
    turns: list[JsonObject] = []
    left: list[JsonObject] = []
    begun: dict[int, JsonObject] = {}
    for event in events:
        turn = begun.setdefault(event.seat, {"seat": event.seat, "rolls": [], "holds": []})
        match event:
            case Rolled():
                turn["rolls"].append(_digits(event))
                turn["holds"].append(sorted(event.held))
            case TimedOut():
                turn["timed_out"] = True
            case Hinted():
                turn["hinted"] = True
            case Scored():
                turns.append(begun.pop(event.seat) | {"box": event.box, "points": event.points})
            case Left():
                left.append(begun.pop(event.seat) | {"why": event.why, "after": len(turns)})
    return {"turns": turns, "left": left}


def check(record: object) -> Game:
    """Play an exported game again from its seed. Raises BadRecord at the first difference."""
    if not isinstance(record, dict):
        raise BadRecord("expected a game, as `doorserver export` prints it")
    rules = RULESETS[_choice(record, "rules", RULESETS)]
    cup = Cup(_hex(record, "seed"), _choice(record, "dice", METHODS))
    if cup.hash != _hex(record, "hash").hex():
        raise BadRecord("the seed does not match its hash")
    players = _entries(record, "players")
    if not 1 <= len(players) <= MAX_SEATS:
        raise BadRecord(f'"players" must list 1 to {MAX_SEATS} players')
    streams = [_get(player, "stream", int) for player in players]
    if not all(stream in range(MAX_SEATS) for stream in streams):
        raise BadRecord(f'"stream" must be from 0 to {MAX_SEATS - 1}')

    game = Game.new(rules, len(players))
    for where, entry, leaves in _in_order(record):
        try:
            game = _play(game, entry, leaves, cup, streams)
        except (BadRecord, Illegal) as error:
            raise BadRecord(f"{where}: {error}") from None
    if not game.over:
        raise BadRecord(f"the game stops short: seat {game.seat} has turns left")
    # Releases before 1.2 placed leavers only by when they left.
    places = evolve(game, idle=frozenset()).places
    if [player.get("place") for player in players] != list(places):
        places = game.places
    for seat, player in enumerate(players):
        for key, right in (("total", game.cards[seat].total), ("place", places[seat])):
            if (written := _get(player, key, int)) != right:
                raise BadRecord(f"seat {seat}: the {key} is {right}, not {written}")
    return game


def check_same_dice(record: JsonObject, events: EventDice) -> None:
    """Check that a game which has passed `check` has the dice of its event's other cards."""
    if "event" in record:
        streams = [player["stream"] for player in record["players"]]
        dice = (record["hash"].lower(), record["dice"], record["rules"], streams)
        if events.setdefault(_get(record, "event", str), dice) != dice:
            raise BadRecord("its dice or its rules are not those of the event's other cards")


def _in_order(record: JsonObject) -> list[tuple[str, JsonObject, bool]]:
    """Turns and departures as they happened: a name for errors, the entry, whether it leaves."""
    turns = _entries(record, "turns")
    steps = [(f"turn {number}", turn, False) for number, turn in enumerate(turns, 1)]
    earliest = 0
    for earlier, leaver in enumerate(_entries(record, "left")):
        after = _get(leaver, "after", int)
        if not earliest <= after <= len(turns):
            raise BadRecord(f'"after" must be from {earliest} to {len(turns)}, not {after}')
        steps.insert(after + earlier, (f"leaving after turn {after}", leaver, True))
        earliest = after
    return steps


def _play(game: Game, entry: JsonObject, leaves: bool, cup: Cup, streams: list[int]) -> Game:
    seat = _get(entry, "seat", int)
    rolls, holds = _get(entry, "rolls", list), _get(entry, "holds", list)
    if len(rolls) != len(holds):
        raise BadRecord('"holds" must have one entry for each of "rolls"')
    for key, event in (("hinted", Hinted(seat)), ("timed_out", TimedOut(seat))):
        if key in entry and _get(entry, key, bool):
            game = game.apply(event)
    if rolls and seat != game.seat and not game.over:
        raise BadRecord(f"it is seat {game.seat} to move, not seat {seat}")
    for number, (written, held) in enumerate(zip(rolls, holds, strict=True), 1):
        if not isinstance(held, list) or not all(map(_is_slot, held)):
            raise BadRecord(f"roll {number}: a hold is a list of slots from 0 to {DICE - 1}")
        roll = cup.roll(game, frozenset(held), streams[game.seat])
        game = game.apply(roll)
        if written != _digits(roll):
            raise BadRecord(
                f'roll {number}: the seed gives "{_digits(roll)}", not {json.dumps(written)[:20]}'
            )
    if leaves:
        why = _choice(entry, "why", ("resigned", "forfeited"))
        return game.apply(Left(seat, "resigned" if why == "resigned" else "forfeited"))
    return game.apply(Scored(seat, _get(entry, "box", str), _get(entry, "points", int)))


def _digits(roll: Rolled) -> str:
    return "".join(map(str, roll.dice))


def _is_slot(value: object) -> bool:
    return type(value) is int and value in range(DICE)


def _get(entry: JsonObject, key: str, kind: type[T]) -> T:
    if key not in entry:
        raise BadRecord(f'"{key}" is missing')
    value = entry[key]
    if type(value) is not kind:  # not isinstance, to which true is a number
        raise BadRecord(f'"{key}" must be {_TYPE_NAMES[kind]}')
    return value


def _entries(record: JsonObject, key: str) -> list[JsonObject]:
    entries = _get(record, key, list)
    if not all(isinstance(entry, dict) for entry in entries):
        raise BadRecord(f'"{key}" must be a list of objects')
    return entries


def _choice(entry: JsonObject, key: str, choices: Collection[str]) -> str:
    value = _get(entry, key, str)
    if value not in choices:
        raise BadRecord(f'"{key}" must be one of {", ".join(choices)}')
    return value


def _hex(record: JsonObject, key: str) -> bytes:
    value = _get(record, key, str)
    if not re.fullmatch(r"([0-9a-fA-F]{2}){1,64}", value):
        raise BadRecord(f'"{key}" must be 1 to 64 bytes in hexadecimal')
    return bytes.fromhex(value)
