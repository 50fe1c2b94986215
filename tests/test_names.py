import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.names import fold, short, tagged
from doorserver.text import width


@pytest.mark.parametrize(
    "twin",
    ["BOSUN", "B o s u n", "Bo\u200bsun", "\u202eBosun", "Ｂｏｓｕｎ", "B\u043esun", "Bosun\u3164"],
)
def test_a_handle_cannot_pass_for_another(twin):
    assert fold(twin) == fold("Bosun")


def test_accents_tell_handles_apart_however_they_are_typed():
    assert fold("Zoe\u0308") == fold("ZOË") != fold("Zoe")


@given(st.text(min_size=1, max_size=40), st.integers(5, 30))
def test_a_shortened_name_fits_and_keeps_its_tag(name, cells):
    shown = short(tagged(name, "HBR"), cells)
    assert width(shown) <= cells and shown.endswith("[HBR]")
