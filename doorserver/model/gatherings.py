"""Gatherings: private tables and events. Each is stored, has a code, and waits for its players."""

import re
import secrets
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from attrs import frozen

from doorserver.model.games import DAY_SECONDS, Terms

EVENT_SEATS, EVENT_GAMES = 100, 6
EVENT_BOTS = 3  # one for each way of playing alone, as two alike would make the same card
AHEAD_SECONDS = 7 * DAY_SECONDS  # for which an event can be set
_CODE_LENGTH = 6
CODE_LIMIT = 200  # characters of whatever is given as a code, which may be a whole link

# Of any two characters that look alike, such as 2 and Z, at most one is here.
_CODE_CHARACTERS = "234679ACDEFHJKMNPQRTWXY"
_CODE = re.compile(rf"(?=.*\d)(?=.*\D)[{_CODE_CHARACTERS}]{{{_CODE_LENGTH}}}")
_IN_AN_INVITATION = re.compile(r"(?:JOIN[=-]|CODE: *)([A-Z0-9]+)")


def new_code() -> str:
    """A random code. It has a digit and a letter, so that no word or number is taken for one."""
    while True:
        code = "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))
        if is_a_code(code):
            return code


def code_in(text: str) -> str:
    """What somebody means as a code: in any case, spaced out, quoted, or within an invitation."""
    text = text[:CODE_LIMIT].upper()
    found = _IN_AN_INVITATION.search(text)
    return found[1] if found else "".join(filter(str.isalnum, text))


def code_alone(text: str) -> str:
    """The code, if that is all the text, perhaps after "join". For a prompt that expects more."""
    text = text.strip().lower().removeprefix("join ").strip()
    return code if " " not in text and is_a_code(code := code_in(text)) else ""


def is_a_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


@frozen
class Plan:
    """What the host has chosen. A gathering whose terms are `public` is listed in the lobby."""

    terms: Terms
    size: int  # people, at most
    games: int = 1
    bots: int = 0  # they make the players of an event up to this many, as far as there are seats
    starts: float | None = None  # by the wall clock, if it does not wait for the host's word

    @property
    def is_event(self) -> bool:
        return self.terms.mode.in_rounds

    @property
    def made_up_to(self) -> int:
        """The fewest players that it has, if bots are to make up their number."""
        return min(self.bots, self.size)

    @property
    def name(self) -> str:
        if not self.is_event:
            return "private table"
        return "games night" if self.starts else "event"


class Stage(StrEnum):
    """How far a gathering has got. These words are stored."""

    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"  # an event shows its podium


@frozen
class Entry:
    """All that is stored of a gathering, but for its members."""

    id: str  # the score sheet of each of its games begins with this
    code: str
    number: int  # in the lobby; 0 if it is not listed
    plan: Plan
    expires: float  # by the wall clock
    stage: Stage = Stage.WAITING


class Placing(NamedTuple):
    place: int
    name: str
    total: int  # of all the event's games
    made: str  # of the latest dice, such as "Full house 25"
    player: int | None = None


@frozen(eq=False)
class Standings:
    """An event's placings, after a round or during it."""

    game: int  # from 1
    round: int  # that `made` is about; 0 before the first has ended
    placings: tuple[Placing, ...]  # the leader first
    rows: Mapping[int | None, int]  # of each player, in `placings`
    to_score: int = 0  # players for whom this round still waits

    def around(self, player: int, count: int) -> tuple[Placing, ...]:
        """The first `count` placings, of which the last gives way to this player's own."""
        own = self.rows.get(player, 0)
        if own < count:
            return self.placings[:count]
        return *self.placings[: count - 1], self.placings[own]
