"""Lists that page, side by side under tabs. Only the page on show is ever read."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from attrs import Factory, frozen

from doorserver.errors import Refused
from doorserver.pages import actions
from doorserver.pages.actions import BACK, CONFIRM, Action, Choose, Command, Open, Step
from doorserver.pages.blocks import Bookmark, Item, ListBody
from doorserver.pages.columns import Column
from doorserver.pages.keys import GO_BACK, UP_AND_DOWN, Key, Keys, key, unlisted
from doorserver.pages.page import Page
from doorserver.pages.presses import HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT
from doorserver.session import Session

T = TypeVar("T")
Fetch = Callable[[int, int], Awaitable[Sequence[T]]]  # from where, and how many
Extras = Mapping[Key, Callable[[], Awaitable[None]]]

_NEXT = key("N", "next", actions.NEXT_PAGE, also=[" ", PAGE_DOWN])
_PREVIOUS = key("P", "previous", also=[PAGE_UP])
_LEFT, _RIGHT, _TOP = Command("left"), Command("right"), Command("top")
_ARROWS = unlisted({LEFT: _LEFT, RIGHT: _RIGHT, HOME: _TOP})
# With no page to follow, the next thing is the next tab.
_TAB_STEPS = {_LEFT: -1, _TOP: 0, _RIGHT: 1, _NEXT.action: 1}


@frozen
class Tab(Generic[T]):
    """One list: how to fetch its entries, show each as an item, and open one."""

    label: str
    fetch: Fetch[T]
    show: Callable[[int, T], Item]  # given its place in the whole list, from 1
    columns: tuple[Column, ...] = ()
    open: Callable[[T], Awaitable[None]] | None = None
    verb: str = "open"
    empty: str = "Nothing here yet."
    tells: Callable[[T], int] | None = None  # an entry's id, if it is news that is not yet told
    extras: Extras = Factory(dict)  # keys that work only on this tab


def listed(items: Callable[[], Iterable[T]]) -> Fetch[T]:
    async def fetch(start: int, count: int) -> list[T]:
        return list(islice(items(), start, start + count))

    return fetch


def fixed_tab(label: str, items: Sequence[Item], columns: tuple[Column, ...] = ()) -> Tab[Item]:
    return Tab(label, listed(lambda: items), as_it_is, columns)


def as_it_is(_: int, item: Item) -> Item:
    return item


class Pager:
    """A screen of tabs. `extras` are its own keys, each with what it does."""

    def __init__(
        self,
        title: str,
        tabs: Sequence[Tab[Any]],
        detail: str = "",
        extras: Extras | None = None,
        note: str = "",
    ) -> None:
        self._title, self._tabs, self._detail, self.note = title, tabs, detail, note
        self._extras = extras or {}
        self._tab = self._picked = 0
        self._starts = [Bookmark()]  # of this page, and of each page before it
        self._entries: Sequence[Any] = ()
        self._next: Bookmark | None = None
        self._shape: object = None  # of the display, when the page was read
        self._closed = False

    def change(self, tabs: Sequence[Tab[Any]], detail: str) -> None:
        self._tabs, self._detail, self._starts = tabs, detail, [Bookmark()]

    def close(self) -> None:
        """End `browse`, from a row's opener or an extra key."""
        self._closed = True

    def page(self) -> Page:
        tab = self._tabs[self._tab]
        body = ListBody(
            tuple(other.label for other in self._tabs),
            self._tab,
            tab.columns,
            self._starts[-1],
            self._items(self._entries),
            self._picked if tab.open else None,
            tab.empty,
            len(self._starts),
            self._next is not None,
        )
        tells = tuple(filter(None, map(tab.tells, self._entries))) if tab.tells else ()
        return Page(self._title, body, self._keys(), self._detail, note=self.note, tells=tells)

    async def browse(self, session: Session, tab: int = 0) -> None:
        """Run until the caller goes back. It opens at `tab`, which may count from the end."""

        def reshaped() -> bool:
            return session.display.shape != self._shape

        self._turn_to(tab)
        await self._load(session)
        while not self._closed and (action := await session.ask(self.page, until=reshaped)) != BACK:
            if action is None:
                self._starts = list(dict.fromkeys(Bookmark(start.item) for start in self._starts))
                await self._load(session)
                continue
            self.note = ""
            try:
                if await self._take(action, session) and not self._closed:
                    await self._load(session)
            except Refused as refusal:
                self.note = str(refusal)

    def _keys(self) -> Keys:
        tab = self._tabs[self._tab]
        worth_showing = {
            UP_AND_DOWN: tab.open and len(self._entries) > 1,
            key("Enter", tab.verb, CONFIRM): tab.open and self._entries,
            _NEXT: self._next or (not tab.open and self._tab + 1 < len(self._tabs)),
            _PREVIOUS: len(self._starts) > 1,
        }
        digits = unlisted({str(place + 1): Choose(place) for place in range(len(self._tabs))})
        always = (*tab.extras, *self._extras, GO_BACK)
        bar = (*(entry for entry, worth in worth_showing.items() if worth), *always)
        return Keys((*worth_showing, *always, digits, _ARROWS), (bar,))

    async def _take(self, action: Action | None, session: Session) -> bool:
        """Take an action. Returns whether the page must be read again."""
        count, earlier = len(self._entries), len(self._starts) > 1
        offered = {**self._tabs[self._tab].extras, **self._extras}
        extras = {extra.action: work for extra, work in offered.items()}
        match action:
            case Step(by) if 0 <= self._picked + by < count:
                self._picked += by
                return False
            case Step(1) | _NEXT.action if self._next:
                self._starts.append(self._next)
                self._picked = 0
            case Step(-1) | _PREVIOUS.action if earlier:
                self._starts.pop()
                self._picked = session.display.list_items if action == Step(-1) else 0
            case Choose(place):
                self._turn_to(place)
            case Open(row):
                self._picked = row
                return await self._open()
            case actions.CONFIRM:
                return await self._open()
            case _ if action in _TAB_STEPS:
                self._turn_to(self._tab + _TAB_STEPS[action])
            case _ if action in extras:
                await extras[action]()
            case _:
                return False
        return True

    def _turn_to(self, tab: int) -> None:
        self._tab, self._starts, self._picked = tab % len(self._tabs), [Bookmark()], 0

    async def _open(self) -> bool:
        opener = self._tabs[self._tab].open
        if not opener or not self._entries:
            return False
        await opener(self._entries[self._picked])
        return True

    async def _load(self, session: Session) -> None:
        self._entries = ()  # if the read fails, the last tab's must not be shown as this one's
        tab, start, display = self._tabs[self._tab], self._starts[-1], session.display
        entries = await tab.fetch(start.item, display.list_items + 1)
        if not entries and len(self._starts) > 1:  # the list has shrunk since the page was turned
            self._starts.pop()
            await self._load(session)
            return
        self._shape = display.shape
        self._next = display.next_page(self._items(entries), tab.columns, start)
        if self._next and not self._next.part:
            entries = entries[: self._next.item - start.item]
        self._entries, self._picked = entries, max(0, min(self._picked, len(entries) - 1))

    def _items(self, entries: Sequence[Any]) -> tuple[Item, ...]:
        show, first = self._tabs[self._tab].show, self._starts[-1].item + 1
        return tuple(show(place, entry) for place, entry in enumerate(entries, first))
