"""What each kind of block says, and a list of them: one page of one tab."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from doorserver.model.news import Remark
from doorserver.pages.blocks import (
    Block,
    Blocks,
    Chart,
    Choices,
    Facts,
    Graph,
    Heading,
    Item,
    ListBody,
    Paragraph,
    Podium,
    Progress,
    Row,
    Rows,
    Sentence,
    Shared,
    Talk,
    TopScores,
    with_headings,
)
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import UP_AND_DOWN, Keys
from doorserver.render.phrases import caption_of
from doorserver.term.style import CYAN, GREY, LIGHT_CYAN, WHITE, Style
from doorserver.text import ordinal

_PROGRESS_STEPS = 4


class Said(NamedTuple):
    """One sentence of a script, and when it is to be said."""

    text: str
    style: Style = GREY
    topic: Hashable = None  # it is said again when this changes, or else when its text does
    background: bool = False  # said only on arriving at the page, or when asked for again
    once: bool = False  # in a call, whichever page has it
    heard: bool = False  # already, on an earlier visit to the page

    @property
    def identity(self) -> Hashable:
        return self.text if self.topic is None else self.topic


# All that a page could say. The narrator says each remark once, whichever page it is on.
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
    """The keys in words. A line can hold no arrow or Escape: a row has a number, Escape a word."""
    named = (
        key.label if key.shown == "Esc" else f"{key.shown} {key.label}"
        for key in keys.on_bars
        if key is not UP_AND_DOWN
    )
    return sentence(listed(named))


def blocks(given: Iterable[Block]) -> Script:
    """What blocks say. A heading begins the sentence that follows it, if that is the only one."""
    for heading, block in with_headings(given):
        said = list(_block(block))
        if heading and len(said) == 1 and isinstance(said[0], Said):
            said = [Said(f"{heading}: {said[0].text}")]
        elif heading:
            yield Said(sentence(heading))
        yield from said


def on_request(body: Blocks) -> Iterator[str]:
    """The sentences that are too many to be said unless the caller asks."""
    for block in body.every:
        if isinstance(block, Facts) and block.on_request:
            yield from _facts(block)
        elif isinstance(block, Choices) and not block.are_settings:
            yield from _options(block)


def _block(block: Block) -> Script:
    match block:
        case Paragraph(text):
            yield Said(text)
        case Shared(lines):
            yield from map(Said, lines)
        case Facts(on_request=True):
            yield Said("help says more.")
        case Facts():
            yield from map(Said, _facts(block))
        case Choices(are_settings=True):
            yield from map(Said, _options(block))
        case Choices(options):
            keys = (f"{key.shown} {key.label}" for key, *_ in options if key.action)
            yield Said(sentence(listed(keys)))
        case Rows(summary=str(summary)):
            yield Said(sentence(summary))
        case Rows(columns, rows):
            yield from (Said(_row(row, columns)) for row in rows)
        case Talk(remarks):
            yield from remarks
        case Progress(fraction):
            yield Said(f"{fraction:.0%} done.", topic=int(fraction * _PROGRESS_STEPS))
        case Chart(values, par) if par:
            yield Said(f"Scores, the latest first: {listed(reversed(values))}.")
        case Chart():
            yield Said(caption_of(block))
        case Graph(story=story):
            yield Said(story)
        case Podium(placings):
            for place, name, total, *_ in placings:
                yield Said(f"In {ordinal(place)} place, {name}, with {total}.")
        case Heading() | TopScores():
            pass
        case _:
            assert_never(block)


def _facts(block: Facts) -> Iterator[str]:
    return (sentence(f"{fact.term}: {fact.meaning}") for fact in block.facts)


def _options(block: Choices) -> Iterator[str]:
    for key, text, *_ in block.options:
        yield sentence(f"{key.shown} {key.label}: {text}".lstrip())


def _row(row: Row, columns: Sequence[Column]) -> str:
    first, *rest = map(Column.with_heading, columns, row.cells)
    heads = columns[0].content in (Content.RANK, Content.KEY, Content.TERM) and any(rest)
    return sentence(f"{first}: {listed(rest)}" if heads else listed((first, *rest)))


def list_page(body: ListBody, before: ListBody | None) -> Script:
    rows = tuple(tuple(_item(item, body.columns)) for item in body.items)
    where = (body.tab, body.start.item, rows)
    if len(body.tabs) > 1 or body.page > 1:
        page = f"page {body.page}" if body.page > 1 else ""
        yield Said(sentence(listed((body.tabs[body.tab], page))), LIGHT_CYAN, where)
    is_ranked = bool(body.columns) and body.columns[0].content is Content.RANK
    for number, texts in enumerate(rows, body.start.item + 1):
        for text in texts:  # a rank is its row's number already
            row = text if body.picked is None or is_ranked else f"{number}: {text}"
            yield Said(row, topic=(where, number, text))
    if not body.items:
        yield Said(body.empty, topic=(where, body.empty))
    elif body.picked is not None:
        if before and before.items == body.items and before.picked != body.picked:
            yield Said(f"Picked number {body.start.item + body.picked + 1}.")
        yield Said("Type open and a number to see that one.")
    if len(body.tabs) > 1:
        tabs = listed(f"{number} {label}" for number, label in enumerate(body.tabs, 1))
        yield Said(f"Lists: {tabs}.")


def _item(item: Item, columns: Sequence[Column]) -> list[str]:
    match item:
        case Row():
            return [_row(item, columns)]
        case Sentence(text):
            return [text]
        case Remark():
            return [remark_said(item).text]
        case Rows(own, (_, *_)):
            return [sentence(own[0].heading), *(said.text for said in _block(item))]
    return [said.text for said in blocks(item.every if isinstance(item, Blocks) else [item])]
