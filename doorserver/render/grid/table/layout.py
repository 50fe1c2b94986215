"""Where the parts of a table go."""

from doorserver.pages.page import Page
from doorserver.pages.table import Cards, GameOver, Play, Puzzle, TableBody
from doorserver.render.art.banner import FIRE
from doorserver.render.grid import bars
from doorserver.render.grid.overlays import instructions
from doorserver.render.grid.table import side
from doorserver.render.grid.table.card import card_panes
from doorserver.render.grid.table.dice import (
    SIDE_WIDTH,
    TRAY_ROW,
    dice_panes,
    faces_shown,
    slots_in_order,
)
from doorserver.render.grid.table.ending import ending_panes
from doorserver.render.grid.table.puzzle import puzzle_panes
from doorserver.render.grid.table.seal import SEAL_ROW, hash_pane
from doorserver.render.phrases import CHEER
from doorserver.rules.events import NONE_HELD
from doorserver.term.frame import COLUMNS, Frame, Pane, line
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import GREY, LIGHT_GREEN, WHITE, Style


class TableLayout:
    """The dice, the clock and the keys' row change most often. All else is a kept backdrop."""

    __slots__ = ("_backdrop", "_card", "_card_from", "_drawn_from")

    def __init__(self) -> None:
        self._card_from: object = None
        self._card: tuple[Pane, ...] = ()
        self._drawn_from: object = None
        self._backdrop: tuple[Pane, ...] = ()  # the card, and the rest

    def frame(self, page: Page, body: TableBody, time_left: str, aside: str, look: Look) -> Frame:
        cards, beside, held, seconds, teaching = body
        game = cards.game
        if cards is not self._card_from:
            self._card_from, self._card = cards, card_panes(cards)
        words = (page.title, page.detail, page.status, page.note, time_left, aside)
        source = (cards, beside, words, look)
        if source != self._drawn_from:
            self._drawn_from = source
            self._backdrop = (*self._card, *_rest(page, body, aside, look), bars.corner(time_left))
        foot, cursor = (
            bars.line_and_keys(page.typing, page.keys)
            if page.typing
            else (bars.key_bar(page.bars), None)
        )
        panes: tuple[Pane, ...] = (foot,)
        if seconds is not None and isinstance(beside, Play):
            panes += (side.clock(TRAY_ROW + 1, len(game.cards), game.seat, seconds),)
        if not isinstance(beside, GameOver):
            faces, best = faces_shown(cards), body.best
            order = slots_in_order(cards) if cards.by_face else None
            panes += dice_panes(faces, held, look, order, best.keep if best else NONE_HELD)
        frame = Frame(page.title, panes, cursor, cards.tumbling, backdrop=self._backdrop)
        return frame.under(instructions()) if teaching else frame


def has_talk(body: TableBody) -> bool:
    """Whether a banner can stand below the talk, where it covers nothing."""
    return isinstance(body.beside, Play) and not (body.beside.hint or body.beside.cheer)


def _rest(page: Page, body: TableBody, aside: str, look: Look) -> tuple[Pane, ...]:
    title = bars.title(page.title, page.detail)
    match beside := body.beside:
        case Play():
            panes = _beside_play(body.cards, beside, page.note, aside, look)
            style = LIGHT_GREEN if beside.your_turn else GREY
        case GameOver():
            panes, style = ending_panes(beside, page.note, look), WHITE
        case Puzzle():
            panes, style = puzzle_panes(beside, page.note), LIGHT_GREEN if body.your_turn else GREY
        case _:
            note = bars.note_line(bars.NOTE_ROW, page.note or page.status)
            return title, side.annotation(beside), note
    return title, *panes, _status(page.status, style)


def _beside_play(cards: Cards, play: Play, note: str, aside: str, look: Look) -> list[Pane]:
    players = side.players(TRAY_ROW + 1, cards.names, play.about, cards.game.seat)
    panes, y = [side.buttons(play.roll, play.may_release), players], players.y + len(cards.names)
    if play.hint:
        return [*panes, side.hint(y, play.hint, cards)]
    if play.cheer:
        return [*panes, side.cheer(y, CHEER, FIRE, look, sparks=1)]
    title = f"talk, {play.watchers} watching" if play.watchers else "talk"
    cells = SIDE_WIDTH
    # It stays from turn to turn, so that it is sent only once. Whatever must be read comes first.
    if (bot := cards.next_bot) and not (note or aside):
        panes.append(side.portrait(bot, look))
        cells, title = side.BESIDE_PORTRAIT, title.removeprefix("talk, ")
    talk = side.talk(y, SEAL_ROW, title, play.talk, note, aside, play.way_out, cells)
    return [*panes, talk, hash_pane(play.hash, cells)]


@recent(1024)
def _status(text: str, style: Style) -> Pane:
    return Pane(0, side.BOTTOM, (line(style, f" {text}", width=COLUMNS),))
