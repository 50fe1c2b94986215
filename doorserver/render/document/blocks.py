"""Each kind of block as elements, and a list."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from doorserver.model.gatherings import Placing
from doorserver.model.news import Remark
from doorserver.pages.actions import Answer, Choose, Open
from doorserver.pages.blocks import (
    Block,
    Blocks,
    Chart,
    Choices,
    Fact,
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
    Tone,
    TopScores,
    with_headings,
)
from doorserver.pages.columns import PLAYER, TEXT, Column, Content
from doorserver.render.document import forms, parts
from doorserver.render.document.elements import Child, Node, el
from doorserver.render.document.parts import Sections
from doorserver.render.phrases import caption_of
from doorserver.text import capitalised, ordinal

_CHART_WIDTH, _CHART_HEIGHT, _CHART_FOOT, _BARS = 300, 80, 15, 8
_PAR_INK, _OVER_INK, _UNDER_INK, _FIGURE_INK = "#ff5", "#3c3", "#2aa", "#fff"
_KINDS = {
    Tone.PLAIN: "prose",
    Tone.LEAD: "lead",
    Tone.QUIET: "dim",
    Tone.GOOD: "good",
    Tone.SAMPLE: "sample",
}
_REMARKS = 6


def blocks(given: Iterable[Block]) -> Iterator[Child]:
    for heading, block in with_headings(given):
        yield parts.section(heading, _block(block)) if heading else _block(block)


def _block(block: Block) -> Child:
    match block:
        case Heading(text):
            return el("h2", text)
        case Paragraph(text, tone):
            return parts.sentence(f"p.{_KINDS[tone]}", text)
        case Facts(facts):
            return el("ul.facts", *map(_fact, facts)) if facts else None
        case Choices(options, are_settings=True):
            return forms.settings(options)
        case Shared(lines):
            buttons = (el("button", label, data_does=label.lower()) for label in ("Copy", "Share"))
            return el("div.shared", el("div", *(el("div", line) for line in lines)), *buttons)
        case Choices():
            return _choices(block)
        case Rows(columns, own):
            return _table(columns, own) if own else None
        case Talk(remarks, heading):
            return parts.talk(remarks[-_REMARKS:], heading)
        case TopScores():
            return parts.top_scores(block)
        case Progress(fraction):
            return el("progress", max=100, value=round(fraction * 100), aria_label="Progress")
        case Chart():
            return _chart(block)
        case Graph():
            return _graph(block)
        case Podium(placings):
            return el("ol.podium", *map(_placing, placings), aria_label="Podium")
        case _:
            assert_never(block)


def _fact(fact: Fact) -> Node:
    meaning = el(f"bdi.{_KINDS[fact.tone]}", fact.meaning)
    return el("li", el("b", parts.name(fact.term)), " ", meaning)


def _placing(placing: Placing) -> Node:
    figures = el("b", str(placing.total)), el("span", ordinal(placing.place))
    return el(f"li.place-{placing.place}", parts.name(placing.name), *figures)


def _choices(block: Choices) -> Node:
    items = []
    for place, (key, text, *_) in enumerate(block.options):
        face = parts.portrait(block.portraits[place]) if block.portraits else None
        words = face, el("span", parts.label_of(key)), " ", el("b", text)
        kind = "button" if key.action else "p"
        items.append(el("li", el(kind, *words, tap=key.action, data_key=parts.letter(key))))
    return el("ul.choices", *items)


def _graph(block: Graph) -> Node:
    """A line for each seat, in its own colour and dashes. It is stretched to its place."""
    last, lines, legend = len(block.chances) - 1, [], []
    for seat, name in enumerate(block.names):
        kind = f"seat-{seat}.own" if seat == block.seat else f"seat-{seat}"
        points = (f"{x} {100 - round(100 * turn[seat])}" for x, turn in enumerate(block.chances))
        lines.append(el(f"path.{kind}", d=f"M{' '.join(points)}"))
        sample = el("svg", el(f"path.{kind}", d="M0 5H28"), viewBox="0 0 28 10", aria_hidden=True)
        legend.append(el("li", sample, parts.name(name)))
    band = el("svg", el("path.turning", d="M9 0h10v10H9z"), viewBox="0 0 28 10", aria_hidden=True)
    legend.append(el("li", band, "turning point"))
    plot = el(
        "svg",
        el("path.turning", d=f"M{block.turning_point - 1} 0h1v100h-1z"),
        el("path.rules", d=f"M0 0H{last}M0 50H{last}M0 100H{last}"),
        *lines,
        viewBox=f"0 -2 {last} 104",
        preserveAspectRatio="none",
    )
    scale = el("div", *(el("span", mark) for mark in ("100%", "50%", "0%")))
    return el(
        "figure.graph",
        el("ul", el("li", el("b", "Chance to win")), *legend),
        el("div", scale, plot, aria_hidden=True),
        el("figcaption", block.story),
    )


def _chart(block: Chart) -> Node:
    """The latest values, each over its figure. Scores stand on zero, and par is a line."""
    values = block.values[-_BARS:]
    across, floor = _CHART_WIDTH // _BARS, _CHART_HEIGHT - _CHART_FOOT
    base = 0 if block.par or block.full else min(values) - 5
    scale = (floor - 1) / (max(block.par, block.full, *values) - base)
    shapes, figures = [], []
    for place, value in enumerate(values):
        x, tall = place * across, round((value - base) * scale)
        ink = _OVER_INK if value > block.par else _UNDER_INK
        shapes.append(el("path", d=f"M{x + 2} {floor}v-{tall}h{across - 4}v{tall}z", fill=ink))
        figures.append(el("text", f"{value:.0f}", x=x + across // 2, y=_CHART_HEIGHT - 1))
    if block.par:
        line = f"M0 {floor - round(block.par * scale)}h{_CHART_WIDTH}v1H0z"
        shapes.append(el("path", d=line, fill=_PAR_INK))
    lettering = el("g", *figures, font_size=14, text_anchor="middle", fill=_FIGURE_INK)
    box = f"0 0 {_CHART_WIDTH} {_CHART_HEIGHT}"
    spoken = parts.unseen(", ".join(f"{value:.0f}" for value in values))
    picture = el("svg", *shapes, lettering, viewBox=box, aria_hidden=True)
    return el("figure", picture, el("figcaption", caption_of(block), spoken))


def listing(body: ListBody) -> Sections:
    tabs = [
        el("button", label, tap=Choose(place), aria_pressed=place == body.tab)
        for place, label in enumerate(body.tabs)
    ]
    return Sections(
        (
            *_items(body),
            parts.sentence("p.empty", "" if body.items else body.empty),
            parts.sentence("p.page-number", capitalised(body.page_words)),
        ),
        above=el("nav.tabs", *tabs, aria_label="Tabs", part="tabs") if len(tabs) > 1 else None,
        place=f"{body.tab} {body.page}",
    )


def _items(body: ListBody) -> Iterator[Child]:
    """A list's items. Rows that follow one another are one table, as is talk that can be opened."""
    columns, items = body.columns, list(body.items)
    for place, item in enumerate(items if body.picked is not None else ()):
        if isinstance(item, Remark):
            columns = PLAYER, TEXT
            item = Row((item.name, item.text) if item.name else (item.text, ""))
        if isinstance(item, Row):
            items[place] = item._replace(action=Open(place), picked=place == body.picked)
    for are_rows, run in groupby(items, lambda item: isinstance(item, Row)):
        if are_rows:
            yield _table(columns, [row for row in run if isinstance(row, Row)])
        else:
            yield from (child for item in run for child in _item(item))


def _item(item: Item) -> Iterable[Child]:
    match item:
        case Sentence(text):
            return [el("p.prose", text)]
        case Remark():
            return [parts.remark(item)]
        case Row():
            return []
    return blocks(item.every if isinstance(item, Blocks) else [item])


def _table(columns: Sequence[Column], rows: Sequence[Row]) -> Node:
    """A table. Unless it is all figures, a row is a rank, a name over details, and one figure."""
    holds = [column.content for column in columns]
    if holds[0] is Content.TERM and set(holds[1:]) == {Content.NUMBER}:
        grid = (
            el("tr", el("th", str(first), scope="row"), *(el("td", str(cell)) for cell in rest))
            for first, *rest in (row.cells for row in rows)
        )
        table = _headed([column.heading for column in columns], grid, "figures")
        return el("div.sideways", table)
    rank = 0 if holds[0] in (Content.RANK, Content.KEY) and len(holds) > 1 else None
    name = holds.index(Content.NAME) if Content.NAME in holds else 0 if rank is None else 1
    numbers = (at for at, content in enumerate(holds) if content is Content.NUMBER)
    figure = next((at for at in numbers if at != name), None)
    headings = [
        "" if columns[at].needs_heading else columns[at].heading
        for at in (rank, name, figure)
        if at is not None
    ]
    drawn = (_row(columns, row, rank, name, figure) for row in rows)
    return _headed(headings, drawn, "list" if rank is None else "list.ranked")


def _headed(headings: Sequence[str], rows: Iterable[Node], kind: str) -> Node:
    head = el("thead", el("tr", *(el("th" if text else "td", text) for text in headings)))
    return el(f"table.{kind}", head if any(headings) else None, el("tbody", *rows))


def _row(
    columns: Sequence[Column], row: Row, rank: int | None, name: int, figure: int | None
) -> Node:
    """One row, whose details are the columns at none of these places."""
    texts = list(map(Column.with_heading, columns, row.cells))
    details = [text for at, text in enumerate(texts) if text and at not in (rank, name, figure)]
    lead = cell if isinstance(cell := row.cells[name], tuple) else (texts[name],)
    words: list[Child] = [parts.names(lead)]
    if details:
        words += " ", el("small", " · ".join(details))
    if row.action:
        answers = "" if isinstance(row.action, Answer) else None
        words = [el("button", *words, tap=row.action, data_answers=answers)]
    return el(
        "tr.inviting" if row.inviting else "tr",
        None if rank is None else el("td.rank", texts[rank]),
        el("th", *words, scope="row"),
        None if figure is None else el("td.figure", str(row.cells[figure])),
        aria_current=row.picked or None,
    )
