"""Games whose dice a test knows beforehand."""

from functools import cache
from itertools import count

from doorserver.rules.dice import Cup


def fix_seed(monkeypatch, wanted=lambda cup: True):
    """Every new game in this process gets the first seed whose cup is `wanted`."""
    cup = _first(wanted)
    monkeypatch.setattr("doorserver.hall.matchmaking.starter.new_seed", lambda: cup.seed)
    return cup


@cache
def _first(wanted):
    return next(filter(wanted, (Cup(b"%016d" % number) for number in count())))


def five_alike_at_once(cup):
    return len(set(cup.faces(0, 1, 1))) == 1


def never_five_alike(cup):
    return all(
        len(set(cup.faces(seat, turn, roll))) > 1
        for seat in range(4)
        for turn in range(1, 16)
        for roll in (1, 2, 3)
    )


def keep_seat_order(monkeypatch):
    monkeypatch.setattr("doorserver.hall.matchmaking.starter.drawn", list)
