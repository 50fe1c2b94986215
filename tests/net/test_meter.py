"""The limit on raw input."""

from types import SimpleNamespace

import pytest

from doorserver.net import meter
from doorserver.net.meter import BURST_BYTES, BYTES_A_SECOND, FLOOD_BYTES, Flood, Meter


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(meter, "time", clock)
    return clock


def test_a_burst_passes_and_then_only_the_rate(clock):
    line = Meter()
    assert len(line.allow(b"x" * 10_000)) == BURST_BYTES
    assert line.allow(b"x") == b""
    clock.now += 0.5
    assert len(line.allow(b"x" * 10_000)) == BYTES_A_SECOND / 2


@pytest.mark.parametrize("enter", [b"\r", b"\n", b"\r\n", b"\r\0"])
def test_the_enter_after_a_paste_passes_in_its_packet_or_the_next(enter):
    assert Meter().allow(b"x" * 10_000 + enter) == b"x" * BURST_BYTES + b"\r"
    line = Meter()
    line.allow(b"x" * 10_000)
    assert line.allow(enter) == b"\r"


def test_enters_are_no_way_round_the_limit():
    line = Meter()
    assert sum(len(line.allow(b"\r")) for _ in range(3 * BURST_BYTES)) < BURST_BYTES + 10


def test_a_line_that_never_lets_up_is_a_flood(clock):
    line = Meter()
    with pytest.raises(Flood):
        for _ in range(20):
            line.allow(b"x" * (FLOOD_BYTES // 10))
            clock.now += 0.1


def test_pastes_with_typing_between_them_never_add_up_to_a_flood(clock):
    line = Meter()
    for _ in range(5):
        assert line.allow(b"x" * (FLOOD_BYTES // 2))
        for _ in range(5):
            clock.now += 1
            assert line.allow(b"y") == b"y"
