"""The dice and their buttons: large and over a tray for those that are held, or in a strip."""

import random
from enum import IntEnum

from doorserver.pages.actions import RELEASE_ALL, ROLL, Hold
from doorserver.pages.table import HURRY_SECONDS, TableBody
from doorserver.render import phrases
from doorserver.render.art import dice as art
from doorserver.render.art.small_portraits import small_portrait
from doorserver.render.cells.boxes import (
    BLANK_ROW,
    NOTHING,
    apart,
    beside,
    centred,
    overlaid,
    placed,
    stack,
    text,
)
from doorserver.render.cells.stage import picture
from doorserver.rules.events import NONE_HELD
from doorserver.rules.rulesets import DICE, FACES
from doorserver.term.frame import Box
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, BLUE, CYAN, GREEN, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW, on

STRIP = 39  # columns, of the dice with their buttons, at any size up to LARGE
_BUTTON = 9


class Size(IntEnum):
    """By the rows that each takes."""

    FLAT = 2
    SMALL = 4
    SPACED = 5  # small, under a row of air or the top of an outline
    LARGE = 11
    LARGER = 15
    LARGEST = 17

    @property
    def pip(self) -> int:
        """Pixels across each, in a die that has a tray."""
        return max(0, list(Size).index(self) - 2)

    @property
    def width(self) -> int:
        return max(STRIP, DICE * (3 * self.pip + 5) - 1)


def dice(body: TableBody, size: Size, look: Look) -> Box:
    cards, turn, game = body.cards, body.turn, body.cards.game
    hinted = best.keep if (best := body.best) else NONE_HELD
    faces, row = game.dice or (0,) * DICE, []
    for place, slot in enumerate(cards.slots):
        face = random.choice(FACES) if cards.tumbling and slot not in game.held else faces[slot]
        key = str(face or " ") if cards.by_face else "12345"[slot]
        row.append(_die((place, slot, face, slot in body.held, key, slot in hinted), size, look))
    roll, may_release = (turn.roll, turn.may_release) if turn else ("", False)
    bot = cards.bot_at(game.seat) if size < Size.LARGE else None
    controls, tray = _controls(roll, may_release, body.clock, bot, size, look)
    if size >= Size.LARGE:
        return stack(controls, beside(*row, gap=1), tray)
    return beside(*row, controls, gap=1)


@recent(4096)
def _die(die: tuple[int, int, int, bool, str, bool], size: Size, look: Look) -> Box:
    """Red where it was rolled, and white when it is held. Its key is the digit that holds it."""
    place, slot, face, held, key, hinted = die
    letter = art.UNROLLED[place]
    label = (BLACK | on(GREEN), f">{key}<") if hinted else (YELLOW, key)
    if size >= Size.LARGE:
        drawn, height = Box.of(art.large_die(face, held, look.painted, letter, size.pip)), size - 2
        whole = placed(drawn, drawn.width, height, 0, height - drawn.height if held else 0)
        whole = overlaid(whole, text(*label), (drawn.width - len(label[1])) // 2, height // 2)
        return Box.of(whole.lines, Hold(slot))
    rows = art.small_die(face, held, look, letter)[1 - size :]
    if size is Size.FLAT:
        rows = [art.flat_die(face, held, look, letter)]
    width, foot = len(rows[0].cells), text(WHITE, "held") if held else text(*label)
    if not (look.painted or held or size is Size.FLAT):  # it closes the outline
        margin = (width - foot.width) // 2
        foot = text(LIGHT_RED, "└─"[:margin], *label, LIGHT_RED, "─┘"[-margin:])
    return Box.of([*rows, *centred(foot, width).lines], Hold(slot))


@recent(2048)
def _controls(
    roll: str, may_release: bool, seconds: int | None, bot: str | None, size: Size, look: Look
) -> tuple[Box, Box]:
    """The buttons and the clock; and the tray, if there is one."""
    clock = NOTHING
    if seconds is not None:
        clock = text(LIGHT_RED if seconds <= HURRY_SECONDS else WHITE, phrases.clock_face(seconds))
    if size >= Size.LARGE:
        button = text(WHITE | on(GREEN), f"[ {roll} ]", click=ROLL) if roll else NOTHING
        release = text(BLACK | on(CYAN), "[ RELEASE ALL ]", click=RELEASE_ALL)
        left, middle = (
            placed(button, 14, 1),
            placed(centred(clock, size.width - 29), size.width - 29, 1),
        )
        rule = "─" * ((size.width - 8) // 2)
        tray = text(
            BLUE,
            f"└{rule}",
            LIGHT_CYAN,
            " held ",
            BLUE,
            rule.ljust(size.width - 8 - len(rule), "─"),
            "┘",
        )
        return beside(left, middle, placed(release if may_release else NOTHING, 15, 1)), tray
    width = _BUTTON + 5 * (size is Size.FLAT)
    if bot and seconds is None and size > Size.FLAT:  # a bot has no use for the buttons
        return placed(picture(small_portrait, bot, look), width, size), NOTHING
    label = roll if look.colour or len(roll) + 2 > _BUTTON else f"[{roll}]"
    buttons = [
        text(WHITE | on(GREEN), label.center(_BUTTON), click=ROLL),
        text(YELLOW | on(GREEN), "Space".center(_BUTTON), click=ROLL),
        text(YELLOW, "0", CYAN, " release", click=RELEASE_ALL) if may_release else BLANK_ROW,
    ]
    rows = [*[BLANK_ROW] * (size is Size.SPACED), *buttons][: size - 1] if roll else []
    return stack(
        placed(stack(*rows), width, size - 1), placed(apart(NOTHING, clock, width), width, 1)
    ), NOTHING
