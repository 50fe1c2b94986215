"""What follows a caller from page to page: their time left, banners, and a call to a held seat."""

import math
from collections.abc import Callable, Collection
from functools import partial
from itertools import count
from typing import NamedTuple

from doorserver.clock import Clock, Timer
from doorserver.hall.hall import Hall
from doorserver.hall.players.callers import Caller, Connection
from doorserver.model.cues import cue
from doorserver.model.names import short
from doorserver.pages.blocks import WaitingTable
from doorserver.pages.page import Notices, Page
from doorserver.term.terminal import Receipt

WARNING_SECONDS = 120  # before the board's time runs out
_IDLE_WARNING_SECONDS = 60
_STILL_THERE = f"Still there? {cue('Press a key', 'Tap a button')}, or the line will be closed."
READ_SECONDS = 3.0  # on the screen, after which a notice or an item of news counts as read
NOTICE_SECONDS = 15  # for which a banner stays, if no other waits
QUEUED = 20  # beyond that the newest are dropped; news and the sysop's words are in the lobby too
_CHARACTERS_A_SECOND = 20
_own_ids = count(-1, -1)  # for notices that are no item of news
EMPTY_PROMPT_SECONDS = 5.0  # after which its caller is taken to have nothing to say
_ANSWER = cue(" Press Tab.", lines=" Press Tab. Or type answer.")
_HELD = "Seat held"
_MOST_MINUTES = 99  # that fit in the corner beside it
_ALERTED_NAME = 12  # cells, so that an alert takes one row of 40 columns


class Countdown:
    """A call's three time limits: the board's, the login's, and that on idling."""

    def __init__(self, hall: Hall, connection: Connection, seconds_left: float | None) -> None:
        self._hall, self._connection = hall, connection
        self.began = self._active = hall.clock.steady()
        self.logged_in = False
        self.minutes_left: int | None = None  # of the board's time, if it has set any
        self._ends = math.inf if seconds_left is None else self.began + seconds_left
        self.idle_warning = ""
        self._warned = self._stopped = False
        self._timer: Timer | None = None

    @property
    def idle_seconds(self) -> float:
        return self._hall.clock.steady() - self._active

    def keep_awake(self) -> None:
        self._active = self._hall.clock.steady()
        if self.idle_warning:
            self.check()

    def stop(self) -> None:
        self._stopped = True
        self.check()

    def check(self) -> None:
        """End a call that has run out, warn one that soon will, and come back when next needed."""
        if self._timer:
            self._timer.cancel()
        if self._stopped:
            return None
        limits, now = self._hall.config.limits, self._hall.clock.steady()
        left = self._ends - now
        idle_left = self._active + (limits.idle_minutes * 60 or math.inf) - now
        login_left = math.inf if self.logged_in else self.began + limits.login_seconds - now
        for seconds, farewell in (
            (left, "Your time on the board is up."),
            (login_left, f"No login within {limits.login_seconds} seconds. Please call again."),
            (idle_left, "No key for a long while, so goodbye."),
        ):
            if seconds <= 0:
                return self._connection.cut_off(farewell)
        if self.logged_in and left <= WARNING_SECONDS and not self._warned:
            self._warned = True
            self._connection.ring()
            self._connection.tell("Time is nearly up. Your game will be saved.", "time")
        is_idle = idle_left <= _IDLE_WARNING_SECONDS < limits.idle_minutes * 60
        self.idle_warning = _STILL_THERE if is_idle else ""
        due = [60.0, login_left, idle_left, idle_left - _IDLE_WARNING_SECONDS]
        if self._ends < math.inf:
            self.minutes_left = min(9999, math.ceil(left / 60))
            due.append(left % 60 or 60)
        self._timer = self._hall.clock.later(min(s for s in due if s > 0), self.check)
        return self._connection.wake()


class Notice(NamedTuple):
    text: str
    id: int  # that of its item of news, or else below 0
    subject: str = ""  # if it is about this moment
    aside: bool = False  # the lobby lists it too


class Banners:
    """A caller's queue of banners. Each stays until it is read, and then until the next comes.

    One with a subject is about this moment. It goes first, replaces the last on that subject, and
    lapses whether or not it was read.
    """

    __slots__ = ("_changed", "_clock", "_queue", "_read", "current")

    def __init__(self, clock: Clock, changed: Callable[[], None]) -> None:
        self._clock, self._changed = clock, changed
        self._queue: list[Notice] = []
        self._read: Notice | None = None  # the last to have been
        self.current: Notice | None = None

    @property
    def is_read(self) -> bool:
        return self.current is self._read

    def add(self, text: str, item: int = 0, subject: str = "", aside: bool = False) -> None:
        """Queue a banner. With no text, only take down the last on that subject."""
        notice = Notice(text, item or next(_own_ids), subject, aside)
        if subject and text:
            self._queue.insert(0, notice)
            self._drop_later(notice, NOTICE_SECONDS)
        elif text and len(self._queue) < QUEUED:
            self._queue.append(notice)
        self.drop(lambda other: bool(subject) and other.subject == subject and other is not notice)

    def mark_read(self, ids: Collection[int]) -> None:
        if (notice := self.current) and notice.id in ids:
            self._read = notice
            self._drop_later(notice, NOTICE_SECONDS - READ_SECONDS)
        self.drop(lambda other: other.id in ids and other is not notice)  # which a page has shown

    def drop(self, unwanted: Callable[[Notice], bool]) -> None:
        before, kept = self.current, [queued for queued in self._queue if not unwanted(queued)]
        self._queue = [queued for queued in kept if queued is not self._read] or kept
        self.current = self._queue[0] if self._queue else None
        if self.current is not before:
            self._changed()

    def _drop_later(self, notice: Notice, seconds: float) -> None:
        self._clock.later(seconds, partial(self.drop, lambda other: other is notice))


class Reading:
    """Times each notice from when the caller's terminal confirms it, for as long as it stays."""

    __slots__ = ("_clock", "_read", "_showing")

    def __init__(self, clock: Clock, read: Callable[[Collection[int]], None]) -> None:
        self._clock, self._read = clock, read
        self._showing: dict[int, Timer | None] = {}  # by id; None until it is confirmed

    def shown(self, ids: Collection[int], characters: int | None = 0) -> Receipt | None:
        """Note that just these are on the screen. Lines have no `characters`, as they stay."""
        if not (ids or self._showing):
            return None
        for gone in self._showing.keys() - ids:
            if timer := self._showing.pop(gone):
                timer.cancel()
        unconfirmed = [notice_id for notice_id in ids if not self._showing.setdefault(notice_id)]
        seconds = 0 if characters is None else max(READ_SECONDS, characters / _CHARACTERS_A_SECOND)
        return partial(self._confirmed, unconfirmed, seconds) if unconfirmed else None

    def _confirmed(self, ids: Collection[int], seconds: float) -> None:
        if not seconds:
            self._read(ids)
            return
        for notice_id in ids:
            if notice_id in self._showing and not self._showing[notice_id]:
                mark_read = partial(self._read, [notice_id])
                self._showing[notice_id] = self._clock.later(seconds, mark_read)


class CalledBack(Exception):
    """The caller is wanted where they hold a seat. It leaves every open screen."""


def seconds_to_recall(page: Page, idle_seconds: float, in_lines: bool) -> float | None:
    """How long until the caller may be fetched from this page; None if they may not be.

    Nobody is fetched from words that they are typing, which in lines cannot be seen.
    """
    if _is_waiting_table(page):
        return None
    if not (prompt := page.prompt):
        return 0
    is_empty = prompt.prose and not prompt.text and not in_lines
    return max(0, EMPTY_PROMPT_SECONDS - idle_seconds) if is_empty else None


def notices_over(
    page: Page, hall: Hall, caller: Caller, countdown: Countdown, banners: Banners, may_answer: bool
) -> Notices:
    """The notices to show over a page. `may_answer` is false while Tab has nothing to show."""
    matchmaking, minutes = hall.matchmaking, countdown.minutes_left
    notices = Notices("" if minutes is None else f"{minutes} min left", countdown.idle_warning)
    if (notice := banners.current) and not (banners.is_read and notices.banner):
        unread = 0 if banners.is_read else notice.id
        notices = notices._replace(banner=notice.text, tells=unread, aside=notice.aside)
    if matchmaking.offers.held_by(caller):
        notices = notices._replace(time_left=_corner(minutes), seat_held=True)
    if why := matchmaking.recall(caller):  # so only a caller who is typing is still elsewhere
        call = f"{why} Finish your line, and you go to your seat."
        return Notices(notices.time_left, "" if _is_waiting_table(page) else call)
    if not may_answer:
        return notices
    if invitations := matchmaking.invitations(caller):
        if notices.tells or countdown.idle_warning:
            return notices._replace(invited=True)
        return _inviting(notices._replace(aside=False), invitations[0].wording)
    if page.title and not notices.banner and (offer := matchmaking.alerts.meant_for(caller)):
        alert = f"{short(offer.host.name, _ALERTED_NAME)} wants a game."
        return _inviting(notices, alert)._replace(aside=True)
    return notices


def _is_waiting_table(page: Page) -> bool:
    return isinstance(page.body, WaitingTable) and not page.prompt


def _inviting(notices: Notices, wording: str) -> Notices:
    return notices._replace(banner=wording + _ANSWER, invited=True, banner_invites=True)


def _corner(minutes_left: int | None) -> str:
    fits = minutes_left is not None and minutes_left <= _MOST_MINUTES
    return f"{_HELD} {minutes_left}m" if fits else _HELD
