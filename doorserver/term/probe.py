"""Finding out what kind of terminal is calling."""

from doorserver.model.players import ASCII, CP437, PLAIN, UTF8
from doorserver.term.keys import Report

WHERE = b"\x1b[6n"
SIZE = b"\x1b[255B\x1b[255C" + WHERE
_CLEAR = b"\x1b[2J\x1b[H"
SIZE_PROBE = b"%s\x1b[0m%s" % (SIZE, _CLEAR)  # only escape codes, which a MUD client hides
# A byte-order mark takes no cell, or one, in UTF-8, and three in CP437.
_MARK = b"%s\xef\xbb\xbf%s" % (_CLEAR, WHERE)
CHARSET_PROBE = _MARK + _CLEAR
PROBE = _MARK + SIZE_PROBE
HINT = b"Yacht-Zee! If the next screen is garbled, press Tab until it is not.\r\n"
FIRST_GUESS_SECONDS = 0.6  # the title is drawn by then; a report may still correct it
REPORT_SECONDS = 2.0

_TYPES = {
    PLAIN: ("dumb", "unknown", "network", "tty"),
    UTF8: ("xterm", "screen", "tmux", "linux", "rxvt", "putty", "alacritty", "foot", "konsole"),
    CP437: ("ansi", "pcansi", "scoansi", "syncterm", "cterm", "netrunner", "icyterm", "vtnt"),
}
_COMMODORES = ("petscii", "commodore", "cbm", "c64", "c128", "ccgms")


def in_line_mode(data: bytes) -> bool:
    """Whether the client sends whole lines, as netcat does, and so would echo over a screen."""
    return data.endswith(b"\n") and (b"\r" not in data or data.startswith(b"\x1b["))


def charset_by_report(report: Report) -> str | None:
    """The charset, by the column after the mark. One DOS terminal swaps the row and column."""
    return {1: UTF8, 2: UTF8, 4: CP437}.get(max(report))


def charset_by_type(terminal_type: str) -> str:
    name = terminal_type.lower()
    known = (charset for charset, names in _TYPES.items() if name.startswith(names))
    return next(known, ASCII if name else PLAIN)


def names_a_commodore(terminal_type: str) -> bool:
    return terminal_type.lower().startswith(_COMMODORES)


def brackets_pastes(terminal_type: str) -> bool:
    return terminal_type.lower().startswith((*_TYPES[UTF8], "syncterm", "cterm"))


def size_by_report(report: Report) -> tuple[int, int] | None:
    swapped = report.row >= 80 > report.column
    return plausible(*(report if swapped else report[::-1]))


def plausible(columns: int, rows: int) -> tuple[int, int] | None:
    return (columns, rows) if 10 <= columns <= 2000 and 3 <= rows <= 1000 else None
