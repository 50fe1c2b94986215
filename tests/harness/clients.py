"""Real client programs, each on a pseudo-terminal with an emulator at its other end."""

import asyncio
import os
import pty
import signal
import subprocess
import tempfile
import termios

from tests.harness.player import PtyPlayer
from tests.harness.process import program


class Client(PtyPlayer):
    command = ""

    @classmethod
    async def dial(cls, port, **terminal):
        name, *arguments = cls.command.format(port=port).split()
        return cls([program(name), *arguments], **terminal)

    def __init__(self, command, **terminal):
        super().__init__(**terminal)
        self._tty, theirs = pty.openpty()
        termios.tcsetwinsize(self._tty, (self.screen.lines, self.screen.columns))
        self._home = tempfile.TemporaryDirectory()  # in which a client may keep its own files
        self._process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={"TERM": "xterm", "HOME": self._home.name},
            start_new_session=True,
        )
        os.close(theirs)
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._tty, self._read)

    def _read(self):
        try:
            data = os.read(self._tty, 65536)
        except OSError:  # how Linux says that the other end has closed
            data = b""
        if data:
            self.receive_piece(data)
        else:
            self.drop()

    def send(self, data):
        if not self.closed:
            os.write(self._tty, data)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._tty, (rows, columns))
        self._process.send_signal(signal.SIGWINCH)

    def drop(self):
        if not self.closed:
            self._loop.remove_reader(self._tty)
            self._process.kill()
            self._process.wait()
            os.close(self._tty)
            self._home.cleanup()
            self.hung_up()


class InetutilsTelnet(Client):
    command = "inetutils-telnet 127.0.0.1 {port}"


class BusyboxTelnet(Client):
    command = "busybox telnet 127.0.0.1 {port}"


class Plink(Client):
    command = "plink -telnet -P {port} 127.0.0.1"
