"""A telnet caller on a real socket, which negotiates as an xterm's telnet would."""

import asyncio
import re
import struct

from tests.harness.player import Player

IAC, DONT, DO, WONT, WILL, SB, SE = (bytes([code]) for code in (255, 254, 253, 252, 251, 250, 240))
TTYPE, NAWS = b"\x18", b"\x1f"
_COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0", re.DOTALL)


class TelnetCaller(Player, asyncio.Protocol):
    terminal_type = b"XTERM"

    @classmethod
    async def dial(cls, port, source="127.0.0.1", **terminal):
        host = "::1" if ":" in source else "127.0.0.1"
        _, caller = await asyncio.get_running_loop().create_connection(
            lambda: cls(**terminal), host, port, local_addr=(source, 0)
        )
        return caller

    def connection_made(self, transport):
        self.transport = transport
        self.commands = []  # every telnet command that the server has sent
        self._pending = b""

    def connection_lost(self, exc):
        self.hung_up()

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

    def send(self, data):
        if data and not self.transport.is_closing():
            self.transport.write(data)

    def drop(self):
        self.transport.abort()
