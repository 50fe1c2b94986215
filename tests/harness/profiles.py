"""Scripted callers that behave as other terminals are known to."""

from socket import SO_RCVBUF, SOL_SOCKET

from tests.harness.emulator import BbsEmulator, MuteEmulator
from tests.harness.telnet import DO, IAC, NAWS, SB, SE, TTYPE, WILL, WONT, TelnetCaller


class SyncTerm(TelnetCaller):
    """Agrees to BINARY yet wants CP437, and has the BBS keyboard and the three-byte mouse."""

    terminal_type = b"syncterm"

    def __init__(self, rows=24):
        super().__init__("cp437", BbsEmulator, rows=rows)

    def click_at(self, x, y):
        self.send(b"".join(b"\x1b[M" + bytes([button, x + 33, y + 33]) for button in b" #"))


class NetRunner(SyncTerm):
    """Sends a NUL after its type, and six bytes of size."""

    terminal_type = b"ANSI\0"

    def __init__(self):
        super().__init__(rows=25)

    def naws(self, columns, rows):
        return IAC + SB + NAWS + bytes([0, columns, 0, rows, 0, 0]) + IAC + SE


class WindowsTelnet(SyncTerm):
    """Refuses BINARY, ends a line with CR LF, and dies if it is asked for its environment."""

    terminal_type = b"ANSI"

    def answer(self, command):
        if command == IAC + DO + b"\x27":
            self.drop()
        return IAC + WONT + b"\0" if command == IAC + DO + b"\0" else super().answer(command)

    def press(self, *keys):
        super().press("".join(keys).replace("\r", "\r\n"))


class WifiModem(SyncTerm):
    """Raw TCP: it negotiates nothing."""

    def answer(self, command):
        return b""


class Bridge(TelnetCaller):
    """Sends its type unasked, as ENiGMA½'s telnet bridge does, and passes no reports on."""

    def __init__(self):
        super().__init__("cp437", MuteEmulator)

    def connection_made(self, transport):
        super().connection_made(transport)
        self.send(IAC + WILL + TTYPE + IAC + SB + TTYPE + b"\0ansi-bbs" + IAC + SE)

    def answer(self, command):
        return b""


class SlowLine(SyncTerm):
    """Bytes reach its screen only when the test lets them, from buffers the server cannot see."""

    on_the_way = None

    def hold(self):
        self.on_the_way = bytearray()

    def release(self):
        data, self.on_the_way = bytes(self.on_the_way), None
        self.receive(data)

    def receive(self, data):
        if self.on_the_way is None:
            super().receive(data)
        else:
            self.on_the_way += data
            self._news.set()


class Deaf(TelnetCaller):
    """Reads nothing after `stop_reading`."""

    def stop_reading(self):
        self.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, 2048)
        self.transport.pause_reading()
