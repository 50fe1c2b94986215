"""A page of settings, each of which a key steps through."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from attrs import define

from doorserver.model.cues import cue
from doorserver.pages.actions import BACK, CONFIRM, Action, Choose
from doorserver.pages.blocks import Block, Blocks, Choices, Option, Paragraph, Tone
from doorserver.pages.keys import GO_BACK, Key, Keys, key
from doorserver.pages.page import Page
from doorserver.session import Session
from doorserver.session.redrawer import Until

T = TypeVar("T")
_HOW = Paragraph(
    cue("Press a setting's key to change it.", "", "Type a setting's key to change it."), Tone.QUIET
)
YES_OR_NO = {True: "yes", False: "no"}


@define
class Setting(Generic[T]):
    key: str
    label: str
    choices: Mapping[T, str]
    value: T

    def change(self, to: int | None = None) -> None:
        """Take the value at that place, or else the next."""
        values = list(self.choices)
        self.value = values[(values.index(self.value) + 1 if to is None else to) % len(values)]

    def option(self, place: int) -> Option:
        return Option(
            key(self.key, self.label, Choose(place)),
            self.choices[self.value],
            tuple(self.choices.values()),
            self.choices is YES_OR_NO,
        )


@define
class Form:
    title: str
    settings: Sequence[Setting[Any]]
    keys: tuple[Key, ...]  # besides those of the settings
    about: Sequence[Block] = ()
    note: str = ""
    body: type[Blocks] = Blocks

    def page(self) -> Page:
        options = tuple(setting.option(place) for place, setting in enumerate(self.settings))
        keys = Keys.of(*self.keys, others=(option.key for option in options))
        body = self.body((Choices(options, are_settings=True), _HOW, *self.about))
        return Page(self.title, body, keys, note=self.note)

    async def ask(self, session: Session, until: Until = None) -> Action | None:
        """The next action, after it has changed any setting that it chose."""
        action = await session.ask(self.page, until=until)
        self.note = ""
        if isinstance(action, Choose):
            self.settings[action.place].change(action.value)
        return action

    async def filled(self, session: Session) -> bool:
        """Let the caller change settings. True at Enter, and False if they back out."""
        while (action := await self.ask(session)) not in (CONFIRM, BACK):
            pass
        return action == CONFIRM


def go_or_back(verb: str) -> tuple[Key, ...]:
    return key("Enter", verb, CONFIRM), GO_BACK
