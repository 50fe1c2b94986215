"""What a player is told: talk, challenges by post, and news."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from attrs import frozen

from doorserver.model.games import Terms, Void
from doorserver.model.names import short
from doorserver.model.players import RATED_A_DAY, Changed
from doorserver.model.regatta import name_of_month
from doorserver.text import counted, ordinal

Facts = Mapping[str, Any]
TALK_LIMIT = 200  # characters
_NAME_CELLS = 16


class NewsKind(StrEnum):
    """The kinds of news, each with its facts. They are stored, so a new one needs a new format."""

    WORDED = "worded"  # text, which follows the name; formats 2 to 4 stored nothing else
    SAID = "said"  # text
    PASSED = "passed"  # daily, yours, theirs
    ACCEPTED = "accepted"
    DECLINED = "declined"
    UNANSWERED = "unanswered"  # the reader's challenge has run out
    MISSED = "missed"  # and so has one to the reader
    THEY_LEFT = "they left"  # why, void
    YOU_LEFT = "you left"  # why, void, and from format 11 seats
    RESULT = "result"  # void, ahead, forfeit, yours, theirs, place, seats, and of the rating
    BADGES = "badges"  # names, past, and rank: empty unless it is new
    REGATTA_WON = "regatta won"  # month, points
    SEAT_LOST = "seat lost"  # at a waiting table. why: words that follow "as"
    SYSOP = "sysop"  # deed: what they have done to the reader, in words that follow "has"
    TOLD = "told"  # text, and name: the teller's, for when they were a guest and have gone
    CAME = "came"  # to the reader's private table. name, as above
    MOVED = "moved"  # when: their event now starts; empty if that is when its host says
    LAPSED = "lapsed"  # what: a private table or an event, which never began
    EVENT_RESULT = "event result"  # place, players, total


class NewsItem(NamedTuple):
    id: int
    kind: NewsKind
    name: str  # of the other player
    facts: Facts
    player: int = 0  # the other player's id

    @property
    def pressing(self) -> bool:
        """Whether it is worth a banner, where the rest waits in the lobby."""
        return self.kind not in (NewsKind.WORDED, NewsKind.PASSED)

    @property
    def banner(self) -> str:
        """Its words in a banner. Those for badges must fit beside a finished table's title."""
        return _badges_in_brief(self.facts) if self.kind is NewsKind.BADGES else self.sentence

    @property
    def sentence(self) -> str:
        name, facts = short(self.name or self.facts.get("name", ""), _NAME_CELLS), self.facts
        match self.kind:
            case NewsKind.WORDED:
                return f"{name} {facts['text']}"
            case NewsKind.SAID:
                return f"{name} said: {facts['text']}"
            case NewsKind.PASSED:
                your = "your daily" if facts["daily"] else "your"
                return f"{name} beat {your} {facts['yours']} with {facts['theirs']}."
            case NewsKind.ACCEPTED | NewsKind.DECLINED:
                return f"{name} {self.kind} your challenge."
            case NewsKind.UNANSWERED:
                return f"Your challenge to {name} has expired."
            case NewsKind.MISSED:
                return f"The challenge from {name} has expired."
            case NewsKind.THEY_LEFT:
                return f"{name} {facts['why']} against you.{_what_follows(facts)}"
            case NewsKind.YOU_LEFT:
                late = ", by being late or away" if facts["why"] == "forfeited" else ""
                where = (
                    f"a game of {facts['seats']}"
                    if facts.get("seats", 0) > 2
                    else f"against {name}"
                )
                return f"You {facts['why']} {where}{late}.{_what_follows(facts)}"
            case NewsKind.RESULT:
                return _result(name, facts)
            case NewsKind.BADGES:
                return _badges(facts)
            case NewsKind.REGATTA_WON:
                month, points = name_of_month(facts["month"]), counted(facts["points"], "point")
                return f"You won {month}'s Regatta, with {points}!"
            case NewsKind.SEAT_LOST:
                return f"Your seat at a waiting table was not kept, as {facts['why']}."
            case NewsKind.SYSOP:
                return f"The sysop has {facts['deed']}."
            case NewsKind.TOLD:
                return f"{name} tells you: {facts['text']}"
            case NewsKind.CAME:
                return f"{name} came to your private table."
            case NewsKind.MOVED:
                when = f"on {facts['when']}" if facts["when"] else "when its host says"
                return f"Your event has been moved: it starts {when}."
            case NewsKind.LAPSED:
                return f"Your {facts['what']} has closed, as it did not start in time."
            case NewsKind.EVENT_RESULT:
                place = f"{ordinal(facts['place'])} of {facts['players']}"
                return f"Your event is over. You came {place}, with {facts['total']}."


def _badges(facts: Facts) -> str:
    first, *others = facts["names"]
    if facts["past"]:
        earned = f"Your past games have earned {counted(len(facts['names']), 'badge')}."
    elif len(others) > 1:
        earned = f"New badges: {first} and {len(others)} more."
    else:
        earned = f"New badges: {first} and {others[0]}." if others else f"New badge: {first}."
    return f"{earned} You are now {facts['rank']}." if facts["rank"] else earned


def _badges_in_brief(facts: Facts) -> str:
    count = len(facts["names"])
    if facts["past"]:
        return f"Past games earned {counted(count, 'badge')}."
    earned = f"{count} new badges!" if count > 1 else "New badge!"
    if facts["rank"]:
        return f"{earned} Rank: {facts['rank']}."
    return earned if count > 1 else f"New badge: {facts['names'][0]}."


def _what_follows(facts: Facts) -> str:
    return f" The game is {facts['void']}." if facts["void"] else ""


def _result(name: str, facts: Facts) -> str:
    if facts["void"] != Void.NO:
        part = "part in the game" if facts["seats"] > 2 else "game"
        return f"Your {part} with {name} was {facts['void']}."
    verb = "drew with you"
    if facts["ahead"]:
        verb = "lost to you" if facts["ahead"] > 0 else "beat you"
    how = " by forfeit" if facts["forfeit"] else f", {facts['theirs']} to {facts['yours']}"
    sentence = f"{name} {verb}{how}."
    if facts["seats"] > 2:
        sentence += f" You came {ordinal(facts['place'])} of {facts['seats']}."
    if "rating" in facts:
        sentence += f" You are rated {facts['rating']} ({facts['change']:+})."
    elif facts.get("over_limit"):
        sentence += f" Not rated: the limit is {RATED_A_DAY} a day between you."
    return sentence


class Remark(NamedTuple):
    text: str
    name: str = ""  # empty for the game's own commentary
    player: int = 0  # 0 for the game itself


def renamed(remarks: Iterable[Remark], changed: Changed) -> Iterator[Remark]:
    """The remarks under their speakers' new names, without those of players who are gone."""
    for remark in remarks:
        if remark.player not in changed:
            yield remark
        elif speaker := changed[remark.player]:
            yield remark if remark.name == speaker.name else remark._replace(name=speaker.name)


class WallLine(NamedTuple):
    id: int
    remark: Remark

    @property
    def speaker(self) -> str:
        return self.remark.name or "the sysop"


@frozen
class Challenge:
    challenger: int
    name: str  # the challenger's
    invitee: int
    terms: Terms

    @property
    def wording(self) -> str:
        return f"{short(self.name, _NAME_CELLS)} challenges you by post."
