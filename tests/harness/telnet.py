"""A telnet caller on a real socket, which negotiates as an xterm's telnet would."""

import re
import struct

from tests.harness.player import SocketPlayer

IAC, DONT, DO, WONT, WILL, SB, SE = (bytes([code]) for code in (255, 254, 253, 252, 251, 250, 240))
TTYPE, NAWS = b"\x18", b"\x1f"
_COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0", re.DOTALL)


class TelnetCaller(SocketPlayer):
    terminal_type = b"XTERM"

    @classmethod
    async def dial(cls, port, source="127.0.0.1", **terminal):
        return await cls.connect(port, source, **terminal)

    def connection_made(self, transport):
        super().connection_made(transport)
        self.commands = []  # every telnet command that the server has sent
        self._pending = b""

    def data_received(self, data):
        data = self._pending + data
        for command in _COMMAND.findall(data):
            self.commands.append(command)
            self.send(self.answer(command))
        text, iac, rest = _COMMAND.sub(b"", data).partition(IAC)
        self._pending = iac + rest
        self.receive(text)

    def answer(self, command):
        verb, option = command[1:2], command[2:3]
        if verb == SB:
            return IAC + SB + TTYPE + b"\0" + self.terminal_type + IAC + SE
        if verb == DO:
            size = self.naws(self.screen.columns, self.screen.lines) if option == NAWS else b""
            return IAC + WILL + option + size
        return IAC + DO + option if verb == WILL else b""

    def naws(self, columns, rows):
        size = struct.pack(">HH", columns, rows).replace(IAC, IAC + IAC)
        return IAC + SB + NAWS + size + IAC + SE
