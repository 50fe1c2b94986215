"""What a page may send. Each message is a JSON object; its `seen` names the page on show."""

from typing import NamedTuple

from doorserver.link import wire
from doorserver.pages import presses
from doorserver.pages.presses import Pasted
from doorserver.term.frame import COLUMNS, ROWS
from doorserver.term.keys import Click, Press
from doorserver.term.look import Layout

MESSAGE_BYTES = 2048
_NAMED = (
    presses.ENTER,
    presses.BACKSPACE,
    presses.TAB,
    presses.ESCAPE,
    presses.F1,
    presses.REDRAW,
    presses.ERASE_LINE,
    presses.ERASE_WORD,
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
    layout: Layout
    login: str  # the secret of a remembered one, or empty
    guest: str  # and that of the browser's last guest
    code: str  # from the link that the page was opened by, or empty


class Switch(NamedTuple):
    layout: Layout


class Sent(NamedTuple):
    presses: list[Press]
    seen: int  # the edition that the page was showing


def read(message: bytes) -> Hello | Switch | Sent:
    """Raises ValueError for anything that the page would not send."""
    parsed = wire.unpacked(message)
    match parsed:
        case {"hello": str(token), "login": str(login), "document": bool(document)}:
            guest, code = (str(parsed.get(it, "")) for it in ("guest", "join"))
            return Hello(token, _layout(document), login, guest, code)
        case {"document": bool(document), "seen": int()}:
            return Switch(_layout(document))
        case {"seen": int(seen)}:
            return Sent(_presses(parsed), seen)
    raise ValueError("not a message of the page")


def _layout(document: bool) -> Layout:
    return Layout.DOCUMENT if document else Layout.CELLS


def _presses(parsed: wire.Fields) -> list[Press]:
    match parsed:
        case {"button": str(target), "at": [int(x), int(y)]} if target:
            return [Click(x, y, tapped=True, target=target)]
        case {"key": str(key)} if key in _NAMED:
            return [key]
        case {"text": str(text)}:
            typed = (presses.ENTER if char == "\n" else char for char in text)
            return [key for key in typed if key.isprintable()]
        case {"paste": str(text)}:
            return [Pasted("".join(char for char in text if char.isprintable() or char == "\n"))]
        case {"click": [int(x), int(y)]} if 0 <= x < COLUMNS and 0 <= y < ROWS:
            return [Click(x, y)]
        case {"tap": [int(x), int(y)]} if 0 <= x < COLUMNS and 0 <= y < ROWS:
            return [Click(x, y, tapped=True)]
    raise ValueError("not a message of the page")
