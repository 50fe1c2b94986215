"""A line to the server in each rendering, and what can be read off it."""

import asyncio
import json
import re
import struct
from contextlib import suppress

from websockets.asyncio.client import connect

from bench.monkey import screens
from doorserver.net.web import messages
from doorserver.render.cells.stage import WIDE
from doorserver.term.caps import TerminalCaps
from tests.harness.commodore import Commodore, CommodoreCaller, typed
from tests.harness.emulator import Emulator, MuteEmulator
from tests.harness.player import Player, SocketPlayer
from tests.harness.telnet import TelnetCaller
from tests.harness.ways import PageCaller

APOLOGY = "something went wrong"
_COLOURS = re.compile(rb"\x1b\[[\d;]*m")
_CODES = re.compile(r"\x1b\[[\d;?]*[@-~]|[\r\a]")
_CURSOR_MOVE = re.compile(rb"\x1b\[\d+;\d+H")
_HEADING = re.compile(r"^(?:> )?([\w ]+)[.?](?: (.*))?$", re.MULTILINE)
_PROMPT = re.compile(r"\W*([A-Z][\w ]+:)")
_ALTERNATE_SCREEN = 1049 << 5  # as pyte numbers it; the server uses it for UTF-8 alone

WITH_A_LINE = (
    *("Lobby", "Table", "Game", "Game over", "Score sheet", "Drill"),
    *("Private table", "Event", "Games night", "Event card", "Podium"),
)


class Reading(Player):
    """Counts each screen as it arrives. A subclass has `read`, `rendering` and `prompt`."""

    coverage = None  # until it is set, nothing is counted
    name = None  # of the screen on show, if that can be told
    words = ""  # that are on it
    answers = 0  # how often anything has arrived
    apology = ""
    in_lines = False
    _counted = None

    def receive(self, data):
        super().receive(_COLOURS.sub(b"", data))  # they would take most of the emulator's time
        del self.raw[1:]
        self.answers += 1
        for title in self.read(data):
            self.name = screens.named(title, self.words)
            if (self.name, self.rendering) != self._counted and self.coverage is not None:
                self._counted = self.name, self.rendering
                self.coverage[self._counted] += 1
        if APOLOGY in " ".join(self.words.split()):
            self.apology = self.words

    def read(self, data):
        """Sets `words`, and gives the screen of each title that has come, or None for no title."""
        self.words = self.text
        bar = self.words.partition("\n")[0].strip().removeprefix("Yacht-Zee!").strip()
        return [screens.titled(*re.split("  +", bar)[:2])]

    @property
    def cursor_row(self):
        return self.screen.cursor.y

    @property
    def prompt(self):
        found = _PROMPT.match(self.screen.row(self.cursor_row))
        asks = self.in_lines or self.name == "Title" or "Enter ok" in self.words
        return found[1] if found and asks else ""

    @property
    def has_line(self):
        """Where a key needs an Enter."""
        asks = self.prompt or re.search(
            r"Y (yes|accept|join)|N stay|^(Yes|Stay)$", self.words, re.M
        )
        return self.name in WITH_A_LINE and not (self.in_lines or asks)

    async def answered(self, since, seconds):
        """Whether anything has come, or the line has closed, since `answers` was `since`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.answers == since and not self.closed:
                    self._news.clear()
                    await self._news.wait()
        return self.answers != since or self.closed

    def press(self, *keys):
        self.send("".join(keys).encode(self.charset, "replace"))

    def tap(self, chance):
        self.click_at(*self.aim(chance))

    def aim(self, chance):
        """Mostly at something that is written."""
        rows = enumerate(self.words.splitlines())
        written = [(it.start(), y) for y, row in rows for it in re.finditer(r"\w+", row)]
        anywhere = chance.randrange(90), chance.randrange(26)
        return chance.choice([*written, *[anywhere] * 10])

    def resize(self, columns, rows):
        """Not every terminal can."""


class Terminal(Reading):
    """Takes ANSI or plain text, and so may be shown any layout but the document."""

    _title = None  # in lines: the last that was said
    _is_ascii = False  # the last lobby, which has lines and blocks in any other charset
    _is_stale = False  # `words`, which came before the last key

    def press(self, *keys):
        self._is_stale = True
        super().press(*keys)

    def read(self, data):
        said = _CODES.sub("", data.decode(self.charset, "replace"))
        titles = [it for heading in _HEADING.findall(said) if (it := screens.titled(*heading))]
        if _CURSOR_MOVE.search(data):
            self.in_lines = False
        elif "Yacht-Zee! at" in said:
            self.in_lines, self._title = True, "Title"
        elif titles:
            self.in_lines = True
        if not self.in_lines:
            titles = super().read(data)
            if "Lobby" in titles:
                self._is_ascii = self.words.isascii()
            return titles
        self.words = said if self._is_stale else self.words[-2000:] + said
        self._is_stale = False
        titles = titles or [self._title]
        self._title = screens.named(titles[-1], self.words)
        return titles

    @property
    def rendering(self):
        """None for the wide screen in ASCII, which callers are not led to."""
        if self.in_lines:
            return screens.LINES
        caps = TerminalCaps.of("").within(self.screen.columns, self.screen.lines)
        if caps.in_lines or caps.columns < WIDE:
            return None if caps.in_lines else screens.NARROW
        if _ALTERNATE_SCREEN in self.screen.mode:
            return screens.UTF8
        return None if self._is_ascii and self.words.isascii() else screens.CP437

    def resize(self, columns, rows):
        self.screen.resize(max(1, min(rows, 60)), max(1, min(columns, 140)))
        self.screen.erase_in_display(2)  # or the old layout would be counted for the new one
        self.send(self.window(columns, rows))


class Telnet(Terminal, TelnetCaller):
    def window(self, columns, rows):
        return self.naws(columns, rows)


class Relayed(Terminal, SocketPlayer):
    """Brought by a board, over RLogin."""

    def window(self, columns, rows):
        return b"\xff\xffss" + struct.pack(">4H", rows, columns, 0, 0)


class Petscii(Reading, CommodoreCaller):
    """Its lines are not read, so a monkey that has asked for them is lost until it leaves them."""

    rendering = screens.PETSCII

    def __init__(self):
        Player.__init__(self, emulator=Commodore)

    def press(self, *keys):
        self.send(typed("".join(keys).encode("latin-1", "replace").decode("latin-1")))

    def tap(self, chance):
        self.send(bytes([chance.randrange(256)]))


class Browser(Reading, PageCaller):
    """What the web page says. Its window is the document, or else the wide screen."""

    _elements = ()

    @classmethod
    async def open(cls, port, rendering, coverage, before=None):
        """`before` is the page that this one reloads."""
        self, kept = cls(), before.told if before else {}
        self.coverage, self.told, self._outbox = coverage, {"edition": 0}, asyncio.Queue()
        self.socket = await connect(f"ws://127.0.0.1:{port}/socket", proxy=None, ping_interval=None)
        self.is_document = rendering == screens.DOCUMENT
        token, login = kept.get("token", ""), kept.get("login", "")
        self.say(hello=token, login=login, document=self.is_document)
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        return self

    @property
    def rendering(self):
        return screens.DOCUMENT if self.is_document else screens.WEB_WIDE

    @property
    def cursor_row(self):
        _, row = self.told.get("cursor") or (0, 0)
        return row

    @property
    def prompt(self):
        if not self.is_document:
            return super().prompt
        asked = next((it[1]["id"] for it in self._elements if "data-asked" in it[1]), "answer")
        return next((it[2] for it in self._elements if it[1].get("for") == asked), "")

    @property
    def tabs(self):
        """The labels of a list's tabs, in the document."""
        bars = (it for it in self._elements if it[1].get("aria-label") == "Tabs")
        return [button[2] for bar in bars for button in bar[2:]]

    def say(self, **message):
        with suppress(ValueError):  # a key that the page keeps to itself
            messages.read(json.dumps(message | {"seen": 0}).encode())
            super().say(**message)

    def drop(self):
        super().drop()
        for task in self._tasks:
            if task.done() and not task.cancelled():
                task.result()  # or a page that could not be read would pass for a silent one

    def read(self, data):
        self._elements = list(self._walk(self.told["view"])) if "view" in self.told else []
        if "farewell" in self.told or not self.is_document:
            return super().read(data)
        texts = (it for element in self._elements for it in element[2:] if isinstance(it, str))
        self.words = "\n".join(texts)
        title = self._text_of("h1").removeprefix(screens.BOARD)
        # Only here is a title sure to be one, so only here can a new screen be noticed.
        return [screens.titled(title, detail="always there") or title]

    def tap(self, chance):
        targets = [it[1]["data-tap"] for it in self._elements if "data-tap" in it[1]]
        if chance.random() < 0.1:
            self.say(key=chance.choice(("<back>", "<forward>")))
        elif not self.is_document:
            x, y = self.aim(chance)
            self.say(**{chance.choice(("tap", "click")): [x, y]})
        elif targets:
            at, choice = [chance.randrange(400) for _ in "xy"], chance.choice((None, 0, 1, 9))
            self.say(button=chance.choice(targets), at=at, choice=choice)

    def resize(self, columns, rows):
        self.is_document = columns < 80
        self.told.pop("view", None)
        self.say(document=self.is_document)

    def _walk(self, element):
        if isinstance(element, dict):
            element = self.told[f"#{element['part']}"]
        yield element
        for child in element[2:]:
            if not isinstance(child, str):
                yield from self._walk(child)

    def _text_of(self, tag):
        texts = (it for element in self._elements if element[0] == tag for it in element[2:])
        return next((it for it in texts if isinstance(it, str)), "")


# For each rendering: the type that its terminal gives, its charset and its window.
TERMINALS = {
    screens.UTF8: ("xterm", "utf-8", (80, 24)),
    screens.CP437: ("syncterm", "cp437", (80, 25)),
    screens.NARROW: ("xterm", "utf-8", (40, 24)),
    screens.PETSCII: ("petscii", "", (40, 25)),
    screens.LINES: ("dumb", "utf-8", (80, 24)),
    screens.WEB_WIDE: ("", "", (80, 24)),
    screens.DOCUMENT: ("", "", (40, 24)),
}


async def dial(ports, rendering, coverage, voucher=None, window=None):
    """A board's caller has a `voucher`: its tag, and their alias."""
    kind, charset, usual = TERMINALS[rendering]
    columns, rows = window or usual
    if rendering in screens.WEB:
        return await Browser.open(ports["web"], rendering, coverage)
    if rendering == screens.PETSCII:
        line, way = Petscii(), "petscii"
    else:
        emulator = MuteEmulator if rendering == screens.LINES else Emulator
        protocol = Relayed if voucher else Telnet
        line, way = protocol(charset, emulator, columns=columns, rows=rows), "telnet"
    line.coverage, line.terminal_type = coverage, kind.encode()
    port = ports["rlogin" if voucher else way]
    await asyncio.get_running_loop().create_connection(lambda: line, "127.0.0.1", port)
    if voucher:
        line.send("\0\0[{}]{}\0{}\0".format(*voucher, kind).encode())
    return line
