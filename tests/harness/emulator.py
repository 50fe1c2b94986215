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
        return "".join(self.cells(y)).rstrip()
