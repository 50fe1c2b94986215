"""What stands beside the card: buttons, players, the clock, talk, and the end of the game."""

from collections.abc import Sequence
from functools import cache

from doorserver.model.messages import Remark
from doorserver.names import column, short_apart
from doorserver.pages.actions import HINT, RELEASE_ALL, ROLL
from doorserver.pages.keys import Key
from doorserver.pages.table import Annotation, Cards, Standing, Suggestion
from doorserver.render.art import banner
from doorserver.render.art.portraits import FACE_HEIGHT, FACE_WIDTH, face
from doorserver.render.grid.parts import Parts, heading, remark_rows
from doorserver.render.grid.table.dice import SIDE_WIDTH, SIDE_X
from doorserver.render.phrases import what_was_better
from doorserver.rules.events import Held
from doorserver.term.frame import COLUMNS, Canvas, Line, Pane, line
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import (
    BLACK,
    CYAN,
    GREEN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
    on,
)
from doorserver.text import wrap

BOTTOM = 22
BESIDE_PORTRAIT = SIDE_WIDTH - FACE_WIDTH - 1
HURRY_SECONDS = 15
_CLOCK_WIDTH = 8


@cache
def buttons(roll: str, release: bool) -> Pane:
    row = Canvas(SIDE_X, 1, SIDE_WIDTH, 1)
    if roll:
        row.put(0, 0, WHITE | on(GREEN), f"[ {roll} ]", click=ROLL)
    if release:
        row.right(0, BLACK | on(CYAN), "[ RELEASE ALL ]", click=RELEASE_ALL)
    return row.pane()


@recent(4096)
def players(y: int, names: tuple[str, ...], about: tuple[str, ...], mover: int) -> Pane:
    """`about` has a word on each."""
    rows = enumerate(zip(names, about, strict=True))
    return Pane(SIDE_X, y, tuple(_player(name, word, seat == mover) for seat, (name, word) in rows))


def _player(name: str, word: str, moving: bool) -> Line:
    cells = SIDE_WIDTH - _CLOCK_WIDTH
    mark, style = ("> ", WHITE) if moving else ("  ", GREY)
    name = column(name, cells - len(word) - 3)
    return line(YELLOW, mark, style, name, CYAN, f" {word}", width=cells)


def standings(y: int, rows: Sequence[Standing]) -> Pane:
    totals = max(len(it.total) for it in rows)
    ratings = max(len(it.rating) + 2 if it.rating else 0 for it in rows)
    cells = SIDE_WIDTH - (ratings or _CLOCK_WIDTH) - totals - 3
    drawn = [
        (
            *(YELLOW, f"{it.place:2}", WHITE, column(name, cells)),
            *(CYAN, f" {it.total:>{totals}}", GREY, it.rating.rjust(ratings)),
        )
        for it, name in zip(rows, short_apart([it.name for it in rows], cells), strict=True)
    ]
    return block(y, drawn)


@recent(1024)
def clock(y: int, seats: int, seat: int, seconds: int) -> Pane:
    dial = Canvas(SIDE_X + SIDE_WIDTH - _CLOCK_WIDTH, y, _CLOCK_WIDTH, seats)
    dial.right(seat, *clock_face(seconds))
    return dial.pane()


def clock_face(seconds: int) -> Parts:
    hours, minutes = divmod(seconds // 60, 60)
    text = f"{hours // 24}d {hours % 24}h" if hours >= 24 else f"{hours}h {minutes:02}m"
    text = text if hours else f"{minutes}:{seconds % 60:02}"
    return LIGHT_RED if seconds <= HURRY_SECONDS else WHITE, text


@recent(2048)
def talk(
    y: int,
    bottom: int,
    title: str,
    feed: tuple[Remark, ...],
    note: str,
    aside: str = "",
    key: Key | None = None,
    cells: int = SIDE_WIDTH,
) -> Pane:
    """The note is for this caller alone, and covers the newest talk only if it must."""
    top, notes, room = (
        _talk_heading(y, title, key, cells),
        _notes(note, aside, cells),
        bottom - y - 1,
    )
    said: list[Line] = []
    for remark in reversed(feed):
        if len(said) + len(notes) >= room:
            break
        said[:0] = _remark(remark, cells)
    said += [line(width=cells)] * (room - len(said) - len(notes))
    return Pane(SIDE_X, y, (*top.lines, *(*said, *notes)[-room:]), top.regions)


@recent(64)
def _talk_heading(y: int, title: str, key: Key | None, cells: int) -> Pane:
    row = Canvas(SIDE_X, y, cells, 1)
    row.put(0, 0, *heading(title, cells))
    if key:
        row.right(0, YELLOW, f" {key.shown}", CYAN, f" {key.label}", click=key.action)
    return row.pane()


@recent(16384)
def _remark(remark: Remark, cells: int) -> tuple[Line, ...]:
    return tuple(line(*row, width=cells) for row in remark_rows(remark, cells))


@recent(64)
def _notes(note: str, aside: str, cells: int) -> tuple[Line, ...]:
    lit = [(BLACK | on(CYAN), column(f" {row}", cells)) for row in wrap(aside, cells - 2) if row]
    plain = [(YELLOW, row) for row in wrap(note, cells) if row]
    return tuple(line(*row, width=cells) for row in (*lit, *plain))


@cache
def portrait(level: str, look: Look) -> Pane:
    """In the corner, below the last of four players."""
    canvas = Canvas(COLUMNS - FACE_WIDTH, BOTTOM - FACE_HEIGHT, FACE_WIDTH, FACE_HEIGHT)
    drawn = face(level, look)
    return canvas.stamp(FACE_WIDTH - len(drawn[0].cells), FACE_HEIGHT - len(drawn), drawn).pane()


def _dice_named(cards: Cards, slots: Held) -> str:
    """By the digits that hold them."""
    if cards.by_face:
        return " ".join(map(str, sorted(cards.game.dice[slot] for slot in slots)))
    return f"{'dice' if len(slots) != 1 else 'die'} {' '.join(str(it + 1) for it in sorted(slots))}"


def hint(y: int, suggestions: Sequence[Suggestion], cards: Cards) -> Pane:
    best, *others = suggestions
    rows = [
        heading("hint: your expected total", SIDE_WIDTH),
        (LIGHT_GREEN, f" {best.choice:24}", GREY, f"{best.expected:7.1f}", CYAN, "   best"),
    ]
    for choice, expected, *_ in others:
        less = f"{expected - best.expected:7.1f}"
        rows.append((WHITE, f" {choice:24}", GREY, f"{expected:7.1f}", CYAN, less))
    pane = Canvas(SIDE_X, y, SIDE_WIDTH, BOTTOM - y).rows(0, 0, rows)
    does = "picks that box" if best.box else "releases all"
    if best.keep:
        does = f"holds {_dice_named(cards, best.keep)}"
    pane.put(1, len(rows), YELLOW, "X", CYAN, f" takes it: {does}", click=HINT)
    return pane.pane()


def annotation(it: Annotation | None) -> Pane:
    rows = [heading(it.heading if it else "", SIDE_WIDTH)]
    if it:
        rows += [(WHITE, row) for row in wrap(it.story, SIDE_WIDTH)]
        rows.append((GREY, f"Expected total after it: {it.expected:.1f}"))
        if it.better:
            rows += [(YELLOW, f"Better: {it.better},"), (YELLOW, f"worth {it.cost:.1f} more.")]
        else:
            rows.append((LIGHT_GREEN, what_was_better(it)))
    return Canvas(SIDE_X, 13, SIDE_WIDTH, 8).rows(0, 0, rows).pane()


def block(y: int, rows: Sequence[Parts], cells: int = SIDE_WIDTH) -> Pane:
    return Pane(SIDE_X, y, tuple(line(*row, width=cells) for row in rows))


def cheer(y: int, words: str, colours: str, look: Look, sparks: int = 0) -> Pane:
    """Block letters, between `sparks` rows of stars."""
    canvas = Canvas(SIDE_X, y, SIDE_WIDTH, banner.HEIGHT + 2 * sparks)
    for row in (*range(sparks), *range(sparks + banner.HEIGHT, canvas.height)):
        for x in range(row * 3 % 5, SIDE_WIDTH, 5):
            canvas.put(x, row, (YELLOW, LIGHT_CYAN, WHITE, LIGHT_RED)[x % 4], "*·+"[x % 3])
    for row, drawn in enumerate(banner.banner(words, colours, look), sparks):
        canvas.centre(row, *drawn.parts())
    return canvas.pane()
