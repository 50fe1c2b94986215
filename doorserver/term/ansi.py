"""Reads ANSI art into lines of cells, so that none of its codes reaches a caller unread."""

import re

from doorserver.term.frame import COLUMNS, TAIL, Line, line
from doorserver.term.style import ANSI_ORDER, GREY, Style, background, foreground, on
from doorserver.text import columns

MAX_ROWS = 200  # what is drawn below is dropped
_USUAL_WIDTH = 80
_SAUCE_BYTES = 128
_PIECE = re.compile(r"\x1b\[([ -?]*)([@-~]?)|\x1b[()]?[ -~]?|.", re.DOTALL)
# A PC draws pictures for the control codes. These are the nearest that every terminal has.
_PICTURES = dict(zip(map(chr, range(32)), " oo****∙■o■oo!!*><|!PS■|^v><L-^v", strict=True))


def read(raw: bytes) -> list[Line]:
    """Each line is COLUMNS wide. Blank ones above and below the picture are left out."""
    body, width = _without_sauce(raw)
    text, dos = _decoded(body)
    sheet = _Sheet(width, dos)
    for piece in _PIECE.finditer(text):
        if piece[2]:
            sheet.obey(piece[1], piece[2])
        elif piece[0][0] != "\x1b":
            sheet.put(piece[0])
    return sheet.lines()


def _without_sauce(raw: bytes) -> tuple[bytes, int]:
    width, record = _USUAL_WIDTH, raw[-_SAUCE_BYTES:]
    if len(record) == _SAUCE_BYTES and record.startswith(b"SAUCE"):
        comments = record[104] and 5 + 64 * record[104]
        raw = raw[:-_SAUCE_BYTES]
        if comments and raw[-comments:].startswith(b"COMNT"):
            raw = raw[:-comments]
        if record[94] == 1:  # character art, whose first number is its width
            width = min(255, int.from_bytes(record[96:98], "little")) or width
    return raw.partition(b"\x1a")[0], width


def _decoded(body: bytes) -> tuple[str, bool]:
    """The text, and whether it was CP437."""
    try:
        text = body.decode("utf-8-sig")
        # A block and then a shade in CP437 is also a right-to-left letter in UTF-8.
        if not "\u0580" <= max(text, default="") < "\u0800":
            return text, False
    except UnicodeDecodeError:
        pass
    return body.decode("cp437"), True


class _Sheet:
    """A screen that does not scroll. A `dos` one wraps as soon as its last column is written."""

    def __init__(self, width: int, dos: bool) -> None:
        self._width, self._dos = width, dos
        self._rows: dict[int, dict[int, tuple[str, Style]]] = {}
        self._x = self._y = 0
        self._saved = (0, 0)
        self._ink, self._paper, self._bold, self._reversed = GREY, 0, False, False

    def put(self, char: str) -> None:
        if char in "\r\n":
            self._x, self._y = 0, self._y + (char == "\n")
        elif char == "\t":
            self._x = min(self._width - 1, self._x // 8 * 8 + 8)
        else:
            char = " " if char.isspace() and char > " " else _PICTURES.get(char, char)
            if cells := columns(char):
                self._draw(char, cells)

    def obey(self, parameters: str, final: str) -> None:
        if re.fullmatch(r"[0-9;]{0,64}", parameters):
            numbers = [int(number or 0) for number in parameters.split(";")]
            if final == "m":
                self._colour(numbers)
            elif final == "K":
                self._erase(numbers[0])
            else:
                self._move(numbers, final)

    def lines(self) -> list[Line]:
        drawn = [
            y
            for y, row in self._rows.items()
            if any(char != " " or background(style) for char, style in row.values())
        ]
        return [self._line(y) for y in range(min(drawn), max(drawn) + 1)] if drawn else []

    def _erase(self, part: int) -> None:
        gone = {0: range(self._x, 256), 1: range(self._x + 1)}.get(part, range(256))
        row = self._rows.get(self._y, {})
        self._rows[self._y] = {x: cell for x, cell in row.items() if x not in gone}

    def _move(self, numbers: list[int], final: str) -> None:
        first, x, y = numbers[0] or 1, self._x, self._y
        match final:
            case "s":
                self._saved = (x, y)
            case "u":
                x, y = self._saved
            case "A" | "B":
                y += first if final == "B" else -first
            case "C" | "D":
                x += first if final == "C" else -first
            case "G":
                x = first - 1
            case "H" | "f":
                x, y = [*numbers, 1][1] - 1, first - 1
            case "J" if numbers[0] == 2:
                self._rows, x, y = {}, 0, 0
        self._x, self._y = max(0, min(x, self._width - 1)), max(0, min(y, MAX_ROWS))

    def _draw(self, char: str, cells: int) -> None:
        if self._x + cells > self._width:
            self._x, self._y = 0, self._y + 1
        if self._y < MAX_ROWS:
            ink, paper = (self._paper, self._ink) if self._reversed else (self._ink, self._paper)
            style = foreground(ink | 8 * self._bold) | on(paper)
            self._rows.setdefault(self._y, {})[self._x] = (char, style)
        self._x += cells
        if self._dos and self._x >= self._width:
            self._x, self._y = 0, self._y + 1

    def _line(self, y: int) -> Line:
        row, cells, styles = self._rows.get(y, {}), "", b""
        while len(cells) < COLUMNS:
            char, style = row.get(len(cells), (" ", GREY))
            cells += char + TAIL * (columns(char) - 1)
            styles = styles.ljust(len(cells), bytes((style,)))
        return line(*Line(cells, styles).parts(), width=COLUMNS)

    def _colour(self, numbers: list[int]) -> None:
        while numbers:
            code = numbers.pop(0)
            colour = ANSI_ORDER[code % 10] + 8 * (code >= 90) if code % 10 < 8 else None
            if code in (38, 48):
                taken = 2 if numbers[:1] == [5] else 4
                colour, numbers = _nearest(numbers[1:taken]), numbers[taken:]
            if code == 0:
                self._ink, self._paper, self._bold, self._reversed = GREY, 0, False, False
            elif code in (1, 22):
                self._bold = code == 1
            elif code in (7, 27):
                self._reversed = code == 7
            elif code // 10 in (3, 9):
                self._ink = GREY if colour is None else colour
            elif code // 10 in (4, 10):
                self._paper = colour or 0


def _nearest(numbers: list[int]) -> int | None:
    """The PC colour for one of xterm's 256, or for red, green and blue."""
    if len(numbers) == 1:
        index = min(numbers[0], 255) - 16
        if index < 0:
            return ANSI_ORDER[index % 8] + 8 * (index >= -8)
        levels = (index // 36, index // 6 % 6, index % 6)
        numbers = [it and 55 + 40 * it for it in levels] if index < 216 else [index * 10 - 2152] * 3
    if len(numbers) != 3:
        return None

    def distance(colour: int) -> int:
        levels = (170 * (colour >> bit & 1) + 85 * (colour >> 3) for bit in (2, 1, 0))
        return sum((level - wanted) ** 2 for level, wanted in zip(levels, numbers, strict=True))

    return min(range(16), key=distance)
