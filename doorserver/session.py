"""One caller's task: it shows a view, waits for a key, and says goodbye."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Container, Sequence

from attrs import frozen

from doorserver.clock import Timer
from doorserver.countdown import Countdown
from doorserver.errors import Refused
from doorserver.hall.callers import Caller
from doorserver.hall.hall import Hall
from doorserver.hall.topics import Topic
from doorserver.model.players import Player, Voucher
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.term import bar
from doorserver.term.frame import Frame
from doorserver.term.keys import REDRAW, TAB, Click
from doorserver.term.terminal import Terminal

NO_KEY = ""
_KEYS_AT_A_TIME = 16  # typed ahead, before other callers get a turn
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
    voucher: Voucher | None = None  # who their board says that they are
    seconds_left: float | None = None
    ssh_key: str = ""  # the fingerprint of a key that the caller has proved


class Session:
    def __init__(self, hall: Hall, terminal: Terminal, call: Call) -> None:
        self.hall, self.terminal, self.call = hall, terminal, call
        self.caller: Caller  # from `log_in` on
        self.answer: Flow | None = None  # what Tab does while an invitation waits
        self._loop = asyncio.get_running_loop()
        self._task: asyncio.Task[None] | None = None
        self._woken: asyncio.Future[None] | None = None
        self._shown: Frame | None = None  # None once a key may have changed the picture
        self._farewell, self._ending = "", False
        self._unbroken = 0  # keys taken since the loop last had a turn
        self._countdown = Countdown(hall.context, self, call.seconds_left)
        self._tick: Timer | None = None
        self._tick_due = 0.0
        terminal.wake, terminal.lost = self.wake, self._lost

    @property
    def logged_in(self) -> bool:
        return self._countdown.logged_in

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
        began = self._countdown.began
        self.caller = Caller(player, self, self.call.way, self.call.address, began)
        self._countdown.logged_in = True
        await self.hall.arrive(self.caller)
        self._countdown.check()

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
                terminal.reread_line(whole_line)
            key, shown, self._shown = keys.popleft(), self._shown, None
            self._countdown.keep_awake()
            if isinstance(key, Click):
                key = (shown or self._dressed(view())).key_at(*key)
                if typing and len(key) == 1:
                    continue
            if key == REDRAW:
                terminal.redraw()
            elif key == TAB and self.answer and self.caller.invitations:
                terminal.drop_line_end()
                await self.answer(self)
            elif key and (typing or len(key) > 1):
                return key
            elif key:
                key = key.upper() if key.isascii() else key
                if key not in before_enter:
                    terminal.drop_line_end()
                return key
        return NO_KEY

    def keep_awake(self) -> None:
        """The caller is following a game, and so is not idle."""
        self._countdown.keep_awake()

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def ring(self) -> None:
        if self.player.options.bell:
            self.terminal.bell()

    def tell(self, notice: str) -> None:
        """Show a banner for a while, wherever the caller is. An empty one clears the last."""
        self._countdown.post(notice)

    def end(self, farewell: str) -> None:
        if self._task and not self._ending:
            self._farewell, self._ending = farewell, True
            self._task.cancel()

    async def _run(self, flow: Flow) -> None:
        self._countdown.check()
        try:
            await self.terminal.ready()
            await flow(self)
            self._farewell = f"Thanks for calling {self.hall.config.board.name}"
        except Refused as refusal:
            self._farewell = str(refusal)
        except Exception:
            log.exception("fault in the session of %s %s", self.call.way, self.call.address)
            self._farewell = _APOLOGY

    def _lost(self) -> None:
        who = self.player.name if self.logged_in else "a caller"
        log.info("the terminal of %r has stopped answering", who)
        self.end("Your terminal has stopped answering, so goodbye. Your games are saved.")

    def _ended(self, _: "asyncio.Task[None]") -> None:
        # Not a `finally`: a task that is cancelled before its first step never runs one.
        self._countdown.stop()
        if self._tick:
            self._tick.cancel()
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
        """A tick that is due at about that time is kept: a new timer for each key costs more."""
        due = self._loop.time() + seconds
        if self._tick is None or abs(due - self._tick_due) > _TICK_SLACK:
            if self._tick:
                self._tick.cancel()
            self._tick, self._tick_due = self._loop.call_later(seconds, self._ticked), due

    def _ticked(self) -> None:
        self._tick = None
        self.wake()

    def _dressed(self, frame: Frame) -> Frame:
        countdown = self._countdown
        if not countdown.logged_in:
            return frame
        # An empty corner only finishes the title bar, which the sysop's art does not have.
        if countdown.timed or frame.name != "Welcome":
            frame = Frame(frame.name, (*frame.panes, countdown.corner), *frame[2:])
        if countdown.notice:
            return frame.under(bar.banner(frame.name, countdown.notice, countdown.timed))
        if self.answer and self.caller.invitations:
            text = f"{self.caller.invitations[0].wording} Press Tab."
            return frame.under(bar.banner(frame.name, text, countdown.timed, TAB))
        return frame
