"""The review of a finished game: each total as par, luck and points given away."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from doorserver.errors import Refused
from doorserver.model.games import Record
from doorserver.model.modes import Rematch
from doorserver.model.rows import Entry
from doorserver.names import short
from doorserver.pages import columns
from doorserver.pages.actions import BACK, Choose, Open, Step
from doorserver.pages.blocks import Blocks, Fact, Facts, Heading, Paragraph, Row, Rows, Tone
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import GO_BACK, UP_AND_DOWN, Key, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import RIGHT
from doorserver.screens.navigation import GoTo
from doorserver.screens.records.replay import SLIGHT, replay
from doorserver.screens.widgets.solving import solver_ready
from doorserver.screens.wording import choice_words, tenths, why_no_score
from doorserver.session import Session

if TYPE_CHECKING:
    from doorserver.solver.review import Decision, Review

_LETTERS = "ABCDEF"  # one for each mistake that is shown
_PLAYER_COLUMNS = (
    *(columns.KEY, columns.PLAYER, columns.TOTAL),
    *(Column("Par", Content.NUMBER), Column("Luck", Content.NUMBER), columns.GIVEN_AWAY),
)
_MISTAKE_COLUMNS = (
    *(columns.KEY, Column("Round", Content.TERM, True), Column("Dice", Content.TERM)),
    Column("Cost", Content.NUMBER),
    *(Column("Chose", Content.TERM, True), Column("Better", Content.TERM, True)),
)
_TERMS = Paragraph(
    "A total is par, plus luck, less what was given away. Par is perfect play with average dice,"
    " and luck is what the rolls added.",
    Tone.QUIET,
)
_FLAWLESS = Paragraph("None: every choice was the best one.", Tone.GOOD)
_SEE = Key("A-F", "see that choice", {it: Open(row) for row, it in enumerate(_LETTERS)})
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
    def body(seat: int) -> Blocks:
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
    return sorted(mistakes, key=lambda it: -it.cost)[: len(_LETTERS)]


def _body(record: Record, reviews: Sequence[Review], chosen: int, sealed: bool) -> Blocks:
    setup, review = record.setup, reviews[chosen]
    players = tuple(
        _player(place, seat.name, it)._replace(picked=place == chosen and len(reviews) > 1)
        for place, (seat, it) in enumerate(zip(setup.seats, reviews, strict=True))
    )
    mistakes = tuple(_mistake(record, *it) for it in enumerate(_costliest(review)))
    unplayed = round(review.unplayed, 1)
    remarks = (
        f"Leaving the card unfinished gave away {unplayed}." if unplayed else "",
        why_no_score(setup, record.replayed(), chosen),
    )
    seed = "secret until the day closes" if sealed else setup.cup.seed.hex()
    proof = {"Game": setup.id, "Seed": seed, "Hash": setup.cup.hash}
    return _report(players, setup.seats[chosen].name, mistakes, " ".join(remarks).strip(), proof)


def _report(
    players: tuple[Row, ...],
    name: str,
    mistakes: tuple[Row, ...],
    remark: str,
    proof: dict[str, str],
) -> Blocks:
    return Blocks(
        (
            Rows(_PLAYER_COLUMNS, players),
            Heading(f"Costliest choices: {short(name, 30)}"),
            Rows(_MISTAKE_COLUMNS, mistakes) if mistakes else _FLAWLESS,
            Paragraph(remark),
            _TERMS,
            Facts(tuple(Fact(*it, Tone.QUIET) for it in proof.items()), on_request=True),
        )
    )


def _player(place: int, name: str, review: Review) -> Row:
    par, luck, given_away = review.rounded()
    cells = (place + 1, name, review.total, tenths(par), f"{luck:+.1f}", tenths(given_away))
    return Row(cells, action=Choose(place))


def _mistake(record: Record, row: int, it: Decision) -> Row:
    game, dice = record.before(it.event), " ".join(map(str, it.dice))
    choices = choice_words(it.chosen, game), choice_words(it.best, game)
    return Row((_LETTERS[row], it.round, dice, tenths(it.cost), *choices), action=Open(row))


def _keys(players: int, has_sheet: bool) -> Keys:
    bar = [_SEE, _REPLAY, _RACE, *([_SHEET] if has_sheet else []), GO_BACK]
    if players > 1:
        digits = {str(place + 1): Choose(place) for place in range(players)}
        bar.insert(0, Key(f"1-{players}", "player", digits))
    return Keys.of(*bar, others=[UP_AND_DOWN])
