"""A stand-in for a BBS: it runs the door on a pty or a socket, or calls the server by RLogin."""

import asyncio
import json
import os
import pty
import signal
import socket
import subprocess
import tempfile
import termios
import tty
from contextlib import suppress
from pathlib import Path

import pytest

from doorserver.config.settings import TrustedBoard
from doorserver.sysop.claim import is_free
from tests.harness.calling import eventually
from tests.harness.commodore import Commodore, typed
from tests.harness.narrow import NarrowPlayer
from tests.harness.player import PtyPlayer, SocketPlayer
from tests.harness.process import COMMAND

SAMPLES = Path(__file__).parents[1] / "door" / "dropfiles"
HARBOUR = TrustedBoard("HBR", ("127.0.0.1",), "tide-table")
needs_proc = pytest.mark.skipif(not os.path.exists("/proc/self/fd"), reason="needs /proc")


def door32(directory, alias, kind=0, handle=-1, minutes=60, ansi=1, user=7, terminal_ini=""):
    """A new node's directory, and the drop file in it."""
    path = Path(tempfile.mkdtemp(dir=directory)) / "door32.sys"
    lines = (kind, handle, 38400, "Test BBS", user, "Real Name", alias, 50, minutes, ansi, 1)
    path.write_text("".join(f"{line}\r\n" for line in lines), "cp437", newline="")
    if terminal_ini:
        path.with_name("terminal.ini").write_text(terminal_ini)
    return path


def bbsdev(directory, alias, key, charset="IBM437"):
    path = Path(tempfile.mkdtemp(dir=directory)) / "BBSDEV.DRP"
    lines = ("1.0", "stdio", "", alias, key, 80, 24, "Y", "N", "", "", charset)
    path.write_text("".join(f"{line}\r\n" for line in lines), "utf-8", newline="")
    return path


class Node(PtyPlayer):
    """A caller whose BBS has started a command for them, with next to no environment.

    `ours` and `theirs` are the two ends of the line. The BBS keeps both open, as a real one does.
    """

    def __init__(self, channel="cooked", charset="cp437", **terminal):
        super().__init__(charset, **terminal)
        self.channel, self.process = channel, None
        if channel == "socket":
            with socket.create_server(("127.0.0.1", 0)) as listener:
                self.ours = socket.create_connection(listener.getsockname()).detach()
                self.theirs = listener.accept()[0].detach()
        else:
            self.ours, self.theirs = pty.openpty()
            termios.tcsetwinsize(self.ours, (self.screen.lines, self.screen.columns))
            if channel == "raw":
                tty.setraw(self.theirs)
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self.ours, self._read)

    def start(self, *arguments, env=(), before=None, inherited=()):
        on_socket = self.channel == "socket"
        stdio = subprocess.DEVNULL if on_socket else self.theirs
        homes = {name: os.environ[name] for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=stdio,
            stdout=stdio,
            stderr=stdio,
            pass_fds=[*inherited, self.theirs] if on_socket else inherited,
            env={"LANG": "C.UTF-8", **homes, **dict(env)},
            start_new_session=True,
            preexec_fn=before,
        )
        return self

    def _read(self):
        self.receive_piece(os.read(self.ours, 65536))

    def send(self, data):
        if not self.closed:
            os.write(self.ours, data)

    def close_line(self):
        if not self.closed:
            self._loop.remove_reader(self.ours)
            os.close(self.ours)
            self.hung_up()

    async def exit_status(self):
        await eventually(lambda: self.process.poll() is not None)
        return self.process.returncode

    async def back_to_the_board(self, *farewell):
        await self.see(*farewell, "Press a key")
        self.press(" ")
        return await self.exit_status()

    def drop(self):
        self.close_line()
        if self.process:
            self.process.kill()
            self.process.wait()
        if self.theirs is not None:
            os.close(self.theirs)
            self.theirs = None


def door(host, alias="Salty", channel="cooked", *flags, charset="cp437", **drop):
    """A door for the `board` or `server` fixture, which hangs it up at the end of the test."""
    node = Node(channel, charset)
    host.callers.append(node)
    if channel == "socket":
        drop = {"kind": 2, "handle": node.theirs} | drop
    return node.start("door", door32(host.data.parent, alias, **drop), *places(host), *flags)


class CommodoreNode(NarrowPlayer, Node):
    """On a board that passes every byte through."""

    def __init__(self, channel="raw"):
        super().__init__(channel, emulator=Commodore)

    def press(self, *keys):
        self.send(typed("".join(keys)))


class SynchronetCommodore(CommodoreNode):
    """Synchronet makes ASCII and its own cursor codes of the keys, for any door."""

    TERMINAL_INI = "cols=40\nrows=24\ndesc=PETSCII\ntype=PETSCII\nchars=CBM-ASCII\n"
    _CODES = bytes.maketrans(
        bytes([19, 147, 148, 20, 157, 29, 145, 17, *range(192, 224)]),
        bytes([2, 5, 22, 8, 29, 6, 30, 10, *range(96, 128)]),
    )

    def send(self, data):
        super().send(data.translate(self._CODES).swapcase())


def commodore_door(host, synchronet=False, channel="raw", flags=(), env=(), **drop):
    """Ann, whom the door knows for a Commodore by Synchronet's file, or else by the flag."""
    host.callers.append(node := (SynchronetCommodore if synchronet else CommodoreNode)(channel))
    if synchronet:
        drop = {"terminal_ini": node.TERMINAL_INI} | drop
    else:
        flags = ("--charset", "petscii", *flags)
    if channel == "socket":
        drop |= {"kind": 2, "handle": node.theirs}
    drop_file = door32(host.data.parent, "Ann", **{"ansi": 0} | drop)
    return node.start("door", drop_file, *places(host), *flags, env=env)


def door_on(host, drop_file, *flags, kind=Node, **terminal):
    """A door on a pty, for this drop file."""
    host.callers.append(node := kind(**terminal))
    return node.start("door", drop_file, *places(host), *flags)


def places(host):
    return getattr(host, "places", ("--data", host.data))


def server_pid(data):
    with suppress(FileNotFoundError):
        return json.loads((data / "link.json").read_text())["pid"]


async def end_started_server(host):
    """Hang up every door, and stop the server that one of them started."""
    host.hang_up_all()

    def gone():
        if pid := not is_free(host.data) and server_pid(host.data):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
        return is_free(host.data)

    await eventually(gone)


class RloginCaller(SocketPlayer):
    @classmethod
    async def dial(cls, host, *fields, source="127.0.0.1", charset="cp437", **terminal):
        """Sends the handshake, if it is given its three fields."""
        caller = await cls.connect(host.ports["rlogin"], source, charset=charset, **terminal)
        host.callers.append(caller)
        if fields:
            caller.press("\0".join(["", *fields, ""]))
        return caller


async def sit_alone(caller):
    """From the lobby to a solo table, past the instructions."""
    await caller.see("Lobby")
    return await caller.start_solo()
