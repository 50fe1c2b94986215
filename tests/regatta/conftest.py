import pytest

from doorserver.hall import race_officer
from doorserver.hall.coach import Coach
from tests.regatta.sailing import FLEET_SCORES


@pytest.fixture(autouse=True)
def _looking_often(monkeypatch):
    monkeypatch.setattr(race_officer, "LOOK_SECONDS", 0.02)


@pytest.fixture
def known_fleet(monkeypatch):
    async def total_alone(self, level, rules, cup):
        return FLEET_SCORES[level]

    monkeypatch.setattr(Coach, "total_alone", total_alone)
