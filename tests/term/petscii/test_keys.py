"""What a Commodore's keys mean."""

from string import printable

import pytest

from doorserver.pages import presses
from doorserver.term.petscii.terminal import PetsciiDecoder


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (b"AZ", ["a", "z"]),
        (b"\xc1\xda", ["A", "Z"]),
        (b"az", ["A", "Z"]),
        (b"1 \xa0?\\", ["1", " ", " ", "?", "£"]),
        (b"\x14", [presses.BACKSPACE]),
        (b"\x91\x11\x9d\x1d", [presses.UP, presses.DOWN, presses.LEFT, presses.RIGHT]),
        (b"\x13\x85", [presses.HOME, presses.F1]),
        (b"_\x03\x1b", [presses.ESCAPE] * 3),
        (b"^\t", [presses.TAB] * 2),
        (b"\x93\x0c", [presses.REDRAW] * 2),
        (b"\0\x05\x90\x9e\x8e\x94\xa1\xff", []),
    ],
)
def test_each_key_has_its_meaning_and_colours_and_graphics_have_none(sent, keys):
    assert PetsciiDecoder().feed(sent) == keys


@pytest.mark.parametrize("ending", [b"\r", b"\r\n", b"\r\0", b"\n", b"\x8d"])
def test_every_line_end_is_one_enter_however_it_is_split(ending):
    decoder = PetsciiDecoder()
    keys = [key for code in ending * 2 for key in decoder.feed(bytes([code]))]
    assert keys == [presses.ENTER] * 2


def test_any_ascii_password_can_be_typed_without_a_pcs_keys():
    on_its_keyboard = bytes([*range(0x60), *range(0x80, 0x100)])
    assert set(printable.strip()) <= set(PetsciiDecoder().feed(on_its_keyboard))
