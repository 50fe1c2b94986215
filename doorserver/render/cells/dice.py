"""The dice and their buttons: large and over a tray for those that are held, or in a strip."""

import random
from enum import IntEnum

from doorserver.pages.actions import RELEASE_ALL, ROLL, Hold
from doorserver.pages.table import HURRY_SECONDS, Die, TableBody
from doorserver.render import phrases
from doorserver.render.art import dice as art
from doorserver.render.art.portraits import small_portrait
from doorserver.render.cells.boxes import BLANK_ROW, NOTHING, apart, beside, stack, text
from doorserver.render.cells.stage import picture
from doorserver.rules.rulesets import DICE, FACES
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Line, line, recent
from doorserver.term.style import BLACK, BLUE, CYAN, GREEN, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW, on

STRIP = 39  # columns, of the dice with their buttons, at any size up to LARGE
_BUTTON = 9


class Size(IntEnum):
    """A size of dice, by the rows that it takes."""

    FLAT = 2
    SMALL = 4
    SPACED = 5  # small, under a row of air or the top of an outline
    LARGE = 11
    LARGER = 15
    LARGEST = 17

    @property
    def pip(self) -> int:
        """The pixels across each pip, in a die that has a tray."""
        return 1 + (self > Size.LARGE) + (self > Size.LARGER)

    @property
    def width(self) -> int:
        return DICE * (3 * self.pip + 5) - 1


def dice(body: TableBody, size: Size, caps: TerminalCaps) -> Box:
    cards, turn, shown = body.cards, body.turn, body.dice
    if cards.tumbling:
        shown = [(*die[:2], die[2] or random.choice(FACES), *die[3:]) for die in shown]
    row = [_die(die, cards.by_face, size, caps) for die in shown]
    roll, may_release = (turn.roll, turn.may_release) if turn else ("", False)
    bot = cards.bot_at(cards.game.seat) if size < Size.LARGE else None
    controls = _controls(roll, may_release, body.clock, bot, size, caps)
    if size < Size.LARGE:
        return beside(*row, controls, gap=1)
    return stack(controls, beside(*row, gap=1), picture(_tray, controls.width))


def _tray(width: int) -> list[Line]:
    tray = line(BLUE, "└" + "─" * (width - 2) + "┘")
    return [tray.overlaid(width // 2 - 3, line(LIGHT_CYAN, " held "))]


@recent(4096)
def _die(die: Die, by_face: bool, size: Size, caps: TerminalCaps) -> Box:
    """One die, with the digit that holds it: red where it was rolled, and white when held."""
    place, slot, face, held, hinted = die
    key = str(face or " ") if by_face else str(slot + 1)
    letter = art.UNROLLED[place]
    label = (BLACK | on(GREEN), f">{key}<") if hinted else (YELLOW, key)
    if size >= Size.LARGE:
        drawn, height = Box.of(art.large_die(face, held, caps.painted, letter, size.pip)), size - 2
        whole = drawn.sized(drawn.width, height, y=height - drawn.height if held else 0)
        whole = whole.under(text(*label), (drawn.width - len(label[1])) // 2, height // 2)
        return Box.of(whole.lines, Hold(slot))
    rows = art.small_die(face, held, caps, letter)[1 - size :]
    if size is Size.FLAT:
        rows = [art.flat_die(face, held, caps, letter)]
    width, foot = len(rows[0].cells), text(WHITE, "held") if held else text(*label)
    if not (caps.painted or held or size is Size.FLAT):  # it closes the outline
        margin = (width - foot.width) // 2
        foot = text(LIGHT_RED, "└─"[:margin], *label, LIGHT_RED, "─┘"[-margin:])
    return Box.of([*rows, *foot.centred(width).lines], Hold(slot))


@recent(2048)
def _controls(
    roll: str,
    may_release: bool,
    seconds: int | None,
    bot: str | None,
    size: Size,
    caps: TerminalCaps,
) -> Box:
    """The buttons and the clock."""
    clock = NOTHING
    if seconds is not None:
        clock = text(LIGHT_RED if seconds <= HURRY_SECONDS else WHITE, phrases.clock_face(seconds))
    if size >= Size.LARGE:
        button = text(WHITE | on(GREEN), f"[ {roll} ]", click=ROLL) if roll else NOTHING
        release = text(BLACK | on(CYAN), "[ RELEASE ALL ]", click=RELEASE_ALL)
        ends = button.sized(14, 1), (release if may_release else NOTHING).sized(15, 1)
        middle = clock.sized(clock.width, 1).centred(size.width - 29)
        return beside(ends[0], middle, ends[1]).flattened()
    width = _BUTTON + 5 * (size is Size.FLAT)
    if bot and seconds is None and size > Size.FLAT:  # a bot has no use for the buttons
        return picture(small_portrait, bot, caps).sized(width, size).flattened()
    label = roll if caps.colour or len(roll) + 2 > _BUTTON else f"[{roll}]"
    buttons = [
        text(WHITE | on(GREEN), label.center(_BUTTON), click=ROLL),
        text(YELLOW | on(GREEN), "Space".center(_BUTTON), click=ROLL),
        text(YELLOW, "0", CYAN, " release", click=RELEASE_ALL) if may_release else BLANK_ROW,
    ]
    rows = [*[BLANK_ROW] * (size is Size.SPACED), *buttons][: size - 1] if roll else []
    return stack(stack(*rows).sized(width, size - 1), apart(BLANK_ROW, clock, width)).flattened()
