"""Games for the solver's tests: set up at a position, or played out."""

from attrs import evolve

from doorserver.rules.card import Card
from doorserver.rules.game import Game, Rolled, Scored
from doorserver.rules.rulesets import YACHTZEE


def faces(text):
    return tuple(map(int, text))


def card_with(rules=YACHTZEE, **filled):
    return Card(rules, tuple(filled.get(box.id) for box in rules.boxes))


def late_card(*open_boxes, total=0, rules=YACHTZEE):
    """A card with only these boxes open, no hope of the bonus, and this total."""
    return Card(rules, tuple(None if box.id in open_boxes else 0 for box in rules.boxes), total)


def position(cards, dice, rolls_left, **changes):
    game = Game.new(cards[0].rules, len(cards))
    return evolve(game, cards=tuple(cards), dice=faces(dice), rolls=3 - rolls_left, **changes)


def roll(game, chance, held=frozenset()):
    """Half of the turns favour one face, so that jokers and extra 100s come up."""
    loaded = [game.round % 6 + 1] * 20 * (game.round % 2)
    fresh = chance.choices([1, 2, 3, 4, 5, 6, *loaded], k=5)
    dice = tuple(game.dice[slot] if slot in held else fresh[slot] for slot in range(5))
    return Rolled(game.seat, dice, held)


def carry_out(choice, game, chance):
    if choice.box:
        return Scored(game.seat, choice.box, game.points_for(choice.box))
    return roll(game, chance, choice.held(game.dice))
