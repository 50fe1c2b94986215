"""Each kind of block, at any width; and a body that is made of them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import assert_never

from doorserver.model.names import short, short_apart
from doorserver.pages.blocks import (
    Block,
    Blocks,
    Chart,
    Choices,
    Facts,
    Graph,
    Heading,
    Paragraph,
    Podium,
    Progress,
    Row,
    Rows,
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
    NOTHING,
    Section,
    Want,
    beside,
    column,
    elastic,
    fixed,
    flowed,
    heading,
    stack,
    text,
    versions,
    wrapped,
)
from doorserver.render.cells.rows import margin_of, rows_of
from doorserver.render.cells.stage import Stage, has_fine_art, picture
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Part
from doorserver.term.style import (
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
    Style,
)
from doorserver.text import ordinal

_BANDS = ((LIGHT_GREEN, "█"), (LIGHT_RED, "░"), (CYAN, "▒"), (GREY, "="))
_SCALE, _WIDEST_TURN = 5, 4  # columns


def graph(block: Graph, width: int, height: int) -> Box:
    """The turning point has a mark under it. In a narrow place, some turns are left out."""
    count, room = len(block.chances), width - _SCALE
    across = min(_WIDEST_TURN, room // count) * count or room
    turns = [((column + 1) * count - 1) // across for column in range(across)]
    seats = sorted(range(len(block.names)), key=lambda seat: seat != block.seat)
    rows = []
    for row in reversed(range(height)):
        scale = {height - 1: "100%", height // 2: "50%", 0: "0%"}.get(row, "")
        cells: list[Part] = [CYAN, scale.rjust(_SCALE - 1), BLUE, "│"]
        for turn in turns:
            cells += _cell([block.chances[turn][seat] * height for seat in seats], row)
        rows.append(text(*cells))
    point = next(column for column, turn in enumerate(turns) if turn >= block.turning_point)
    names = short_apart(block.names, 16)
    keys = (text(*band, GREY, f" {names[seat]}") for band, seat in zip(_BANDS, seats, strict=False))
    legend = flowed((text(LIGHT_CYAN, "Chance to win"), *keys), width, 2)
    mark = text(YELLOW, "^ turning point").indented(_SCALE + point)
    if mark.width > width:
        mark = text(YELLOW, "turning point ^".rjust(_SCALE + point + 1))
    return stack(legend, *rows, mark, wrapped(GREY, block.story, width=width))


def _cell(heights: Sequence[float], row: int) -> tuple[Style, str]:
    """The band that crosses the middle of the row. The first can also end halfway up it."""
    if round(2 * heights[0]) == 2 * row + 1:
        return _BANDS[0][0], "▄"
    return _BANDS[sum(top < row + 0.5 for top in accumulate(heights))]


_INKS = {Tone.LEAD: WHITE, Tone.GOOD: LIGHT_GREEN, Tone.SAMPLE: LIGHT_CYAN}
_STEPS = ((YELLOW, 2), (GREY, 1), (CYAN, 0))  # of a podium: each one's ink, and its extra rows
_LABEL, _VALUE = Column("", Content.LABEL), Column("", Content.VALUE)
_TALK, _PORTRAITS, _WORDS, _LARGE_PORTRAITS, _SCORES, _GAPS = range(1, 7)  # priorities
_FAIR_TALK = 4  # rows, with the heading
_PROSE, _PROGRESS, _PODIUM = 100, 50, 54  # columns, at most


def body(blocks: Blocks, stage: Stage, height: int) -> Box:
    main, side = stage.columns if blocks.aside else (stage.width, 0)
    talk = next((block.remarks for block in blocks.every if isinstance(block, Talk)), ())
    back = stage.talk_back(talk, main)
    return stage.kept(_body, blocks, (main, side, height), back, stage.caps)


def _body(blocks: Blocks, size: tuple[int, int, int], back: int, caps: TerminalCaps) -> Box:
    main, side, height = size
    if not side:
        return column(sections(blocks.every, main, caps, back), height)
    left = column(sections(blocks.main, main, caps, back)[1:], height)
    right = column(sections(blocks.aside, side, caps)[1:], height)
    return beside(left.sized(main), right, gap=1)


def sections(
    blocks: Sequence[Block], width: int, caps: TerminalCaps, back: int = 0
) -> list[Section]:
    """With a gap before each, but for one that follows a heading."""
    found: list[Section] = []
    is_headed = False
    for block in blocks:
        section = section_of(block, width, caps, back if isinstance(block, Talk) else 0)
        if any(want.size for want in section.wants):
            gap = fixed(BLANK_ROW, _GAPS if found else _GAPS + 1)
            found += [section] if is_headed else [gap, section]
            is_headed = isinstance(block, Heading)
    return found


def section_of(block: Block, width: int, caps: TerminalCaps, back: int = 0) -> Section:
    margin = margin_of(width)
    room = width - margin
    match block:
        case Heading():
            return fixed(heading(block.text, width))
        case Talk(remarks, title):
            wants = (Want(_TALK, _FAIR_TALK, 2), Want(ALL, ALL, 2)) if remarks else ()
            return elastic(lambda it: parts.talk(title, remarks, back, (width, it), caps), *wants)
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
            box = graph(block, room, max(5, caps.rows // 5) | 1)
        case Podium():
            box = _podium(block, min(room, _PODIUM))
        case _:
            assert_never(block)
    return fixed(box.indented(margin))


def _facts(block: Facts) -> Rows:
    rows = (Row((it.term, it.meaning), it.tone is Tone.GOOD) for it in block.facts)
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

    names = flowed((parts.key_entry(it.key, caps) for it in block.options), width, 2)
    small = side_by_side(False, False)
    if has_fine_art(caps):
        fuller = [(_WORDS, side_by_side(False, True)), (_LARGE_PORTRAITS, side_by_side(True, True))]
    else:
        fuller = [(_WORDS, stack(small, rows_of(_options(block), width, 0)))]
    return versions((0, names), (_PORTRAITS, small), *fuller)


def _podium(podium: Podium, width: int) -> Box:
    """The winner stands in the middle, on the highest step."""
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
    """As many of the latest values as fit, each over its figure.

    Scores stand on zero. Par lies at the middle of a row, so that its line crosses no bar under it.
    """
    values, par = chart.values[-((width - 5) // 5) :], chart.par
    low, high, par_row = 0 if chart.full else min(values), chart.full or max(values), -1
    if par:
        par_row = max(1, min(height - 2, int(par / max(high, 1) * height - 0.5)))
        half = par / (2 * par_row + 1)
        halves = [round(it / half) if it > par else max(1, int(it / half)) for it in values]
    else:
        halves = [1 + round((it - low) / (high - low or 1) * (2 * height - 1)) for it in values]
    rows = [wrapped(LIGHT_CYAN, phrases.caption_of(chart), width=width)]
    for row in reversed(range(height)):
        rule = "─" if row == par_row else " "
        cells: list[Part] = [YELLOW, "par " if row == par_row else "    ", BLUE, "│"]
        for value, tall in zip(values, halves, strict=True):
            block = " ▄█"[max(0, min(2, tall - 2 * row))]
            ink = YELLOW if block == " " else LIGHT_GREEN if value > par else CYAN
            cells += ink, block.replace(" ", rule) * 4, YELLOW, rule
        rows.append(text(*cells))
    return stack(*rows, text(WHITE, " " * 5 + "".join(f"{it:^4.0f} " for it in values)))
