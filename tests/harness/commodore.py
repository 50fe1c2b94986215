"""A Commodore 64 and its caller. It is written from the machine's facts, not from our tables."""

import re
from typing import NamedTuple

from tests.harness.narrow import NarrowPlayer
from tests.harness.player import DOWN, LEFT, RIGHT, UP, SocketPlayer

# The mixed-case set in the order of the screen's own codes. A ¤ is a shape that Unicode lacks.
_SCREEN_CODES = (
    "@abcdefghijklmnopqrstuvwxyz[£]↑← !\"#$%&'()*+,-./0123456789:;<=>?"
    "─ABCDEFGHIJKLMNOPQRSTUVWXYZ┼¤│¤¤ ▌▄▔▁▏▒▕¤¤¤├▗└┐▂┌┴┬┤▎▍¤¤¤▃✓▖▝┘▘▚"
)
_FIRST_SCREEN_CODE = {0x20: 32, 0x40: 0, 0x60: 64, 0xA0: 96, 0xC0: 64, 0xE0: 96}  # of each 32 bytes
_INKS = {
    144: "black",
    5: "white",
    28: "red",
    159: "cyan",
    156: "purple",
    30: "green",
    31: "blue",
    158: "yellow",
    129: "orange",
    149: "brown",
    150: "light red",
    151: "dark grey",
    152: "grey",
    153: "light green",
    154: "light blue",
    155: "light grey",
}
_STEPS = {17: (0, 1), 145: (0, -1), 29: (1, 0), 157: (-1, 0)}
_CURSOR_KEYS = {UP: "\x91", DOWN: "\x11", RIGHT: "\x1d", LEFT: "\x9d"}
_TYPED = {"\x1b": 0x5F, "\t": 0x5E, "\b": 20, "\x7f": 20, "£": 0x5C}


class Spot(NamedTuple):
    char: str = " "
    ink: str = ""  # none in an empty cell
    reverse: bool = False


class Cursor(NamedTuple):
    x: int
    y: int


class Commodore:
    """As it is when switched on: 40 by 25, in capitals and graphics."""

    columns, lines = 40, 25

    def __init__(self, *_):
        self.scrolls = self.wraps = self.bells = 0
        self.strays = []  # control codes that mean nothing, or that were printed in quote mode
        self.mixed_case = self.quoting = self.reverse = False
        self.ink = "light blue"
        self._clear()

    def take(self, data):
        for byte in data:
            if byte & 0x7F >= 32:
                self._print(byte)
            elif byte in (13, 141):
                self.quoting = self.reverse = False
                self._step(-self.cursor.x, 1)
            elif self.quoting:
                self.strays.append(byte)
                self._put("¤", reverse=True)
            else:
                self._obey(byte)
        return self

    def row(self, y):
        return "".join(spot.char for spot in self.spots[y]).rstrip()

    @property
    def text(self):
        return "\n".join(map(self.row, range(self.lines)))

    @property
    def unharmed(self):
        return not (self.scrolls or self.wraps or self.strays or self.quoting)

    def _obey(self, byte):
        if byte in _INKS:
            self.ink = _INKS[byte]
        elif byte in _STEPS:
            self._step(*_STEPS[byte])
        elif byte in (18, 146):
            self.reverse = byte == 18
        elif byte in (14, 142):
            self.mixed_case = byte == 14
        elif byte == 147:
            self._clear()
        elif byte == 19:
            self.cursor = Cursor(0, 0)
        elif byte == 20:
            self._step(-1, 0)
            self.spots[self.cursor.y][self.cursor.x] = Spot()
        elif byte == 7:
            self.bells += 1
        else:
            self.strays.append(byte)

    def _print(self, byte):
        char = "¤" if byte == 255 else _SCREEN_CODES[_FIRST_SCREEN_CODE[byte & 0xE0] + byte % 32]
        if char.isalpha() and not self.mixed_case:
            char = char.upper() if char.islower() else "¤"
        self.quoting ^= char == '"'
        self._put(char, self.reverse)

    def _put(self, char, reverse):
        x, y = self.cursor
        self.spots[y][x] = Spot(char, self.ink, reverse) if char != " " or reverse else Spot()
        self._step(1, 0)

    def _step(self, across, down):
        rows, x = divmod(self.cursor.x + across, self.columns)
        y = self.cursor.y + down + rows
        self.wraps += abs(rows)
        if y == self.lines:
            self.scrolls += 1
            self.spots = [*self.spots[1:], [Spot()] * self.columns]
        if y >= 0:
            self.cursor = Cursor(x, min(y, self.lines - 1))

    def _clear(self):
        self.spots = [[Spot()] * self.columns for _ in range(self.lines)]
        self.cursor = Cursor(0, 0)


def typed(text):
    """What its keyboard sends for keys that are written as an ANSI terminal's."""
    text = re.sub(r"\x1b\[[A-D]", lambda found: _CURSOR_KEYS[found[0]], text)
    return bytes(map(_key, text))


def _key(char):
    if char.isascii() and char.isalpha():
        return ord(char.upper()) + (128 if char.isupper() else 0)
    return _TYPED.get(char, ord(char))


class CommodoreCaller(NarrowPlayer, SocketPlayer):
    """On a raw line: it knows nothing of telnet, and would print its commands."""

    def __init__(self):
        super().__init__(emulator=Commodore)

    @classmethod
    async def dial(cls, board, way="petscii", source="127.0.0.1", opening=b""):
        if not board.ports:
            await board.start()
        caller = await cls.connect(board.ports[way], source)
        board.callers.append(caller)
        caller.send(opening)
        return caller

    @classmethod
    async def dial_by_rlogin(cls, board, secret, alias, terminal_type="PETSCII/1200"):
        handshake = "\0".join(["", secret, alias, terminal_type, ""])
        return await cls.dial(board, "rlogin", opening=handshake.encode())

    def data_received(self, data):
        self.receive(data if self.raw else data.removeprefix(b"\0"))  # which RLogin begins with

    def press(self, *keys):
        self.send(typed("".join(keys)))
