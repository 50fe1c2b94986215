"""A caller's unfinished games and unanswered challenges, as the lobby and My Games list them."""

from typing import NamedTuple

from doorserver.hall.room import Room
from doorserver.model.messages import Challenge
from doorserver.names import short
from doorserver.screens.going import Summons
from doorserver.screens.invitations import answer, blank_view
from doorserver.screens.widgets.popup import question
from doorserver.session import Session


class OwnGame(NamedTuple):
    about: str
    call: str  # what it wants of the caller, if anything
    target: Room | Challenge | int  # the last is a player who has been challenged


def own_games(session: Session) -> tuple[OwnGame, ...]:
    """Those that want something come first."""
    me, now = session.player.id, session.hall.clock.steady()
    games = [
        _game(room, me, now)
        for room in session.hall.tables.of(me)
        if room.table.seats_of(me) or (room.table.mode.turns_wait and me in room.table.staying())
    ]
    games += [
        OwnGame(f"from {short(challenge.name, 16)}, by post", "a challenge", challenge)
        for challenge in session.caller.challenges
    ]
    games += [
        OwnGame(f"to {short(name, 16)}, by post, unanswered", "", invitee)
        for invitee, name in session.caller.challenged.items()
    ]
    return tuple(sorted(games, key=lambda game: not game.call))


async def open_own(session: Session, game: OwnGame) -> None:
    if isinstance(game.target, Room):
        raise Summons(game.target)
    if isinstance(game.target, Challenge):
        await answer(session, game.target)
    elif await question(session, blank_view, "Withdraw this challenge?") == "Y":
        await session.hall.mail.withdraw(session.caller, game.target)


def _game(room: Room, me: int, now: float) -> OwnGame:
    table = room.table
    if table.mode.name:
        return OwnGame(f"{table.mode.name}, round {table.game.round}", "", room)
    first, *more = (seat.name for seat in table.setup.seats if seat.player != me)
    how = table.mode.caption or f"round {table.game.round}"
    call = "your turn" if table.awaits(me) else "they are late" * table.may_claim(me, now)
    return OwnGame(f"against {short(first, 16)}{' +' * bool(more)}, {how}", call, room)
