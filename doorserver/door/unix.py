"""What a door needs of Unix. `windows` has the same names."""

import os
import signal
import stat
import sys
import termios
import tty
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from doorserver.files import private

if TYPE_CHECKING:
    from subprocess import Popen

assert sys.platform != "win32"

HANG_UPS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)
LONGEST_SELECT = float("inf")  # seconds; a signal ends one
TERMINAL_TYPE = ""  # where $TERM does not say

appending = private  # an `opener` for a log that several processes write


class Channel:
    """The way to the caller: that socket, or else stdio. `reads` and `writes` are for `select`."""

    def __init__(self, socket: int | None) -> None:
        if socket is None:
            self.reads, self.writes = 0, 1
        else:
            self.reads = self.writes = os.dup(socket)  # it has a low number, which `select` needs
        self.screen = self.writes
        self._found: list[Any] | None = None

    def take_over(self) -> None:
        # A BBS's threads block and ignore signals, and so would the door and a server it starts.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        with suppress(termios.error):
            self._found = termios.tcgetattr(self.reads)
            tty.setraw(self.reads, termios.TCSANOW)

    def give_back(self) -> None:
        if self._found:
            with suppress(termios.error):
                termios.tcsetattr(self.reads, termios.TCSANOW, self._found)

    def read(self, most: int) -> bytes:
        return os.read(self.reads, most)

    def write(self, data: bytes) -> int:
        return os.write(self.writes, data)


def is_socket(descriptor: int) -> bool:
    try:
        return stat.S_ISSOCK(os.fstat(descriptor).st_mode)
    except (OSError, OverflowError):
        return False


def leads_nowhere(descriptor: int) -> bool:
    try:
        return os.path.samestat(os.stat(descriptor), os.stat(os.devnull))
    except OSError:
        return False


def stdio_may_be_the_socket() -> bool:
    """Whether to use stdio if a drop file's socket is no socket. Many give their pty as one."""
    return True


def charset_of(descriptor: int) -> str | None:
    """The only charset that a descriptor takes, if it carries text and not bytes."""
    return None


def try_lock(descriptor: int) -> bool:
    """Lock a file until it is closed, unless another process has. Returns whether it is ours."""
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def detached(command: list[str], directory: Path, output: IO[bytes]) -> "Popen[bytes]":
    """Start a process that outlives the call, and has nothing of the BBS's open."""
    from subprocess import DEVNULL, Popen

    return Popen(
        command, stdin=DEVNULL, stdout=output, stderr=output, cwd=directory, start_new_session=True
    )
