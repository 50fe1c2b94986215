"""How races and months are scored."""

import pytest

from doorserver.model.regatta import RaceTotals, added_up, board_standings, places_and_points
from doorserver.text import ordinal


def race(player, points, score=100, first=1):
    return RaceTotals(player, None, points, 1, score, first, str(points))


def test_a_race_gives_a_point_for_finishing_and_one_for_each_boat_beaten_but_none_for_a_tie():
    assert places_and_points([200, 150, 150, 90]) == {200: (1, 4), 150: (2, 2), 90: (4, 1)}


def test_the_best_twenty_races_count_however_they_are_added_up():
    races = [race(1, points) for points in range(1, 26)]
    (at_once,) = added_up(races)
    assert (at_once.points, at_once.races) == (sum(range(6, 26)), 25)
    assert added_up([*added_up(races[:-2]), *races[-2:]]) == [at_once]


def test_of_equal_points_the_higher_total_leads_and_then_whoever_finished_first():
    boats = added_up([race(1, 3, 100, 9), race(2, 3, 100, 8), race(3, 3, 101, 10), race(4, 4, 5)])
    assert [it.player for it in boats] == [4, 3, 2, 1]


def test_a_board_counts_its_best_three_and_a_tie_goes_to_the_best_placed_player():
    boats = added_up([*(race(player, 3) for player in (1, 2, 3, 4)), race(5, 9), race(None, 50)])
    boards = board_standings(boats, {1: "", 2: "", 3: "", 4: "", 5: "HBR"})
    assert [(it.realm, it.points, it.players) for it in boards] == [("HBR", 9, 1), ("", 9, 4)]


@pytest.mark.parametrize("place", ["1st", "2nd", "3rd", "4th", "11th", "22nd", "113th", "1001st"])
def test_any_place_has_its_ending(place):
    assert ordinal(int(place[:-2])) == place
