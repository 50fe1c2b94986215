"""The badges, as one table.

A badge's test gives the *marks* that a full card makes towards it, and the badge takes so many
different marks. Most marks are the game's id, so that games are counted. A test sees one card and
nothing else, and so the order in which cards are studied does not matter.
"""

from collections.abc import Callable, Iterable
from enum import Enum

from attrs import frozen

from doorserver.model.games import Bot, Ghost, Person
from doorserver.model.modes import Ladder
from doorserver.model.par import par_of
from doorserver.model.study import Study
from doorserver.rules.rulesets import TOP_TARGET, five_alike

Marks = Iterable[str | int]
Test = Callable[[Study], Marks]
_RUNS = ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6})
RANKS = {  # by the badges that each takes
    0: "Landlubber",
    1: "Deckhand",
    5: "Able Hand",
    9: "Coxswain",
    12: "Boatswain",
    15: "First Mate",
    19: "Captain",
    22: "Commodore",
}


class Group(Enum):
    PERSISTENCE = "Persistence"
    LUCK = "Luck"
    SKILL = "Skill"
    VICTORIES = "Victories"

    @property
    def unaided(self) -> bool:
        """Whether a hint, or a turn that ran out of time, rules its badges out."""
        return self in (Group.SKILL, Group.VICTORIES)

    def admits(self, study: Study) -> bool:
        if not study.card.complete or (self.unaided and not study.unaided):
            return False
        if self in (Group.LUCK, Group.SKILL):
            return study.blind and not study.sealed  # as these tell of the dice
        return True


@frozen(eq=False)
class Badge:
    id: str  # stored, so never changed
    name: str
    how: str
    group: Group
    test: Test
    goal: int = 1  # marks

    def marks(self, study: Study) -> set[str]:
        return set(map(str, self.test(study))) if self.group.admits(study) else set()


def _when(study: Study, counts: object) -> Marks:
    return [study.record.setup.id] if counts else []


def _game(study: Study) -> Marks:
    return _when(study, True)


def _day(study: Study) -> Marks:
    setup = study.record.setup
    return [setup.day] if setup.terms.mode.ladder is Ladder.ITS_DAY and study.blind else []


def _rules(study: Study) -> Marks:
    return [study.game.rules.id]


def _lucky(study: Study) -> Marks:
    return _when(study, study.luck >= 25)


def _thrown_run(study: Study) -> Marks:
    return _when(study, any(set(dice) in _RUNS for dice in study.throws))


def _thrown_five(study: Study) -> Marks:
    return _when(study, any(map(five_alike, study.throws)))


def _fives(count: int) -> Test:
    return lambda study: _when(study, len(study.five_alikes) >= count)


def _faces(study: Study) -> Marks:
    return study.five_alikes


def _top_half(study: Study) -> Marks:
    return _when(study, study.card.top >= TOP_TARGET)


def _no_zero(study: Study) -> Marks:
    return _when(study, all(study.card.points))


def _under(points: int) -> Test:
    """The test of giving away under so many points, in tenths as the review shows them."""
    return lambda study: _when(study, round(study.given_away, 1) < points)


def _over_par(study: Study) -> Marks:
    return _when(study, study.card.total > par_of(study.game.rules))


def _beat(kind: type) -> Test:
    return lambda study: _when(study, any(isinstance(seat, kind) for seat in study.beaten))


def _beat_bot(level: str) -> Test:
    return lambda study: _when(
        study, any(isinstance(seat, Bot) and seat.level == level for seat in study.beaten)
    )


PERSISTENCE, LUCK, SKILL, VICTORIES = Group
_TABLE = (
    Badge("game", "Maiden Voyage", "Finish a game.", PERSISTENCE, _game),
    Badge("games_10", "Sea Legs", "Finish 10 games.", PERSISTENCE, _game, 10),
    Badge("games_250", "Old Salt", "Finish 250 games.", PERSISTENCE, _game, 250),
    Badge("days_5", "Morning Watch", "Finish 5 daily games.", PERSISTENCE, _day, 5),
    Badge("days_100", "Lighthouse Keeper", "Finish 100 daily games.", PERSISTENCE, _day, 100),
    Badge("rules", "Four Winds", "Play out all four sets of rules.", PERSISTENCE, _rules, 4),
    Badge("thrown_run", "Plain Sailing", "Roll five in a run with none held.", LUCK, _thrown_run),
    Badge("luck", "Following Sea", "Have 25 points of luck in a game.", LUCK, _lucky),
    Badge("five", "Broadside", "Score five alike.", LUCK, _fives(1)),
    Badge("five_twice", "Spring Tide", "Score five alike twice in a game.", LUCK, _fives(2)),
    Badge("thrown_five", "St Elmo's Fire", "Roll five alike with none held.", LUCK, _thrown_five),
    Badge("faces", "Treasure Chest", "Score five alike of all six faces.", LUCK, _faces, 6),
    Badge("top_half", "Topsail", "Score 63 in the top six boxes.", SKILL, _top_half),
    Badge("no_zero", "Shipshape", "Fill a card without a zero.", SKILL, _no_zero),
    Badge("under_15", "Steady Helm", "Give away under 15 points in a game.", SKILL, _under(15)),
    Badge("under_5", "Dead Reckoning", "Give away under 5 points in a game.", SKILL, _under(5)),
    Badge("under_1", "True North", "Give away under 1 point in a game.", SKILL, _under(1)),
    Badge("par_25", "Even Keel", "Score over par in 25 games.", SKILL, _over_par, 25),
    Badge("easy", "Clean Sweep", "Win against Swabbie.", VICTORIES, _beat_bot("easy")),
    Badge("medium", "Spiked Guns", "Win against Gunner.", VICTORIES, _beat_bot("medium")),
    Badge("perfect", "Off the Chart", "Win against Navigator.", VICTORIES, _beat_bot("perfect")),
    Badge("master", "Mutiny", "Win against Admiral.", VICTORIES, _beat_bot("master")),
    Badge("caller", "Boarding Party", "Win against another caller.", VICTORIES, _beat(Person)),
    Badge("ghost", "Flying Dutchman", "Win a race against a ghost.", VICTORIES, _beat(Ghost)),
)
BADGES = {badge.id: badge for badge in _TABLE}


def rank_for(badges: int) -> str:
    return RANKS[max(least for least in RANKS if least <= badges)]


def next_rank_at(badges: int) -> int | None:
    return min((least for least in RANKS if least > badges), default=None)
