"""Drills: a player's costliest choices as puzzles, and lessons for those who have none."""

import random
from collections.abc import Container, Sequence

from attrs import evolve

from doorserver.hall.chairs import Chair
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.lessons import lesson_in_a_game
from doorserver.model.drills import Drill, Slip
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Ruleset
from doorserver.store import drills, games


class Drills:
    """`under_way` are the caller's own games. No drill shows their dice, or answers for them."""

    def __init__(self, context: Context, coach: Coach) -> None:
        self._context, self._coach = context, coach
        self.chance = random.Random()

    async def own(
        self, player: int, under_way: Sequence[Chair], resting: Container[object]
    ) -> Drill | None:
        """The costliest that is not resting, by its game and event; None if there is no other."""
        context = self._context
        seeds = {chair.state.setup.cup.seed for chair in under_way}
        slips = await context.db.read(drills.of_player, player, context.open_from, seeds)
        for slip in (it for it in slips if (it.game, it.event) not in resting):
            record = await context.db.read(games.find, slip.game)
            assert record  # games are never deleted
            game = _alone(record.before(slip.event))
            if not (context.is_sealed(record.setup) or _is_in_play(game, under_way)):
                return Drill(game, slip, len(slips))
        return None

    async def lesson(self, rules: Ruleset, under_way: Sequence[Chair]) -> Drill:
        while True:
            game = await lesson_in_a_game(self._coach, rules, self.chance)
            if game and not _is_in_play(game, under_way):
                return Drill(game)

    async def answered(self, slip: Slip, right: bool) -> None:
        await self._context.db.write(drills.retire if right else drills.miss, slip)


def _alone(game: Game) -> Game:
    """The position of the seat to move, without the others."""
    solo = Game.new(game.rules, 1)
    return evolve(solo, cards=(game.card,), dice=game.dice, rolls=game.rolls)


def _is_in_play(game: Game, under_way: Sequence[Chair]) -> bool:
    """Whether its answer would be a hint."""
    return any(
        it.card == game.card and sorted(it.dice) == sorted(game.dice)
        for it in (chair.state.game for chair in under_way)
    )
