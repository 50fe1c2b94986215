"""The server's log: one line for each event, at a bounded rate, with no control codes.

Writing to it never raises, whatever has become of the file.
"""

import logging
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from doorserver.errors import Failure
from doorserver.files import private

_LINES_A_MINUTE = 120  # of any one message
_LIBRARIES = ("telnetlib3", "asyncssh", "websockets")  # which log what callers send


class _RateLimit(logging.Filter):
    def __init__(self) -> None:
        self._minute = 0
        self._seen: dict[tuple[str, int], int] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if (minute := int(record.created // 60)) != self._minute:
            self._minute, self._seen = minute, {}
        place = (record.pathname, record.lineno)
        seen = self._seen[place] = self._seen.get(place, 0) + 1
        if seen == _LINES_A_MINUTE:
            record.msg = f"{record.msg} (no more of these this minute)"
        return seen <= _LINES_A_MINUTE


class _FaultsOnly(logging.Filter):
    """Of a library's lines, which may quote a password, keeps one for each fault, in our words."""

    def __init__(self) -> None:
        self._last: BaseException | None = None  # telnetlib3 logs a fault a row at a time

    def filter(self, record: logging.LogRecord) -> bool:
        if (library := record.name.partition(".")[0]) not in _LIBRARIES:
            return True
        fault = record.exc_info[1] if record.exc_info else sys.exception()
        if fault is None or fault is self._last or isinstance(fault, OSError):
            return False
        self._last = fault
        record.msg, record.args, record.exc_info = (
            f"fault in {library}: {describe_fault(fault)}",
            (),
            None,
        )
        return True


class _OneLine(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        text = super().formatMessage(record)
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


class _Appender(logging.Handler):
    """Appends to the file, or else to standard error. It opens it each time, for log rotation."""

    def __init__(self, file: Path | None) -> None:
        super().__init__()
        self._file = file
        self._failing = False

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Exception):
            text = f"{self.format(record)}\n"
            if not (self._file and self._appended(self._file, text)):
                sys.stderr.write(text)
                sys.stderr.flush()

    def _appended(self, file: Path, text: str) -> bool:
        try:
            _append(file, text)
        except Failure as failure:
            if not self._failing:
                self._failing = True
                sys.stderr.write(f"{failure}; its lines come here until it can be written\n")
            return False
        self._failing = False
        return True


def _append(file: Path, text: str) -> None:
    try:
        with open(file, "ab", opener=private) as opened:
            opened.write(text.encode(errors="backslashreplace"))
    except OSError as error:
        raise Failure(f"cannot write the log {file}: {error.strerror}") from None


def describe_fault(fault: BaseException) -> str:
    """Describe a fault by its kind and place, without its message, which may quote a secret."""
    frames = reversed(traceback.extract_tb(fault.__traceback__))
    places = (f"{frame.name} ({frame.filename}:{frame.lineno})" for frame in frames)
    return f"{type(fault).__name__} in {', from '.join(places)}"


def configure(level: str, file: Path | None, *, required: bool = True) -> None:
    """Log to `file`, or to standard error. Raises Failure if a `required` file cannot be had."""
    if file and required:
        _append(file, "")
    handler = _Appender(file)
    handler.setFormatter(_OneLine("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_FaultsOnly())
    handler.addFilter(_RateLimit())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("doorserver").setLevel(level.upper())
