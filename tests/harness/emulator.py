"""A terminal emulator that answers as a real one does."""

import codecs

import pyte


class Emulator(pyte.Screen):
    def __init__(self, reply, charset="utf-8", columns=80, rows=24):
        super().__init__(columns, rows)
        self.bells = 0
        self._reply = reply
        self._decode = codecs.getincrementaldecoder(charset)("replace").decode
        self._stream = pyte.Stream(self)
        self._rows = {}  # the text of each row that has not changed since it was read

    def take(self, data):
        self._stream.feed(self._decode(data))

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
