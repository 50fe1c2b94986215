"""A screen's keys. One table gives its key bar, the bar's click regions and its help."""

from typing import NamedTuple

from doorserver.term.frame import COLUMNS, ROWS, Canvas, Pane
from doorserver.term.keys import DOWN, ESCAPE, F1, UP
from doorserver.term.recent import recent
from doorserver.term.style import CYAN, YELLOW

LEAVE = ("Q", ESCAPE)
HELP = ("?", F1)
STEP = {UP: -1, "-": -1, DOWN: 1, "+": 1}


class Key(NamedTuple):
    shown: str
    label: str
    help: str = ""
    click: str = ""  # what a click on it presses, if that is not `shown`

    @property
    def pressed(self) -> str:
        return self.click or (self.shown if len(self.shown) == 1 else "")


@recent(256)
def key_bar(*rows: tuple[Key, ...]) -> Pane:
    """At the foot of the screen."""
    bar = Canvas(0, ROWS - len(rows), COLUMNS, len(rows))
    for y, keys in enumerate(rows):
        x = 1
        for key in keys:
            x = bar.put(x, y, YELLOW, key.shown, CYAN, f" {key.label}", key=key.pressed)
            x += 1 if key.label.endswith(",") else 2
    return bar.pane()
