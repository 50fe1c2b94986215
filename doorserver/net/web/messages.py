"""What a page may send. Each message is a JSON object; its `seen` names the page on show."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from doorserver.link import wire
from doorserver.pages import presses
from doorserver.pages.presses import Pasted, Submitted
from doorserver.term.caps import Layout
from doorserver.term.frame import COLUMNS, ROWS
from doorserver.term.keys import Click, Press

MESSAGE_BYTES = 2048
# Of the terminal screen, which is scaled to fill any window. static/screen.js has the same.
_MOST_COLUMNS, _MOST_ROWS = 159, 60
_ADDRESS = re.compile(r"https?://[!-~]+")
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
    presses.GO_BACK,
    presses.GO_FORWARD,
)


class Window(NamedTuple):
    layout: Layout
    columns: int  # of the terminal screen
    rows: int


class Hello(NamedTuple):
    token: str  # of the call to go back to, or empty
    window: Window
    login: str  # the secret of a remembered one, or empty
    guest: str  # and that of the browser's last guest
    code: str  # from the link that the page was opened by, or empty
    page: str  # its own address


class Sent(NamedTuple):
    presses: list[Press]
    seen: int  # the id of the page that the browser was showing


def read(message: bytes) -> Hello | Window | Sent:
    """Parse a message. Raises ValueError for anything that the page would not send."""
    parsed = wire.unpacked(message)
    match parsed:
        case {"hello": str(token), "login": str(login), "document": bool(document)}:
            guest, code, page = (str(parsed.get(name, "")) for name in ("guest", "join", "page"))
            return Hello(token, _window(document, parsed), login, guest, code, _page(page))
        case {"document": bool(document), "seen": int()}:
            return _window(document, parsed)
        case {"seen": int(seen)}:
            return Sent(_presses(parsed), seen)
    raise ValueError("not a message of the page")


def _window(document: bool, parsed: wire.Fields) -> Window:
    match parsed.get("size", [COLUMNS, ROWS]):
        case [int(x), int(y)] if COLUMNS <= x <= _MOST_COLUMNS and ROWS <= y <= _MOST_ROWS:
            return Window(Layout.DOCUMENT if document else Layout.CELLS, x, y)
    raise ValueError("not a size of the screen")


def _page(address: str) -> str:
    return address if _ADDRESS.fullmatch(address) and urlsplit(address).hostname else ""


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _presses(parsed: wire.Fields) -> list[Press]:
    match parsed:
        case {"button": str(target), "at": [int(x), int(y)], "choice": int(choice)} if target:
            return [Click(x, y, tapped=True, target=target, choice=choice)]
        case {"form": [str(handle), str(password), str(again)]}:
            return [Submitted(*map(_printable, (handle, password, again)))]
        case {"button": str(target), "at": [int(x), int(y)]} if target:
            return [Click(x, y, tapped=True, target=target)]
        case {"key": str(key)} if key in _NAMED:
            return [key]
        case {"text": str(text)}:
            typed = (presses.ENTER if char == "\n" else char for char in text)
            return [key for key in typed if key.isprintable()]
        case {"paste": str(text)}:
            return [Pasted("".join(char for char in text if char.isprintable() or char == "\n"))]
        case {"click": [int(x), int(y)]} if 0 <= x < _MOST_COLUMNS and 0 <= y < _MOST_ROWS:
            return [Click(x, y)]
        case {"tap": [int(x), int(y)]} if 0 <= x < _MOST_COLUMNS and 0 <= y < _MOST_ROWS:
            return [Click(x, y, tapped=True)]
    raise ValueError("not a message of the page")
