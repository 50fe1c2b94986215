"""A caller's banners, which take turns, and the timing of what they have had time to read."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import count
from typing import NamedTuple

from doorserver.clock import Clock, Timer
from doorserver.term.terminal import Receipt

READ_SECONDS = 3.0  # on the screen, after which a notice or an item of news counts as read
NOTICE_SECONDS = 15  # for which a banner stays, if no other waits
QUEUED = 20  # beyond that the newest are dropped; news and the sysop's words are in the lobby too
_CHARACTERS_A_SECOND = 20
_own_ids = count(-1, -1)  # for notices that are no item of news


class Notice(NamedTuple):
    text: str
    id: int  # that of its item of news, or else below 0
    subject: str = ""  # if it is about this moment
    aside: bool = False  # the lobby lists it too


class Banners:
    """Each stays until it has been read, and then until the next comes.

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
        """With no text, it only takes down the last on that subject."""
        notice = Notice(text, item or next(_own_ids), subject, aside)
        if subject and text:
            self._queue.insert(0, notice)
            self._clock.later(NOTICE_SECONDS, partial(self.drop, lambda it: it is notice))
        elif text and len(self._queue) < QUEUED:
            self._queue.append(notice)
        self.drop(lambda it: bool(subject) and it.subject == subject and it is not notice)

    def mark_read(self, ids: Collection[int]) -> None:
        if (notice := self.current) and notice.id in ids:
            self._read = notice
            self._clock.later(
                NOTICE_SECONDS - READ_SECONDS, partial(self.drop, lambda it: it is notice)
            )
        self.drop(lambda it: it.id in ids and it is not notice)  # which a page has shown

    def drop(self, unwanted: Callable[[Notice], bool]) -> None:
        before, kept = self.current, [it for it in self._queue if not unwanted(it)]
        self._queue = [it for it in kept if it is not self._read] or kept
        self.current = self._queue[0] if self._queue else None
        if self.current is not before:
            self._changed()


class Reading:
    """Times each notice from when the caller's terminal confirms it, for as long as it stays."""

    __slots__ = ("_clock", "_read", "_showing")

    def __init__(self, clock: Clock, read: Callable[[Collection[int]], None]) -> None:
        self._clock, self._read = clock, read
        self._showing: dict[int, Timer | None] = {}  # by id; None until it is confirmed

    def shown(self, ids: Collection[int], characters: int | None = 0) -> Receipt | None:
        """These, and no others, are on the screen. Lines have no `characters`, as they stay."""
        if not (ids or self._showing):
            return None
        for gone in self._showing.keys() - ids:
            if timer := self._showing.pop(gone):
                timer.cancel()
        unconfirmed = [it for it in ids if not self._showing.setdefault(it)]
        seconds = 0 if characters is None else max(READ_SECONDS, characters / _CHARACTERS_A_SECOND)
        return partial(self._confirmed, unconfirmed, seconds) if unconfirmed else None

    def _confirmed(self, ids: Collection[int], seconds: float) -> None:
        if not seconds:
            self._read(ids)
            return
        for it in ids:
            if it in self._showing and not self._showing[it]:
                self._showing[it] = self._clock.later(seconds, partial(self._read, [it]))
