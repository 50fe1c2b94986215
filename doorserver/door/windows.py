"""What a door needs of Windows. `unix` has the same names.

Here a socket is a handle and no descriptor, and `select` takes nothing else. So two threads carry
pipes or a console to and from a socket of the door's own.
"""

import codecs
import ctypes
import msvcrt
import os
import signal
import socket
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from ctypes.wintypes import DWORD, HANDLE
from functools import cache, partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

from doorserver.errors import Failure

if TYPE_CHECKING:
    from subprocess import Popen

assert sys.platform == "win32"

HANG_UPS = (signal.SIGBREAK, signal.SIGTERM, signal.SIGINT)
LONGEST_SELECT = 0.5  # seconds; a signal is not heard until one returns
TERMINAL_TYPE = "xterm-256color"  # which a console imitates

_CHUNK = 4096  # bytes
_DRAIN_SECONDS = 5  # for the last output to be taken
_STRUCT_BYTES = 628  # of a WSAPROTOCOL_INFOW, and more than a WSADATA has
# A console's input: Ctrl-C as a signal, whole lines, echo and selecting by mouse; escape sequences.
_COOKED_INPUT, _TERMINAL_INPUT = 0x1 | 0x2 | 0x4 | 0x40, 0x200
_TERMINAL_OUTPUT = 0x1 | 0x4 | 0x8  # control codes, escape sequences, and a bare line feed

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = ctypes.c_ssize_t
_winsock = ctypes.WinDLL("ws2_32")


class Channel:
    """The way to the caller: that socket, or else stdio. `reads` and `writes` are for `select`."""

    def __init__(self, handle: int | None) -> None:
        self.screen = 1 if handle is None else -1
        self._found: dict[int, int] = {}  # the mode of each descriptor that is a console
        self._shower: threading.Thread | None = None
        self._far: socket.socket | None = None  # the threads' end
        if lent := _duplicate(msvcrt.get_osfhandle(0) if handle is None else handle):
            self._socket = lent
        else:
            self._socket, self._far = socket.socketpair()
            for end in (self._socket, self._far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                # Small, so that a BBS which has stopped reading is soon felt.
                end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CHUNK)
                end.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _CHUNK)
        self.reads = self.writes = self._socket.fileno()

    def take_over(self) -> None:
        if not self._far:
            return
        self._change_mode(0, off=_COOKED_INPUT, on=_TERMINAL_INPUT)
        self._change_mode(1, off=0, on=_TERMINAL_OUTPUT)
        threading.Thread(target=_carry_keys, args=[self._far], daemon=True).start()
        shower = threading.Thread(target=_carry_output, args=[self._far], daemon=True)
        shower.start()
        self._shower = shower

    def give_back(self) -> None:
        if self._shower:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
            self._shower.join(_DRAIN_SECONDS)
        for descriptor, mode in self._found.items():
            _kernel.SetConsoleMode(_handle(descriptor), mode)
        # If the BBS has set the socket to linger, closing even a duplicate could reset the call.
        self._socket.detach()

    def read(self, most: int) -> bytes:
        return self._socket.recv(most)

    def write(self, data: bytes) -> int:
        return self._socket.send(data)

    def _change_mode(self, descriptor: int, off: int, on: int) -> None:
        if (mode := _console_mode(descriptor)) is not None:
            self._found[descriptor] = mode
            if not _kernel.SetConsoleMode(_handle(descriptor), mode & ~off | on):
                raise Failure(
                    "this console cannot act as a terminal; that takes Windows 10 or later,"
                    ' with "Use legacy console" turned off'
                )


@cache
def _duplicate(handle: int) -> socket.socket | None:
    """The door's own handle on an inherited socket, in whatever mode the BBS has it."""
    about = ctypes.create_string_buffer(_STRUCT_BYTES)
    # One start more than Python undoes as it exits, since the last clean-up resets every socket.
    _winsock.WSAStartup(0x0202, about)
    if not 0 < handle < 2**32 or _winsock.WSADuplicateSocketW(HANDLE(handle), os.getpid(), about):
        return None
    try:
        return socket.fromshare(about.raw)
    except OSError:
        return None


def _carry_keys(far: socket.socket) -> None:
    # Python has put stdio in binary mode.
    keys = iter(partial(os.read, 0, _CHUNK), b"") if _console_mode(0) is None else _console_keys()
    with suppress(OSError):
        for data in keys:
            far.sendall(data)
    _hang_up(far)


def _carry_output(far: socket.socket) -> None:
    on_console = _console_mode(1) is not None
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    with suppress(OSError):
        while data := far.recv(_CHUNK):
            if on_console:
                _show(decoder.decode(data))
            else:
                while data:
                    data = data[os.write(1, data) :]
    _hang_up(far)


def _hang_up(far: socket.socket) -> None:
    with suppress(OSError):
        far.shutdown(socket.SHUT_WR)


def _console_keys() -> Iterator[bytes]:
    """The console's keys, as UTF-8. Python's own reader would take Ctrl-Z for the end."""
    decoder = codecs.getincrementaldecoder("utf-16-le")("replace")
    typed, count = ctypes.create_string_buffer(_CHUNK), DWORD()
    while _kernel.ReadConsoleW(_handle(0), typed, _CHUNK // 2, ctypes.byref(count), None):
        yield decoder.decode(typed.raw[: 2 * count.value]).encode()


def _show(text: str) -> None:
    """Write to the console in UTF-16, so that its code page neither matters nor has to change."""
    wide = text.encode("utf-16-le")
    if not _kernel.WriteConsoleW(_handle(1), wide, len(wide) // 2, ctypes.byref(DWORD()), None):
        raise ctypes.WinError(ctypes.get_last_error())


def _handle(descriptor: int) -> HANDLE:
    return HANDLE(msvcrt.get_osfhandle(descriptor))


def _console_mode(descriptor: int) -> int | None:
    mode = DWORD()
    with suppress(OSError):
        if _kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)):
            return mode.value
    return None


def is_socket(handle: int) -> bool:
    return _duplicate(handle) is not None


def leads_nowhere(descriptor: int) -> bool:
    try:
        return stat.S_ISCHR(os.fstat(descriptor).st_mode) and _console_mode(descriptor) is None
    except OSError:
        return True


def stdio_may_be_the_socket() -> bool:
    """Whether to use stdio if a drop file's socket is no socket.

    Not if it is a console: Windows gives a socket's door one, which no caller can see.
    """
    return _console_mode(0) is None


def charset_of(descriptor: int) -> str | None:
    """The only charset that a descriptor takes, if it carries text and not bytes."""
    return None if _console_mode(descriptor) is None else "utf-8"


def appending(path: str, flags: int) -> int:
    """An `opener` for a log that several processes write, and that may be renamed meanwhile.

    A process that inherited a file opened in the usual way would write over the others' lines.
    """
    append_only, shared_with_all, open_or_create = 0x100084, 0x7, 4
    handle = _kernel.CreateFileW(path, append_only, shared_with_all, None, open_or_create, 0, None)
    if handle == -1:
        raise ctypes.WinError(ctypes.get_last_error())
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)


def try_lock(descriptor: int) -> bool:
    """Lock a file until it is closed, unless another process has. Returns whether it is ours."""
    try:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    except PermissionError:
        return False
    return True


def detached(command: list[str], directory: Path, output: IO[bytes]) -> "Popen[bytes]":
    """Start a process that outlives the call, and has nothing of the BBS's open."""
    import subprocess

    def start(flags: int) -> "Popen[bytes]":
        # With no console at all, each process that it starts would open a window for one.
        flags |= subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=directory,
            creationflags=flags,
        )

    try:
        return start(subprocess.CREATE_BREAKAWAY_FROM_JOB)
    except PermissionError:  # the BBS has the door in a job that nothing may leave
        return start(0)
