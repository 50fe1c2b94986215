"""The test for bias."""

import pytest

from doorserver.rules.dice import METHODS, SUSPECT, FaceCounts, sample


@pytest.mark.parametrize(
    ("counts", "chi_square", "p_value"),
    [
        ((10, 10, 10, 10, 10, 10), 0, 1),
        ((5, 8, 9, 8, 10, 20), 13.4, 0.0199),
        ((15, 5, 10, 10, 10, 10), 5, 0.4159),
    ],
)
def test_chi_square_and_its_tail_match_the_tables(counts, chi_square, p_value):
    assert FaceCounts(counts).chi_square == pytest.approx(chi_square)
    assert FaceCounts(counts).p_value == pytest.approx(p_value, abs=1e-4)


def test_a_bell_curve_is_caught():
    assert FaceCounts.of({2: 20, 3: 40, 4: 40, 5: 20}).p_value < SUSPECT


@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_flat(method):
    tally = sample(method, 2000, b"seed")
    assert tally.dice == 10_000
    assert tally.p_value > SUSPECT


def test_a_long_sample_does_not_repeat_its_first_game():
    one, two = (sample("fair", 39 * games, b"seed").counts for games in (1, 2))
    assert two != tuple(2 * seen for seen in one)
