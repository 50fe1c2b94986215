"""A caller's unfinished games and unanswered challenges, as the lobby and My Games list them."""

from typing import NamedTuple

from doorserver.hall.room import Room
from doorserver.names import short
from doorserver.screens.going import Summons
from doorserver.screens.invitations import answer
from doorserver.session import Session
from doorserver.store.post import Challenge
from doorserver.store.records import Kind

_ALONE = {Kind.SOLO: "solo", Kind.HOT_SEAT: "hot seat", Kind.DAILY: "the daily game"}


class OwnGame(NamedTuple):
    about: str
    call: str  # what it wants of the caller, if anything
    target: Room | Challenge


def own_games(session: Session) -> tuple[OwnGame, ...]:
    """Those that want something come first."""
    me, now = session.player.id, session.hall.clock.now()
    games = [
        _game(room, me, now)
        for room in session.hall.tables.of(me)
        if room.table.seats_of(me) or room.table.kind is Kind.POST
    ]
    games += [
        OwnGame(f"from {short(challenge.name, 16)}, by post", "a challenge", challenge)
        for challenge in session.caller.challenges
    ]
    return tuple(sorted(games, key=lambda game: not game.call))


async def open_own(session: Session, game: OwnGame) -> None:
    if isinstance(game.target, Room):
        raise Summons(game.target)
    await answer(session, game.target)


def _game(room: Room, me: int, now: float) -> OwnGame:
    table = room.table
    if table.kind in _ALONE:
        return OwnGame(f"{_ALONE[table.kind]}, round {table.game.round}", "", room)
    first, *more = (seat.name for seat in table.setup.seats if seat.player != me)
    how = "by post" if table.kind is Kind.POST else f"round {table.game.round}"
    call = "your turn" if table.awaits(me) else "they are late" * table.may_claim(me, now)
    return OwnGame(f"against {short(first, 16)}{' +' * bool(more)}, {how}", call, room)
