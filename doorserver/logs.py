"""The server's log: one line for each event, at a bounded rate, with no control codes."""

import logging
import os
from logging.handlers import WatchedFileHandler
from pathlib import Path

from doorserver.errors import Failure

_LINES_A_MINUTE = 120  # of any one message


class _Rationed(logging.Filter):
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


class _OneLine(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        text = super().formatMessage(record)
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def configure(level: str, file: Path | None) -> None:
    """Log to `file`, or to standard error. May be called again."""
    handler: logging.Handler = logging.StreamHandler()
    if file:
        try:
            os.close(os.open(file, os.O_WRONLY | os.O_CREAT, 0o600))
            handler = WatchedFileHandler(file, encoding="utf-8", errors="backslashreplace")
        except OSError as error:
            raise Failure(f"cannot write the log {file}: {error.strerror}") from None
    handler.setFormatter(_OneLine("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_Rationed())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("doorserver").setLevel(level.upper())
    # These log what callers send, which may be a password.
    for library in ("telnetlib3", "asyncssh", "websockets"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
