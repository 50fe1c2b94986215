"""ANSI escape sequences, obeyed as a BBS terminal obeys them."""

import re

from doorserver.term.art import papers
from doorserver.term.art.sheet import BRIGHT, MAX_ROWS, Pen, Sheet
from doorserver.term.style import ANSI_ORDER, BLACK, GREY

CODE = re.compile(
    r"\x1b\[[MN|][ -~]*\x0e"  # music
    r"|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)"  # a string, such as a palette or a font
    r"|\x1b\[[ -?]*[@-~]?"
    r"|\x1b[()]?[ -~]?"
)
_CONTROL = re.compile(r"\x1b\[(\??)([0-9;]{0,64})([@-~])")
_SYNONYMS = {"\x1b7": "\x1b[s", "\x1b8": "\x1b[u"}  # which save and restore the cursor
_AUTO_WRAP, _ICE_COLOURS = 7, 33  # private modes; the second is SyncTERM's


def obey(code: str, sheet: Sheet) -> None:
    if found := _CONTROL.fullmatch(_SYNONYMS.get(code, code)):
        private, parameters, final = found.groups()
        numbers = [int(number or 0) for number in parameters.split(";")]
        if private:
            _set_modes(final, numbers, sheet)
        elif final == "m":
            while numbers:
                sheet.pen = _restyled(sheet.pen, numbers)
        elif final == "t":
            sheet.pen = _in_true_colour(sheet.pen, numbers)
        elif final in "JKX":
            _erase(final, numbers[0], sheet)
        else:
            _move(final, numbers, sheet)


def _set_modes(final: str, modes: list[int], sheet: Sheet) -> None:
    if final in "hl" and _AUTO_WRAP in modes:
        sheet.wraps = final == "h"
    if final in "hl" and _ICE_COLOURS in modes:
        sheet.ice = final == "h"


def _erase(final: str, number: int, sheet: Sheet) -> None:
    match final, number:
        case "K", 0:
            sheet.erase(sheet.x, sheet.width)
        case "K", 1:
            sheet.erase(0, sheet.x + 1)
        case "K", 2:
            sheet.erase(0, sheet.width)
        case "J", 0:
            sheet.erase(sheet.x, sheet.width)
            sheet.erase_rows(sheet.y + 1, MAX_ROWS)
        case "J", 1:
            sheet.erase_rows(0, sheet.y)
            sheet.erase(0, sheet.x + 1)
        case "J", 2:
            sheet.clear()
        case "X", _:
            sheet.erase(sheet.x, sheet.x + (number or 1))


def _move(final: str, numbers: list[int], sheet: Sheet) -> None:
    first, x, y = numbers[0] or 1, sheet.x, sheet.y
    column = numbers[1] if len(numbers) > 1 else 1
    places = {
        "A": (x, y - first),
        "B": (x, y + first),
        "C": (x + first, y),
        "D": (x - first, y),
        "E": (0, y + first),
        "F": (0, y - first),
        "G": (first - 1, y),
        "H": (column - 1, first - 1),
        "d": (x, first - 1),
        "f": (column - 1, first - 1),
        "u": sheet.saved,
    }
    if final in places:
        sheet.move(*places[final])
    elif final == "s":
        sheet.saved = (x, y)


def _restyled(pen: Pen, numbers: list[int]) -> Pen:
    """The pen after one attribute, which is taken from the front of `numbers`."""
    code = numbers.pop(0)
    match code:
        case 0:
            return Pen()
        case 1 | 2 | 22:
            return pen._replace(bold=code == 1)
        case 5 | 6 | 25:
            return pen._replace(blink=code != 25)
        case 7 | 27:
            return pen._replace(reverse=code == 7)
        case 8 | 28:
            return pen._replace(conceal=code == 8)
        case 38:
            return pen._replace(ink=_extended(numbers, GREY))
        case 48:
            return pen._replace(paper=_extended(numbers, BLACK))
        case 39:
            return pen._replace(ink=GREY)
        case 49:
            return pen._replace(paper=BLACK)
    if 30 <= code <= 37 or 90 <= code <= 97:
        return pen._replace(ink=_numbered(code))
    if 40 <= code <= 47 or 100 <= code <= 107:
        return pen._replace(paper=_numbered(code))
    return pen


def _numbered(code: int) -> int:
    colour = ANSI_ORDER[code % 10]
    return colour | BRIGHT if code >= 90 else colour


def _extended(numbers: list[int], default: int) -> int:
    """The colour of `5;index` or `2;red;green;blue`, taken from the front of `numbers`."""
    count = 2 if numbers[:1] == [5] else 4
    taken, numbers[:count] = numbers[:count], []
    match taken:
        case [5, index]:
            return papers.nearest_to_xterm(index)
        case [2, red, green, blue]:
            return papers.nearest((red, green, blue))
    return default


def _in_true_colour(pen: Pen, numbers: list[int]) -> Pen:
    """The pen after PabloDraw's code: 0 for paper or 1 for ink, and then red, green and blue."""
    match numbers:
        case [0, red, green, blue]:
            return pen._replace(paper=papers.nearest((red, green, blue)), blink=False)
        case [1, red, green, blue]:
            return pen._replace(ink=papers.nearest((red, green, blue)), bold=False)
    return pen
