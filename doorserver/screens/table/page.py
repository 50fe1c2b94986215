"""A table's page, as one caller sees it."""

import re
from typing import NamedTuple

from doorserver.hall.chairs import Scene
from doorserver.hall.state import TableState
from doorserver.model.modes import Seed
from doorserver.model.seats import Local, Person
from doorserver.names import short
from doorserver.pages.bodies import TopScores
from doorserver.pages.keys import Keys
from doorserver.pages.page import Page
from doorserver.pages.table import Cards, GameOver, Play, Suggestion, TableBody, Verdict
from doorserver.rules.rulesets import five_alike
from doorserver.screens.table import keys
from doorserver.screens.wording import roll_words, round_words

_STATUS_PHRASES = re.compile(r"your turn|game over|roll \d", re.IGNORECASE)


class Personal(NamedTuple):
    """What this caller alone is shown."""

    note: str = ""
    hint: tuple[Suggestion, ...] = ()
    tumble: str = ""  # while the dice tumble: what the roll button says
    may_claim: bool = False
    top: TopScores = TopScores((), 0)  # once the game is over


def table_page(state: TableState, viewer: int, personal: Personal, body: TableBody) -> Page:
    detail = "Final" if state.game.over else round_words(state.game)
    return Page(
        f"{state.game.rules.id} rules",
        body,
        _keys(state, viewer, personal.may_claim),
        state.mode.captioned(detail),
        _status(state, viewer, body.cards.tumbling),
        personal.note,
    )


def table_body(scene: Scene, viewer: int, personal: Personal) -> TableBody:
    """Without the holds and the clock."""
    names, game = tuple(seat.name for seat in scene.state.setup.seats), scene.state.game
    beside = (
        _game_over(scene, viewer, personal.top) if game.over else _play(scene, viewer, personal)
    )
    return TableBody(Cards(names, game, scene.pick, bool(personal.tumble)), beside)


def _play(scene: Scene, viewer: int, personal: Personal) -> Play:
    game, mine = scene.state.game, scene.state.awaits(viewer)
    may_roll = mine and game.rolls_left > 0
    return Play(
        about=tuple(_about(scene, place) for place in range(len(game.cards))),
        your_turn=mine,
        roll=personal.tumble or (f"ROLL #{game.rolls + 1}" if may_roll else ""),
        may_release=may_roll and bool(game.dice),
        hint=personal.hint,
        cheer=five_alike(game.dice) and not personal.tumble and not personal.note,
        talk=scene.feed,
        watchers=scene.watchers,
    )


def _about(scene: Scene, place: int) -> str:
    state, seat = scene.state, scene.state.setup.seats[place]
    if place in state.game.gone:
        return "left"
    if not isinstance(seat, Person):
        return ""
    if state.mode.leaving_forfeits and seat.player not in scene.present:
        return "away"
    return seat.rating


def _game_over(scene: Scene, viewer: int, top: TopScores) -> GameOver:
    setup, game = scene.state.setup, scene.state.game
    mine = [place for place, seat in enumerate(setup.seats) if seat.player == viewer]
    won = len(game.cards) > 1 and [game.places[place] for place in mine] == [1]
    if any(entry.game == setup.id and entry.seat in mine for entry in top.entries):
        verdict = Verdict.HIGH_SCORE
    elif won:
        verdict = Verdict.WIN if game.places.count(1) == 1 else Verdict.DRAW
    else:
        verdict = Verdict.GOOD_GAME
    # The day's seed is only for those who play it out.
    secret = setup.terms.mode.seed is Seed.THE_DAYS and game.gone
    return GameOver(verdict, top, scene.feed, "" if secret else setup.cup.seed.hex())


def _keys(state: TableState, viewer: int, may_claim: bool) -> Keys:
    if state.game.over:
        seated = any(seat.player == viewer for seat in state.setup.seats)
        return keys.ENDED if seated else keys.ENDED_FOR_WATCHERS
    if state.awaits(viewer):
        return keys.to_move(len(state.game.rules.boxes), not state.no_hints)
    if may_claim:
        return keys.OPPONENT_IS_LATE
    if state.mode.turns_wait:
        return keys.BY_POST
    return keys.AFTER_BOTS if state.mover.automatic and state.seats_of(viewer) else keys.LOOKING_ON


def _status(state: TableState, viewer: int, tumbling: bool) -> str:
    game = state.game
    if game.over:
        return f"Game over. {_result(state)}"
    if not state.awaits(viewer):
        whose = f"{_named(state, game.seat)} to play."
    elif isinstance(state.mover, Local):
        whose = f"Your turn, {_named(state, game.seat)}."
    else:
        whose = "Your turn."
    if tumbling:
        return f"{whose} Rolling..."
    return f"{whose} {roll_words(game)}" if game.dice else whose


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
    """Scripts act on the status's words, so a name that holds them stays out of it."""
    name = short(state.setup.seats[seat].name, 22)
    return f"Player {seat + 1}" if _STATUS_PHRASES.search(name) else name
