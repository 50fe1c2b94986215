"""Every legal choice in a position, ranked by what it is worth."""

from typing import Self

from attrs import frozen

from doorserver.rules.card import Card
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game, Scored
from doorserver.rules.rulesets import Dice
from doorserver.solver.tables import Values
from doorserver.solver.turn import Worths, perfect_turn
from doorserver.text import spaced


@frozen
class Choice:
    """Either dice to keep for another roll, or a box to score."""

    keep: Dice | None  # sorted faces
    box: str | None
    value: float  # the expected final total, with perfect play from here

    @classmethod
    def of(cls, what: str | Dice, worths: Worths) -> Self:
        if isinstance(what, str):
            return cls(None, what, worths[what])
        return cls(what, None, worths[what])

    @property
    def what(self) -> str | Dice:
        """Its key among a turn's worths."""
        return self.box or self.keep or ()

    def words(self, game: Game) -> str:
        """`game` is as it was when the choice was open."""
        if self.box:
            for_nothing = "" if game.options[self.box] else " for 0"
            return f"score {game.rules.box(self.box).label}{for_nothing}"
        return f"keep {spaced(self.keep)}" if self.keep else "roll all five"

    @property
    def label(self) -> str:
        if self.keep is None:
            return f"score {self.box}"
        return f"keep {''.join(map(str, self.keep)) or '-'}"

    def held(self, dice: Dice) -> frozenset[int]:
        """The slots of `dice` to hold, the leftmost of equal faces. None, for a box."""
        keep = self.keep or ()
        return frozenset(
            slot for slot, face in enumerate(dice) if dice[:slot].count(face) < keep.count(face)
        )

    def made(self, game: Game, cup: Cup) -> Game:
        """The game after this choice, with any new dice from the cup."""
        if self.box:
            return game.apply(Scored(game.seat, self.box, game.options[self.box]))
        return game.apply(cup.roll(game, self.held(game.dice)))


def choices(values: Values, card: Card, dice: Dice, rolls_left: int) -> list[Choice]:
    """The legal choices, best first."""
    worths = perfect_turn(values, card).worths(dice, rolls_left)
    return sorted((Choice.of(what, worths) for what in worths), key=lambda choice: -choice.value)
