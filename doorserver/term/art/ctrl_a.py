"""Synchronet's Ctrl-A codes: byte 1 and then a character, such as R for red ink."""

import re

from doorserver.term.art import escapes
from doorserver.term.art.sheet import BRIGHT, Pen, Sheet
from doorserver.term.charset import PICTURES
from doorserver.term.style import ANSI_ORDER, BLACK

_INKS = "KBGCRMYW"  # in the PC's order
_PAPERS = "01234567"  # in ANSI's order
# The codes that clear or move, each with the ANSI sequence that does the same.
_AS_ANSI = {"L": "2J", "J": "J", ">": "K", "'": "H", "`": "H", "<": "D", "[": "G", "]": "B"}
_FOR_SOME_USERS = r"!@#$%^&*(\x01-\x08\x0b\x0c\x0e-\x19"  # by their level, or by a flag
CODE = re.compile(
    # We know no caller's level, so nobody sees what the board keeps from some.
    rf"\x01[{_FOR_SOME_USERS}](?s:.*?)(?:\x01[{_FOR_SOME_USERS})]|\Z)"
    r"|\x01Z(?s:.*)"  # the end of the file
    r"|\x01[^\r\n]?"
)
_ATTRIBUTE = re.compile(rf"\x01[{_INKS}{_PAPERS}HIENL]", re.IGNORECASE)
_PLAUSIBLE = re.compile(r"\x01[^\s\x00-\x1f]")
_OPENING = re.compile(r"\x01[NLnl]")
_ANSI_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def used_in(text: str) -> bool:
    """Whether byte 1 starts a code in this file. Otherwise it is a smiling face."""
    if _ANSI_COLOUR.search(text) and not _OPENING.match(text):
        return False
    mostly_codes = 2 * len(_PLAUSIBLE.findall(text)) > text.count("\x01")
    return mostly_codes and bool(_ATTRIBUTE.search(text))


def obey(code: str, sheet: Sheet) -> None:
    """Act on a code. Pauses, and what only the board knows, such as its time, do nothing."""
    if len(code) != 2:
        return
    if not code.isascii():
        if byte := code[1].encode("cp437", "ignore"):
            sheet.move(sheet.x + byte[0] - 127, sheet.y)
        return
    match code[1].upper():
        case letter if letter in _AS_ANSI:
            escapes.obey(f"\x1b[{_AS_ANSI[letter]}", sheet)
        case "/" if sheet.x:
            sheet.move(0, sheet.y + 1)
        case "A":
            sheet.draw(PICTURES["\x01"])
        case "Z" if code[1] == "z":
            sheet.draw(PICTURES["\x1a"])
        case "+":
            sheet.pens.append(sheet.pen)
        case "-" if sheet.pens:
            sheet.pen = sheet.pens.pop()
        case letter:
            sheet.pen = _restyled(sheet.pen, letter)


def _restyled(pen: Pen, letter: str) -> Pen:
    if letter in _INKS:
        return pen._replace(ink=_INKS.index(letter))
    if letter in _PAPERS:
        return pen._replace(paper=ANSI_ORDER[int(letter)] | pen.paper & BRIGHT)
    match letter:
        case "H":
            return pen._replace(bold=True)
        case "I":
            return pen._replace(blink=True)
        case "E":
            return pen._replace(paper=pen.paper | BRIGHT)
        case "N":
            return Pen()
        case "-" | "_" if pen.blink or pen.paper != BLACK:
            return Pen()
        case "-" if pen.bold:
            return Pen()
    return pen
