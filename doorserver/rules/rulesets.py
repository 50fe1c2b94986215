"""The rulesets, as data."""

from collections import Counter
from collections.abc import Callable

from attrs import evolve, field, frozen

Dice = tuple[int, ...]
Scoring = Callable[[Dice], int]

DICE = 5
ROLLS = 3
FACES = range(1, 7)
TOP_BOXES = 6
TOP_TARGET = 63
FIVE_KIND = "five_kind"
_ON_CARD = {"small_straight": "Sm. straight", "large_straight": "Lg. straight"}


@frozen
class Box:
    id: str
    label: str
    meaning: str
    score: Scoring
    joker: int | None = None  # what a joker earns here, where that differs from `score`
    quota: int = 0  # three of a top box's face, as these add up to TOP_TARGET; 0 for a lower box

    @property
    def on_card(self) -> str:
        """Its label in at most twelve letters."""
        return _ON_CARD.get(self.id, self.label)


@frozen(eq=False)
class Ruleset:
    id: str
    title: str
    boxes: tuple[Box, ...]  # the six top boxes come first, in the order of their faces
    bonus: int = 0  # for a top half of TOP_TARGET or more
    extra: int = 0  # for five alike while FIVE_KIND holds points
    forced_joker: bool = False
    index: dict[str, int] = field(init=False, repr=False)

    @index.default
    def _index(self) -> dict[str, int]:
        return {box.id: place for place, box in enumerate(self.boxes)}

    def box(self, box_id: str) -> Box:
        return self.boxes[self.index[box_id]]


def five_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def _faces_with(dice: Dice, count: int) -> list[int]:
    """The faces that show at least `count` times, highest first."""
    return sorted((face for face, seen in Counter(dice).items() if seen >= count), reverse=True)


def _matching(face: int) -> Scoring:
    return lambda dice: face * dice.count(face)


def _all_dice_if_alike(count: int) -> Scoring:
    return lambda dice: sum(dice) if _faces_with(dice, count) else 0


def _those_alike(count: int, groups: int = 1) -> Scoring:
    def score(dice: Dice) -> int:
        faces = _faces_with(dice, count)[:groups]
        return count * sum(faces) if len(faces) == groups else 0

    return score


def _full_house(points: Scoring) -> Scoring:
    return lambda dice: points(dice) if sorted(Counter(dice).values()) == [2, 3] else 0


def _run(points: int, *runs: str) -> Scoring:
    wanted = [{int(face) for face in run} for run in runs]
    return lambda dice: points if any(run.issubset(dice) for run in wanted) else 0


def _straight(size: str, points: int, run: str) -> Box:
    label = f"{size.title()} straight"
    return Box(f"{size}_straight", label, f"{'-'.join(run)}: {points}", _run(points, run))


_TOP = tuple(
    Box(name, name.title(), f"the sum of the {name}", _matching(face), quota=3 * face)
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
)
_FOUR = Box("four_kind", "4 of a kind", "four alike: the sum of those four", _those_alike(4))
_HOUSE = Box("full_house", "Full house", "three and a pair: all dice", _full_house(sum))
_FIVE = Box(FIVE_KIND, "5 of a kind", "five alike: 50", lambda dice: 50 if five_alike(dice) else 0)
_CHANCE = Box("chance", "All dice", "anything: the sum of all dice", sum)

YACHTZEE = Ruleset(
    "yachtzee",
    "Yacht-Zee!, with jokers",
    (
        *_TOP,
        Box("three_kind", "3 of a kind", "three alike: all dice", _all_dice_if_alike(3)),
        Box("four_kind", "4 of a kind", "four alike: all dice", _all_dice_if_alike(4)),
        Box("full_house", "Full house", "three and a pair: 25", _full_house(lambda _: 25), 25),
        Box(
            "small_straight",
            "Small straight",
            "four in a run: 30",
            _run(30, "1234", "2345", "3456"),
            30,
        ),
        Box(
            "large_straight", "Large straight", "five in a run: 40", _run(40, "12345", "23456"), 40
        ),
        _FIVE,
        _CHANCE,
    ),
    bonus=35,
    extra=100,
    forced_joker=True,
)
AMIGA = evolve(YACHTZEE, id="amiga", title="YACHT of 1992, no jokers", forced_joker=False)
CLASSIC = Ruleset(
    "classic",
    "Yacht, twelve boxes",
    (
        *_TOP,
        _FOUR,
        _HOUSE,
        _straight("small", 30, "12345"),
        _straight("large", 30, "23456"),
        _FIVE,
        _CHANCE,
    ),
)
YATZY = Ruleset(
    "yatzy",
    "Scandinavian, fifteen boxes",
    (
        *_TOP,
        Box("one_pair", "One pair", "the sum of the highest pair", _those_alike(2)),
        Box("two_pairs", "Two pairs", "two different pairs: their sum", _those_alike(2, 2)),
        Box("three_kind", "3 of a kind", "three alike: the sum of those three", _those_alike(3)),
        _FOUR,
        _HOUSE,
        _straight("small", 15, "12345"),
        _straight("large", 20, "23456"),
        _FIVE,
        _CHANCE,
    ),
    bonus=50,
)

RULESETS = {rules.id: rules for rules in (YACHTZEE, AMIGA, CLASSIC, YATZY)}
