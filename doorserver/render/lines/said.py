"""One thing that a page has to say, and the phrases that several bodies share."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import UP_AND_DOWN, Keys
from doorserver.term.style import CYAN, GREY, WHITE, Style


class Said(NamedTuple):
    text: str
    style: Style = GREY
    topic: Hashable = None  # it is said again when this changes, or else when its text does
    background: bool = False  # said only on arriving at the page, or when asked for again
    once: bool = False  # in a call, whichever page has it
    heard: bool = False  # already, on an earlier visit to the page

    @property
    def identity(self) -> Hashable:
        return self.text if self.topic is None else self.topic


# The narrator says each remark once, whichever page it is on.
Script = Iterator[Said | Remark]


def sentence(text: str) -> str:
    return text if not text or text.endswith((".", "!", "?")) else f"{text}."


def listed(items: Iterable[object]) -> str:
    return ", ".join(str(item) for item in items if item != "")


def remark_said(remark: Remark) -> Said:
    if remark.name:
        return Said(f"{remark.name} says: {remark.text}", WHITE)
    return Said(remark.text, CYAN)


def key_bar(keys: Keys) -> str:
    """A line cannot have an arrow or Escape in it. A row has its number, and Escape its word."""
    named = (
        key.label if key.shown == "Esc" else f"{key.shown} {key.label}"
        for bar in keys.bars
        for key in bar
        if key is not UP_AND_DOWN
    )
    return sentence(listed(named))


def new_high_scores(top: TopScores) -> Script:
    for entry in top.entries:
        if entry.game == top.new_game:
            yield Said(f"{entry.name} is number {entry.rank} in the {top.title}.")
