"""A page of settings, each of which a key steps through."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from attrs import define

from doorserver.screens.widgets.keybar import LEAVE, Key, key_bar
from doorserver.screens.widgets.parts import Row, heading, note_line
from doorserver.session import Session
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.keys import ENTER
from doorserver.term.style import CYAN, GREY, WHITE, YELLOW

T = TypeVar("T")
YES_OR_NO = {True: "yes", False: "no"}


@define
class Setting(Generic[T]):
    key: str
    label: str
    choices: Mapping[T, str]
    value: T

    def step(self) -> None:
        values = list(self.choices)
        self.value = values[(values.index(self.value) + 1) % len(values)]


@define
class Form:
    title: str
    settings: Sequence[Setting[Any]]
    keys: tuple[Key, ...]
    about: Sequence[Row] = ()
    note: str = ""

    def view(self) -> Frame:
        page = Canvas(0, 2, COLUMNS, 20)
        for y, it in enumerate(self.settings):
            parts = (YELLOW, it.key, CYAN, f"  {it.label:20}", WHITE, it.choices[it.value])
            page.put(3, y, *parts, width=COLUMNS - 6, key=it.key)
        below = len(self.settings) + 1
        page.put(3, below, GREY, "Press a setting's key to change it.")
        page.put(0, below + 2, *heading("", COLUMNS))
        page.rows(3, below + 3, self.about)
        panes = (bar.title(self.title), page.pane(), note_line(22, self.note), key_bar(self.keys))
        return Frame(self.title, panes)

    async def key(self, session: Session) -> str:
        """The next key, after it has stepped its setting."""
        key = await session.key(self.view)
        self.note = ""
        for setting in self.settings:
            if setting.key == key:
                setting.step()
        return key

    async def filled(self, session: Session) -> bool:
        """True for Enter, False if the caller backs out."""
        while (key := await self.key(session)) != ENTER:
            if key in LEAVE:
                return False
        return True


def go_or_back(verb: str) -> tuple[Key, ...]:
    return Key("Enter", verb, click=ENTER), Key("Q", "back")
