"""Drills: a player's costliest choices as puzzles, and lessons for those who have none."""

import random
from collections.abc import Container, Sequence

from attrs import evolve

from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.model.coaching import WORTH_DRILLING, Drill, Habit, habit_of
from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Ruleset
from doorserver.store import careers, drills, games

_BEGINNER = "easy"  # the bot whose choice is the obvious one
_CLEAR = 0.5  # points by which the best choice must beat the next
_TEMPTING = 10  # points; a choice that gives away more is too plainly wrong to teach anything
_GAMES_FOR_A_HABIT = 12  # after which any lesson will do, as some rules seldom bring a habit up

UnderWay = Sequence[tuple[Cup, Game]]  # a caller's own games, whose dice no drill may give away


class Drills:
    def __init__(self, context: Context, coach: Coach) -> None:
        self._context, self._coach = context, coach
        self.chance = random.Random()

    async def own(
        self, player: int, under_way: UnderWay, resting: Container[object], habit: Habit | None
    ) -> Drill | None:
        """The player's costliest mistake whose game and event are not in `resting`, if any."""
        context = self._context
        seeds = {cup.seed for cup, _ in under_way}
        open_from = context.calendar.open_from
        slips = await context.db.read(drills.of_player, player, open_from, seeds, habit)
        for slip in slips:
            if (slip.game, slip.event) in resting:
                continue
            record = await context.db.read(games.find, slip.game)
            assert record  # games are never deleted
            game = _alone(record.before(slip.event))
            if not (context.is_sealed(record.setup) or _is_in_play(game, under_way)):
                return Drill(game, slip, len(slips), habit)
        return None

    async def lesson(self, rules: Ruleset, under_way: UnderWay, habit: Habit | None) -> Drill:
        sought = [habit] * _GAMES_FOR_A_HABIT
        while True:
            habit = sought.pop() if sought else None
            game = await lesson_in_a_game(self._coach, rules, self.chance, habit)
            if game and not _is_in_play(game, under_way):
                return Drill(game, habit=habit)

    async def answered(self, player: int, drill: Drill, right: bool) -> None:
        await self._context.db.write(careers.enter_drill, player, drill, right)


async def lesson_in_a_game(
    coach: Coach, rules: Ruleset, chance: random.Random, habit: Habit | None = None
) -> Game | None:
    """Play a game on dice of its own, and stop at the first lesson from a round that is drawn.

    That is where a beginner would go wrong; or else where the habit would, if one is given.
    """
    cup, game = Cup(chance.randbytes(SEED_BYTES)), Game.new(rules, 1)
    first_round = chance.randrange(1, len(rules.boxes))
    while not game.over:
        if not game.dice:
            game = game.apply(cup.roll(game))
        best, *others = await coach.choices(game)
        if game.round >= first_round and others and best.value - others[0].value >= _CLEAR:
            traps = [await coach.decide(_BEGINNER, game)]
            if habit:
                traps += (other for other in others if best.value - other.value < _TEMPTING)
            for trap in traps:
                fits = not habit or habit is habit_of(game.card, game.dice, trap.what, best.what)
                if fits and best.value - trap.value >= WORTH_DRILLING:
                    return game
        game = best.made(game, cup)
    return None


def _alone(game: Game) -> Game:
    """The position of the seat to move, without the others."""
    solo = Game.new(game.rules, 1)
    return evolve(solo, cards=(game.card,), dice=game.dice, rolls=game.rolls)


def _is_in_play(game: Game, under_way: UnderWay) -> bool:
    """Whether one of the caller's games has this position, so that its answer would be a hint."""
    dice = sorted(game.dice)
    return any(other.card == game.card and sorted(other.dice) == dice for _, other in under_way)
