"""Each kind of block, at any width; and the bodies that are made of them, lists among them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, assert_never

from doorserver.model.names import short, short_apart
from doorserver.model.news import Remark
from doorserver.pages.actions import Choose, Open
from doorserver.pages.blocks import (
    Block,
    Blocks,
    Bookmark,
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
    Tone,
    TopScores,
)
from doorserver.pages.columns import KEY, TEXT, Column, Content
from doorserver.render import phrases
from doorserver.render.art import portraits
from doorserver.render.cells import parts
from doorserver.render.cells.boxes import (
    ALL,
    BLANK_ROW,
    FILLER,
    NOTHING,
    Section,
    Want,
    beside,
    column,
    fixed,
    flowed,
    heading,
    stack,
    text,
    versions,
    wrapped,
)
from doorserver.render.cells.parts import remark_rows
from doorserver.render.cells.rows import RowLayout, margin_of, rows_of, with_margin
from doorserver.render.cells.stage import WIDE, Stage, has_fine_art, picture
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Part
from doorserver.term.style import (
    BLACK,
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
    Style,
    on,
)
from doorserver.text import ordinal

_INKS = {Tone.LEAD: WHITE, Tone.GOOD: LIGHT_GREEN, Tone.SAMPLE: LIGHT_CYAN}
_STEPS = ((YELLOW, 2), (GREY, 1), (CYAN, 0))  # of a podium: each one's ink, and its extra rows
_BANDS = ((LIGHT_GREEN, "█"), (LIGHT_RED, "░"), (CYAN, "▒"), (GREY, "="))  # of a graph
_SCALE, _WIDEST_TURN = 5, 4  # columns, in a graph
_LABEL, _VALUE = Column("", Content.LABEL), Column("", Content.VALUE)
_TALK, _PORTRAITS, _WORDS, _LARGE_PORTRAITS, _SCORES, _GAPS = range(1, 7)  # priorities
_FAIR_TALK = 4  # rows, with the heading
_PROSE, _PROGRESS, _PODIUM = 100, 50, 54  # columns, at most
_LEAST_SPLIT = 3  # rows of a paragraph that are worth beginning at the foot of a page


def body(blocks: Blocks, stage: Stage, height: int) -> Box:
    main, side = stage.columns if blocks.aside else (stage.width, 0)
    talk = next((block.remarks for block in blocks.every if isinstance(block, Talk)), ())
    back = stage.talk_back(talk, main)
    return stage.memo(_body, blocks, (main, side, height), back, stage.caps)


def _body(blocks: Blocks, size: tuple[int, int, int], back: int, caps: TerminalCaps) -> Box:
    main, side, height = size
    if not side:
        return column(_sections(blocks.every, main, caps, back), height)
    left = column(_sections(blocks.main, main, caps, back)[1:], height)
    right = column(_sections(blocks.aside, side, caps)[1:], height)
    return beside(left.sized(main), right, gap=1)


class ListPage(NamedTuple):
    headings: Box
    items: list[Box]  # each with any gap before it
    following: Bookmark | None


def most_items(caps: TerminalCaps) -> int:
    """The most that a list shows, with room for the title, two rules, a note, tabs and keys."""
    return caps.rows - 4 - (2 if caps.columns >= WIDE else 4)


def list_page(
    items: Sequence[Item],
    columns: Sequence[Column],
    start: Bookmark,
    caps: TerminalCaps,
    picked: int | None = None,
) -> ListPage:
    """Lay out one page of a list. Only a paragraph is split, or an item taller than a page."""
    width, margin = caps.columns, margin_of(caps.columns) or 1
    layout = RowLayout(columns, [item for item in items if isinstance(item, Row)], width - margin)
    headings = layout.headings().indented(margin)
    room, was_entry = most_items(caps) - headings.height, True
    boxes: list[Box] = []
    for place, item in enumerate(items):
        if is_entry := isinstance(item, Row | Sentence | Remark):
            click = None if picked is None else Open(place)
            box = with_margin(
                _entry(item, layout, width - margin), width, margin, place == picked, click
            )
        else:
            blocks = item.every if isinstance(item, Blocks) else (item,)
            box = column([_section(block, width, caps) for block in blocks], room)
        gap = BLANK_ROW if place and not (is_entry and was_entry) else NOTHING
        skipped, room, was_entry = 0 if place else start.part, room - gap.height, is_entry
        if (height := box.height - skipped) > room:
            if place and not (isinstance(item, Paragraph) and room >= _LEAST_SPLIT):
                return ListPage(headings, boxes, Bookmark(start.item + place))
            boxes.append(stack(gap, box.sized(width, max(1, room), y=-skipped)))
            return ListPage(headings, boxes, Bookmark(start.item + place, skipped + max(1, room)))
        boxes.append(stack(gap, box.sized(width, height, y=-skipped)))
        room -= height
    return ListPage(headings, boxes, None)


def listing(body: ListBody, caps: TerminalCaps, height: int) -> Box:
    """A list's body. A long note or a banner takes the rows of its rules."""
    width = caps.columns
    headings, items, _ = list_page(body.items, body.columns, body.start, caps, body.picked)
    empty = wrapped(GREY, "" if items else body.empty, width=width - 2).indented(2)
    above = fixed(_tabs(body, width)), fixed(heading("", width), 2)
    below = FILLER, fixed(heading(body.page_words, width), 1)
    return column([*above, fixed(stack(headings, *items, empty)), *below], height)


def _entry(item: Item, layout: RowLayout, width: int) -> Box:
    if isinstance(item, Row):
        return layout.row(item)
    if isinstance(item, Remark):
        return Box.of(remark_rows(item, width))
    assert isinstance(item, Sentence)
    return wrapped(GREY, item.text, width=width, indent=1)


def _tabs(body: ListBody, width: int) -> Box:
    tabs = [
        text(BLACK | on(CYAN), f"[{number} {label}]", click=Choose(number - 1))
        if number == body.tab + 1
        else text(YELLOW, str(number), CYAN, f" {label}", click=Choose(number - 1))
        for number, label in enumerate(body.tabs, 1)
    ]
    tries = (flowed(tabs if tabs[1:] else (), width, gap) for gap in (2, 1))
    return min(tries, key=lambda box: box.height)


def _sections(
    blocks: Sequence[Block], width: int, caps: TerminalCaps, back: int = 0
) -> list[Section]:
    """A section for each block, with a gap before it unless it follows a heading."""
    found: list[Section] = []
    is_headed = False
    for block in blocks:
        section = _section(block, width, caps, back if isinstance(block, Talk) else 0)
        if any(want.size for want in section.wants):
            gap = fixed(BLANK_ROW, _GAPS if found else _GAPS + 1)
            found += [section] if is_headed else [gap, section]
            is_headed = isinstance(block, Heading)
    return found


def _section(block: Block, width: int, caps: TerminalCaps, back: int = 0) -> Section:
    margin = margin_of(width)
    room = width - margin
    match block:
        case Heading():
            return fixed(heading(block.text, width))
        case Talk(remarks, title):
            wants = (Want(_TALK, _FAIR_TALK, 2), Want(ALL, ALL, 2)) if remarks else ()
            return Section(
                lambda height: parts.talk(title, remarks, back, (width, height), caps), wants
            )
        case TopScores():
            return parts.top_scores(block, width, Want(_SCORES, ALL))
        case Choices(portraits=(_, *_)):
            return _gallery(block, width, caps)
        case Rows():
            return fixed(rows_of(block, width, margin))
        case Facts():
            return fixed(rows_of(_facts(block), width, margin))
        case Choices():
            return fixed(rows_of(_options(block), width, margin))
        case Paragraph(words, tone):
            box = wrapped(_INKS.get(tone, GREY), words, width=min(room, _PROSE))
        case Shared(lines):
            box = stack(*(wrapped(LIGHT_CYAN, line, width=room) for line in lines))
        case Progress(fraction):
            done = "█" * round(fraction * (cells := min(_PROGRESS, room - 5)))
            box = text(
                LIGHT_GREEN, done, BLUE, "▒" * (cells - len(done)), WHITE, f" {fraction:4.0%}"
            )
        case Chart():
            box = _chart(block, room, max(5, caps.rows // 3))
        case Graph():
            box = _graph(block, room, max(5, caps.rows // 5) | 1)
        case Podium():
            box = _podium(block, min(room, _PODIUM))
        case _:
            assert_never(block)
    return fixed(box.indented(margin))


def _facts(block: Facts) -> Rows:
    rows = (Row((fact.term, fact.meaning), fact.tone is Tone.GOOD) for fact in block.facts)
    is_quiet = all(fact.tone is not Tone.LEAD for fact in block.facts)
    return Rows((_LABEL, TEXT if is_quiet else _VALUE), tuple(rows))


def _options(block: Choices) -> Rows:
    rows = (
        Row((key.shown, key.label, words), action=key.action) for key, words, *_ in block.options
    )
    return Rows((KEY, _LABEL, _VALUE if block.are_settings else TEXT), tuple(rows))


def _gallery(block: Choices, width: int, caps: TerminalCaps) -> Section:
    """The bots side by side. With less room they lose their large portraits, and then all else."""
    pitch = min(30, (width + 1) // len(block.options))
    bots = list(zip(block.portraits, block.options, strict=True))

    def side_by_side(large: bool, described: bool) -> Box:
        columns = []
        for level, (key, words, *_) in bots:
            face = portraits.portrait if large else portraits.small_portrait
            names = text(YELLOW, key.shown) if key.shown else NOTHING, text(WHITE, key.label)
            name = flowed(filter(lambda box: box.width, names), pitch - 1 if pitch > 12 else 0, 1)
            about = wrapped(GREY, words if described else "", width=pitch - 2)
            whole = stack(picture(face, level, caps), name, about, click=key.action)
            columns.append(whole.sized(pitch - 1))
        return beside(*columns, gap=1)

    names = flowed((parts.key_entry(option.key, caps) for option in block.options), width, 2)
    small = side_by_side(False, False)
    if has_fine_art(caps):
        fuller = [(_WORDS, side_by_side(False, True)), (_LARGE_PORTRAITS, side_by_side(True, True))]
    else:
        fuller = [(_WORDS, stack(small, rows_of(_options(block), width, 0)))]
    return versions((0, names), (_PORTRAITS, small), *fuller)


def _podium(podium: Podium, width: int) -> Box:
    """The first places on their steps. The winner stands in the middle, on the highest."""
    across, steps = width // 3, []
    for placing in podium.placings:
        ink, tall = _STEPS[placing.place - 1]
        top = (text(WHITE, short(placing.name, across - 1)), text(ink, str(placing.total)))
        face = text(ink, "██ ", WHITE, ordinal(placing.place), ink, " ██")
        rows = (*top, *[text(ink, "█" * face.width)] * tall, face)
        step = stack(*(row.centred(across) for row in rows))
        steps.append(step.sized(across, 5, y=5 - step.height))
    return beside(*steps[1:2], *steps[:1], *steps[2:])


def _chart(chart: Chart, width: int, height: int) -> Box:
    """A bar chart of as many of the latest values as fit, each over its figure.

    Scores stand on zero. Par lies at the middle of a row, so that its line crosses no bar under it.
    """
    values, par = chart.values[-((width - 5) // 5) :], chart.par
    low, high, par_row = 0 if chart.full else min(values), chart.full or max(values), -1
    if par:
        par_row = max(1, min(height - 2, int(par / max(high, 1) * height - 0.5)))
        half = par / (2 * par_row + 1)
        halves = [
            round(value / half) if value > par else max(1, int(value / half)) for value in values
        ]
    else:
        halves = [
            1 + round((value - low) / (high - low or 1) * (2 * height - 1)) for value in values
        ]
    rows = [wrapped(LIGHT_CYAN, phrases.caption_of(chart), width=width)]
    for row in reversed(range(height)):
        rule = "─" if row == par_row else " "
        cells: list[Part] = [YELLOW, "par " if row == par_row else "    ", BLUE, "│"]
        for value, tall in zip(values, halves, strict=True):
            block = " ▄█"[max(0, min(2, tall - 2 * row))]
            ink = YELLOW if block == " " else LIGHT_GREEN if value > par else CYAN
            cells += ink, block.replace(" ", rule) * 4, YELLOW, rule
        rows.append(text(*cells))
    return stack(*rows, text(WHITE, " " * 5 + "".join(f"{value:^4.0f} " for value in values)))


def _graph(block: Graph, width: int, height: int) -> Box:
    """The chances to win, as bands over a mark at the turning point. Some turns may not fit."""
    count, room = len(block.chances), width - _SCALE
    across = min(_WIDEST_TURN, room // count) * count or room
    turns = [((column + 1) * count - 1) // across for column in range(across)]
    seats = sorted(range(len(block.names)), key=lambda seat: seat != block.seat)
    rows = []
    for row in reversed(range(height)):
        scale = {height - 1: "100%", height // 2: "50%", 0: "0%"}.get(row, "")
        cells: list[Part] = [CYAN, scale.rjust(_SCALE - 1), BLUE, "│"]
        for turn in turns:
            cells += _band_at([block.chances[turn][seat] * height for seat in seats], row)
        rows.append(text(*cells))
    point = next(column for column, turn in enumerate(turns) if turn >= block.turning_point)
    names = short_apart(block.names, 16)
    keys = (text(*band, GREY, f" {names[seat]}") for band, seat in zip(_BANDS, seats, strict=False))
    legend = flowed((text(LIGHT_CYAN, "Chance to win"), *keys), width, 2)
    mark = text(YELLOW, "^ turning point").indented(_SCALE + point)
    if mark.width > width:
        mark = text(YELLOW, "turning point ^".rjust(_SCALE + point + 1))
    return stack(legend, *rows, mark, wrapped(GREY, block.story, width=width))


def _band_at(heights: Sequence[float], row: int) -> tuple[Style, str]:
    """The band that crosses the middle of the row. The first can also end halfway up it."""
    if round(2 * heights[0]) == 2 * row + 1:
        return _BANDS[0][0], "▄"
    return _BANDS[sum(top < row + 0.5 for top in accumulate(heights))]
