"""What a bot does with its dice. It sees the game as any player does, and nothing else."""

from functools import cache, lru_cache

import numpy as np

from doorserver.rules.card import Card
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game
from doorserver.rules.rulesets import FIVE_KIND, Dice, Ruleset
from doorserver.solver.advice import Choice, Turn, perfect_turn
from doorserver.solver.levels import LEVELS, Level
from doorserver.solver.tables import Values
from doorserver.solver.winning import rivals_in, winning_turn


def decide(level_id: str, values: Values, game: Game) -> Choice:
    """The move of the seat to play, which has rolled. Its value is the true one, as in a hint."""
    level, dice, rolls_left = LEVELS[level_id], game.dice, game.rolls_left
    truth = perfect_turn(values, game.card)
    turn = _as_seen_by(level, values, game)
    boxes = turn.boxes(dice)
    if level.by_habit:
        keeps = turn.keeps(dice, min(rolls_left, 1))
        keeps = {keep: worth for keep, worth in keeps.items() if _catches_the_eye(keep)}
    else:
        keeps = turn.keeps(dice, rolls_left)
    box = max(boxes, key=boxes.__getitem__)
    keep = max(keeps, key=keeps.__getitem__, default=None)
    caution = level.caution if game.options[box] else 0
    if keep is None or boxes[box] + caution >= keeps[keep]:
        return Choice(None, box, truth.boxes(dice)[box])
    return Choice(keep, None, truth.keeps(dice, rolls_left)[keep])


def _as_seen_by(level: Level, values: Values, game: Game) -> Turn:
    if level.plays_to_win and (rivals := rivals_in(game)):
        return winning_turn(values, game.card, rivals)
    if level.foresight == 1 and not level.lure:
        return perfect_turn(values, game.card)
    return _short_sighted_turn(level, values, game.card)


@lru_cache(maxsize=64)
def _short_sighted_turn(level: Level, values: Values, card: Card) -> Turn:
    space = values.space
    after, gain = space.steps(space.state(card))
    later = values.future.take(after, mode="clip").astype(np.float64) + gain - space.points
    worth = space.points + level.foresight * later
    five = card.rules.index[FIVE_KIND]
    worth += [level.lure if end.place == five and end.points > 0 else 0 for end in space.endings]
    return Turn(space, card, worth)


@cache
def _catches_the_eye(keep: Dice) -> bool:
    """Whether a keep is obvious: nothing, one face, two pairs, or three or more in a run."""
    faces = set(keep)
    if len(faces) < 2 or all(keep.count(face) == 2 for face in faces):
        return True
    return len(keep) >= 3 and keep == tuple(range(keep[0], keep[-1] + 1))


def total_alone(level: str, values: Values, rules: Ruleset, cup: Cup) -> int:
    """What a bot of that level scores in a game of one seat."""
    game = Game.new(rules, 1)
    while not game.over:
        if not game.dice:
            game = game.apply(cup.roll(game))
        game = decide(level, values, game).made(game, cup)
    return game.cards[0].total
