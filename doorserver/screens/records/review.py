"""The review of a finished game: each total as par, luck and points given away."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from doorserver.errors import Refused
from doorserver.model.games import Record
from doorserver.model.modes import Rematch
from doorserver.model.rows import Entry
from doorserver.pages.actions import BACK, Choose, Open, Step
from doorserver.pages.keys import GO_BACK, UP_AND_DOWN, Key, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import RIGHT
from doorserver.pages.results import MISTAKE_LETTERS, Breakdown, Mistake, ReviewBody
from doorserver.screens.navigation import GoTo
from doorserver.screens.records.replay import SLIGHT, replay
from doorserver.screens.widgets.solving import solver_ready
from doorserver.screens.wording import choice_words, why_no_score
from doorserver.session import Session

if TYPE_CHECKING:
    from doorserver.solver.review import Decision, Review

_SEE = Key("A-F", "see that choice", {it: Open(row) for row, it in enumerate(MISTAKE_LETTERS)})
_REPLAY = key("Enter", "replay", also=[RIGHT, " "])
_RACE = key("G", "race this ghost", brief="ghost")
_SHEET = key("S", "score sheet", brief="sheet")


async def review_entry(session: Session, entry: Entry) -> None:
    await review(session, entry.game, entry.seat)


async def review(session: Session, game_id: str, seat: int | None = None) -> None:
    """It opens on `seat`, or else on the caller's own."""
    hall = session.hall
    record = await hall.records.finished_game(game_id, session.player.id)
    await solver_ready(session, record.setup.terms.rules)
    reviews = await hall.coach.review(record)
    own = (place for place, it in enumerate(record.setup.seats) if it.name == session.player.name)
    chosen = next(own, 0) if seat is None else seat
    note, sealed = "", hall.records.is_sealed(record.setup)
    played = any(it.player == session.player.id for it in record.setup.seats)
    has_sheet = played and record.setup.terms.mode.rematch is not Rematch.NONE
    keys = _keys(len(reviews), has_sheet)
    detail = f"{record.setup.terms.rules.id} rules, {record.day}"

    @cache  # as it replays the game up to each mistake
    def body(seat: int) -> ReviewBody:
        return _body(record, reviews, seat, sealed)

    def page() -> Page:
        return Page("Review", body(chosen), keys, detail, note=note)

    while (action := await session.ask(page)) != BACK:
        note, mistakes = "", _costliest(reviews[chosen])
        match action:
            case Step(by):
                chosen = (chosen + by) % len(reviews)
            case Choose(place):
                chosen = place
            case Open(row) if row < len(mistakes):
                await replay(session, record, reviews, mistakes[row])
            case _REPLAY.action:
                await replay(session, record, reviews, None)
            case _SHEET.action:
                raise GoTo(record.setup)
            case _RACE.action:
                try:
                    raise GoTo(await hall.matchmaking.race_ghost(session.caller, game_id, chosen))
                except Refused as refusal:
                    note = str(refusal)


def _costliest(review: Review) -> list[Decision]:
    mistakes = [decision for decision in review.decisions if decision.cost >= SLIGHT]
    return sorted(mistakes, key=lambda it: -it.cost)[: len(MISTAKE_LETTERS)]


def _body(record: Record, reviews: Sequence[Review], chosen: int, sealed: bool) -> ReviewBody:
    setup = record.setup
    players = (
        Breakdown(seat.name, it.total, *it.rounded())
        for seat, it in zip(setup.seats, reviews, strict=True)
    )
    mistakes = (_mistake(record, it) for it in _costliest(reviews[chosen]))
    return ReviewBody(
        tuple(players),
        chosen,
        tuple(mistakes),
        round(reviews[chosen].unplayed, 1),
        setup.id,
        "" if sealed else setup.cup.seed.hex(),
        setup.cup.hash,
        why_no_score(setup, record.replayed(), chosen),
    )


def _mistake(record: Record, it: Decision) -> Mistake:
    game = record.before(it.event)
    chosen, better = choice_words(it.chosen, game), choice_words(it.best, game)
    return Mistake(it.round, it.dice, chosen, better, it.cost)


def _keys(players: int, has_sheet: bool) -> Keys:
    bar = [_SEE, _REPLAY, _RACE, *([_SHEET] if has_sheet else []), GO_BACK]
    if players > 1:
        digits = {str(place + 1): Choose(place) for place in range(players)}
        bar.insert(0, Key(f"1-{players}", "player", digits))
    return Keys.of(*bar, others=[UP_AND_DOWN])
