"""After a game: the score sheet of up to six, and whether to play another."""

from collections.abc import Awaitable, Callable, Sequence

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.offers import Offer
from doorserver.hall.table import Table
from doorserver.model.games import Setup
from doorserver.model.modes import BOTS, GHOST, HOT_SEAT, LIVE, POST, SOLO, Mode
from doorserver.model.seats import Bot, Ghost, Person
from doorserver.names import short
from doorserver.rules.card import Card
from doorserver.screens import challenge, starting
from doorserver.screens.navigation import Destination
from doorserver.screens.review import review
from doorserver.screens.talking import talk
from doorserver.screens.widgets.keybar import LEAVE, Key, key_bar
from doorserver.screens.widgets.parts import Row, heading, note_line, talk_rows, top_rows
from doorserver.session import Session
from doorserver.store import games, players
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.keys import ENTER
from doorserver.term.style import CYAN, DARK, GREY, LIGHT_CYAN, WHITE
from doorserver.text import counted

GAMES = 6
KEYS = (
    Key("S", "Same Names (rematch)"),
    Key("O", "Start Over"),
    Key("V", "review"),
    Key("T", "talk"),
    Key("Q", "Quit to lobby"),
)
_WIDTH = 51
_BESIDE = COLUMNS - _WIDTH - 1
_START_OVER: dict[Mode, Callable[[Session], Awaitable[Destination]]] = {
    SOLO: starting.solo,
    BOTS: starting.against_bots,
    HOT_SEAT: starting.hot_seat,
    LIVE: starting.new_table,
    POST: challenge.challenge,
    GHOST: challenge.challenge,
}

Result = tuple[Card, bool]  # and whether it won


def sheet_view(results: dict[str, list[Result]], beside: Sequence[Row], note: str) -> Frame:
    page = Canvas(0, 1, COLUMNS, 21)
    numbers = "".join(f"{number:5}" for number in range(1, GAMES + 1))
    page.put(1, 0, LIGHT_CYAN, f"{'Game':12}{numbers}{'Sum':>7}")
    for place, (name, played) in enumerate(results.items()):
        cards, wins = [card for card, _ in played], sum(won for _, won in played)
        rules, y = cards[0].rules, 1 + 5 * place
        tally = f", {counted(wins, 'win')}" * (len(results) > 1)
        page.put(0, y, *heading(short(name, 30) + tally, _WIDTH))
        lines = {"Boxes": [card.total - card.bonus - card.extra for card in cards]}
        lines |= {"Top bonus": [card.bonus for card in cards]} if rules.bonus else {}
        lines |= {"Extra 100s": [card.extra for card in cards]} if rules.extra else {}
        lines |= {"Total": [card.total for card in cards]}
        for row, (label, points) in enumerate(lines.items(), y + 1):
            style = WHITE if label == "Total" else GREY
            filled, blank = "".join(f"{it:5}" for it in points), "    ·" * (GAMES - len(points))
            page.put(
                1, row, CYAN, f"{label:12}", style, filled, DARK, blank, style, f"{sum(points):7}"
            )
    page.rows(_WIDTH + 1, 1, beside)
    return Frame(
        "Sheet", (bar.title("Score sheet"), page.pane(), note_line(22, note), key_bar(KEYS))
    )


async def sheet(session: Session, table: Table) -> Destination:
    hall, setup, terms = session.hall, table.state.setup, table.state.setup.terms
    records = (await hall.db.read(games.on_sheet, terms.sheet))[-GAMES:]
    results: dict[str, list[Result]] = {}
    for record in records:
        game = record.replayed()
        for seat, card, place in zip(record.setup.seats, game.cards, game.places, strict=True):
            results.setdefault(seat.name, []).append((card, place == game.places.count(1) == 1))
    note = "The sheet is full: the next game starts a new one." if len(records) == GAMES else ""

    def view() -> Frame:
        entries, places = hall.leaders.top[terms.rules.id], hall.config.game.top_scores
        beside = top_rows(entries, places, _BESIDE, setup.id)
        if said := [remark for remark in session.caller.hears(table.feed) if remark.player]:
            beside += [(), heading("Talk", _BESIDE), *talk_rows(said, _BESIDE, 17 - places)]
        return sheet_view(results, beside, note)

    while (key := await session.key(view, table.players)) not in (*LEAVE, ENTER):
        try:
            if key in ("S", "R"):
                # Every player derives the same name for the next sheet, so their rematches meet.
                name = f"{setup.id}+" if len(records) == GAMES else terms.sheet
                return await _again(session, evolve(setup, terms=evolve(terms, sheet=name)))
            if key == "O":
                return await _START_OVER[terms.mode](session)
            if key == "V":
                await review(session, setup.id)
            elif key == "T":
                await talk(session, view, table.players, table)
        except Refused as refusal:
            note = str(refusal)
    return None


async def _again(session: Session, last: Setup) -> Destination:
    hall, terms, seats = session.hall, last.terms, last.seats
    if isinstance(ghost := seats[-1], Ghost):
        return await hall.known_dice.ghost(session.caller, ghost.game, ghost.seat)
    if terms.mode is POST:
        other = next(seat.player for seat in seats if seat.player != session.player.id)
        if not (rival := await hall.db.read(players.by_id, other or 0)):
            raise Refused("That player is gone.")
        return await challenge.send(session, rival, terms)
    if terms.mode is not LIVE:
        order = seats if terms.mode is HOT_SEAT else seating.drawn(seats)
        return await starting.alone(session, terms, order)
    invited = []
    for seat in seats:
        if isinstance(seat, Person) and seat.player != session.player.id:
            if not (caller := hall.online.get(seat.player or 0)):
                raise Refused(f"{seat.name} has hung up.")
            invited.append(caller.player)
    bots = [seat.level for seat in seats if isinstance(seat, Bot)]
    return await hall.offers.open(
        session.caller, Offer(terms, len(seats), [], bots, True, tuple(invited))
    )
