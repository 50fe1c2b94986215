"""A table in play: its newest state, and what is shown around it but never logged."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.commentary import commentary, opening
from doorserver.hall.state import TableState
from doorserver.hall.topics import CrowdTopic, Topic
from doorserver.model.messages import Remark
from doorserver.rules.events import Event, Held

FEED_LINES = 10


class Table:
    __slots__ = (
        *("state", "held", "pick", "feed", "present", "watchers"),
        *("players", "gallery", "lock", "timer", "hurry", "visited"),
    )

    def __init__(self, state: TableState, visited: float) -> None:
        self.state = state
        self.held: Held = state.game.held
        self.pick = ""  # the box that the player to move has picked
        self.feed = opening(state)
        self.present: frozenset[int] = frozenset()  # the seated players who are looking
        self.watchers = 0
        self.players = Topic()
        self.gallery = CrowdTopic()  # for watchers, so that they never slow the players
        self.lock = asyncio.Lock()
        self.timer: Timer | None = None  # the turn clock, or a bot's next step
        self.hurry = False  # bots move without pause until it is a person's turn
        self.visited = visited  # when a player last sat down

    def seats(self, player: int) -> bool:
        return any(seat.player == player for seat in self.state.setup.seats)

    @contextmanager
    def attended_by(self, player: int) -> Iterator[None]:
        seated = self.seats(player)
        if seated:
            self.present |= {player}
        else:
            self.watchers += 1
        self.changed()
        try:
            yield
        finally:
            if seated:
                self.present -= {player}
            else:
                self.watchers -= 1
            self.changed()

    def hold(self, held: Held) -> None:
        game = self.state.game
        if not game.dice:
            raise Refused("Roll first.")
        if not game.rolls_left:
            raise Refused("No rolls left: pick a box.")
        self.held = held
        self.changed()

    def choose(self, box: str) -> None:
        # A refused letter also drops the old pick, so that a hasty Enter scores nothing.
        self.pick = ""
        self.changed()
        self.state.game.points_for(box)
        self.pick = box

    def add(self, *remarks: Remark) -> None:
        self.feed = (*self.feed, *remarks)[-FEED_LINES:]
        self.changed()

    def advance(
        self, state: TableState, events: Sequence[Event], afterword: Sequence[Remark] = ()
    ) -> None:
        """Show events that are safely in the log."""
        before, self.state = self.state, state
        if (state.game.seat, state.game.rolls) != (before.game.seat, before.game.rolls):
            self.held, self.pick = state.game.held, ""
        self.add(*commentary(before, events), *afterword)

    def changed(self) -> None:
        self.players.changed()
        self.gallery.changed()
