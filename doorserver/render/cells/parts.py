"""What several pages have: keys, talk, the high scores, who is on, and the sysop's message."""

from collections.abc import Iterable, Sequence

from doorserver.model.names import column as padded
from doorserver.model.names import short
from doorserver.model.news import Remark
from doorserver.model.players import PETSCII
from doorserver.model.rows import Overview
from doorserver.pages.actions import LEADERS, WHO, Action, Scroll
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import Key
from doorserver.render import phrases
from doorserver.render.cells.boxes import (
    ALL,
    Section,
    Want,
    beside,
    column,
    flowed,
    heading,
    stack,
    text,
    top_of,
    wrapped,
)
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Line, line, recent
from doorserver.term.petscii.terminal import STAND_INS
from doorserver.term.pipe_codes import coloured
from doorserver.term.style import CYAN, GREY, WHITE, YELLOW
from doorserver.text import width as width_of

_MOTD_ROWS = 4
_DOING_FROM = 24  # columns, from which a caller's name leaves room for what they are doing


def key_name(shown: str, caps: TerminalCaps) -> str:
    return STAND_INS.get(shown, shown) if caps.charset == PETSCII else shown


def key_entry(key: Key, caps: TerminalCaps, briefly: bool = False) -> Box:
    return text(
        YELLOW, key_name(key.shown, caps), CYAN, f" {key.worded(briefly)}", click=key.action
    )


@recent(512)
def key_rows(keys: tuple[Key, ...], width: int, caps: TerminalCaps) -> Box:
    """Keys in the fewest rows. Labels are brief, and gaps narrow, only if that saves one."""
    tries = (
        flowed([key_entry(key, caps, briefly) for key in keys], width, gap)
        for gap in (2, 1)
        for briefly in (False, True)
    )
    return min(tries, key=lambda box: box.height)


def key_bars(bars: Iterable[tuple[Key, ...]], margin: int, caps: TerminalCaps) -> Box:
    return stack(*(key_rows(bar, caps.columns - margin, caps) for bar in bars)).indented(margin)


def scroller(scroll: Scroll, words: str, caps: TerminalCaps) -> Box:
    name = key_name("PgUp" if scroll.by < 0 else "PgDn", caps)
    return text(YELLOW, f" {name}", CYAN, f" {words}".rstrip(), click=scroll)


@recent(16384)
def remark_rows(remark: Remark, width: int) -> Sequence[Line]:
    """A remark's rows. Only the game's own words start at the margin, with no brackets."""
    if not remark.name:
        return [row.fitted(width) for row in line(CYAN, remark.text).broken(width)]
    said = line(WHITE, f"<{short(remark.name, max(20, width // 2))}>", GREY, f" {remark.text}")
    return [row.fitted(width) for row in said.broken(width, 2)]


def last_rows(remarks: Sequence[Remark], width: int, count: int) -> list[Line]:
    rows: list[Line] = []
    for remark in reversed(remarks):
        if len(rows) >= count:
            break
        rows[:0] = remark_rows(remark, width)
    return rows[max(0, len(rows) - count) :]


def last_whole(remarks: Sequence[Remark], width: int, count: int) -> Box:
    """The last remarks that fit whole, as the end of one might pass for that of the row above."""
    rows = last_rows(remarks, width, count)
    while rows and rows[0].cells.startswith(" "):
        del rows[0]
    return Box.of(rows or last_rows(remarks[-1:], width, ALL)[:count])


def talk(
    title: str,
    remarks: Sequence[Remark],
    back: int,
    size: tuple[int, int],
    caps: TerminalCaps,
    key: Key | None = None,
) -> Box:
    """Talk, scrolled `back` rows, under a heading that scrolls it, or else has the key."""
    width, room = size[0], size[1] - 1
    rows = last_rows(remarks, width, back + 2 * room)
    back = max(0, min(back, len(rows) - room))
    end, step = len(rows) - back, max(1, room - 1)
    older = Scroll(-1, back + step, of_talk=True) if end > room else None
    newer = Scroll(1, max(0, back - step), of_talk=True) if back else None
    shown = rows[max(0, end - room) : end]
    top = _talk_heading(title, width, older, newer, key, caps)
    return stack(top, Box(width, room, lines=shown + [line(width=width)] * (room - len(shown))))


@recent(256)
def _talk_heading(
    title: str,
    width: int,
    older: Scroll | None,
    newer: Scroll | None,
    key: Key | None,
    caps: TerminalCaps,
) -> Box:
    corner = [scroller(older, "", caps)] if older else []
    if newer:
        corner.append(scroller(newer, "newer", caps))
    elif key:
        corner += text(" "), key_entry(key, caps, briefly=True)
    ends = beside(*corner)
    return heading(title if width_of(title) + 3 + ends.width <= width else "", width, ends)


def top_scores(top: TopScores, width: int, *wants: Want, click: Action | None = None) -> Section:
    """The high scores. New entries are the last to be left out."""
    room, rows = width - (12 if top.new_game else 8), []
    for entry in top.entries:
        rank, name, score = f"{entry.rank:2} ", padded(entry.name, room), f" {entry.score:4}"
        is_new = entry.game == top.new_game
        words = (YELLOW, name, score, " NEW") if is_new else (GREY, name, WHITE, score)
        rows.append((not is_new, text(CYAN, rank, *words)))
    rows = rows or [(False, text(GREY, f" {phrases.NO_SCORES}"))]

    def draw(height: int) -> Box:
        kept = sorted(sorted(range(len(rows)), key=lambda at: rows[at][0])[: height - 1])
        return stack(heading(top.title, width), *(rows[at][1] for at in kept), click=click)

    return Section(draw, _within(wants, 1 + len(rows)))


def online(overview: Overview, width: int, *wants: Want) -> Section:
    doings = max((len(doing) + 1 for _, doing in overview.online), default=0)
    room = width - 1 - (min(doings, width // 2) if width >= _DOING_FROM else 0)
    rows = [
        text(GREY, f" {padded(name, room)}", CYAN, f" {doing}", width=width)
        for name, doing in overview.online
    ]
    listed = stack(*rows) if rows else wrapped(GREY, f" {phrases.NOBODY_ON}", width=width, indent=1)
    whole = stack(heading(phrases.online_heading(overview), width), listed, click=WHO)
    return top_of(whole, *_within(wants, whole.height))


def scores_and_callers(top: TopScores, overview: Overview, width: int, *wants: Want) -> Section:
    """The high scores, beside who is on."""
    half, whole = width // 2, Want(1, ALL)
    left = top_scores(top, half, whole, click=LEADERS)
    right = online(overview, width - half - 1, whole)

    def draw(height: int) -> Box:
        return beside(column([left], height).sized(half, height), column([right], height), gap=1)

    return Section(draw, _within(wants, max(left.wants[0].size, right.wants[0].size)))


def motd(words: str, width: int, priority: int) -> Section:
    rows = coloured(words, width - 1)[:_MOTD_ROWS]
    return top_of(Box.of(rows).indented(1), Want(priority, len(rows), 1))


def _within(wants: Sequence[Want], height: int) -> list[Want]:
    return [Want(want.priority, min(want.size, height), 2) for want in wants]
