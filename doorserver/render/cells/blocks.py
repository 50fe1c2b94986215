"""Each kind of block, at any width; and a body that is made of them."""

from collections.abc import Sequence
from typing import assert_never

from doorserver.pages.actions import Action
from doorserver.pages.blocks import (
    Block,
    Blocks,
    Chart,
    Choices,
    Facts,
    Heading,
    Paragraph,
    Progress,
    Row,
    Rows,
    Talk,
    Tone,
    TopScores,
)
from doorserver.render import phrases
from doorserver.render.art import portraits, small_portraits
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
    indented,
    placed,
    stack,
    text,
    versions,
    wrapped,
)
from doorserver.render.cells.rows import Table
from doorserver.render.cells.stage import TWO_COLUMNS, Stage, has_fine_art, picture
from doorserver.term.frame import Box, Line, Part
from doorserver.term.look import NARROWEST, Look
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW, on

_INKS = {
    Tone.PLAIN: GREY,
    Tone.LEAD: WHITE,
    Tone.QUIET: GREY,
    Tone.GOOD: LIGHT_GREEN,
    Tone.SAMPLE: LIGHT_CYAN,
}
_TALK, _PORTRAITS, _WORDS, _LARGE_PORTRAITS, _SCORES, _GAPS, _REST = range(1, 8)  # priorities
_FAIR_TALK = 4  # rows, with the heading
_PROSE, _PROGRESS = 100, 50  # columns, at most


def body(blocks: Blocks, stage: Stage, height: int) -> Box:
    width = stage.width
    side = min(44, width // 3 + 1) if blocks.aside and width >= TWO_COLUMNS else 0
    main = width - side - 1 if side else width
    talk = next((block.remarks for block in blocks.every if isinstance(block, Talk)), ())
    back = stage.talk_back(talk, main)
    return stage.kept(_body, blocks, (main, side, height), back, stage.look)


def _body(blocks: Blocks, size: tuple[int, int, int], back: int, look: Look) -> Box:
    main, side, height = size
    if not side:
        return column(sections(blocks.every, main, look, back), height)
    left = column(sections(blocks.main, main, look, back)[1:], height)
    right = column(sections(blocks.aside, side, look)[1:], height)
    return beside(placed(left, main, left.height), right, gap=1)


def sections(blocks: Sequence[Block], width: int, look: Look, back: int = 0) -> list[Section]:
    """With a gap before each, but for one that follows a heading."""
    found: list[Section] = []
    is_headed = False
    for block in blocks:
        section = section_of(block, width, look, back if isinstance(block, Talk) else 0)
        if any(want.size for want in section.wants):
            gap = fixed(BLANK_ROW, _GAPS if found else _GAPS + 1)
            found += [section] if is_headed else [gap, section]
            is_headed = isinstance(block, Heading)
    return found


@recent(1024)
def section_of(block: Block, width: int, look: Look, back: int = 0) -> Section:
    margin = margin_of(width)
    room = width - margin
    match block:
        case Heading():
            return fixed(heading(block.text, width))
        case Talk(remarks, title):
            wants = (Want(_TALK, _FAIR_TALK, 2), Want(ALL, ALL, 2)) if remarks else ()
            return elastic(lambda it: parts.talk(title, remarks, back, (width, it), look), *wants)
        case TopScores():
            return parts.top_scores(block, width, Want(_SCORES, ALL))
        case Choices(portraits=(_, *_)):
            return _gallery(block, width, look)
        case Rows():
            return fixed(_rows(block, width))
        case Paragraph(words, tone):
            box = wrapped(_INKS[tone], words, width=min(room, _PROSE))
        case Facts(facts):
            box = _defined(
                [((CYAN, it.term), (_INKS[it.tone], it.meaning), None) for it in facts], room
            )
        case Choices():
            box = _options(block, room)
        case Progress(fraction):
            done = round(fraction * (cells := min(_PROGRESS, room - 5)))
            box = text(
                LIGHT_GREEN, "█" * done, BLUE, "▒" * (cells - done), WHITE, f" {fraction:4.0%}"
            )
        case Chart():
            box = _chart(block, room, max(5, look.rows // 3))
        case _:
            assert_never(block)
    return fixed(indented(box, margin))


def margin_of(width: int) -> int:
    return 2 if width >= TWO_COLUMNS else int(width > NARROWEST)


def marked(box: Box, width: int, margin: int, picked: bool, click: Action | None) -> Box:
    """An entry behind its margin, in which one that is picked has a mark."""
    box = placed(box, width, box.height, margin)
    if not picked:
        return stack(box, click=click)
    rows = [Line(cells, bytes(it | on(BLUE) for it in styles)) for cells, styles in box.lines]
    rows[0] = rows[0].overlaid(0, text(YELLOW | on(BLUE), ">").lines[0])
    return Box.of(rows, click)


def _rows(block: Rows, width: int) -> Box:
    margin = max(margin_of(width), any(row.picked for row in block.rows))
    table = Table(block.columns, block.rows, width - margin)

    def entry(row: Row) -> Box:
        return marked(table.row(row), width, margin, row.picked, row.action)

    return (
        stack(indented(table.headings(), margin), *map(entry, block.rows))
        if block.rows
        else NOTHING
    )


def _options(block: Choices, width: int) -> Box:
    label, words = (CYAN, WHITE) if block.are_settings else (WHITE, GREY)
    return _defined(
        [
            ((YELLOW, f"{key.shown} ".lstrip(), label, key.label), (words, value), key.action)
            for key, value in block.options
        ],
        width,
    )


def _defined(
    entries: Sequence[tuple[Sequence[Part], Sequence[Part], Action | None]], width: int
) -> Box:
    """Terms, each with a meaning and perhaps an action. The meanings begin in line."""
    indent = max((text(*term).width for term, _, _ in entries), default=0) + 2
    rows = []
    for term, meaning, click in entries:
        words = wrapped(*meaning, width=min(_PROSE, width - indent))
        row = beside(text(*term, width=indent), words, click=click)
        run_on = wrapped(*term, "  ", *meaning, width=width, indent=2, click=click)
        rows.append(run_on if row.height > max(2, run_on.height) else row)
    return stack(*rows)


def _gallery(block: Choices, width: int, look: Look) -> Section:
    """The bots side by side. With less room they lose their large portraits, and then all else."""
    pitch = min(30, (width + 1) // len(block.options))
    bots = list(zip(block.portraits, block.options, strict=True))

    def side_by_side(large: bool, described: bool) -> Box:
        columns = []
        for level, (key, words) in bots:
            face = portraits.portrait if large else small_portraits.small_portrait
            names = text(YELLOW, key.shown) if key.shown else NOTHING, text(WHITE, key.label)
            name = flowed(filter(lambda box: box.width, names), pitch - 1 if pitch > 12 else 0, 1)
            about = wrapped(GREY, words if described else "", width=pitch - 2)
            whole = stack(picture(face, level, look), name, about, click=key.action)
            columns.append(placed(whole, pitch - 1, whole.height))
        return beside(*columns, gap=1)

    names = flowed((parts.key_entry(key, look) for key, _ in block.options), width, 2)
    small = side_by_side(False, False)
    if not has_fine_art(look):
        return versions(
            (0, names), (_PORTRAITS, small), (_WORDS, stack(small, _options(block, width)))
        )
    offered = (_WORDS, side_by_side(False, True)), (_LARGE_PORTRAITS, side_by_side(True, True))
    return versions((0, names), (_PORTRAITS, small), *offered)


def _chart(chart: Chart, width: int, height: int) -> Box:
    """As many of the latest values as fit, each over its figure.

    Scores stand on zero. Par lies at the middle of a row, so that its line crosses no bar under it.
    """
    values, par = chart.values[-((width - 5) // 5) :], chart.par
    low, high, par_row = min(values), max(values), -1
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
            cells += (
                (YELLOW, rule * 4)
                if block == " "
                else (LIGHT_GREEN if value > par else CYAN, block * 4)
            )
            cells += YELLOW, rule
        rows.append(text(*cells))
    return stack(*rows, text(WHITE, " " * 5 + "".join(f"{it:^4.0f} " for it in values)))
