"""Every body of a page, as a Commodore shows it.

A golden has the characters, and beside them a letter for each one's ink: a capital if reversed.
"""

import pytest

from doorserver.render.display import rendering_for
from doorserver.term.caps import COMMODORE
from doorserver.term.painter import paint
from tests.harness.commodore import Commodore
from tests.render.goldens import check_golden
from tests.render.samples import SAMPLES, TABLES

INKS = {"": " ", "white": "w", "light grey": "s", "grey": "d", "yellow": "y", "orange": "o"}
INKS |= {"light red": "r", "purple": "p", "light blue": "b", "cyan": "c"}
INKS |= {"green": "g", "light green": "l"}


def sent(name):
    return paint(None, rendering_for(COMMODORE).draw(*SAMPLES[name]), COMMODORE)


def with_inks(screen, y):
    inks = (INKS[it.ink].upper() if it.reverse else INKS[it.ink] for it in screen.spots[y])
    return f"{screen.row(y):40}|{''.join(inks)}".rstrip() + "\n"


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_looks_as_it_is_known_to(name):
    screen = Commodore().take(sent(name))
    assert screen.unharmed
    check_golden("petscii", f"{name}.txt", "".join(with_inks(screen, y) for y in range(25)))


def test_no_sample_of_a_table_is_over_1200_bytes():
    sizes = {name: len(sent(name)) for name in TABLES}
    print(f"petscii: {sizes}")
    assert max(sizes.values()) <= 1200
