"""Finds and reads the drop file in which a BBS says who is calling.

A drop file can hold the caller's password, so no message here quotes any of it.
"""

import os
import re
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from doorserver.errors import Failure, UsageError
from doorserver.files import encoding_of, utf8_or_cp437
from doorserver.link.wire import NAME_LIMIT

MAX_BYTES = 64 * 1024
_NAMES = "BBSDEV.DRP, DOOR32.SYS, DOOR.SYS, CHAIN.TXT or DORINFOx.DEF"
_TOP_LEVEL = 10**10  # above any that a file gives as a number
_CHARSETS = {"IBM437": "cp437", "CP437": "cp437", "UTF-8": "utf-8", "UTF8": "utf-8"}

Environ = Mapping[str, str]


class DropFile(NamedTuple):
    """What the board says of its caller. None is what the file does not say."""

    handle: str
    ansi: bool
    seconds_left: int | None  # None is no limit; 0 is no time
    node: int | None = None
    rows: int | None = None
    columns: int | None = None
    socket: int | None = None  # as the file claims: only `fstat` can tell that it is one
    charset: str | None = None  # "cp437" or "utf-8"; from Synchronet, "petscii" or "ascii"
    user: str | None = None  # the board's number for them
    stable: bool = False  # `user` is a key that is theirs for good, even under another name
    level: int | None = None  # their access level on the board

    @property
    def minutes_left(self) -> int | None:
        return None if self.seconds_left is None else self.seconds_left // 60


class _Lines:
    """A drop file's lines, counted from 1, and the circumstances that bear on their meaning."""

    def __init__(self, path: Path, text: str, environ: Environ, now: float) -> None:
        # Not splitlines(), which also splits at characters that a name may hold.
        lines = text.removesuffix("\n").split("\n") if "\n" in text else text.split("\r")
        self._lines = [line.strip() for line in lines]
        self.path = path
        self.synchronet_node = _number(environ.get("SBBSNNUM", ""))
        self.now = now

    def __getitem__(self, line: int) -> str:
        return self._lines[line - 1] if line <= len(self._lines) else ""

    def wrong(self, line: int, what: str) -> Failure:
        if line > len(self._lines):
            return Failure(
                f"{self.path}: cut short at line {len(self._lines)}; line {line} should be {what}"
            )
        return Failure(f"{self.path}: line {line} should be {what}; check the BBS's drop file type")

    def number(self, line: int, what: str) -> int:
        value = _number(self[line])
        if value is None:
            raise self.wrong(line, f"{what}, a number")
        return value

    def user(self, line: int) -> str | None:
        value = _number(self[line])
        return None if value is None or value < 0 else str(value)

    def choice(self, line: int, what: str, *words: str) -> str:
        for word in words:
            if self[line].upper() == word.upper():
                return word
        raise self.wrong(line, f"{what}: {', '.join(words[:-1])} or {words[-1]}")

    def name(self, *lines: int, what: str = "the caller's name") -> str:
        """The first of these lines that has anything printable on it."""
        for line in lines:
            if len(name := _printable(self[line])) > NAME_LIMIT:
                raise self.wrong(line, f"{what}, of at most {NAME_LIMIT} characters")
            if name:
                return name
        raise self.wrong(lines[-1], what)


def _door32(file: _Lines) -> DropFile:
    over_telnet = file.choice(1, "the connection's type", "0", "1", "2") == "2"
    descriptor = _number(file[2]) or 0
    seconds_in_unit = 1 if file[4].upper().startswith("WWIV") else 60
    return DropFile(
        handle=file.name(7, 6),
        seconds_left=max(0, file.number(9, "the time left") * seconds_in_unit),
        ansi=file.number(10, "the emulation") != 0,
        node=_number(file[11]),
        user=file.user(5),
        level=_number(file[8]),
        # Boards that use a pty say telnet too, with -1 or the pty's own descriptor.
        socket=descriptor if over_telnet and descriptor > 2 else None,
    )


def _door_sys(file: _Lines) -> DropFile:
    minutes, seconds = file.number(19, "the minutes left"), _number(file[18])
    # The seconds are finer, but a board may cap them to fit 16 bits.
    if seconds is None or seconds // 60 != minutes:
        seconds = minutes * 60
    return DropFile(
        ansi=file.choice(20, "the graphics mode", "GR", "RIP", "NG", "7E") in ("GR", "RIP"),
        # On line 36 Synchronet has a chat name cut to eight letters, not the alias.
        handle=file.name(36, 10) if file.synchronet_node is None else file.name(10),
        seconds_left=max(0, seconds),
        node=_number(file[4]),
        rows=_size(file[21]),
        user=file.user(26),
        level=_number(file[15]),
    )


def _dorinfo(file: _Lines) -> DropFile:
    first = file.name(7)
    # ENiGMA½ and x84 write one word twice.
    single = _printable(file[8]) in ("", first)
    # A letter in the file's name is a different node to each package.
    node = _number(file.path.stem[len("DORINFO") :])
    return DropFile(
        handle=first if single else f"{first} {file.name(8)}",
        ansi=file.number(10, "the graphics mode") != 0,
        seconds_left=max(0, file.number(12, "the minutes left") * 60),
        node=node if file.synchronet_node is None else file.synchronet_node,
        level=_number(file[11]),
    )


def _chain(file: _Lines) -> DropFile:
    file.number(1, "the user's number")
    return DropFile(
        handle=file.name(2),
        ansi=file.number(14, "the ANSI flag") != 0,
        seconds_left=max(0, file.number(16, "the seconds left")),
        columns=_size(file[9]),
        rows=_size(file[10]),
        user=file.user(1),
        level=_number(file[11]),
    )


def _bbsdev(file: _Lines) -> DropFile:
    if file[1].partition(".")[0] != "1":
        raise file.wrong(1, "a version 1.x, the only one that this door reads")
    on_socket = file.choice(2, "the connection's type", "local", "stdio", "socket") == "socket"
    if on_socket and file.number(3, "the socket's descriptor") < 0:
        raise file.wrong(3, "the socket's descriptor, 0 or more")
    return DropFile(
        handle=file.name(4),
        user=file.name(5, what="the user's key") if file[5] else None,
        stable=bool(file[5]),
        ansi=file.choice(8, "the ANSI flag", "Y", "N") == "Y",
        seconds_left=_until_logoff(file),
        charset=_CHARSETS.get(file.name(12, what="the character set").upper()),
        node=_number(file[18]),
        level=_TOP_LEVEL if file[17].lower() == "sysop" else _number(file[17]),
        columns=_size(file[6]),
        rows=_size(file[7]),
        socket=_number(file[3]) if on_socket else None,
    )


def _with_terminal_ini(drop: DropFile, text: str) -> DropFile:
    """Add what Synchronet says of the caller's terminal, in a file of its own."""
    said = dict(re.findall(r"(?m)^\s*(\w+)[ \t]*=[ \t]*(\S*)", text.lower()))
    columns, rows = (_size(said.get(key, "")) for key in ("cols", "rows"))
    if columns and rows:
        drop = drop._replace(columns=columns, rows=rows)
    if not drop.ansi and (said.get("type") == "petscii" or said.get("chars") == "cbm-ascii"):
        return drop._replace(charset="petscii")
    # Not UTF-8, which is measured: Synchronet may be making that of our CP437.
    return drop._replace(charset="ascii") if said.get("chars") == "us-ascii" else drop


def _until_logoff(file: _Lines) -> int | None:
    if not file[11]:
        return None
    from datetime import UTC, datetime

    try:
        logoff = datetime.fromisoformat(file[11].upper())
    except ValueError:
        raise file.wrong(11, "empty, or a logoff time such as 2026-08-29T20:00:00Z") from None
    return max(0, int(logoff.replace(tzinfo=logoff.tzinfo or UTC).timestamp() - file.now))


# Those that say most about the caller come first.
_FORMATS = {
    _bbsdev: r"BBSDEV\.DRP",
    _door32: r"DOOR32\.SYS",
    _door_sys: r"DOOR\.SYS",
    _chain: r"CHAIN\.TXT",
    _dorinfo: r"DORINFO\w{0,3}\.DEF",
}


def _format_of(path: Path) -> Callable[[_Lines], DropFile] | None:
    name = path.name.upper()
    return next((parse for parse, names in _FORMATS.items() if re.fullmatch(names, name)), None)


def find(path: str | None, environ: Environ) -> Path:
    """The file that `path` names in any letter case, or the newest in that directory."""
    given = environ.get("BBSDEV_DRP") if path is None else path
    if not given:
        raise UsageError(f"name the drop file ({_NAMES}) or its directory, or set BBSDEV_DRP")
    try:
        found = _in_any_case(Path(given).absolute())
        if not found.is_dir():
            found.stat()
            return found
        files = [file for file in found.iterdir() if _format_of(file) and file.is_file()]
        if not files:
            raise Failure(f"{given}: no drop file in this directory; looked for {_NAMES}")
        return _newest(files)
    except OSError as error:
        raise Failure(f"{given}: {error.strerror}; looked for {_NAMES}") from None


def read(path: Path, environ: Environ, now: float | None = None) -> DropFile:
    """The caller in a drop file. `now` is the Unix time from which a logoff time is counted."""
    # The variable says what the format is, so that file may have any name.
    named = environ.get("BBSDEV_DRP")
    parse = _format_of(path) or (_bbsdev if named and Path(named).absolute() == path else None)
    if not parse:
        raise Failure(f"{path}: not the name of a drop file; looked for {_NAMES}")
    text = _text(path, "utf-8" if parse is _bbsdev else None)
    drop = parse(_Lines(path, text, environ, time.time() if now is None else now))
    try:
        return _with_terminal_ini(drop, _text(path.with_name("terminal.ini"), None))
    except (Failure, OSError):  # only Synchronet writes one
        return drop


def _newest(files: list[Path]) -> Path:
    """The newest file; and of those written at the same instant, the one that says most."""
    ranked = [file for parse in _FORMATS for file in sorted(files) if _format_of(file) is parse]
    return max(ranked, key=lambda file: file.stat().st_mtime_ns)


def _in_any_case(path: Path) -> Path:
    if os.path.exists(path) or path.parent == path:
        return path
    directory = _in_any_case(path.parent)
    alike = [file for file in directory.iterdir() if file.name.upper() == path.name.upper()]
    return max(alike, key=lambda file: file.stat().st_mtime_ns, default=path)


def _text(path: Path, encoding: str | None) -> str:
    """Read a file. With no `encoding`, each line has its own, as a board may mix them."""
    try:
        if path.exists() and not path.is_file():  # a pipe would block
            raise Failure(f"{path}: not an ordinary file, so not a drop file")
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Failure(f"{path}: cannot read the drop file: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise Failure(f"{path}: over {MAX_BYTES // 1024} KB, so not a drop file")
    # A sysop who tries the door by hand may have saved the file from Notepad.
    if (saved_as := encoding_of(raw)) != "utf-8":
        encoding = saved_as
    if saved_as.startswith("utf-8"):
        raw = raw.partition(b"\x1a")[0]
    try:
        if encoding:
            text = raw.decode(encoding).partition("\x1a")[0]
        else:
            text = "".join(map(utf8_or_cp437, raw.splitlines(keepends=True)))
    except UnicodeDecodeError:
        expected = "UTF-8" if saved_as.startswith("utf-8") else "UTF-16"
        raise Failure(f"{path}: the drop file should be {expected} text, and is not") from None
    if not text.strip():
        raise Failure(f"{path}: the drop file is empty")
    return text


def _number(text: str) -> int | None:
    digits = re.fullmatch(r"([-+]?[0-9]{1,10})(\.[0-9]*)?", text)
    return int(digits[1]) if digits else None


def _size(text: str) -> int | None:
    """A number of rows or columns. Boards write 0 or nonsense when they do not know."""
    value = _number(text)
    return value if value is not None and 0 < value < 1000 else None


def _printable(text: str) -> str:
    """Make text safe to show and to send. The server applies its own rules for handles."""
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())
