"""A bot's whole game, played by itself on given dice."""

from doorserver.rules.dice import Cup
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Ruleset
from doorserver.solver.bots import decide
from doorserver.solver.tables import Values


def total_alone(level: str, values: Values, rules: Ruleset, cup: Cup) -> int:
    game = Game.new(rules, 1)
    while not game.over:
        if not game.dice:
            game = game.apply(cup.roll(game))
        game = decide(level, values, game).made(game, cup)
    return game.cards[0].total
