"""Takes telnet's commands out of a caller's input. A BBS may let some by, or a modem send them."""

import re

_LONGEST = 256  # bytes of one subnegotiation; what follows that is taken as keys
_WHOLE = re.compile(
    rb"\xff(?:\xfa(?:[^\xff]|\xff[^\xf0]){0,%d}+(?:\xff\xf0|(?=..))|[\xfb-\xfe].|[\xf0-\xf9\xff]"
    rb"|(?=[^\xf0-\xff]))" % _LONGEST,
    re.DOTALL,
)


class Filter:
    """Leaves only the keys: the same ones, however the bytes were split into packets."""

    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> bytes:
        data, keys, at = self._pending + data, b"", 0
        while (start := data.find(b"\xff", at)) >= 0:
            keys += data[at:start]
            if not (command := _WHOLE.match(data, start)):
                self._pending = data[start:]
                return keys
            at = command.end()
        self._pending = b""
        return keys + data[at:]
