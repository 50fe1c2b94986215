"""Callers who have lines: they type a line, and read what is printed after it."""

import re

from tests.harness.clients import Client
from tests.harness.emulator import MuteEmulator
from tests.harness.player import PASSWORD
from tests.harness.process import program
from tests.harness.telnet import IAC, SB, SE, TTYPE, TelnetCaller

GO_AHEAD = IAC + b"\xf9"
_ESCAPES = re.compile(r"\x1b(?:\[[0-9;?>]*[@-~]|\][^\a]*\a|[=78])|\r")


class Typist:
    """For a Player."""

    line_end = "\r"
    _read_to = 0

    @property
    def unread(self):
        return _ESCAPES.sub("", self.raw[self._read_to :].decode("utf-8", "replace"))

    async def hear(self, pattern):
        """All that has been printed since the last time, once it has `pattern` in it."""
        await self.until(lambda: re.search(pattern, self.unread), repr(pattern))
        text, self._read_to = self.unread, len(self.raw)
        return text

    async def say(self, line, pattern=r"> $"):
        self.press(line, self.line_end)
        return await self.hear(pattern)

    async def log_in(self, handle, password=PASSWORD):
        await self.hear("Handle: ")
        if not handle:
            await self.say("", r"(?s)Lobby.*> ")
            return self
        if "New" in await self.say(handle, "assword: "):
            await self.say(password, "Again: ")
        await self.say(password, r"(?s)(Lobby|rules).*> ")
        return self

    async def play_by_words(self, heard=""):
        """To the end of a game, keeping the first die once a turn. Returns the last words."""
        while True:
            while not re.search(r"Your\s+turn\.\n|Game over", heard):  # a client may wrap it
                heard += await self.hear(r"\n")
            if "Game over" in heard:
                return heard
            rolled = await self.say("roll", r"(?s)Roll 1 of 3.*> ")
            face = re.search(r"of 3: (\d)", rolled)[1]
            rolled = await self.say(f"keep {face}", r"(?s)Roll 2 of 3.*> ")
            box = re.search(r"Pays most: (.+?) \d+[,.]|Open: (.+?)(?:,|\.\n)", rolled)
            heard = await self.say(f"score {box[1] or box[2]}", r" took \d+ in|Score 0 in")
            if "Score 0 in" in heard:
                heard = await self.say("yes", r" took \d+ in")


class RawCaller(Typist, TelnetCaller):
    """A bare socket, as from a script: it answers nothing."""

    line_end = "\n"

    def __init__(self):
        super().__init__(emulator=MuteEmulator)

    def answer(self, command):
        return b""


class TerminalTypist(Typist, TelnetCaller):
    """A full terminal, which sends each key as it is typed."""


class MudCaller(Typist, TelnetCaller):
    line_end = "\r\n"

    def __init__(self, types=("Mudlet", "ANSI-TRUECOLOR", "MTTS 2349")):
        super().__init__(emulator=MuteEmulator)
        self.types, self.go_aheads = list(types), 0

    def data_received(self, data):
        self.go_aheads += data.count(GO_AHEAD)
        super().data_received(data.replace(GO_AHEAD, b""))

    def answer(self, command):
        if command[1:2] != SB:
            return super().answer(command)
        name = self.types.pop(0) if len(self.types) > 1 else self.types[0]
        return IAC + SB + TTYPE + b"\0" + name.encode() + IAC + SE


class Netcat(Typist, Client):
    """Its terminal stays in line mode, echoes, and holds back its reports until Enter."""

    command = "nc 127.0.0.1 {port}"


class TinTin(Typist, Client):
    @classmethod
    async def dial(cls, port):
        return cls([program("tt++"), "-G", "-e", f"#session yacht 127.0.0.1 {port}"])


class TinyFugue(Typist, Client):
    command = "tf5 -f -v 127.0.0.1 {port}"
