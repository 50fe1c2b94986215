"""A career: all that a player's finished games add up to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from doorserver.model.coaching import Habit
from doorserver.model.par import BONUS, EXTRA
from doorserver.model.study import Study

# The names of sums, beside those of the boxes, the bonus and the extra. They are stored.
CARDS, FIVE_ALIKES = "cards", "five alikes"
DRILLS, DRILLS_RIGHT = "drills", "drills right"
CHARTED = 16  # of a player's latest scores under each ruleset


class Progress(NamedTuple):
    """How far a player is towards one badge."""

    marks: int = 0
    earned: str = ""  # the day, once it has been


class Career(NamedTuple):
    badges: Mapping[str, Progress]  # by id, for those that have a mark
    bots: Mapping[str, tuple[int, int, int]]  # won, drawn and lost, by level
    sums: Mapping[str, Mapping[str, int]]  # by ruleset, and then by name
    scores: Mapping[str, Sequence[int]]  # by ruleset, the oldest first
    accuracy: tuple[int, ...] = ()  # of the latest cards under any rules, the oldest first
    habits: Mapping[Habit, float] = {}  # the points that each gave away, on those cards

    @property
    def habit(self) -> Habit | None:
        """The costliest habit."""
        return max(self.habits, key=self.habits.__getitem__, default=None)

    @property
    def drills(self) -> tuple[int, int]:
        """How many drills were answered rightly, and how many at all."""
        right = sum(sums.get(DRILLS_RIGHT, 0) for sums in self.sums.values())
        return right, sum(sums.get(DRILLS, 0) for sums in self.sums.values())

    @property
    def earned(self) -> list[str]:
        """The badges' ids, the latest first."""
        days = {
            badge: progress.earned for badge, progress in self.badges.items() if progress.earned
        }
        return sorted(days, key=days.__getitem__, reverse=True)


def sums_of(study: Study) -> dict[str, int]:
    """What a full card adds to its player's sums."""
    card = study.card
    boxes = {box.id: card[box.id] or 0 for box in card.rules.boxes}
    return {
        **boxes,
        BONUS: card.bonus,
        EXTRA: card.extra,
        CARDS: 1,
        FIVE_ALIKES: len(study.five_alikes),
    }
