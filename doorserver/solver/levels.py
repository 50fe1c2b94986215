"""The four bots: who they are, and how they think. Screens import this, so it needs no numpy."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

Occasion = Literal["start", "five_alike", "zero", "won", "lost"]


@frozen
class Level:
    id: str  # stored with games, so never changed
    name: str
    blurb: str
    remarks: Mapping[Occasion, str] = field(eq=False, repr=False)
    foresight: float = 1.0  # what later turns and the bonus count for, beside points now
    lure: float = 0.0  # what five alike seem to be worth, beyond their points
    by_habit: bool = False  # holds only sets and runs, and thinks one roll ahead
    caution: float = 0.0  # the gain that another roll must promise before it lets go of points
    plays_to_win: bool = False

    def remark(self, occasion: Occasion) -> str:
        return self.remarks[occasion]


LEVELS = {
    level.id: level
    for level in (
        Level(
            "easy",
            "Swabbie",
            "Grabs the first fair score and forgets the bonus.",
            {
                "start": "Which end is the bow again?",
                "five_alike": "They all match! Is that good?",
                "zero": "Oops. I'll fetch the mop.",
                "won": "I won? Wait till Cook hears!",
                "lost": "Back to scrubbing the deck.",
            },
            foresight=0.01,
            by_habit=True,
            caution=5,
        ),
        Level(
            "medium",
            "Gunner",
            "Plans a little, but can't resist chasing five alike.",
            {
                "start": "Look lively, and roll 'em!",
                "five_alike": "Ha! All hands on deck!",
                "zero": "Barnacles.",
                "won": "That's how it's done, sailor.",
                "lost": "Bah. The deck was tilting.",
            },
            foresight=0.03,
            lure=300,
            by_habit=True,
        ),
        Level(
            "perfect",
            "Navigator",
            "Never errs: plays for the best average score.",
            {
                "start": "The course is plotted.",
                "five_alike": "Right where the chart said.",
                "zero": "A planned detour.",
                "won": "Landfall, as reckoned.",
                "lost": "Right course, wrong weather.",
            },
        ),
        Level(
            "master",
            "Admiral",
            "Plays to win: gambles behind, plays safe ahead.",
            {
                "start": "I sail to win. Cast off.",
                "five_alike": "A full broadside!",
                "zero": "Lose a boat, save the fleet.",
                "won": "Strike your colours.",
                "lost": "Well sailed. I salute you.",
            },
            plays_to_win=True,
        ),
    )
}
