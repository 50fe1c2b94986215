"""Pipe codes, such as |14 for yellow. Only ever applied to the sysop's own text."""

import re
from collections.abc import Iterator

from doorserver.term.art import escapes
from doorserver.term.art.papers import legible
from doorserver.term.art.sheet import BRIGHT, Pen, Sheet
from doorserver.term.frame import Line, Part, line

_COLOUR = r"[0-2][0-9]|3[01]"
_LAYOUT = r"CL|CR|PI|\[K|\[[ABCDXY][0-9][0-9]"
_IGNORED = r"PA|PN|PO|DE|BE|AO|\[[01]"  # pauses, the bell, and the cursor's visibility
CODE = re.compile(rf"(\|(?:{_COLOUR}|{_LAYOUT}|{_IGNORED}))")
_CSI_FINALS = {"A": "A", "B": "B", "C": "C", "D": "D", "X": "G", "Y": "d", "K": "K"}
_RUNS_ON = re.compile(r"\|[0-9]{3}|\|[A-Z]{3}(?![a-z])")  # as in |2024 and |CREW
_BEFORE_A_WORD = re.compile(r"\|[0-9]{2}[A-Z][a-z]")


def used_in(text: str) -> bool:
    """Whether art has pipe codes: one is enough, if it cannot be a stroke of the drawing."""
    rows = text.split("\n")
    strokes = [CODE.sub(lambda code: " " * len(code[0]), row) for row in rows]
    for y, row in enumerate(rows):
        neighbours = strokes[max(0, y - 1) : y] + strokes[y + 1 : y + 2]
        last_bar = strokes[y].rfind("|")
        for code in CODE.finditer(row):
            x = code.start()
            boxed = x < last_bar and not _BEFORE_A_WORD.match(row, x)
            joined = (x, y) != (0, 0) and any(near[x : x + 1] in ("|", "+") for near in neighbours)
            if not (boxed or joined or _RUNS_ON.match(row, x)):
                return True
    return False


def obey(code: str, sheet: Sheet) -> None:
    if code == "|CL":
        sheet.clear()
    elif code == "|CR":
        sheet.write("\n")
    elif code == "|PI":
        sheet.write("|")
    elif code[1] == "[" and code[2] in _CSI_FINALS:
        escapes.obey(f"\x1b[{code[3:]}{_CSI_FINALS[code[2]]}", sheet)
    else:
        sheet.pen = _recoloured(sheet.pen, code)


def coloured(text: str, width: int) -> list[Line]:
    """The text in its colours, broken at new lines and at spaces to fit `width`."""
    lines: list[Line] = []
    for paragraph in _paragraphs(text):
        lines += paragraph.broken(width) if paragraph.cells else [paragraph]
    return lines


def _paragraphs(text: str) -> Iterator[Line]:
    """Each paragraph in its colours. The codes that move a cursor do nothing here."""
    pen = Pen()
    for paragraph in text.replace("|CR", "\n").splitlines():
        parts: list[Part] = []
        for piece in CODE.split(paragraph):
            if CODE.fullmatch(piece) and piece != "|PI":
                pen = _recoloured(pen, piece)
            else:
                cell = pen.cell(" ", ice=False)
                parts += [legible(cell.ink, cell.paper), piece.replace("|PI", "|")]
        yield line(*parts)


def _recoloured(pen: Pen, code: str) -> Pen:
    if not code[1:].isdigit():
        return pen
    number = int(code[1:])
    if number < 16:
        return pen._replace(ink=number & ~BRIGHT, bold=number >= BRIGHT)
    return pen._replace(paper=number - 16, blink=False)
