"""Short ways to set up dice, cards and whole games."""

import random

from hypothesis import strategies as st

from doorserver.rules.card import Card
from doorserver.rules.dice import METHODS, Cup
from doorserver.rules.game import NONE_HELD, Game, Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.record import turns_of
from doorserver.rules.rulesets import RULESETS


def dice(digits):
    return tuple(map(int, digits))


def card(rules="yachtzee", **points):
    ruleset = RULESETS[rules]
    assert set(points) <= set(ruleset.index)
    return Card(ruleset, tuple(points.get(box.id) for box in ruleset.boxes))


def turn(game, digits, box):
    """The game after the seat to move rolls `digits` and fills `box`."""
    game = game.apply(Rolled(game.seat, dice(digits)))
    return game.apply(Scored(game.seat, box, game.points_for(box)))


class Played:
    """A whole game of random legal moves. With `mishaps`, also time-outs, hints and leavers."""

    def __init__(
        self, rules="yachtzee", seats=2, method="fair", seed=0, mishaps=False, daily=False
    ):
        self.cup = Cup(seed.to_bytes(16), method)
        self.streams = [0] * seats if daily else list(range(seats))
        self.start = self.game = Game.new(RULESETS[rules], seats)
        self.events = []
        chance = random.Random(seed)
        while not self.game.over:
            self.events.append((mishaps and self._mishap(chance)) or self._move(chance))
            self.game = self.game.apply(self.events[-1])

    def _mishap(self, chance):
        game, draw = self.game, chance.random()
        if draw < 0.01:
            seat = chance.choice([seat for seat in range(len(game.cards)) if game.playing(seat)])
            return Left(seat, chance.choice(["resigned", "forfeited"]))
        if draw < 0.05 and not game.late:
            return TimedOut(game.seat)
        return Hinted(game.seat) if draw < 0.07 else None

    def _move(self, chance):
        game = self.game
        if not game.dice:
            return self.cup.roll(game, NONE_HELD, self.streams[game.seat])
        if game.rolls_left and chance.random() < 0.6:
            held = frozenset(chance.sample(range(5), chance.randrange(5)))
            return self.cup.roll(game, held, self.streams[game.seat])
        return Scored(game.seat, *chance.choice(list(game.options.items())))

    def export(self):
        seats = zip(self.game.cards, self.game.places, self.streams, strict=True)
        return {
            "id": "g1",
            "rules": self.game.rules.id,
            "kind": "live",
            "dice": self.cup.method,
            "seed": self.cup.seed.hex(),
            "hash": self.cup.hash,
            "started": "2026-03-04T19:30:00Z",
            "finished": "2026-03-04T19:45:00Z",
            "players": [
                {"name": f"Zoë {seat}", "total": card.total, "place": place, "stream": stream}
                for seat, (card, place, stream) in enumerate(seats)
            ],
            **turns_of(self.events),
        }


games = st.builds(
    Played,
    rules=st.sampled_from(list(RULESETS)),
    seats=st.integers(1, 4),
    method=st.sampled_from(METHODS),
    seed=st.integers(0, 2**64),
    mishaps=st.booleans(),
    daily=st.booleans(),
)
