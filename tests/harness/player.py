"""Somebody at a screen: what they see, and how they play. Any way in can carry one."""

import asyncio
import re

from tests.harness.emulator import Emulator

PATIENCE = 20  # seconds before a wait fails
ENTER, ESCAPE, TAB, BACKSPACE = "\r", "\x1b", "\t", "\x7f"
ROLL_AT_ONCE = " " + BACKSPACE  # any key ends the tumble, and this one types nothing
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PASSWORD = "mainsail"
WHOLE = re.compile(rb"\x1b\[(2[45];\d+H|\?25h|6n)\Z")  # how most screens end
SETTLE_SECONDS = 0.05


class Player:
    """A subclass has `send(bytes)` and `drop()`, and calls `receive` and `hung_up`."""

    def __init__(self, charset="utf-8", emulator=Emulator, **size):
        self.charset = charset
        self.screen = emulator(self.send, charset, **size)
        self.raw = bytearray()  # all that the emulator has been fed
        self.closed = False
        self._news = asyncio.Event()

    def receive(self, data):
        self.raw += data
        self.screen.take(data)
        self._news.set()

    def hung_up(self):
        self.closed = True
        self._news.set()

    @property
    def rows(self):
        return [self.screen.row(y) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def held(self):
        """The dice held at a wide table, counted from 1. Beside a reason they have no tray."""
        tray = next((y - 1 for y, row in enumerate(self.rows) if "─ held ─" in row), None)
        if tray is None:
            labels = self.rows[4][39:69].split()
            return "".join(str(n) for n, label in enumerate(labels, 1) if label == "held")
        return "".join(str(n + 1) for n in range(5) if self.rows[tray][43 + 8 * n :][:1].strip())

    @property
    def aside(self):
        """The words beside the card of a wide table, as one line."""
        return " ".join(" ".join(row[39:] for row in self.rows[12:22]).split())

    @property
    def status(self):
        return self.screen.row(self.screen.lines - 2)

    @property
    def line(self):
        """What is typed on a page's line, and all that stands beside it."""
        return next((row.strip()[2:] for row in self.rows[::-1] if row.strip()[:2] == "> "), "")

    @property
    def roll(self):
        found = re.search(r"Roll (\d) of 3", self.status)
        return int(found[1]) if found else 0

    @property
    def dice(self):
        found = re.search(r"of 3: (\d \d \d \d \d)", self.status)
        return found[1].replace(" ", "") if found else ""

    @property
    def options(self):
        """The boxes that show a possible score, by their letter."""
        found = (re.match(r"[ >]([A-O]) .*\((\d+)\)", row[:39]) for row in self.rows[2:22])
        return {it[1]: int(it[2]) for it in found if it}

    def card(self, label):
        """A row of the card: each player's cell, as text."""
        row = next(row for row in self.rows[1:22] if label in row[:15])
        return [cell.strip(" <") for cell in row[:39].split("│")[1:]]

    def press(self, *keys):
        self.send("".join(keys).encode(self.charset))

    def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        self.click_at(row.index(text), y)

    def click_at(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def until(self, condition, what="a condition"):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := condition()):
                    assert not self.closed, f"hung up while waiting for {what}:\n{self.text}"
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"never saw {what}:\n{self.text}") from None
        return found

    async def see(self, *texts, row=None):
        """Wait until all of these are on the screen, or on one row of it."""

        def shown():
            where = self.text if row is None else self.screen.row(row)
            return all(text in where for text in texts)

        await self.until(shown, repr(texts))

    async def see_aside(self, text):
        await self.until(lambda: text in self.aside, repr(text))

    async def miss(self, text):
        await self.until(lambda: text not in self.text, f"the end of {text!r}")

    async def ask(self, keys, *texts):
        self.press(keys)
        await self.see(*texts)

    async def open(self, keys, *texts):
        """As `ask`, for a page that says what this one does too: first the title must change."""
        title = self.rows[0][:24]
        self.press(keys)
        await self.until(lambda: self.rows[0][:24] != title, "another page")
        await self.see(*texts)

    async def answered(self):
        """On a page with a line: wait until the server has this terminal's earlier replies."""
        await self.ask("~", "> ~")
        self.press(BACKSPACE)
        await self.miss("> ~")

    async def goodbye(self):
        """Wait to be hung up on, and return the last screen."""
        await self.until(lambda: self.closed, "the hang-up")
        return self.text

    async def log_in(self, handle, password=PASSWORD):
        """As a guest, if the handle is empty."""
        await self.see("Handle:")
        self.press(handle, ENTER)
        if handle:
            await self.see("assword:")
            self.press((password + ENTER) * (2 if "New password:" in self.text else 1))
        await self.until(lambda: re.search("Lobby|rules|Sysop:", self.rows[0]), "a first page")
        return self

    async def past_instructions(self, *texts):
        """Help and back again clears a table's instructions, whether or not they are showing."""
        await self.ask("?\r", "Help")
        await self.ask("Q", *texts)

    async def start_solo(self):
        await self.ask("S\r", "Your turn")
        await self.past_instructions("Your turn")
        return self

    async def roll_dice(self):
        """Not by Space, which is dropped as a bounce if it comes as quickly as a test's does."""
        rolls = self.roll
        self.press("R\r")
        await self.until(lambda: self.roll > rolls and self.dice, "the dice")
        return self.dice

    async def score(self, letter):
        """Even a 0 with a roll left."""
        asks = not self.options[letter.upper()] and self.roll < 3
        self.press(letter, ENTER)
        if asks:
            await self.see("Score 0 in")
            self.press("Y")

    async def play_turn(self, letter=""):
        """Roll once if need be, and score this box, or else take the most points."""
        await self.until(lambda: "Your turn" in self.status, "their turn")
        if not self.roll:
            self.press(ROLL_AT_ONCE)
        options = await self.until(lambda: self.roll and self.options, "possible scores")
        await self.until(lambda: not letter or letter in self.options, f"box {letter}")
        await self.score(letter or max(options, key=options.get))
        await self.until(
            lambda: self.status and not (self.roll and "Your turn" in self.status), "the score"
        )

    async def play_turns(self, letters):
        for letter in letters:
            await self.play_turn(letter)

    async def resign(self, *texts):
        await self.ask("Z\r", "Y yes")
        self.press("Y")
        await self.miss("Y yes")
        await self.see(*texts)

    async def go_on(self, *texts):
        """From the result. An Enter straight after the last would be dropped as a bounce."""
        await self.see("Game over")
        self.press(BACKSPACE, ENTER)
        await self.miss("Game over")
        await self.see(*texts)

    async def play_out(self):
        """Play to the end, hurrying any bots. Returns every player's total."""
        while True:
            await self.until(lambda: re.search(r"Your turn|Game over|(bot|ost)\] to", self.status))
            if "Game over" in self.status:
                return await self._totals()
            if "Your turn" in self.status:
                await self.play_turn()
            else:
                self.press(" ")
                await self.until(lambda: "] to" not in self.status, "the bots to finish")

    async def _totals(self):
        return [int(total) for total in self.card("Total")]


class PtyPlayer(Player):
    """A pty cuts a screen anywhere, and a screen is not painted from the top down."""

    def __init__(self, *arguments, **terminal):
        super().__init__(*arguments, **terminal)
        self._pieces, self._settling = bytearray(), None

    def receive_piece(self, data):
        """Tests see a screen whole, so whatever may be only a piece of one waits for more."""
        self._pieces += data
        if self._settling:
            self._settling.cancel()
        if WHOLE.search(self._pieces):
            self._show()
        else:
            self._settling = asyncio.get_running_loop().call_later(SETTLE_SECONDS, self._show)

    def hung_up(self):
        super().hung_up()
        self._show()

    def _show(self):
        self.receive(bytes(self._pieces))
        self._pieces.clear()


class SocketPlayer(Player, asyncio.Protocol):
    """On a TCP line to loopback."""

    @classmethod
    async def connect(cls, port, source="127.0.0.1", **terminal):
        host = "::1" if ":" in source else "127.0.0.1"
        _, caller = await asyncio.get_running_loop().create_connection(
            lambda: cls(**terminal), host, port, local_addr=(source, 0)
        )
        return caller

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.receive(data)

    def connection_lost(self, exc):
        self.hung_up()

    def send(self, data):
        if data and not self.transport.is_closing():
            self.transport.write(data)

    def drop(self):
        self.transport.abort()
