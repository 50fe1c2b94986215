"""A table in play: its newest state, and what is shown around it but never logged."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from doorserver.clock import Clock, Timer
from doorserver.hall.tables.commentary import commentary, opening, rating_remarks
from doorserver.hall.tables.state import TableState
from doorserver.hall.topics import CrowdTopic, Topic
from doorserver.model.games import players_in
from doorserver.model.gatherings import Standings
from doorserver.model.news import Remark, renamed
from doorserver.model.players import Changed
from doorserver.rules.game import Event, Held
from doorserver.store.results import Outcome

KEPT_TALK, KEPT_MOVES = 30, 16  # each is counted by itself, so that moves push out no talk


class Room:
    """What everyone at a private table or an event has in common, besides any game."""

    def __init__(self, clock: Clock) -> None:
        self.talk: tuple[Remark, ...] = ()
        # What the others make of a round's dice would give them away, until one has scored too.
        self.settled = self.live = Standings(0, 0, (), {})
        self.topic = CrowdTopic(clock)  # any of that has changed
        self.cards = Topic()  # one of an event's has moved on, or its player has come or gone

    def add(self, remark: Remark) -> None:
        self.talk = _trimmed((*self.talk, remark))
        self.topic.changed()

    def follow(self, changed: Changed) -> None:
        self.talk = tuple(renamed(self.talk, changed))
        self.topic.changed()


class Table:
    def __init__(self, state: TableState, visited: float, clock: Clock) -> None:
        self.state = state
        self.held: Held = state.game.held
        self.pick = ""  # the box that the player to move has picked
        self.feed = self.gallery_feed = opening(state)  # as players and as watchers see it
        self.withheld: tuple[Remark, ...] = ()  # from the players, until the game is over
        self.sitting: frozenset[int] = frozenset()  # the seated players who have it on screen
        self.present: frozenset[int] = frozenset()  # those of them whose connection is up
        self.at_sheet: frozenset[int] = frozenset()  # those who have gone on to its score sheet
        self.said_to_have_left: frozenset[int] = frozenset()  # by the feed
        # Since when each player who is not present has been away.
        self.absent_since = dict.fromkeys(players_in(state.setup.seats), clock.steady())
        self.reminder: Timer | None = None  # of when one of those can be claimed against
        self.outcome = Outcome()  # once the game is over
        self.watchers = 0
        self.players = Topic()
        self.gallery = CrowdTopic(clock)  # for watchers, so that they never slow the players
        self.lock = asyncio.Lock()
        self.timer: Timer | None = None  # the turn clock, or a bot's next step
        self.hurry = False  # bots move without pause until it is a person's turn
        self.visited = visited  # when a player last sat down
        self.room: Room | None = None  # of the event in which it is one card

    def seats(self, player: int) -> bool:
        return any(seat.player == player for seat in self.state.setup.seats)

    def count_watcher(self, more: int) -> None:
        self.watchers += more
        self.changed()

    def mark(self, held: Held, pick: str) -> None:
        self.held, self.pick = held, pick
        self.changed()

    def add(self, *remarks: Remark) -> None:
        if remarks:
            self.feed = _trimmed((*self.feed, *remarks))
            self.gallery_feed = _trimmed((*self.gallery_feed, *remarks))
        self.changed()

    def withhold(self, remark: Remark) -> None:
        self.withheld = _trimmed((*self.withheld, remark))
        self.gallery_feed = _trimmed((*self.gallery_feed, remark))
        self.gallery.changed()

    def follow(self, changed: Changed) -> None:
        shown = (*self.feed, *self.gallery_feed, *self.withheld)
        if any(remark.player in changed for remark in shown):
            self._edit_feeds(lambda remarks: renamed(remarks, changed))

    def forget_commentary(self) -> None:
        self._edit_feeds(lambda remarks: (remark for remark in remarks if remark.name))

    def advance(self, state: TableState, events: Sequence[Event], outcome: Outcome) -> None:
        """Show events that are safely in the log."""
        before, self.state = self.state, state
        if state.game.over:
            self.outcome = outcome
        if (state.game.seat, state.game.rolls) != (before.game.seat, before.game.rolls):
            self.held, self.pick = state.game.held, ""
        if self.room:  # an event's card shows the room's talk, and no commentary
            self.changed()
            return
        self.add(*commentary(before, events))
        if state.game.over:
            self.feed, self.withheld = (*self.feed, *self.withheld), ()
            self.add(*rating_remarks(state.setup.seats, outcome))

    def changed(self) -> None:
        self.players.changed()
        self.gallery.changed()

    def _edit_feeds(self, edit: Callable[[Iterable[Remark]], Iterable[Remark]]) -> None:
        feeds = (self.feed, self.gallery_feed, self.withheld)
        self.feed, self.gallery_feed, self.withheld = (tuple(edit(feed)) for feed in feeds)
        self.changed()


def _trimmed(remarks: Sequence[Remark]) -> tuple[Remark, ...]:
    """Only the latest talk, and the latest commentary."""
    kept, room = [], {True: KEPT_TALK, False: KEPT_MOVES}
    for remark in reversed(remarks):
        room[is_talk := bool(remark.player)] -= 1
        if room[is_talk] >= 0:
            kept.append(remark)
    return tuple(reversed(kept))
