"""Lists that page, side by side under tabs. Only the page on show is ever read."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from attrs import Factory, define, frozen

from doorserver.errors import Refused
from doorserver.screens.widgets.keybar import LEAVE, STEP, Key, key_bar
from doorserver.screens.widgets.parts import Row, heading, note_line
from doorserver.session import Session
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.keys import ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT
from doorserver.term.style import BLACK, BLUE, CYAN, DARK, LIGHT_CYAN, YELLOW, on

T = TypeVar("T")
Fetch = Callable[[int, int], Awaitable[Sequence[T]]]  # from where, and how many
Action = Callable[[], Awaitable[None]]
PAGE = 17
_TURNS = {PAGE_DOWN: 1, "N": 1, " ": 1, PAGE_UP: -1, "P": -1}


@frozen
class Tab(Generic[T]):
    label: str
    fetch: Fetch[T]
    draw: Callable[[int, T], Row]  # given its place in the whole list, from 1
    columns: str = ""
    open: Callable[[T], Awaitable[None]] | None = None
    verb: str = "open"
    empty: str = "Nothing here yet."


def listed(items: Callable[[], Iterable[T]]) -> Fetch[T]:
    async def fetch(start: int, count: int) -> list[T]:
        return list(islice(items(), start, start + count))

    return fetch


def text_tab(label: str, rows: Sequence[Row]) -> Tab[Row]:
    return Tab(label, listed(lambda: rows), lambda _, row: row)


@define
class Pager:
    title: str
    tabs: Sequence[Tab[Any]]
    detail: str = ""
    actions: Mapping[Key, Action] = Factory(dict)
    tab: int = 0
    page: int = 0
    picked: int = 0
    items: Sequence[Any] = ()
    more: bool = False
    note: str = ""

    def view(self) -> Frame:
        tab, sheet, x = self.tabs[self.tab], Canvas(0, 1, COLUMNS, 21), 0
        for number, other in enumerate(self.tabs, 1) if len(self.tabs) > 1 else ():
            chosen = (BLACK | on(CYAN), f"[{number} {other.label}]")
            parts = chosen if other is tab else (YELLOW, f" {number} ", CYAN, f"{other.label} ")
            x = sheet.put(x, 0, *parts, key=str(number))
        sheet.put(0, 1, *heading("", COLUMNS))
        sheet.put(2, 2, LIGHT_CYAN, tab.columns)
        for y, item in enumerate(self.items):
            row = tab.draw(self.page * PAGE + y + 1, item)
            if tab.open and y == self.picked:
                row = [part | on(BLUE) if isinstance(part, int) else part for part in row]
                sheet.put(0, y + 3, YELLOW | on(BLUE), "> ")
            sheet.put(2, y + 3, *row, width=COLUMNS - 2, key=f"<row {y}>" if tab.open else "")
        if not self.items:
            sheet.put(2, 3, DARK, tab.empty)
        place = f"page {self.page + 1}" + ", more follows" * self.more
        sheet.put(0, 20, *heading(place if self.more or self.page else "", COLUMNS))
        panes = (bar.title(self.title, self.detail), sheet.pane(), note_line(22, self.note))
        return Frame(self.title, (*panes, key_bar(self._keys())))

    async def browse(self, session: Session) -> None:
        await self._load()
        while (key := await session.key(self.view)) not in LEAVE:
            self.note = ""
            try:
                await self._take(key)
            except Refused as refusal:
                self.note = str(refusal)

    def _keys(self) -> tuple[Key, ...]:
        tab = self.tabs[self.tab]
        offered = {
            Key("Up/Down", "pick"): tab.open and len(self.items) > 1,
            Key("Enter", tab.verb, click=ENTER): tab.open and self.items,
            Key("N", "next"): self.more or (not tab.open and self.tab + 1 < len(self.tabs)),
            Key("P", "previous"): self.page,
        }
        return (*(key for key, works in offered.items() if works), *self.actions, Key("Q", "back"))

    async def _take(self, key: str) -> None:
        tab, count = self.tabs[self.tab], len(self.items)
        numbers = [str(number + 1) for number in range(len(self.tabs))]
        if key.startswith("<row "):
            self.picked, key = int(key[5:-1]), ENTER
        if key in STEP and 0 <= self.picked + STEP[key] < count:
            self.picked += STEP[key]
            return
        turn = _TURNS.get(key) or STEP.get(key, 0)
        if turn and (self.more if turn > 0 else self.page):
            self.page += turn
            self.picked = PAGE - 1 if STEP.get(key) == -1 else 0
        elif key in (*numbers, LEFT, RIGHT, HOME) or _TURNS.get(key) == 1:
            moved = self.tab + {LEFT: -1, HOME: 0}.get(key, 1)
            self.tab = numbers.index(key) if key in numbers else moved % len(self.tabs)
            self.page = self.picked = 0
        elif key == ENTER and tab.open and self.picked < count:
            await tab.open(self.items[self.picked])
        elif action := next((act for it, act in self.actions.items() if it.pressed == key), None):
            await action()
        else:
            return
        await self._load()

    async def _load(self) -> None:
        self.items = ()  # if the read fails, the last tab's items must not be drawn as this one's
        items = await self.tabs[self.tab].fetch(self.page * PAGE, PAGE + 1)
        self.items, self.more = items[:PAGE], len(items) > PAGE
        self.picked = max(0, min(self.picked, len(self.items) - 1))
