"""A stand-in for a BBS on Windows: it runs the door on pipes, or lends it a socket."""

import asyncio
import json
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import doorserver
from doorserver.link.client import described
from tests.harness.calling import eventually
from tests.harness.player import Player

# In a virtual environment, two launchers stand between a BBS and the door.
_LAUNCHER = Path(sys.executable).with_name("doorserver.exe")
COMMAND = (_LAUNCHER,) if _LAUNCHER.exists() else (sys.executable, "-m", "doorserver")


class Bbs:
    """Its folder's name has a space and a letter that is not ASCII, as a Windows user's may."""

    def __init__(self, directory):
        self.home = directory / "Zoë's board"
        self.home.mkdir()
        self.data, self.config = self.home / "data", self.home / "doorserver.toml"
        self.config.touch()
        self.places = ["--data", self.data, "--config", self.config]
        self.environment = {**os.environ, "PYTHONPATH": str(Path(doorserver.__file__).parents[1])}
        for name in ("TERM", "PYTHONIOENCODING"):
            self.environment.pop(name, None)
        self.nodes, self._processes = [], []

    def start(self, *arguments, **how):
        command = [*COMMAND, *map(str, [*arguments, *self.places])]
        process = subprocess.Popen(command, **{"env": self.environment, "cwd": self.home} | how)
        self._processes.append(process)
        return process

    async def run(self, *arguments, status=0):
        """What the command printed."""
        process = self.start(
            *arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        said = (await asyncio.to_thread(process.communicate, timeout=60))[0].decode(
            errors="replace"
        )
        assert process.returncode == status, said
        return said

    async def status(self):
        return json.loads(await self.run("admin", "status", "--json"))

    def door32(self, alias, handle=None):
        path = Path(tempfile.mkdtemp(dir=self.home)) / "DOOR32.SYS"
        line = (2, handle) if handle else (0, -1)
        fields = (*line, 38400, "Stand-in", sum(alias.encode()), "Real Name", alias, 50, 60, 1, 1)
        path.write_text("".join(f"{it}\n" for it in fields), "cp437")
        return path

    def kill_the_server(self):
        os.kill(described(self.data)["pid"], signal.SIGTERM)

    @property
    def log(self):
        path = self.data / "door.log"
        return path.read_text(errors="replace") if path.exists() else ""

    async def close(self):
        for node in self.nodes:
            node.hang_up()
        await self.run("admin", "stop")
        for process in self._processes:
            process.kill()
            process.wait()


class Node(Player):
    def __init__(self, bbs):
        super().__init__("cp437")
        self.process = None
        self._loop = asyncio.get_running_loop()
        bbs.nodes.append(self)

    def listen(self, read):
        def carry():
            with suppress(RuntimeError):  # the test is over
                with suppress(OSError, ValueError):
                    while data := read(4096):
                        self._loop.call_soon_threadsafe(self.receive, data)
                self._loop.call_soon_threadsafe(self.hung_up)

        threading.Thread(target=carry, daemon=True).start()

    async def exit_status(self):
        await eventually(lambda: self.process.poll() is not None)
        return self.process.returncode

    async def back_to_the_board(self, *farewell):
        await self.see(*farewell, "Press a key")
        self.press(" ")
        return await self.exit_status()

    async def sit_alone(self):
        await self.see("Lobby")
        await self.ask("S\r", "Your turn")
        await self.ask("?\r", "Help")
        await self.ask("Q", "Your turn")
        return self


class OnPipes(Node):
    def __init__(self, bbs, alias="Salty", drop=None, **how):
        super().__init__(bbs)
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        drop = drop or bbs.door32(alias)
        self.process = bbs.start("door", drop, stderr=subprocess.STDOUT, bufsize=0, **pipes, **how)
        self.listen(self.process.stdout.read)

    def send(self, data):
        with suppress(OSError, ValueError):
            self.process.stdin.write(data)

    def hang_up(self):
        self.process.stdin.close()


class OnSocket(Node):
    """`lent` is the BBS's end of the call, and `named` is how the door is told of it."""

    def __init__(self, bbs, alias="Salty", named="in the file", blocking=True):
        super().__init__(bbs)
        self._caller, self.lent = socket.socketpair()
        self.lent.setblocking(blocking)
        self.listen(self._caller.recv)
        handle = self.lent.fileno()
        drop = bbs.door32(alias, handle if named == "in the file" else None)
        flags = ["--socket", handle] if named == "by a flag" else []
        stdio = subprocess.STARTUPINFO()
        if named == "as stdio":
            stdio.dwFlags = subprocess.STARTF_USESTDHANDLES
            stdio.hStdInput = stdio.hStdOutput = stdio.hStdError = handle
        self.lent.set_inheritable(True)
        self.process = bbs.start(
            *("door", drop, *flags),
            close_fds=False,
            startupinfo=stdio,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        self.lent.set_inheritable(False)

    def send(self, data):
        with suppress(OSError):
            self._caller.sendall(data)

    def hang_up(self):
        with suppress(OSError):
            self._caller.shutdown(socket.SHUT_RDWR)
        self._caller.close()

    def reset(self):
        self._caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
        self._caller.close()

    async def lent_blocks(self):
        """Windows has no call that says, so this tries a read for which a key comes late."""
        while select.select([self.lent], [], [], 0)[0]:
            assert self.lent.recv(4096), "the line has closed"
        self._loop.call_later(0.5, self.press, "M")
        try:
            assert await asyncio.to_thread(self.lent.recv, 1) == b"M"
        except BlockingIOError:
            await eventually(lambda: select.select([self.lent], [], [], 0)[0])
            assert self.lent.recv(1) == b"M"
            return False
        return True
