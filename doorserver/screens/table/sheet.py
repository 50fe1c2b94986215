"""After a game: the score sheet of up to six, and whether to play another."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from functools import cache

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.model.games import SHEET_GAMES, Record, Setup
from doorserver.model.modes import BOTS, GHOST, HOT_SEAT, LIVE, POST, SOLO, Mode
from doorserver.model.voids import Void
from doorserver.pages.actions import BACK
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import ESCAPE
from doorserver.pages.results import Series, SheetBody
from doorserver.rules.card import Card
from doorserver.screens.account.signing_on import sign_on
from doorserver.screens.navigation import Destination
from doorserver.screens.records.review import review
from doorserver.screens.starting import new_games
from doorserver.screens.starting.challenge import challenge
from doorserver.screens.table.keeping import what_a_handle_keeps
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.screens.widgets.talking import TALK, is_talk, talk
from doorserver.screens.widgets.top_scores import top_scores
from doorserver.session import Session

_AGAIN = key("S", "Same Names (rematch)", also=["R"], brief="rematch")
_START_OVER = key("O", "Start Over")
_REVIEW = key("V", "review")
_QUIT = key("Q", "Quit to lobby", BACK, also=[ESCAPE], brief="lobby")
_TO_THE_SEAT = evolve(_QUIT, label="back to your seat", brief="your seat")

# What each kind of game asks before it starts. For any other, Start Over is a rematch.
_QUESTIONS: dict[Mode, Callable[[Session], Awaitable[Destination]]] = {
    SOLO: new_games.solo,
    BOTS: new_games.against_bots,
    HOT_SEAT: new_games.hot_seat,
    LIVE: new_games.new_table,
    POST: challenge,
    GHOST: challenge,
}


async def sheet(session: Session, setup: Setup, chair: Chair | None = None) -> Destination:
    """Talk goes on for as long as the caller keeps their `chair`."""
    hall, topic = session.hall, chair.topic if chair else None
    records = await hall.records.sheet(setup)
    players, note = _series(records), await _opening_note(session, setup, records)

    def page() -> Page:
        top = top_scores(hall, setup.ladder, setup.id)
        said = tuple(remark for remark in chair.scene.feed if remark.player) if chair else ()
        held = hall.matchmaking.offers.held_by(session.caller)
        keys = _keys(bool(chair), session.player.guest, bool(held))
        return Page("Score sheet", SheetBody(players, top, said), keys, note=note)

    while (action := await session.ask(page, topic)) != BACK:
        try:
            match action:
                case _START_OVER.action if setup.terms.mode in _QUESTIONS:
                    return await _QUESTIONS[setup.terms.mode](session)
                case _AGAIN.action | _START_OVER.action:
                    return await hall.matchmaking.rematch(session.caller, setup)
                case _REVIEW.action:
                    await review(session, setup.id)
                case TAKE_HANDLE.action:
                    note = await sign_on(session, page) or note
                    players = _series(await hall.records.sheet(setup))
                case _ if is_talk(action):
                    await talk(session, action, page, chair)
        except Refused as refusal:
            note = str(refusal)
    return None


async def _opening_note(session: Session, setup: Setup, records: list[Record]) -> str:
    if len(records) == SHEET_GAMES:
        return "The sheet is full: the next game starts a new one."
    for record in records:
        if record.setup.id == setup.id and session.player.guest:
            return await what_a_handle_keeps(session, setup, record.replayed())
    return ""


@cache
def _keys(seated: bool, guest: bool, holds_a_seat: bool) -> Keys:
    bar, way_out = [_AGAIN, _START_OVER, _REVIEW], _TO_THE_SEAT if holds_a_seat else _QUIT
    if seated:
        bar.append(TALK)
    if guest:
        bar.append(TAKE_HANDLE)
    return Keys.of(*bar, way_out, has_line=True)


def _series(records: Iterable[Record]) -> tuple[Series, ...]:
    cards: dict[str, list[Card]] = {}
    wins = Counter[str]()
    for record in records:
        game = record.replayed()
        winners = record.results.count((1, Void.NO))
        for seat, card, result in zip(record.setup.seats, game.cards, record.results, strict=True):
            cards.setdefault(seat.name, []).append(card)
            if result == (1, Void.NO) and winners == 1:
                wins[seat.name] += 1
    return tuple(Series(name, tuple(played), wins[name]) for name, played in cards.items())
