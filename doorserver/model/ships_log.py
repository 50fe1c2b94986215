"""The ship's log: what has happened on the board. Its sentences are made when they are shown."""

from enum import StrEnum
from typing import NamedTuple

from doorserver.model.names import short, short_apart
from doorserver.model.news import Facts
from doorserver.model.regatta import name_of_month
from doorserver.text import counted

_NAME_CELLS = 16
_FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")


class LogKind(StrEnum):
    """The kinds of entry, each with its facts. These words are stored."""

    RECORD = "record"  # score, rules, and period: "all" or "month"
    FIVE_ALIKE = "five alike"  # faces: of each that a card scored
    RESULT = "result"  # total, daily; with a rival, theirs and forfeit
    BADGE = "badge"  # badge: its name; more: how many others came with it
    RANK = "rank"  # rank: its name
    DAILY_WON = "daily won"  # score; the entry's day is the game's
    REGATTA_WON = "regatta won"  # month, points
    EVENT_WON = "event won"  # total, players


class LogEntry(NamedTuple):
    id: int
    kind: LogKind
    day: str
    name: str
    rival: str  # empty if it names nobody else
    facts: Facts

    def sentence(self, yesterday: str = "") -> str:
        name, facts = short(self.name, _NAME_CELLS), self.facts
        match self.kind:
            case LogKind.RECORD:
                whose = "a new record" if facts["period"] == "all" else "the month's best"
                return f"{name} set {whose}: {facts['score']}."
            case LogKind.FIVE_ALIKE if len(facts["faces"]) == 1:
                return f"{name} rolled five {_FACES[facts['faces'][0] - 1]}!"
            case LogKind.FIVE_ALIKE:
                return f"{name} rolled five alike {len(facts['faces'])} times!"
            case LogKind.RESULT:
                name, rival = short_apart((self.name, self.rival), _NAME_CELLS)
                return _result(name, rival, facts)
            case LogKind.BADGE:
                more = f", and {facts['more']} more" if facts["more"] else ""
                return f"{name} earned {facts['badge']}{more}."
            case LogKind.RANK:
                return f"{name} is now {facts['rank']}."
            case LogKind.DAILY_WON:
                game = "yesterday's game" if self.day == yesterday else "the daily game"
                return f"{name} won {game} with {facts['score']}."
            case LogKind.REGATTA_WON:
                month, points = name_of_month(facts["month"]), facts["points"]
                return f"{name} won {month}'s Regatta, {counted(points, 'point')}."
            case LogKind.EVENT_WON:
                return f"{name} won an event of {facts['players']}, with {facts['total']}."


def _result(name: str, rival: str, facts: Facts) -> str:
    if not rival:
        where = "in the daily game" if facts["daily"] else "solo"
        return f"{name} scored {facts['total']} {where}."
    if facts["forfeit"]:
        return f"{name} beat {rival} by forfeit."
    if facts["total"] == facts["theirs"]:
        return f"{name} drew with {rival} at {facts['total']}."
    return f"{name} beat {rival}, {facts['total']} to {facts['theirs']}."


class Logbook(NamedTuple):
    """The sentences of the ship's log that the lobby has at hand."""

    winners: tuple[str, ...] = ()  # which are shown whatever else is
    latest: tuple[str, ...] = ()
