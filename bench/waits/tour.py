"""A caller who goes to every screen on the monkey's list, and times each key on the way."""

import asyncio
import random
from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import count, cycle

from bench import history, rig
from bench.lines import Line
from bench.monkey import callers, screens
from bench.monkey.board import Fault
from bench.monkey.monkey import LineDown, Monkey
from bench.monkey.screens import SCREENS, Coverage
from bench.waits.timing import Stopwatch, Timing
from tests.harness.player import ENTER

# The document comes first, as the others go by the tabs and pages that it has found.
RENDERINGS = {
    "document": (screens.DOCUMENT, None),
    "80x24": (screens.UTF8, None),
    "132x44": (screens.UTF8, (132, 44)),
    "PETSCII": (screens.PETSCII, None),
    "lines": (screens.LINES, None),
}
LATER_PAGES = 3
ANSWER_SECONDS = 20
_PAGE_PACE_SECONDS = 0.03  # between a page's keys, which the server would otherwise slow down
_REST_SECONDS = 900  # between rounds of visits, as a player may open only so many events
_BOXES = "ABCDEFGHIJKLM"
# Keys that set a screen to work, each with what it does.
_OTHER_KEYS = {
    "Game": (("R", "roll"), ("X", "ask"), ("Y", "hint"), ("Z", "ask"), ("Y", "resign")),
    "Event": (("X", "ask"), ("Y", "call it off")),
    "Games night": (("X", "ask"), ("Y", "call it off")),
    "Event card": (("Q", "ask"), ("Y", "leave")),
    "Drill": (("M", "answer"),),
    "Leaders": (("R", "other rules"),),
    "Review": (("A", "why"),),
    "Replay": (("N", "step"),),
    "Options": (("B", "change"),),
}


class Tourist(Monkey):
    """A monkey that does not fool about. It is the board's regular, unless a board brings it."""

    def __init__(self, board, server, rendering, lists):
        home, self._window = RENDERINGS[rendering]
        super().__init__(board, home, random.Random(0), Coverage())
        self.timings = defaultdict(list)  # by what the key did, in the order of time
        self._server, self._lists, self._others = server, lists, cycle(("p1", "p2"))
        self._aliases = count(0, len(history.TAGS))  # each once, as their options are changed
        self._frames = []  # since the last key: the screen that each showed, and the wait for it
        self._stopwatch = self._doing = self._bound_for = self._told = None

    async def visit(self, name):
        route, never_in = SCREENS[name]
        if self._home in never_in:
            return
        await self._set_out_for(name)
        with suppress(LineDown):
            await self._follow(route[:-1])
            self._bound_for = name if route and len(route[-1]) == 1 else None
            await self._follow(route[-1:])
        await self._arrive_at(name)
        if self.line.name == name:
            await self._browse(name)
        for key, doing in _OTHER_KEYS.get(name, ()):
            await self._use(key, f"{name}: {doing}")

    async def race(self):
        """Today's daily game, which can be played only once, and straight to its results."""
        await self._set_out_for("Game")
        await self.key("D")
        await self._play(game="The daily game")
        self._bound_for = "Daily game"
        # A screen drops an Enter that comes straight after the last.
        await self.press(ENTER if self.line.in_lines else "\b" + ENTER)

    async def play_bots(self):
        """A game of several seats shows their chances to win, and so does its review."""
        await self._set_out_for("Game")
        await self._follow(("B", "2", "3", ENTER))
        await self._play(game="Against bots")
        self._bound_for = "Review"
        await self._use("V", "Against bots: review")

    async def _set_out_for(self, name):
        self._board.draw_art(screens.ART if name == "Welcome art" else "")
        await self._call(by_a_board=False)
        try:
            await self._go_to_the_lobby()
        except LineDown:
            raise Fault(f"the lobby was not reached by {self}") from None
        if name != "Lobby":
            self._coverage.clear()
        if name == "Title":
            await self.dial()

    async def _arrive_at(self, name):
        self._bound_for = None
        if not await self._wait_for(lambda: name in self._coverage.names(), ANSWER_SECONDS):
            raise Fault(f"{name} was not reached by {self}")

    async def _browse(self, name):
        """Each tab of a list, and some later pages of it."""
        is_first = self._home == screens.DOCUMENT
        if is_first:
            self._lists[name] = dict.fromkeys(self.line.tabs or [""], False)
        tabs = self._lists.get(name, {})
        for number, tab in reversed([*enumerate(tabs, 1)]):  # no list opens at its last
            place = f"{name}: {tab}" if tab else name
            if tab:
                await self._use(str(number), place)
            for page in range(LATER_PAGES):
                # Lines do not say so, but their pages are shorter than the document's.
                if "more follows" in self.line.words or (self.line.in_lines and tabs[tab] > page):
                    tabs[tab] += is_first
                    await self._use("N", f"{place}, a later page")

    async def _play(self, *_, game=None, **__):
        game = game or self.line.name
        for box in _BOXES:
            await self._hurry_until("Your turn", game)
            await self._use("R", f"{game}: roll")
            if box == _BOXES[0] and not self.line.in_lines:  # where nothing acts before its Enter
                self._doing = f"{game}: hold"
                await self.press("3")
            await self._use("12", f"{game}: hold and roll")
            await self._use("R", f"{game}: roll")
            await self._use(box, f"{game}: {'the last move' if box == _BOXES[-1] else 'score'}")
        if game != "Event card":
            await self._hurry_until("Game over", game)

    async def _hurry_until(self, words, game):
        async with asyncio.timeout(ANSWER_SECONDS):
            while words not in self.line.words:
                if "] to play" in self.line.words:
                    await self._use("hurry" if self.line.in_lines else " ", f"{game}: their turns")
                else:
                    await self.line.answered(self.line.answers, 1)

    async def _use(self, key, doing):
        self._doing = doing
        await self.key(key)

    def _somebody(self):
        return next(self._others)

    async def _call(self, by_a_board):
        if by_a_board:
            await self.dial((history.TAGS[0], f"b{next(self._aliases)}"))
            await self._wait_for(lambda: self.line.name == "Lobby", ANSWER_SECONDS)
        else:
            await self.dial()
            await self.log_in("p0", rig.PASSWORD)

    async def dial(self, voucher=None):
        self.hang_up()
        await self._server.held_until_idle()
        self._start()
        ports, window = self._server.ports, self._window
        self.line = await callers.dial(ports, self._home, self._coverage, voucher, window)
        if self.line.answers:  # a Commodore's first screen may be here already
            self._frames.append((self.line.name, self._stopwatch.read()))
        self.line.receive = partial(self._timed, self.line.receive)
        await self._wait_for(lambda: self.line.name, ANSWER_SECONDS)
        await self._finish("a new call")

    async def _do(self, what, deed, seconds):
        self._check_line()
        self._lately.append(what)
        if self._home == screens.DOCUMENT:
            await asyncio.sleep(_PAGE_PACE_SECONDS)
        before, since = self.line.name, self.line.answers
        self._start()
        deed()
        if not await self.line.answered(since, ANSWER_SECONDS):
            raise Fault(f"there was no answer for {self}")
        if self._bound_for:
            await self._arrive_at(self._bound_for)
        await self._finish(before)

    def _timed(self, receive, data):
        wait = self._stopwatch.read()
        if self._home == screens.DOCUMENT:
            before, self._told = self._told, self.line.told | {"alive": True}
            if before == self._told:  # it only says that a key has come, or that the line is up
                return
        receive(data)
        self._frames.append((self.line.name, wait))

    def _start(self):
        self._frames, self._stopwatch = [], Stopwatch(self._server.pid)

    async def _finish(self, before):
        """A new screen has come with its first frame, and any other answer with its last."""
        held = heard = 0
        while heard != (heard := len(self._frames)):
            held = max(held, await self._server.held_until_idle())
        name = self.line.name
        waits = [wait for shown, wait in self._frames if shown == name]
        if name == before:
            doing, wait = self._doing or f"{name}: other keys", waits[-1]
        else:
            doing, wait = self._doing or f"{name}, from {before}", waits[0]
        self.timings[doing].append(Timing(wait, held))
        self._doing = None


async def _challenge_by_post(server):
    """So that the regular has an invitation."""
    friend = await Line.call(server.port, "p3")
    for keys, answer in (("C\r", b"Challenge"), ("p0\r", b"by post"), ("\r", b"Lobby")):
        await friend.ask(keys, answer)
    friend.drop()


async def tour(board, rendering, visits, lists):
    """The timings of a server's first caller. `lists` keeps what the document's tour finds."""
    others = [name for name in SCREENS if name != "Solving"]
    with board.copied():
        async with board.serving(solved=False) as server:
            await _challenge_by_post(server)
            early = Tourist(board, server, rendering, lists)
            await early.visit("Solving")
            early.hang_up()
        async with board.serving() as server:
            tourist = Tourist(board, server, rendering, lists)
            for number in range(visits):
                await server.held(skip=_REST_SECONDS)
                for name in others:
                    await tourist.visit(name)
                await tourist.play_bots()
                if number == 0:
                    await tourist.race()
            tourist.hang_up()
    return tourist.timings | {it: early.timings[it] for it in ["Solving, from Bots"]}
