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
)
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import UP_AND_DOWN, Keys
from doorserver.render.phrases import caption_of
from doorserver.term.style import CYAN, GREY, LIGHT_CYAN, WHITE, Style
from doorserver.text import ordinal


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


_PROGRESS_STEPS = 4


def blocks(given: Iterable[Block]) -> Script:
    """A heading begins the first sentence that follows it, if that is the only one."""
    heading = ""
    for block in given:
        if isinstance(block, Heading):
            heading = block.text
            continue
        said = list(_block(block))
        if heading and len(said) == 1 and isinstance(said[0], Said):
            said = [Said(f"{heading}: {said[0].text}")]
        elif heading:
            yield Said(sentence(heading))
        yield from said
        heading = ""


def on_request(body: Blocks) -> Iterator[str]:
    """What was too much to be said unasked."""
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
            yield Said(
                sentence(listed(f"{key.shown} {key.label}" for key, *_ in options if key.action))
            )
        case Rows(summary=str(summary)):
            yield Said(sentence(summary))
        case Rows(columns, rows):
            yield from (Said(_row(row, columns)) for row in rows)
        case Talk(remarks):
            yield from remarks
        case Progress(fraction):
            yield Said(f"{fraction:.0%} done.", topic=int(fraction * _PROGRESS_STEPS))
        case Chart(values, par):
            yield Said(
                f"Scores, the latest first: {listed(reversed(values))}."
                if par
                else caption_of(block)
            )
        case Graph(story=story):
            yield Said(story)
        case Podium(placings):
            for it in placings:
                yield Said(f"In {ordinal(it.place)} place, {it.name}, with {it.total}.")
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
