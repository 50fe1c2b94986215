"""The dice, in one of three sizes, over the keys that hold them and beside the buttons."""

from enum import Enum, auto

from doorserver.pages.actions import RELEASE_ALL, ROLL, Hold
from doorserver.pages.table import Play, Puzzle, TableBody
from doorserver.render.art import dice as art
from doorserver.render.art.small_portraits import small_portrait
from doorserver.render.grid.table.dice import faces_shown, slots_in_order
from doorserver.render.grid.table.side import clock_face
from doorserver.render.narrow.parts import CARD_CELLS, picture
from doorserver.render.strips import (
    GAP,
    Piece,
    Strip,
    Strips,
    apart,
    indented,
    length,
    side_by_side,
    strip,
)
from doorserver.rules.events import NONE_HELD
from doorserver.rules.rulesets import DICE
from doorserver.term.frame import Line, line
from doorserver.term.look import Look
from doorserver.term.style import BLACK, CYAN, GREEN, LIGHT_RED, WHITE, YELLOW, on

_BUTTON = 9


class DiceSize(Enum):
    LARGE = auto()
    SPACED = auto()  # small, under a row of air or the top of an outline
    SMALL = auto()
    FLAT = auto()


def dice(body: TableBody, size: DiceSize, look: Look, cells: int) -> Strips:
    rows = _labelled(body, size, look)
    clock = strip(*clock_face(body.clock)) if body.clock is not None else GAP
    roll, key, release = _buttons(body.turn, size, look)
    if size is DiceSize.LARGE:
        rows.append(apart(roll + key + strip("  ") + release, clock, CARD_CELLS))
    else:
        x = length(rows[0]) + 1
        buttons = {
            DiceSize.SPACED: [GAP, roll, key, release],
            DiceSize.SMALL: [roll, key, release],
            DiceSize.FLAT: [roll + key],
        }[size]
        buttons += [GAP] * (len(rows) - 1 - len(buttons))
        buttons.append(apart(GAP, clock, CARD_CELLS - x - 1))
        bot = body.cards.bot_at(body.cards.game.seat)
        if bot and not clock and size is not DiceSize.FLAT:  # a bot has no use for the buttons
            buttons = picture(small_portrait(bot, look))[: len(rows)]
        rows = side_by_side(rows, x, buttons)
    return indented(rows, (cells - CARD_CELLS) // 2)


def _labelled(body: TableBody, size: DiceSize, look: Look) -> Strips:
    cards = body.cards
    faces = faces_shown(cards) or (0,) * DICE
    marked = body.best.keep if body.best else NONE_HELD
    outlined = size in (DiceSize.SPACED, DiceSize.SMALL) and not look.painted
    rows: Strips = []
    for place, slot in enumerate(slots_in_order(cards) if cards.by_face else range(DICE)):
        held, click = slot in body.held, Hold(slot)
        drawn = _die(size, faces[slot], held, look, art.UNROLLED[place])
        digit = str(faces[slot] or " ") if cards.by_face else str(slot + 1)
        across = len(drawn[0].cells)
        drawn.append(_label(digit, held, slot in marked, across, outlined))
        rows = side_by_side(rows, place * (across + 1), [(Piece(it, click),) for it in drawn])
    return rows


def _die(size: DiceSize, face: int, held: bool, look: Look, letter: str) -> list[Line]:
    if size is DiceSize.LARGE:
        return art.large_die(face, held, look.painted, letter)
    if size is DiceSize.FLAT:
        return [art.flat_die(face, held, look, letter)]
    rows = art.small_die(face, held, look, letter)
    return rows if size is DiceSize.SPACED else rows[1:]


def _label(key: str, held: bool, marked: bool, cells: int, outlined: bool) -> Line:
    """For an outlined die, it is the foot of the outline."""
    if held:
        return line(WHITE, f"{'held':^{cells}}")
    words = (BLACK | on(GREEN), f">{key}<") if marked else (YELLOW, key)
    margin = (cells - len(words[1])) // 2
    if outlined:
        return line(LIGHT_RED, "└─"[:margin], *words, LIGHT_RED, "─┘"[-margin:])
    return line(" " * margin, *words, YELLOW, " " * margin)


def _buttons(play: Play | Puzzle | None, size: DiceSize, look: Look) -> tuple[Strip, Strip, Strip]:
    """The roll button, its key, and the button that releases the dice."""
    if not (play and play.roll):
        return GAP, GAP, GAP
    text = play.roll if look.colour or len(play.roll) + 2 > _BUTTON else f"[{play.roll}]"
    key = "Space" if size is DiceSize.FLAT else "Space".center(_BUTTON)
    release = strip(YELLOW, "0", CYAN, " release", click=RELEASE_ALL)
    return (
        strip(WHITE | on(GREEN), text.center(_BUTTON), click=ROLL),
        strip(YELLOW | on(GREEN), key, click=ROLL),
        release if play.may_release else GAP,
    )
