"""A study: one finished card with its review, from which a player's career and drills are made."""

from typing import NamedTuple

from doorserver.model.coaching import Habit
from doorserver.model.games import Record, Seat
from doorserver.model.modes import Ladder
from doorserver.rules.card import Card
from doorserver.rules.game import Game, Rolled, TimedOut, five_alikes
from doorserver.rules.rulesets import Dice


class Lapse(NamedTuple):
    """A slip or a blunder of the player's own."""

    event: int  # the index of the roll or score that carried it out
    cost: float
    habit: Habit


class Study(NamedTuple):
    record: Record
    game: Game  # as it ended
    seat: int
    luck: float
    given_away: float
    accuracy: int
    lapses: tuple[Lapse, ...]
    day: str  # on which the game ended
    sealed: bool = False  # it is a daily game, and its dice are still secret
    too_late: bool = False  # it is a daily game that ended after they had ceased to be

    @property
    def card(self) -> Card:
        return self.game.cards[self.seat]

    @property
    def blind(self) -> bool:
        """Whether the player could not know the dice beforehand."""
        return self.record.setup.terms.mode.ladder is not Ladder.NONE and not self.too_late

    @property
    def unaided(self) -> bool:
        """Whether no hint was taken, and no turn was played for the seat."""
        return self.seat not in self.game.hinted and TimedOut(self.seat) not in self.record.events

    @property
    def void(self) -> bool:
        _, void = self.record.results[self.seat]
        return bool(void)

    @property
    def throws(self) -> list[Dice]:
        """The seat's rolls of all five dice."""
        rolls = (event for event in self.record.events if isinstance(event, Rolled))
        return [roll.dice for roll in rolls if roll.seat == self.seat and not roll.held]

    @property
    def five_alikes(self) -> list[int]:
        return five_alikes(self.record.events, self.seat)

    @property
    def beaten(self) -> list[Seat]:
        """The rivals who filled their cards, if this seat alone came first."""
        places = self.game.places
        if self.void or places[self.seat] != 1 or places.count(1) > 1:
            return []
        cards = zip(self.record.setup.seats, self.game.cards, places, strict=True)
        return [seat for seat, card, place in cards if card.complete and place > 1]
