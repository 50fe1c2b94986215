"""Where the parts of a table go."""

import random

from doorserver.pages.page import Page
from doorserver.pages.table import Cards, GameOver, Play, TableBody, Verdict
from doorserver.render.art.banner import FIRE, SEA, STEEL
from doorserver.render.grid import bars
from doorserver.render.grid.parts import top_rows
from doorserver.render.grid.table import side
from doorserver.render.grid.table.card import card_panes
from doorserver.render.grid.table.dice import SIDE_WIDTH, TRAY_ROW, dice_panes
from doorserver.render.grid.table.instructions import instructions
from doorserver.rules.game import Game
from doorserver.rules.rulesets import FACES, Dice
from doorserver.term.charset import Look
from doorserver.term.frame import COLUMNS, Frame, Pane, line
from doorserver.term.recent import recent
from doorserver.term.style import GREY, LIGHT_GREEN, WHITE, Style

_CHEERS = {Verdict.HIGH_SCORE: FIRE, Verdict.WIN: SEA, Verdict.DRAW: SEA, Verdict.GOOD_GAME: STEEL}


class TableLayout:
    """The dice change most often, and then the clock. It keeps all else meanwhile."""

    __slots__ = ("_backdrop", "_drawn_from", "_rest", "_seconds")

    def __init__(self) -> None:
        self._drawn_from: object = None
        self._rest: tuple[Pane, ...] = ()
        self._seconds: int | None = None
        self._backdrop: tuple[Pane, ...] = ()  # the rest, and the clock

    def frame(self, page: Page, body: TableBody, time_left: str, look: Look) -> Frame:
        cards, beside, held, seconds, teaching = body
        game, status = cards.game, page.status
        if look.plain and held and isinstance(beside, Play):  # it has no dice to show that
            status += f"   Holding dice {' '.join(str(slot + 1) for slot in sorted(held))}"
        words = (page.title, page.detail, status, page.note, time_left)
        source = (cards, beside, page.keys, words, look)
        if source != self._drawn_from:
            self._drawn_from, self._backdrop = source, ()
            self._rest = (*_rest(page, body, status, look), bars.corner(time_left))
        if seconds != self._seconds or not self._backdrop:
            self._seconds, self._backdrop = seconds, self._rest
            if isinstance(beside, Play) and not look.plain:
                self._backdrop += (side.clock(TRAY_ROW + 1, len(game.cards), game.seat, seconds),)
        dice: tuple[Pane, ...] = ()
        if not (look.plain or isinstance(beside, GameOver)):
            dice = dice_panes(_tumbled(game) if cards.tumbling else game.dice, held, look)
        frame = Frame(page.title, dice, fleeting=cards.tumbling, backdrop=self._backdrop)
        return frame.under(instructions(look.plain)) if teaching else frame


def _rest(page: Page, body: TableBody, status: str, look: Look) -> tuple[Pane, ...]:
    cards = body.cards
    match beside := body.beside:
        case Play():
            panes = _beside_play(cards, beside, page.note, look)
            style = LIGHT_GREEN if beside.your_turn else GREY
        case GameOver():
            panes, style = _beside_ending(cards, beside, page.note, look), WHITE
        case _:
            return bars.around(page, *card_panes(cards), side.annotation(beside))
    title, keys = bars.title(page.title, page.detail), bars.key_bar(page.keys)
    return title, *card_panes(cards), *panes, keys, _status(status, style)


def _beside_play(cards: Cards, play: Play, note: str, look: Look) -> list[Pane]:
    rows = tuple(
        (">" if place == cards.game.seat else "", name, about)
        for place, (name, about) in enumerate(zip(cards.names, play.about, strict=True))
    )
    buttons = side.buttons("", False) if look.plain else side.buttons(play.roll, play.may_release)
    panes, y = [buttons, side.players(TRAY_ROW + 1, rows)], TRAY_ROW + 1 + len(rows)
    if play.hint:
        return [*panes, side.hint(y, play.hint)]
    if play.cheer:
        return [*panes, side.cheer(y, "YACHT-ZEE!", FIRE, look, sparks=1)]
    title = f"talk, {play.watchers} watching" if play.watchers else "talk"
    return [*panes, side.talk(y, side.BOTTOM, title, play.talk, note)]


def _beside_ending(cards: Cards, ending: GameOver, note: str, look: Look) -> list[Pane]:
    game = cards.game
    ranked = sorted(range(len(game.cards)), key=game.places.__getitem__)
    rows = tuple((str(game.places[at]), cards.names[at], _total(game, at)) for at in ranked)
    top = top_rows(ending.top, SIDE_WIDTH)
    below = 5 + len(rows) + len(top)
    panes = [
        side.cheer(1, ending.verdict.value, _CHEERS[ending.verdict], look),
        side.players(5, rows),
        side.block(5 + len(rows), top),
    ]
    if below < side.BOTTOM - 3:
        panes.append(side.talk(below, side.BOTTOM - 2, "talk", ending.talk, note))
    if ending.seed:
        panes.append(side.seed(ending.seed))
    return panes


def _total(game: Game, seat: int) -> str:
    total = game.cards[seat].total
    return f"left with {total}" if seat in game.gone else str(total)


def _tumbled(game: Game) -> Dice:
    return tuple(
        face if slot in game.held else random.choice(FACES) for slot, face in enumerate(game.dice)
    )


@recent(2048)
def _status(text: str, style: Style) -> Pane:
    # One style for the whole of it: no colour code may split a phrase that scripts wait for.
    return Pane(0, side.BOTTOM, (line(style, f" {text}", width=COLUMNS),), spoken=True)
