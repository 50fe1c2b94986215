"""One caller's task: it shows a view, waits for a key, and ends the call when it must."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Container, Sequence
from itertools import islice, takewhile

from attrs import frozen

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.callers import Caller
from doorserver.hall.changes import Topic
from doorserver.hall.hall import Hall
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.store.players import Player
from doorserver.term import bar
from doorserver.term.frame import Frame
from doorserver.term.keys import ENTER, REDRAW, TAB, Click
from doorserver.term.terminal import Terminal

NO_KEY = ""
NOTICE_SECONDS = 15
WARNING_SECONDS = 120  # before the board's time runs out
_IDLE_WARNING_SECONDS = 60
_KEYS_AT_A_TIME = 16  # typed ahead, before other callers get a turn
_LINE_KEYS = 256  # a longer line is taken key by key
_TICK_SLACK = 0.02  # seconds
_APOLOGY = "Sorry, something went wrong, and the sysop's log says what. Your games are saved."
log = logging.getLogger(__name__)

View = Callable[[], Frame]
Flow = Callable[["Session"], Awaitable[None]]


@frozen
class Call:
    """What a way in knows about its caller."""

    way: str
    address: str  # empty when a board brings the caller
    realm: str = ""  # with `alias`: who the board says that they are
    alias: str = ""
    seconds_left: float | None = None
    ssh_key: str = ""  # the fingerprint of a key that the caller has proved


class Session:
    def __init__(self, hall: Hall, terminal: Terminal, call: Call) -> None:
        self.hall, self.terminal, self.call = hall, terminal, call
        self.caller: Caller  # from `log_in` on
        self.answer: Flow | None = None  # what Tab does while an invitation waits
        self.logged_in = False
        self._loop = asyncio.get_running_loop()
        self._task: asyncio.Task[None] | None = None
        self._woken: asyncio.Future[None] | None = None
        self._shown: Frame | None = None  # None once a key may have changed the picture
        self._farewell, self._ending = "", False
        self._unbroken = 0  # keys taken since the loop last had a turn
        self._began = self._active = hall.clock.now()
        self._ends = math.inf if call.seconds_left is None else self._began + call.seconds_left
        self._warned = False
        self._corner = bar.corner("")
        self._notice, self._notice_ends = "", 0.0
        self._timer: Timer | None = None
        self._tick: Timer | None = None
        self._tick_due = 0.0
        terminal.wake = self.wake

    @property
    def player(self) -> Player:
        return self.caller.player

    @property
    def rules(self) -> Ruleset:
        chosen = self.player.options.rules if self.logged_in else ""
        return RULESETS.get(chosen) or RULESETS[self.hall.config.game.rules]

    def start(self, flow: Flow) -> "asyncio.Task[None]":
        self._task = self._loop.create_task(self._run(flow))
        self._task.add_done_callback(self._ended)
        return self._task

    async def log_in(self, player: Player) -> None:
        self.caller = Caller(player, self, self.call.way, self.call.address, self._began)
        self.logged_in = True
        await self.hall.arrive(self.caller)
        self._mind_the_time()

    async def key(
        self,
        view: View,
        watching: Topic | None = None,
        until: Callable[[], object] | None = None,
        *,
        typing: bool = False,
        before_enter: Container[str] = (),
        whole_line: Callable[[str], Sequence[str]] | None = None,
    ) -> str:
        """The next key, in upper case unless `typing`; or NO_KEY as soon as `until` holds.

        The view is drawn again whenever the topic changes. A click is the key of its region.
        A caller in line mode sends each key with an Enter, which counts only if `before_enter`;
        `whole_line` gives the keys that such a line stands for.
        """
        terminal, keys = self.terminal, self.terminal.keys
        while not (until and until()):
            if not keys:
                await self._wait(view, watching)
                continue
            self._unbroken += 1
            if self._unbroken > _KEYS_AT_A_TIME:
                self._unbroken = 0
                await asyncio.sleep(0)
                continue
            if whole_line and terminal.look.plain:
                self._reread_line(whole_line)
            key, shown, self._shown = keys.popleft(), self._shown, None
            self._active = self.hall.clock.now()
            if isinstance(key, Click):
                key = (shown or self._dressed(view())).key_at(*key)
                if typing and len(key) == 1:
                    continue
            if key == REDRAW:
                terminal.redraw()
            elif key == TAB and self.answer and self.caller.invitations:
                self._drop_line_end()
                await self.answer(self)
            elif key and (typing or len(key) > 1):
                return key
            elif key:
                key = key.upper() if key.isascii() else key
                if key not in before_enter:
                    self._drop_line_end()
                return key
        return NO_KEY

    def keep_awake(self) -> None:
        """The caller is following a game, and so is not idle."""
        self._active = self.hall.clock.now()

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def ring(self) -> None:
        if self.player.options.bell:
            self.terminal.bell()

    def tell(self, notice: str) -> None:
        """Show a banner for a while, wherever the caller is. An empty one clears the last."""
        self._notice, self._notice_ends = notice, self.hall.clock.now() + NOTICE_SECONDS
        self._mind_the_time()

    def end(self, farewell: str) -> None:
        if self._task and not self._ending:
            self._farewell, self._ending = farewell, True
            self._task.cancel()

    def _reread_line(self, whole_line: Callable[[str], Sequence[str]]) -> None:
        keys = self.terminal.keys
        typed = list(takewhile(lambda key: len(key) == 1, islice(keys, _LINE_KEYS)))
        if 1 < len(typed) < len(keys) and keys[len(typed)] == ENTER:
            meant = whole_line("".join(str(keys.popleft()) for _ in typed))
            keys.extendleft(reversed(meant))

    def _drop_line_end(self) -> None:
        keys = self.terminal.keys
        if self.terminal.look.plain and keys and keys[0] == ENTER:
            keys.popleft()

    async def _run(self, flow: Flow) -> None:
        self._mind_the_time()
        try:
            await self.terminal.ready()
            await flow(self)
            self._farewell = f"Thanks for calling {self.hall.config.board.name}"
        except Refused as refusal:
            self._farewell = str(refusal)
        except Exception:
            log.exception("fault in the session of %s %s", self.call.way, self.call.address)
            self._farewell = _APOLOGY

    def _ended(self, _: "asyncio.Task[None]") -> None:
        # Not a `finally`: a task that is cancelled before its first step never runs one.
        for timer in filter(None, (self._timer, self._tick)):
            timer.cancel()
        if self.logged_in:
            self.hall.depart(self.caller)
        self.terminal.close(self._farewell)

    async def _wait(self, view: View, watching: Topic | None) -> None:
        frame = view()
        self._shown, self._unbroken = self._dressed(frame), 0
        self.terminal.show(self._shown)
        self._woken = self._loop.create_future()
        if frame.refresh is not None and not self.terminal.look.plain:
            self._refresh_in(frame.refresh)
        if watching:
            watching.watchers.add(self.wake)
        try:
            await self._woken
        finally:
            if watching:
                watching.watchers.discard(self.wake)

    def _refresh_in(self, seconds: float) -> None:
        """A tick that is due about as soon is kept: a new timer for each key costs more."""
        if self._tick is None or self._loop.time() + seconds < self._tick_due - _TICK_SLACK:
            if self._tick:
                self._tick.cancel()
            self._tick_due = self._loop.time() + seconds
            self._tick = self._loop.call_later(seconds, self._ticked)

    def _ticked(self) -> None:
        self._tick = None
        self.wake()

    def _dressed(self, frame: Frame) -> Frame:
        if not self.logged_in:
            return frame
        frame = Frame(frame.name, (*frame.panes, self._corner), *frame[2:])
        timed = self._ends < math.inf
        if self._notice:
            return frame.under(bar.banner(frame.name, self._notice, timed))
        if self.answer and self.caller.invitations:
            text = f"{self.caller.invitations[0].wording} Press Tab."
            return frame.under(bar.banner(frame.name, text, timed, TAB))
        return frame

    def _mind_the_time(self) -> None:
        """End a call that has run out, warn one that soon will, and come back when next needed."""
        if self._timer:
            self._timer.cancel()
        if self._task is None or self._task.done():
            return None
        limits, now = self.hall.config.limits, self.hall.clock.now()
        left = self._ends - now
        idle_left = self._active + (limits.idle_minutes * 60 or math.inf) - now
        login_left = math.inf if self.logged_in else self._began + limits.login_seconds - now
        for seconds, farewell in (
            (left, "Your time on the board is up. Your games are saved."),
            (login_left, f"No login within {limits.login_seconds} seconds. Please call again."),
            (idle_left, "No key for a long while, so goodbye. Your games are saved."),
        ):
            if seconds <= 0:
                return self.end(farewell)
        if now >= self._notice_ends:
            self._notice = ""
        if self.logged_in and left <= WARNING_SECONDS and not self._warned:
            self._warned = True
            self.ring()
            return self.tell("Time is nearly up. Your game will be saved.")
        if idle_left <= _IDLE_WARNING_SECONDS < limits.idle_minutes * 60 and not self._notice:
            return self.tell("Still there? Press a key, or the line will be closed.")
        due = [60.0, login_left, idle_left, idle_left - _IDLE_WARNING_SECONDS]
        if left < math.inf:
            self._corner = bar.corner(f"{min(9999, math.ceil(left / 60))} min left")
            due.append(left % 60 or 60)
        due.append(self._notice_ends - now)
        self._timer = self.hall.clock.later(min(s for s in due if s > 0), self._mind_the_time)
        return self.wake()
