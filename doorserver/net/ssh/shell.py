"""The one channel of an SSH call, which carries the game."""

import asyncssh

from doorserver.errors import Refused
from doorserver.model.calls import Call
from doorserver.model.charsets import PLAIN
from doorserver.model.gatherings import CODE_LIMIT
from doorserver.net.meter import Flood, Meter
from doorserver.net.ssh.connection import PARTING_SECONDS, SshConnection
from doorserver.session import Session
from doorserver.term.stream import StreamTerminal


class Shell(asyncssh.SSHServerSession[bytes]):
    """The game on a channel, and the terminal's pipe. Commands and SFTP are refused by default."""

    def __init__(self, line: SshConnection) -> None:
        self._line = line
        self._meter = Meter()
        self._session: Session | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        line, terminal_type = self._line, self._channel.get_terminal_type()
        line.deadline.cancel()
        self._terminal = StreamTerminal(self, PLAIN if terminal_type is None else None)
        self._terminal.named((terminal_type or "")[:40])
        self._terminal.resize(*self._channel.get_terminal_size()[:2])
        user = line.get_extra_info("username", "")[:CODE_LIMIT]
        code = user if user.lower().startswith("join-") else ""
        call = Call("ssh", line.address, ssh_key=line.key, code=code)
        try:
            self._session = line.gate.open(self._terminal, call)
        except Refused as refusal:
            self._terminal.close(str(refusal))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._session:
            self._terminal.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        try:
            self._terminal.feed(self._meter.allow(data))
        except Flood:
            self.abort()

    def eof_received(self) -> bool:
        if session := self._session:
            session.hall.clock.later(PARTING_SECONDS, lambda: session.end(""))
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.hang_up_in(PARTING_SECONDS)
        if self._session:
            self._session.end("")

    def write(self, data: bytes) -> None:
        self._channel.write(data)

    def get_write_buffer_size(self) -> int:
        return 0 if self.is_closing() else self._channel.get_write_buffer_size() + self._line.unsent

    def is_closing(self) -> bool:
        return self._channel.is_closing() or self._line.wire.is_closing()

    def close(self) -> None:
        self._channel.exit(0)
        self._line.hang_up_in(PARTING_SECONDS)

    def abort(self) -> None:
        self._line.wire.abort()
