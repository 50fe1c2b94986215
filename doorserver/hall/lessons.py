"""Lessons: positions from games that the solver plays, in which the obvious choice is wrong."""

import random

from doorserver.hall.coach import Coach
from doorserver.model.drills import WORTH_DRILLING
from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Ruleset

_BEGINNER = "easy"  # the bot whose choice is the obvious one
_CLEAR = 0.5  # points by which the best choice must beat the next


async def lesson_in_a_game(coach: Coach, rules: Ruleset, chance: random.Random) -> Game | None:
    """Play a game on dice of its own, and stop at the first lesson from a round that is drawn."""
    cup, game = Cup(chance.randbytes(SEED_BYTES)), Game.new(rules, 1)
    first_round = chance.randrange(1, len(rules.boxes))
    while not game.over:
        if not game.dice:
            game = game.apply(cup.roll(game))
        best, *others = await coach.choices(game)
        if game.round >= first_round and others and best.value - others[0].value >= _CLEAR:
            obvious = await coach.decide(_BEGINNER, game)
            if best.value - obvious.value >= WORTH_DRILLING:
                return game
        game = best.made(game, cup)
    return None
