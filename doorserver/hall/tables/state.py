"""A table at one moment, and the events that a player's move or an expired clock makes of it."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from doorserver.errors import Refused
from doorserver.model.games import Record, Seat, Setup, Void, void_of_game
from doorserver.model.modes import Lateness, Mode
from doorserver.rules.game import (
    NONE_HELD,
    Event,
    Game,
    Held,
    Hinted,
    Left,
    Rolled,
    Scored,
    TimedOut,
)

MISSES_TO_FORFEIT = 3
AWAY_SECONDS = 300  # from a live table, after which a player can be claimed against

Absences = Mapping[int, float]  # since when each player has been away from the table


@frozen
class Roll:
    held: Held = NONE_HELD


@frozen
class Score:
    box: str


@frozen
class Hint:
    pass


@frozen
class Resign:
    pass


@frozen
class Claim:
    """Claims the win from opponents who are late or long away."""


Move = Roll | Score | Hint | Resign | Claim


@frozen(eq=False)
class TableState:
    setup: Setup
    game: Game
    seq: int = 0  # the number of events so far
    deadline: float | None = None  # of this turn, by the steady clock
    waits: bool = False  # it is an event's card, whose next round has not been opened

    @classmethod
    def of(cls, record: Record) -> "TableState":
        waits = record.setup.terms.mode.in_rounds
        return cls(record.setup, record.replayed(), len(record.events), record.deadline, waits)

    @property
    def mode(self) -> Mode:
        return self.setup.terms.mode

    @property
    def mover(self) -> Seat:
        return self.setup.seats[self.game.seat]

    @property
    def no_hints(self) -> str:
        """Why this game has no hints; empty if it has them."""
        return "No hints in a rated game." if self.setup.terms.rated else self.mode.no_hints

    def awaits(self, player: int) -> bool:
        return not (self.game.over or self.waits) and self.mover.player == player

    def seats_of(self, player: int | None) -> list[int]:
        """The seats with turns left that this player's keyboard plays."""
        return [
            place
            for place, seat in enumerate(self.setup.seats)
            if seat.player == player and not seat.automatic and self.game.playing(place)
        ]

    def staying(self) -> list[int | None]:
        """The player of each seat that has not left."""
        return [seat.player for at, seat in enumerate(self.setup.seats) if at not in self.game.gone]

    @property
    def void(self) -> Void:
        return void_of_game(self.setup.seats, self.game)

    def absentees(self, player: int, absences: Absences) -> dict[int, float]:
        """The seats that a live game waits for in vain, each with when it can be claimed."""
        if not self.mode.leaving_forfeits or player not in self.staying():
            return {}
        absent = absences.keys() - {player}
        return {
            place: absences[seat.player] + AWAY_SECONDS
            for place, seat in enumerate(self.setup.seats)
            if seat.player in absent and self.game.playing(place)
        }

    def overdue(self, player: int, absences: Absences, now: float) -> list[int]:
        """The seats that this player may claim against."""
        if self.claimable(now):
            return [self.game.seat] if player in self.staying() and not self.awaits(player) else []
        return [seat for seat, due in self.absentees(player, absences).items() if due <= now]

    def claimable(self, now: float) -> bool:
        late = self.deadline is not None and self.deadline <= now
        return late and self.mode.lateness is Lateness.WIN_IS_CLAIMED

    def events_for(self, player: int, move: Move, absences: Absences, now: float) -> list[Event]:
        if isinstance(move, Claim):
            if not (overdue := self.overdue(player, absences, now)):
                raise Refused(self._no_claim())
            return [Left(seat, "forfeited") for seat in overdue]
        if isinstance(move, Resign):
            if not (seats := self.seats_of(player)):
                raise Refused("You have no turns left to resign.")
            # Nobody loses to an opponent who has long gone, or who never came.
            gone = [
                Left(seat, "forfeited")
                for seat, due in self.absentees(player, absences).items()
                if due <= now or seat not in self.game.rolled
            ]
            return [*gone, *(Left(seat, "resigned") for seat in seats)]
        self.check_turn(player)
        return [self.event_for(move)]

    def event_for(self, move: Roll | Score | Hint) -> Event:
        """The event that this move makes, when the seat to play makes it."""
        game = self.game
        match move:
            case Roll():
                return self._roll(move.held)
            case Score():
                return Scored(game.seat, move.box, game.points_for(move.box))
            case Hint():
                self.check_hint()
                return Hinted(game.seat)

    def check_turn(self, player: int) -> None:
        if self.waits:
            raise Refused("The next round begins when everyone has scored.")
        if not self.awaits(player):
            raise Refused("It is another player's turn.")

    def check_hint(self) -> None:
        if self.no_hints:
            raise Refused(self.no_hints)
        if not self.game.dice:
            raise Refused("Roll first.")

    def time_out(self) -> list[Event]:
        """Play the turn simply: the dice as they lie, in the box that pays most."""
        game, seat = self.game, self.game.seat
        events: list[Event] = [TimedOut(seat)]
        if game.misses[seat] + 1 >= MISSES_TO_FORFEIT and not self.mode.in_rounds:
            return [*events, Left(seat, "forfeited")]
        if not game.dice:
            events.append(self._roll(NONE_HELD))
        options = game.replay(events).options
        box = max(options, key=options.__getitem__)
        return [*events, Scored(seat, box, options[box])]

    def concluded(self, events: Sequence[Event]) -> Sequence[Event]:
        """These events, and more to end the game if they leave it void with no card to finish."""
        if not isinstance(events[-1], Left):
            return events
        seats, game = self.setup.seats, self.game.replay(events)
        playing = [seat for seat in range(len(seats)) if game.playing(seat)]
        begun = any(game.cards[seat].filled and not seats[seat].automatic for seat in playing)
        if begun or not void_of_game(seats, game):
            return events
        return [*events, *(Left(seat, "resigned") for seat in playing)]

    def _no_claim(self) -> str:
        if self.mode.leaving_forfeits:
            return f"To claim, an opponent must have been away {AWAY_SECONDS // 60} minutes."
        return "Only a game by post whose clock has run out can be claimed."

    def _roll(self, held: Held) -> Rolled:
        return self.setup.cup.roll(self.game, held, self.mover.stream)
