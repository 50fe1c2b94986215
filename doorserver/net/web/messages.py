"""What a page may send. Every message is a JSON object with one member."""

import json
from typing import NamedTuple

from doorserver.pages import presses
from doorserver.term.frame import COLUMNS, ROWS
from doorserver.term.keys import Click

MESSAGE_BYTES = 2048
_NAMED = (
    presses.ENTER,
    presses.BACKSPACE,
    presses.TAB,
    presses.ESCAPE,
    presses.F1,
    presses.REDRAW,
    presses.ERASE_LINE,
    presses.UP,
    presses.DOWN,
    presses.LEFT,
    presses.RIGHT,
    presses.HOME,
    presses.END,
    presses.PAGE_UP,
    presses.PAGE_DOWN,
)


class Hello(NamedTuple):
    token: str  # of the call to go back to, or empty


def read(message: bytes) -> Hello | list[str | Click]:
    """Raises ValueError for anything that the page would not send."""
    try:
        parsed = json.loads(message.decode())
    except RecursionError:
        parsed = None
    match parsed:
        case {"hello": str(token)}:
            return Hello(token)
        case {"key": str(key)} if key in _NAMED:
            return [key]
        case {"text": str(text)}:
            typed = (presses.ENTER if char == "\n" else char for char in text)
            return [key for key in typed if key.isprintable()]
        case {"click": [int(x), int(y)]} if 0 <= x < COLUMNS and 0 <= y < ROWS:
            return [Click(x, y)]
    raise ValueError("not a message of the page")
