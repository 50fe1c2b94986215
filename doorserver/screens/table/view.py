"""The table's picture, as one caller sees it."""

import re
from typing import NamedTuple

from doorserver.hall.state import TableState
from doorserver.model.messages import Remark
from doorserver.model.modes import Seed
from doorserver.model.rows import Entry
from doorserver.model.seats import Local, Person, Seat
from doorserver.names import short
from doorserver.rules.events import Held
from doorserver.rules.game import Game
from doorserver.rules.rulesets import ROLLS, Dice, five_alike
from doorserver.screens.art.banner import FIRE, SEA, STEEL
from doorserver.screens.table import keys, side
from doorserver.screens.table.card import card_panes
from doorserver.screens.table.dice import SIDE_WIDTH, TRAY_ROW, dice_panes
from doorserver.screens.widgets.keybar import Key, key_bar
from doorserver.screens.widgets.parts import Row, heading, top_rows
from doorserver.term import bar
from doorserver.term.charset import Look
from doorserver.term.frame import COLUMNS, Pane, line
from doorserver.term.recent import recent
from doorserver.term.style import GREY, LIGHT_GREEN, WHITE

_STATUS_PHRASES = re.compile(r"your turn|game over|roll \d", re.IGNORECASE)


class Scene(NamedTuple):
    """All that is shown but the holds and the clock, which change far more often."""

    state: TableState
    viewer: int
    look: Look
    pick: str = ""
    feed: tuple[Remark, ...] = ()
    present: frozenset[int] = frozenset()
    watchers: int = 0
    note: str = ""
    hint: tuple[Row, ...] = ()
    rolling: str = ""  # while the dice tumble: what the roll button says
    top: tuple[Entry, ...] = ()
    places: int = 5
    late: bool = False  # the viewer may claim the game


def still_panes(scene: Scene) -> tuple[Pane, ...]:
    state, game = scene.state, scene.state.game
    rounds = f"Round {game.round} of {len(game.rules.boxes)}"
    return (
        bar.title(
            f"{game.rules.id} rules",
            ("Final" if game.over else rounds) + (state.mode.caption and f", {state.mode.caption}"),
        ),
        *card_panes(state.setup.seats, game, scene.pick, not scene.rolling),
        *(_ending(scene) if game.over else _beside(scene)),
        key_bar(_keys(state, scene.viewer, scene.late)),
        _status(*_status_words(scene)),
    )


def table_panes(
    scene: Scene, still: tuple[Pane, ...], dice: Dice, held: Held, seconds: int | None
) -> tuple[Pane, ...]:
    """`still` is `still_panes(scene)`, which a caller keeps while the scene lasts."""
    game = scene.state.game
    if game.over:
        return still
    if scene.look.plain:
        holding = "".join(f" {slot + 1}" for slot in sorted(held))
        lead, rest, mine = _status_words(scene)
        status = _status(lead, rest + f"   Holding dice{holding}" * bool(held), mine)
        return (*still[:-1], status)
    clock = side.clock(TRAY_ROW + 1, len(game.cards), game.seat, seconds)
    return (*still, *dice_panes(dice, held, scene.look), clock)


def roll_words(game: Game) -> str:
    return f"Roll {game.rolls} of {ROLLS}: {' '.join(map(str, game.dice))}"


def _beside(scene: Scene) -> list[Pane]:
    state, game, mine = scene.state, scene.state.game, scene.state.awaits(scene.viewer)
    can_roll = mine and game.rolls_left > 0 and not scene.look.plain
    roll = scene.rolling or (f"ROLL #{game.rolls + 1}" if can_roll else "")
    rows = tuple(
        (">" if place == game.seat else "", seat.name, _state(scene, place, seat))
        for place, seat in enumerate(state.setup.seats)
    )
    panes = [side.buttons(roll, can_roll and bool(game.dice)), side.players(TRAY_ROW + 1, rows)]
    y = TRAY_ROW + 1 + len(rows)
    if scene.hint:
        hint = (heading("hint: your expected total", SIDE_WIDTH), *scene.hint, *[()] * side.BOTTOM)
        return [*panes, side.block(y, hint[: side.BOTTOM - y])]
    if game.dice and five_alike(game.dice) and not scene.rolling and not scene.note:
        return [*panes, side.cheer(y, "YACHT-ZEE!", FIRE, scene.look, sparks=1)]
    title = f"talk, {scene.watchers} watching" if scene.watchers else "talk"
    return [*panes, side.talk(y, side.BOTTOM, title, scene.feed, scene.note)]


def _state(scene: Scene, place: int, seat: Seat) -> str:
    if place in scene.state.game.gone:
        return "left"
    if not isinstance(seat, Person):
        return ""
    live = scene.state.mode.leaving_forfeits
    return "away" if live and seat.player not in scene.present else seat.rating


def _ending(scene: Scene) -> list[Pane]:
    setup, game = scene.state.setup, scene.state.game
    mine = [place for place, seat in enumerate(setup.seats) if seat.player == scene.viewer]
    won = len(game.cards) > 1 and [game.places[place] for place in mine] == [1]
    if any(entry.game == setup.id and entry.seat in mine for entry in scene.top):
        words, colours = "HIGH SCORE!", FIRE
    elif won:
        words, colours = "YOU WIN!" if game.places.count(1) == 1 else "A DRAW", SEA
    else:
        words, colours = "GOOD GAME", STEEL
    ranked = sorted(range(len(game.cards)), key=game.places.__getitem__)
    rows = tuple(
        (
            str(game.places[at]),
            setup.seats[at].name,
            "left with " * (at in game.gone) + str(game.cards[at].total),
        )
        for at in ranked
    )
    top = top_rows(scene.top, scene.places, SIDE_WIDTH, setup.id)
    below = 5 + len(rows) + len(top)
    panes = [
        side.cheer(1, words, colours, scene.look),
        side.players(5, rows),
        side.block(5 + len(rows), top),
    ]
    if below < side.BOTTOM - 3:
        panes.append(side.talk(below, side.BOTTOM - 2, "talk", scene.feed, scene.note))
    if scene.state.mode.seed is Seed.THE_DAYS and game.gone:
        return panes  # the day's seed is only for those who play it out
    return [*panes, side.seed(setup.cup.seed.hex())]


def _keys(state: TableState, viewer: int, late: bool) -> tuple[Key, ...]:
    if state.game.over:
        seated = any(seat.player == viewer for seat in state.setup.seats)
        return keys.ENDED if seated else keys.ENDED_FOR_WATCHERS
    if state.mode.turns_wait and not state.awaits(viewer):
        return (keys.CLAIM,) * late + keys.BY_POST
    if not state.awaits(viewer):
        return (
            keys.AFTER_BOTS if state.mover.automatic and state.seats_of(viewer) else keys.LOOKING_ON
        )
    return keys.playing(len(state.game.rules.boxes), not state.no_hints)


def _status_words(scene: Scene) -> tuple[str, str, bool]:
    """The lead, what follows it, and whether it calls for the viewer."""
    state, game = scene.state, scene.state.game
    if game.over:
        return "Game over.", f" {_result(state)}", True
    roll = " Rolling..." if scene.rolling else f" {roll_words(game)}" if game.dice else ""
    if not state.awaits(scene.viewer):
        return f"{_named(state, game.seat)} to play.", roll, False
    name = f", {_named(state, game.seat)}" * (isinstance(state.mover, Local))
    return f"Your turn{name}.", roll, True


def _result(state: TableState) -> str:
    game = state.game
    first = game.places.index(1)
    total = game.cards[first].total
    if len(game.cards) == 1:
        return f"{'Resigned with' if game.gone else 'The total is'} {total}."
    if game.places.count(1) > 1:
        return f"A draw at {total}."
    return f"{_named(state, first)} wins with {total}."


def _named(state: TableState, seat: int) -> str:
    """Scripts act on this row's words, so a name that holds them stays off it."""
    name = short(state.setup.seats[seat].name, 22)
    return f"Player {seat + 1}" if _STATUS_PHRASES.search(name) else name


@recent(2048)
def _status(lead: str, rest: str, mine: bool) -> Pane:
    # One style for the whole of it: no colour code may split a phrase.
    style = (LIGHT_GREEN if lead.startswith("Your") else WHITE) if mine else GREY
    return Pane(0, side.BOTTOM, (line(style, f" {lead}{rest}", width=COLUMNS),), spoken=True)
