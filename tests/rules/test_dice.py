"""The keyed stream. Saved and exported games depend on it, so these values can never change."""

import hashlib
import hmac
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.rules.dice import METHODS, Cup
from doorserver.rules.game import Game, Scored
from doorserver.rules.rulesets import YACHTZEE
from tests.rules.playing import dice, turn

SEED = bytes(range(16))
PLACES = list(product(range(4), range(1, 16), range(1, 4)))
holds = st.frozensets(st.integers(0, 4), max_size=4)


def documented(method, stream, turn, roll):
    """The dice as docs/formats.md tells a reader to work them out."""

    def draw(place):
        digest = hmac.new(SEED, f"{place}:0".encode("ascii"), hashlib.sha256).digest()
        return next(byte % 6 + 1 for byte in digest if byte < 252)

    digits = "123456"
    for past in range(1, turn + 1) if method == "rotated" else ():
        moved = draw(f"{stream}:{past}:rotate")
        digits = digits[moved:] + digits[:moved]
    return dice(digits[draw(f"{stream}:{turn}:{roll}:{slot}") - 1] for slot in range(5))


@pytest.mark.parametrize(
    ("place", "fair", "rotated"),
    [
        ((0, 1, 1), "41541", "63163"),
        ((0, 1, 2), "14253", "36415"),
        ((0, 2, 1), "11646", "44313"),
        ((1, 1, 1), "65665", "32332"),
        ((3, 15, 3), "45616", "34565"),
    ],
)
def test_a_seed_gives_its_pinned_dice(place, fair, rotated):
    thrown = {method: Cup(SEED, method).faces(*place) for method in METHODS}
    assert thrown == {"fair": dice(fair), "plain": dice(fair), "rotated": dice(rotated)}


def test_the_hash_is_the_sha_256_of_the_seeds_bytes():
    assert Cup(SEED).hash == "be45cb2605bf36bebde684841a28f0fd43c69850a3dce5fedba69928ee3a8991"


@pytest.mark.parametrize("method", METHODS)
def test_every_roll_of_a_game_is_as_documented(method):
    cup = Cup(SEED, method)
    assert [cup.faces(*place) for place in PLACES] == [documented(method, *p) for p in PLACES]


def test_a_digest_with_no_byte_under_252_is_followed_by_the_next(monkeypatch):
    digests = {b"0": bytes([252, 253, 254, 255] * 8), b"1": bytes([252, 251] * 16)}

    def signed(key, message, name):
        return SimpleNamespace(digest=lambda: digests[message[-1:]])

    monkeypatch.setattr(hmac, "new", signed)
    assert Cup(SEED).faces(0, 1, 1) == dice("66666")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.binary(min_size=16, max_size=16), st.sampled_from(METHODS), holds, holds)
def test_holding_a_die_never_changes_another(seed, method, second, third):
    cup, game = Cup(seed, method), Game.new(YACHTZEE, 1)
    for roll, held in enumerate((frozenset(), second, third), 1):
        before, game = game, game.apply(cup.roll(game, held))
        for slot, face in enumerate(cup.faces(0, 1, roll)):
            assert game.dice[slot] == (before.dice[slot] if slot in held else face)
    after = game.apply(Scored(0, "chance", sum(game.dice)))
    assert cup.roll(after).dice == cup.faces(0, 2, 1)


def test_a_seat_draws_from_its_own_stream_unless_given_another():
    cup, game = Cup(SEED), turn(Game.new(YACHTZEE, 2), "12345", "chance")
    assert cup.roll(game).dice == cup.faces(1, 1, 1)
    assert cup.roll(game, stream=0).dice == cup.faces(0, 1, 1) != cup.faces(1, 1, 1)
