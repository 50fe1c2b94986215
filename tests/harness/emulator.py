"""A terminal emulator that answers as a real one does."""

import codecs
from functools import lru_cache

import pyte
from pyte.modes import IRM
from wcwidth import wcwidth


@lru_cache(20_000)
def _plain_cells(text, pen):
    """The cells of a text in which each character takes one; for any other, none."""
    return [pen._replace(data=char) for char in text] if set(map(wcwidth, text)) == {1} else []


class Emulator(pyte.Screen):
    """pyte's screen, with short cuts for the plainest cases, which are most of a test's time."""

    _pens = {}  # noqa: RUF012  # what each change of colours makes of each pen

    def __init__(self, reply, charset="utf-8", columns=80, rows=24):
        super().__init__(columns, rows)
        self.bells = 0
        self._reply = reply
        self._decode = codecs.getincrementaldecoder(charset)("replace").decode
        self._stream = pyte.Stream(self)
        self._rows = {}  # the text of each row that has not changed since it was read

    def take(self, data):
        self._stream.feed(self._decode(data))

    def draw(self, data):
        if not self._draw_within_the_row(data):
            super().draw(data)

    def _draw_within_the_row(self, data):
        cursor, charset = self.cursor, self.g1_charset if self.charset else self.g0_charset
        cells = _plain_cells(data.translate(charset), cursor.attrs)
        if not cells or cursor.x + len(cells) >= self.columns or IRM in self.mode:
            return False
        self.buffer[cursor.y].update(enumerate(cells, cursor.x))
        cursor.x += len(cells)
        self.dirty.add(cursor.y)
        return True

    def select_graphic_rendition(self, *codes):
        if (change := (self.cursor.attrs, codes)) not in self._pens:
            super().select_graphic_rendition(*codes)
            self._pens[change] = self.cursor.attrs
        self.cursor.attrs = self._pens[change]

    def write_process_input(self, data):
        self._reply(data.encode())

    def bell(self, *_):
        self.bells += 1

    def cells(self, y):
        """One string for each cell of a row; the second cell of a wide character is empty."""
        row = self.buffer[y]
        return [row[x].data for x in range(self.columns)]

    def row(self, y):
        while self.dirty:
            self._rows.pop(self.dirty.pop(), None)
        if y not in self._rows:
            self._rows[y] = "".join(self.cells(y)).rstrip()
        return self._rows[y]


class BbsEmulator(Emulator):
    """Wraps as soon as its last column is written, as SyncTERM does, and counts its scrolls."""

    scrolls = 0

    def draw(self, data):
        if self._draw_within_the_row(data):
            return
        for char in data:
            super().draw(char)
            if self.cursor.x == self.columns:
                self.carriage_return()
                self.linefeed()

    def index(self):
        self.scrolls += self.cursor.y == self.lines - 1
        super().index()


class MuteEmulator(Emulator):
    """Never says where its cursor is."""

    def write_process_input(self, data):
        pass
