"""Where the parts of a table go, and which of them give way when something must be said."""

from doorserver.model.charsets import PETSCII
from doorserver.pages.page import Page
from doorserver.pages.table import Annotation, GameOver, Play, TableBody
from doorserver.render.art.banner import FIRE, HEIGHT
from doorserver.render.narrow import bars, parts
from doorserver.render.narrow.strips import GAP, Strips, first_to_fit, side_by_side
from doorserver.render.narrow.table import ending, panel
from doorserver.render.narrow.table.card import card
from doorserver.render.narrow.table.dice import DiceSize, dice
from doorserver.term.look import Look

_CHEER = "YACHT-ZEE!"
_SIDE = 32  # cells, which hold half a hash
_TALK_ROWS = 3  # that the dice leave before they grow


def table(page: Page, body: TableBody, look: Look, height: int) -> Strips:
    cells = look.columns
    side = min(_SIDE, cells - parts.CARD_CELLS - 1) if cells >= parts.TWO_COLUMNS else 0
    main = cells - side - 1 if side else cells
    rows = panel.instructions() if body.teaching else card(body.cards, main)
    room = height - len(rows)
    if isinstance(over := body.beside, GameOver):
        rows += ending.result(over, page.note, look, main, room, alone=not side)
        return side_by_side(rows, main + 1, ending.beside(over, side, height)) if side else rows
    if not side:
        return rows + _stacked(page, body, look, room)
    cheers = isinstance(body.beside, Play) and body.beside.cheer
    cheer = panel.cheer(_CHEER, FIRE, look, main, large=True) if cheers else []
    large, small, flat = (dice(body, size, look, main) for size in DiceSize)
    versions = [[GAP, *large, *cheer], large + cheer, small + cheer, small, flat]
    beside = _players(body, side, across=1)
    beside += _words(page, body, side, height - len(beside), headed=True)
    return side_by_side(rows + first_to_fit(versions, room), main + 1, beside)


def _stacked(page: Page, body: TableBody, look: Look, height: int) -> Strips:
    """The players give way to whatever must be read, and then the dice shrink."""
    cells, play = look.columns, body.beside
    players = _players(body, cells, across=2) if len(body.cards.names) > 1 else []
    small = dice(body, DiceSize.SMALL, look, cells)
    cheers = isinstance(play, Play) and play.cheer and not (play.hint or page.prompt)
    wanted = HEIGHT if cheers else _wanted(page, body, cells)
    if page.prompt or len(small) + wanted > height:
        flat = dice(body, DiceSize.FLAT, look, cells)
        rows = first_to_fit([flat + players, flat], height - wanted)
    else:
        airy = look.charset != PETSCII and len(small + players) + max(wanted, _TALK_ROWS) < height
        rows = [GAP, *small] if airy else small
        rows = first_to_fit([rows + players, rows], height - wanted)
    room = height - len(rows)
    if cheers:
        return rows + panel.cheer(_CHEER, FIRE, look, cells, large=room >= HEIGHT)
    return rows + _words(page, body, cells, room, headed=room > max(wanted, _TALK_ROWS))


def _players(body: TableBody, cells: int, across: int) -> Strips:
    about = body.beside.about if isinstance(body.beside, Play) else [""] * len(body.cards.names)
    return panel.players(body.cards, about, cells, across)


def _wanted(page: Page, body: TableBody, cells: int) -> int:
    """How many rows the words need. Before the first roll that is all talk, for the hash."""
    play, game = body.beside, body.cards.game
    if not isinstance(play, Play) or play.hint or page.note:
        return len(_fixed_words(page, body, cells))
    if game.dice or any(it.filled for it in game.cards):
        return parts.newest_height(play.talk, cells)
    return sum(parts.newest_height([it], cells) for it in play.talk)


def _fixed_words(page: Page, body: TableBody, cells: int) -> Strips:
    note = bars.note(page.note, cells)
    match body.beside:
        case Play(hint=hint) if hint:
            return panel.hint(hint, cells) + note
        case Annotation() as annotation:
            return panel.annotation(annotation, cells) + note
    return note


def _words(page: Page, body: TableBody, cells: int, height: int, headed: bool) -> Strips:
    """Talk has the rows that the rest leave."""
    play, fixed = body.beside, _fixed_words(page, body, cells)
    if not isinstance(play, Play) or (play.hint and not page.prompt):
        return fixed
    title = f"talk, {play.watchers} watching" if play.watchers else "talk"
    rows = [parts.rule(title, cells)] if headed else []
    rows += parts.talk(play.talk, cells, height - len(rows) - len(fixed))
    return rows + [GAP] * (height - len(rows) - len(fixed)) + fixed
