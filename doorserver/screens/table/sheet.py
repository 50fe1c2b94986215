"""After a game: the score sheet of up to six, and whether to play another."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.model.games import SHEET_GAMES, Person, Record, Setup, Void
from doorserver.model.modes import BOTS, GHOST, HOT_SEAT, LIVE, POST, SOLO, Mode
from doorserver.model.names import short
from doorserver.pages.actions import BACK
from doorserver.pages.blocks import Block, Blocks, Fact, Facts, Heading, Row, Rows, Talk, Tone
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import ESCAPE
from doorserver.rules.card import Card
from doorserver.screens import Destination
from doorserver.screens.account.signing_on import sign_on, what_a_handle_keeps
from doorserver.screens.records.review import review
from doorserver.screens.starting import new_games
from doorserver.screens.starting.challenge import challenge
from doorserver.screens.widgets.talking import TALK, is_talk, talk
from doorserver.screens.wording import TAKE_HANDLE, top_scores
from doorserver.session import Session
from doorserver.text import counted

_ROWS_FOR_SUMS, _ROWS_FOR_BOXES = 7, 19  # of one player, with their headings
_COLUMNS = (
    Column("Game", Content.TERM),
    *(Column(str(game), Content.NUMBER) for game in (*range(1, SHEET_GAMES + 1), "Sum")),
)
_AGAIN = key("S", "Same Names (rematch)", also=["R"], brief="rematch", button="Rematch")
_START_OVER = key("O", "Start Over", button="Start over")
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
    """Show the score sheet. Talk goes on for as long as the caller keeps their `chair`."""
    hall, topic = session.hall, chair.topic if chair else None
    records = await hall.records.sheet(setup)
    series, note = _series(records), await _opening_note(session, setup, records)

    def page() -> Page:
        top = top_scores(hall, setup.ladder, setup.id)
        said = tuple(remark for remark in chair.scene.feed if remark.player) if chair else ()
        held = hall.matchmaking.offers.held_by(session.caller)
        keys = _keys(bool(chair), session.player.guest, bool(held))
        company = _company(session, chair) if chair else []
        games = _games(series, session.display.list_items // len(series))
        body = Blocks((*games, *company, Talk(said)), (top,))
        return Page("Score sheet", body, keys, note=note)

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
                    series = _series(await hall.records.sheet(setup))
                case _ if is_talk(action):
                    note = await talk(session, action, page, chair) or note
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


class Series(NamedTuple):
    """One player's games on a score sheet."""

    name: str
    cards: list[Card]
    wins: int

    @property
    def in_words(self) -> str:
        totals = [card.total for card in self.cards]
        in_all = f". In all {sum(totals)}" if totals[1:] else ""
        return f"{', '.join(map(str, totals))}{in_all}."


def _series(records: Iterable[Record]) -> list[Series]:
    cards: dict[str, list[Card]] = {}
    wins = Counter[str]()
    for record in records:
        game = record.replayed()
        winners = record.results.count((1, Void.NO))
        for seat, card, result in zip(record.setup.seats, game.cards, record.results, strict=True):
            cards.setdefault(seat.name, []).append(card)
            if result == (1, Void.NO) and winners == 1:
                wins[seat.name] += 1
    return [Series(name, played, wins[name]) for name, played in cards.items()]


def _games(players: Sequence[Series], rows_each: int) -> tuple[Block, ...]:
    """The sheet's rows, with as much of each card as there is room for."""
    blocks: list[Block] = []
    for series in players:
        wins = f", {counted(series.wins, 'win')}" if players[1:] else ""
        sums = [
            _sums(card, by_box=not players[1:] or rows_each >= _ROWS_FOR_BOXES)
            for card in series.cards
        ]
        labels = sums[0] if rows_each >= _ROWS_FOR_SUMS else ["Total"]
        rows = tuple(_row(label, [game[label] for game in sums]) for label in labels)
        blocks += Heading(short(series.name, 24) + wins), Rows(_COLUMNS, rows, series.in_words)
    return tuple(blocks)


def _sums(card: Card, by_box: bool) -> dict[str, int]:
    rules, sums = card.rules, {"Boxes": card.total - card.bonus - card.extra}
    if by_box:
        sums = {box.on_card: card[box.id] or 0 for box in rules.boxes}
    if rules.bonus:
        sums["Top bonus"] = card.bonus
    if rules.extra:
        sums[f"Extra {rules.extra}s"] = card.extra
    return sums | {"Total": card.total}


def _row(label: str, points: Sequence[int]) -> Row:
    return Row((label, *points, *["·"] * (SHEET_GAMES - len(points)), sum(points)))


def _company(session: Session, chair: Chair) -> list[Block]:
    """What has become of each of the other people, who would have to agree to a rematch."""
    offers = session.hall.matchmaking.offers.asking(session.caller.presence)
    facts, asking = [], {member.player.id for offer in offers for member in offer.members}
    for seat in chair.state.setup.seats:
        if isinstance(seat, Person) and seat.player != chair.player:
            if seat.player in chair.still_there:
                facts.append(Fact(short(seat.name, 16), "is still here", Tone.GOOD))
            elif seat.player in asking:
                facts.append(Fact(short(seat.name, 16), "wants another game", Tone.GOOD))
            else:
                where = "has left the table" if seat.player in session.hall.online else "is not on"
                facts.append(Fact(short(seat.name, 16), where, Tone.QUIET))
    return [Facts(tuple(facts))]
