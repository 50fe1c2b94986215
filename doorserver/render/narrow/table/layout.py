"""Where the parts of a table go, and which of them give way when something must be said."""

from doorserver.model.messages import Remark
from doorserver.pages.page import Page
from doorserver.pages.table import Annotation, GameOver, Play, Puzzle, TableBody
from doorserver.render.art.banner import FIRE, HEIGHT
from doorserver.render.narrow import bars, parts
from doorserver.render.narrow.parts import CARD_CELLS
from doorserver.render.narrow.table import ending, panel, puzzle
from doorserver.render.narrow.table.card import card
from doorserver.render.narrow.table.dice import DiceSize, dice
from doorserver.render.phrases import CHEER
from doorserver.render.strips import GAP, Strips, first_to_fit, indented, side_by_side
from doorserver.term.look import Look

_BESIDE_FROM = 73  # cells, from which talk has room beside the large dice
_SIDE = CARD_CELLS + 2  # where it then begins
_FLAT_ROWS = 2
_TALK_ROWS = 3  # that come before any row that is only for looks


def table(page: Page, body: TableBody, look: Look, height: int) -> Strips:
    cells = look.columns
    beside = cells - _SIDE if cells >= _BESIDE_FROM else 0
    if isinstance(body.beside, Puzzle) and not beside:
        return puzzle.stacked(body, body.beside, page.note, look, height)
    rows = panel.instructions(cells) if body.teaching else list(card(body.cards, cells))
    if page.prompt and len(rows) + _FLAT_ROWS + _wanted(page, body, beside or cells) > height:
        rows = []  # so that the longest remark can be read, by whoever would answer it
    room = height - len(rows)
    if isinstance(over := body.beside, GameOver):
        result = ending.result(over, page.note, look, room, alone=not beside)
        if beside:
            return rows + side_by_side(result, _SIDE, ending.beside(over, beside, room))
        return rows + indented(result, (cells - CARD_CELLS) // 2)
    if not beside:
        return rows + _stacked(page, body, look, room)
    players = _players(body, CARD_CELLS)
    large, small = (dice(body, it, look, CARD_CELLS) for it in (DiceSize.LARGE, DiceSize.SMALL))
    left = first_to_fit([[GAP, *large, *players], large + players, small + players, small], room)
    return rows + side_by_side(left, _SIDE, _words(page, body, look, beside, room, headed=True))


def _stacked(page: Page, body: TableBody, look: Look, height: int) -> Strips:
    """The players give way to whatever must be read, and then the dice shrink."""
    cells = look.columns
    players, wanted = _players(body, cells), _wanted(page, body, cells)
    small = dice(body, DiceSize.SMALL, look, cells)
    if page.prompt or len(small) + wanted > height:  # whoever is typing would see the talk
        flat = dice(body, DiceSize.FLAT, look, cells)
        rows = first_to_fit([flat + players, flat], height - wanted)
    elif len(small + players) + max(wanted, _TALK_ROWS if look.painted else 1) < height:
        rows = dice(body, DiceSize.SPACED, look, cells) + players
    else:
        rows = first_to_fit([small + players, small], height - wanted)
    room = height - len(rows)
    headed = room > max(wanted, _TALK_ROWS) or (room >= wanted and not body.cards.game.rolled)
    return rows + _words(page, body, look, cells, room, headed)


def _players(body: TableBody, cells: int) -> Strips:
    """The card has all that there is to say of a lone player."""
    seats = len(body.cards.names)
    about = body.beside.about if isinstance(body.beside, Play) else ("",) * seats
    return panel.players(body.cards, about, cells) if seats > 1 else []


def _cheers(page: Page, play: Play) -> bool:
    return play.cheer and not (play.hint or page.note or page.prompt)


def _wanted(page: Page, body: TableBody, cells: int) -> int:
    """How many rows the words need. Until the first roll, the heading must be one of them."""
    play = body.beside
    if isinstance(play, GameOver):
        return len(play.standings) + parts.height_of(play.talk[-1:], cells)
    if not isinstance(play, Play) or play.hint or page.note:
        return len(_fixed_words(page, body, cells)) + parts.height_of(_just_said(body), cells)
    if _cheers(page, play):
        return HEIGHT
    talk = parts.height_of(play.talk[-1:], cells)
    return talk if body.cards.game.rolled else talk + 1


def _just_said(body: TableBody) -> tuple[Remark, ...]:
    """A player's remark that a hint must not hide."""
    last = body.beside.talk[-1:] if isinstance(body.beside, Play) and body.beside.hint else ()
    return tuple(remark for remark in last if remark.player)


def _fixed_words(page: Page, body: TableBody, cells: int) -> Strips:
    note = bars.note(page.note, cells)
    match body.beside:
        case Play(hint=hint) if hint:
            return note + panel.hint(hint, cells)
        case Annotation() as annotation:
            return note + panel.annotation(annotation, cells)
    return note


def _words(
    page: Page, body: TableBody, look: Look, cells: int, height: int, headed: bool
) -> Strips:
    """Talk has the rows that the rest leave."""
    if isinstance(body.beside, Puzzle):
        return puzzle.beside_dice(body.beside, page.note, cells, height)
    play, fixed = body.beside, _fixed_words(page, body, cells)
    if not isinstance(play, Play) or (play.hint and len(fixed) >= height):
        return fixed
    if _cheers(page, play):
        cheer = panel.cheer(CHEER, FIRE, look, cells, large=height >= HEIGHT)
        return [GAP] * ((height - len(cheer)) // 2) + cheer
    rows = [panel.talk_heading(play, cells)] if headed and height > len(fixed) else []
    rows += parts.talk(play.talk, cells, height - len(rows) - len(fixed))
    return rows + [GAP] * (height - len(rows) - len(fixed)) + fixed
