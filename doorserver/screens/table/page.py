"""A table's page as one caller sees it, during the game and at its end."""

from typing import NamedTuple

from doorserver.hall.tables import Scene
from doorserver.hall.tables.state import TableState
from doorserver.model.coaching import Why, percent
from doorserver.model.games import DAILY_LADDER, Local, Person, Setup, void_of_seat
from doorserver.model.gatherings import Standings
from doorserver.model.modes import Lateness
from doorserver.model.names import short_apart
from doorserver.pages import actions
from doorserver.pages.actions import Action
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import Keys
from doorserver.pages.page import Page
from doorserver.pages.table import (
    Cards,
    EventStandings,
    Finale,
    GameOver,
    Play,
    Standing,
    Suggestion,
    Verdict,
)
from doorserver.rules.rulesets import five_alike
from doorserver.screens.table import keys
from doorserver.screens.wording import roll_words, round_words

_BY_PLACE = (Verdict.WIN, Verdict.SECOND, Verdict.THIRD, Verdict.FOURTH)
_FINALES = {
    **dict.fromkeys((Verdict.WIN, Verdict.HIGH_SCORE), Finale.WIN),
    **dict.fromkeys(_BY_PLACE[1:], Finale.LOSS),
    **dict.fromkeys((Verdict.DRAW, Verdict.GOOD_GAME), Finale.CALM),
}


class Personal(NamedTuple):
    """What this caller alone is shown."""

    note: str = ""
    hint: tuple[Suggestion, ...] = ()
    tumble: str = ""  # while the dice tumble: what the roll button says
    may_claim: bool = False
    by_face: bool = False
    guest: bool = False
    why: Why | None = None  # of the hint
    chances: tuple[float, ...] = ()  # each seat's to win, which only a watcher is shown


def table_page(state: TableState, viewer: int, personal: Personal, refresh: float | None) -> Page:
    """The page without its body."""
    game, tumbling = state.game, bool(personal.tumble)
    detail = "Final" if game.over else round_words(game)
    if state.waits:
        detail = f"Round {max(1, game.card.filled)} of {len(game.rules.boxes)}"
    costly: list[Action] = [actions.CLAIM] if personal.may_claim else []
    if state.awaits(viewer) and game.dice and not tumbling:
        costly.append(actions.ROLL)
    if game.over:
        costly += keys.GO_ON.actions.values()
    return Page(
        f"{game.rules.id} rules",
        None,
        _keys(state, viewer, personal),
        state.mode.captioned(detail),
        _status(state, viewer, personal),
        personal.note,
        refresh,
        choice_key=(
            state.setup.id,
            game.seat,
            game.card.filled,
            game.rolls,
            game.over,
            tumbling,
            state.waits,
        ),
        costly=tuple(costly),
    )


def cards_of(scene: Scene, viewer: int, personal: Personal) -> Cards:
    setup, game, tumbling = scene.state.setup, scene.state.game, bool(personal.tumble)
    own = _own_seat(setup, viewer)
    return Cards(setup.names, game, scene.pick, tumbling, personal.by_face, own, setup.levels)


def _own_seat(setup: Setup, viewer: int) -> int | None:
    for place, seat in enumerate(setup.seats):
        if isinstance(seat, Person) and seat.player == viewer:
            return place
    return None


def play_of(scene: Scene, viewer: int, personal: Personal) -> Play:
    game, mine = scene.state.game, scene.state.awaits(viewer)
    may_roll = mine and game.rolls_left > 0
    way_out = keys.RESIGN if scene.state.seats_of(viewer) else None
    return Play(
        about=tuple(_about(scene, place) for place in range(len(game.cards))),
        your_turn=mine,
        roll=personal.tumble or (f"ROLL #{game.rolls + 1}" if may_roll else ""),
        may_release=may_roll and bool(game.dice),
        hint=personal.hint,
        cheer=five_alike(game.dice) and not personal.tumble and not personal.note,
        talk=scene.feed,
        watchers=scene.watchers,
        way_out=keys.CLAIM if personal.may_claim else way_out,
        hash=scene.state.setup.cup.hash,
        away=frozenset(place for place in range(len(game.cards)) if _is_away(scene, place)),
        field=_field(scene.standings, viewer) if scene.standings else None,
        company=scene.watchers > 0
        or scene.standings is not None
        or any(seat.player not in (None, viewer) for seat in scene.state.setup.seats),
        why=personal.why,
        chances=_chances(scene.state, personal.chances) if personal.chances else "",
    )


def _chances(state: TableState, chances: tuple[float, ...]) -> str:
    named = zip(short_apart(state.setup.names, 12), map(percent, chances), strict=True)
    return f"Chance to win: {', '.join(map(' '.join, named))}."


def _field(standings: Standings, viewer: int) -> EventStandings:
    words = f"after round {standings.round}" if standings.round else "standings"
    if standings.to_score:
        words = "this round"
    if standings.game > 1:
        words = f"game {standings.game}, {words}"
    return EventStandings(words.capitalize(), standings, viewer)


def _about(scene: Scene, place: int) -> str:
    seat = scene.state.setup.seats[place]
    if place in scene.state.game.gone:
        return "left"
    return "away" if _is_away(scene, place) else seat.rating if isinstance(seat, Person) else ""


def _is_away(scene: Scene, place: int) -> bool:
    state, seat = scene.state, scene.state.setup.seats[place]
    is_awaited = isinstance(seat, Person) and place not in state.game.gone
    return is_awaited and state.mode.leaving_forfeits and seat.player not in scene.present


def _keys(state: TableState, viewer: int, personal: Personal) -> Keys:
    by_post, playing = state.mode.turns_wait, bool(state.seats_of(viewer))
    seated = any(seat.player == viewer for seat in state.setup.seats)
    with_people = state.mode.lateness is not Lateness.NO_CLOCK
    working = {
        keys.CLAIM: seated and with_people and len(state.setup.seats) > 1 and not state.game.over,
        keys.NEXT: by_post,
        keys.RESIGN: playing,
        keys.IGNORE: with_people or state.setup.terms.public,
    }
    others = tuple(key for key, works in working.items() if works)
    if state.game.over:
        return keys.ended(personal.guest, others)
    if state.awaits(viewer):
        boxes = len(state.game.rules.boxes)
        hint = keys.TAKE_HINT if personal.hint else None if state.no_hints else keys.HINT
        return keys.to_move(boxes, personal.by_face, hint, others)
    worth_showing = {keys.CLAIM: personal.may_claim, keys.NEXT: True, keys.RESIGN: by_post}
    shown = tuple(key for key in others if worth_showing.get(key))
    return keys.looking_on(state.mover.automatic and seated, shown, others)


def _status(state: TableState, viewer: int, personal: Personal) -> str:
    game = state.game
    if game.over:
        return f"Game over. {_result(state)}"
    if state.waits:
        return "Waiting for the others to score."
    if not state.awaits(viewer):
        whose = f"{_named(state, game.seat)} to play."
    elif isinstance(state.mover, Local):
        whose = f"Your turn, {_named(state, game.seat)}."
    else:
        whose = "Your turn."
    if personal.tumble:
        return f"{whose} Rolling..."
    return f"{whose} {roll_words(game, personal.by_face)}" if game.dice else whose


def _result(state: TableState) -> str:
    game = state.game
    if state.void:
        return f"{state.void.capitalize()}, with no winner."
    first = game.places.index(1)
    total = game.cards[first].total
    if len(game.cards) == 1:
        return f"{'Resigned with' if game.gone else 'The total is'} {total}."
    if game.places.count(1) > 1:
        return f"A draw at {total}."
    return f"{_named(state, first)} wins with {total}."


def _named(state: TableState, seat: int) -> str:
    return short_apart(state.setup.names, 22)[seat]


def game_over(scene: Scene, viewer: int, top: TopScores, sealed: bool) -> GameOver:
    setup, game = scene.state.setup, scene.state.game
    ranked = sorted(range(len(game.cards)), key=game.places.__getitem__)
    mine = [place for place, seat in enumerate(setup.seats) if seat.player == viewer]
    verdict = _verdict(scene, mine, top)
    return GameOver(
        verdict,
        tuple(_standing(scene, seat) for seat in ranked),
        top,
        scene.feed,
        "" if sealed else setup.cup.seed.hex(),
        setup.cup.hash,
        _finale(setup, mine, top, verdict),
    )


def _finale(setup: Setup, mine: list[int], top: TopScores, verdict: Verdict) -> Finale | None:
    """The closing scene. To lead a daily game is no record, as its first finisher does that."""
    usual = _FINALES.get(verdict)
    heads_it = any(entry.game == setup.id and entry.seat in mine for entry in top.entries[:1])
    if not heads_it or setup.ladder == DAILY_LADDER:
        return usual
    beat_no_score = all(entry.game == setup.id for entry in top.entries)
    return usual if usual is Finale.LOSS and beat_no_score else Finale.RECORD


def _verdict(scene: Scene, mine: list[int], top: TopScores) -> Verdict:
    setup, game = scene.state.setup, scene.state.game
    if scene.state.void or any(void_of_seat(setup.seats, game, seat) for seat in mine):
        return Verdict.NO_RESULT
    if len(mine) != 1:
        return Verdict.GOOD_GAME
    if len(game.cards) == 1:
        # A day's list starts empty, so that the poorest score may be in it.
        high = top.entries[:1] if setup.ladder == DAILY_LADDER else top.entries
        scored = any(entry.game == setup.id for entry in high)
        return Verdict.HIGH_SCORE if scored else Verdict.GOOD_GAME
    place = game.places[mine[0]]
    return Verdict.DRAW if place == 1 and game.places.count(1) > 1 else _BY_PLACE[place - 1]


def _standing(scene: Scene, seat: int) -> Standing:
    seats, game = scene.state.setup.seats, scene.state.game
    total, rating = game.cards[seat].total, ""
    if change := scene.ratings.get(seats[seat].account or 0):
        rating = f"{change.after} ({change.points:+})"
    if void_of_seat(seats, game, seat):
        return Standing("", seats[seat].name, str(total), "")
    words = f"left with {total}" if seat in game.gone else str(total)
    return Standing(str(game.places[seat]), seats[seat].name, words, rating)
