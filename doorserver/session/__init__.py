"""One caller's task: it shows a page, waits for an action, and says goodbye."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.players.callers import Caller
from doorserver.hall.players.limits import ADDRESS_BANNED
from doorserver.hall.topics import Topic
from doorserver.model.games import Setup
from doorserver.model.players import Call, Player
from doorserver.pages.actions import LINES_OR_SCREEN, SEE_INVITATION, SKIP, Action
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import TableBody
from doorserver.render.display import Display
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.session.notices import (
    Banners,
    CalledBack,
    Countdown,
    Reading,
    notices_over,
    seconds_to_recall,
)
from doorserver.session.redrawer import Redrawer, Until, View
from doorserver.term.terminal import Terminal

_KEYS_AT_A_TIME = 16  # typed ahead, before other callers get a turn
_APOLOGY = "Sorry, something went wrong, and the sysop's log says what."
log = logging.getLogger(__name__)

Flow = Callable[["Session"], Awaitable[None]]


class HangUp(Exception):
    """The caller has asked to go, from wherever they were."""


class Session:
    """One call: what its screens ask the caller through, and the hall tells them through."""

    def __init__(self, hall: Hall, terminal: Terminal, call: Call) -> None:
        self.hall, self.terminal, self.call = hall, terminal, call
        self._banners = Banners(hall.clock, self.wake)
        self._reading = Reading(hall.clock, self._was_read)
        self.display = Display(terminal, self._reading.shown)
        self.caller: Caller  # from `log_in` on
        self.seen = Page("", None)  # when `ask` returns an action, the page it was taken on
        self.see_invitation: Flow | None = None  # what Tab does while one waits
        self.last_game: Setup | None = None  # of this call, for its score sheet
        self._task: asyncio.Task[None] | None = None
        self._is_away = self._is_lost = False
        self._redrawer = Redrawer(self.display, self._notices, hall.clock)
        self._farewell, self._ending = "", False
        self._unbroken = 0  # keys taken since the loop last had a turn
        self._countdown = Countdown(hall, self, call.seconds_left)
        terminal.wake, terminal.away, terminal.lost = self._redrawer.end, self._away, self._lost
        terminal.now = hall.clock.steady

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

    @property
    def page_address(self) -> str:
        """The address of the game's web page, for this caller to pass on; empty if unknown."""
        return self.hall.config.web.url or self.call.page

    def start(self, flow: Flow) -> "asyncio.Task[None]":
        self._task = asyncio.create_task(self._run(flow))
        self._task.add_done_callback(self._ended)
        return self._task

    async def log_in(self, player: Player) -> None:
        if self.hall.players.limits.is_banned(self.call.address):  # since this line was admitted
            raise Refused(ADDRESS_BANNED)
        began = self._countdown.began
        presence = self.hall.players.online.presence_of(player)
        self.caller = Caller(presence, self, self.call.way, self.call.address, began)
        self._countdown.logged_in = True
        await self.hall.arrive(self.caller, player)
        if self.display.options.lines:
            self.keep_options(lines=True)
        self.hall.matchmaking.alerts.topic.watchers.add(self.wake)
        self._away(self._is_away)
        self._countdown.check()

    async def ask(
        self, view: View, watching: Topic | None = None, until: Until = None
    ) -> Action | None:
        """The caller's next action; or None as soon as `until` holds.

        The page is made again, and shown, whenever the topic changes. A key or a click means what
        it meant on the page last shown. Input that is already waiting is taken with nothing shown.
        """
        shown = None
        while not (until and until()):
            page = shown if shown and self.display.has_input else view()
            if self._banners.current:
                self._drop_needless_banners(page)
            self.seen = page
            if self.display.skips(page):
                return SKIP
            if not self.display.has_input:
                if self._is_called_back(page):
                    raise CalledBack
                self._unbroken = 0
                shown = await self._redrawer.wait(page, view, watching, until)
            elif self._unbroken >= _KEYS_AT_A_TIME:
                self._unbroken = 0
                await asyncio.sleep(0)
            else:
                self._unbroken += 1
                self._countdown.keep_awake()
                shown = None
                action = self.display.take(page, self._notices())
                if action is SEE_INVITATION and self.see_invitation:
                    await self.see_invitation(self)
                elif action is LINES_OR_SCREEN:
                    self._switch_lines()
                elif action:
                    return action
        return None

    async def ask_within(
        self, view: View, seconds: float, watching: Topic | None = None, until: Until = None
    ) -> Action | None:
        """As `ask`, but None also when the time is up."""
        over = asyncio.Event()

        def end() -> None:
            over.set()
            self.wake()

        timer = self.hall.clock.later(seconds, end)
        try:
            return await self.ask(view, watching, lambda: over.is_set() or (until and until()))
        finally:
            timer.cancel()

    async def pause(self, view: View, seconds: float, watching: Topic | None = None) -> bool:
        """Show a page for a while. A key ends that, and is left for the next page.

        False if it cannot be shown here.
        """
        action = await self.ask_within(view, seconds, watching, until=lambda: self.terminal.keys)
        return action is not SKIP

    def keep_options(self, **changes: Any) -> None:
        """Store these of the caller's options, without waiting for the write."""
        options = evolve(self.player.options, **changes)
        self.hall.players.accounts.set_options_quietly(self.caller, options)

    def keep_awake(self) -> None:
        """Count the caller as active, as they are following a game."""
        self._countdown.keep_awake()

    def wake(self) -> None:
        self._redrawer.end()

    def ring(self) -> None:
        self.terminal.flag()
        if self.player.options.bell:
            self.terminal.bell()

    def tell(self, notice: str, subject: str = "") -> None:
        """Show a banner in its turn, wherever the caller is; or at once, if it has a subject."""
        self._banners.add(notice, subject=subject)

    def mention(self, notice: str, item: int = 0) -> None:
        """Show in a banner what the lobby lists, unless the caller is looking at that."""
        if not isinstance(self.seen.body, LobbyBody):
            self._banners.add(notice, item, aside=True)

    def warn_of_the_clock(self, notice: str) -> None:
        """Ring and show this warning, unless the caller is watching the clock run."""
        if not (self.display.animates and isinstance(self.seen.body, TableBody)):
            self.ring()
            self.tell(notice, "turn")

    def cut_off(self, reason: str) -> None:
        """End the call, and say what becomes of the caller's games."""
        self.end(self._with_games(reason))

    def end(self, farewell: str) -> None:
        if self._task and not self._ending:
            self._farewell, self._ending = farewell, True
            self._task.cancel()

    async def _run(self, flow: Flow) -> None:
        self._countdown.check()
        try:
            await self.terminal.ready()
            with suppress(HangUp):
                await flow(self)
            self._farewell = (
                "Thanks for playing Yacht-Zee!"  # they are going back to their own board
                if self.call.identity
                else f"Thanks for calling {self.hall.config.board.name}"
            )
        except Refused as refusal:
            self._farewell = str(refusal)
        except Exception:
            log.exception("fault in the session of %s %s", self.call.way, self.call.address)
            self._farewell = self._with_games(_APOLOGY)

    def _is_called_back(self, page: Page) -> bool:
        is_wanted = self.logged_in and self.hall.matchmaking.recall(self.caller)
        if not is_wanted or self.display.holds_talk(page):
            return False
        idle_seconds, in_lines = self._countdown.idle_seconds, not self.display.animates
        if seconds := seconds_to_recall(page, idle_seconds, in_lines):
            self.hall.clock.later(seconds, self.wake)
        return seconds == 0

    def _switch_lines(self) -> None:
        self.display.switch_lines()
        if self.logged_in:
            chosen = self.display.options
            self.keep_options(lines=chosen.lines, charset=chosen.charset)
            self.tell(
                "Lines are on. Ctrl-R goes back to the screen." if chosen.lines else "", "lines"
            )

    def _lost(self) -> None:
        who = self.player.name if self.logged_in else "a caller"
        log.info("the terminal of %r has stopped answering", who)
        self._is_lost = True
        self.cut_off("Your terminal has stopped answering, so goodbye.")

    def _away(self, away: bool) -> None:
        self._is_away = away
        if away:
            self._reading.shown(())
        if self.logged_in:
            self.hall.set_away(self.caller, away)

    def _was_read(self, ids: Collection[int]) -> None:
        self.hall.inbox.mark_told(self.caller, [item for item in ids if item > 0])
        self._banners.mark_read(ids)
        self.wake()

    def _drop_needless_banners(self, page: Page) -> None:
        """Drop banners that this page lists, or one that was read and would hide a new title."""
        banners = self._banners
        if isinstance(page.body, LobbyBody):
            banners.drop(lambda notice: notice.aside)
        elif page.title != self.seen.title and banners.is_read:
            banners.drop(lambda notice: notice is banners.current and notice.id > 0)

    def _with_games(self, reason: str) -> str:
        if not self.logged_in:
            return reason
        if not self.player.guest:
            return f"{reason} Your games are saved."
        if self.call.keeper:
            return f"{reason} Your games are kept for a day."
        resigned = (
            ", so yours are resigned" if self.hall.tables.would_lose_a_game(self.caller) else ""
        )
        return f"{reason} A guest's games are not kept{resigned}."

    def _ended(self, _: "asyncio.Task[None]") -> None:
        # Not a `finally`: a task that is cancelled before its first step never runs one.
        self._countdown.stop()
        self._redrawer.close()
        self._reading.shown(())
        self.hall.matchmaking.alerts.topic.watchers.discard(self.wake)
        if self.logged_in:
            self.hall.depart(self.caller, dropped=self._is_lost or not self._farewell)
        self.terminal.close(self._farewell)

    def _notices(self) -> Notices:
        if not self.logged_in:
            return Notices()
        may_answer = self.see_invitation is not None
        return notices_over(
            self.seen, self.hall, self.caller, self._countdown, self._banners, may_answer
        )
