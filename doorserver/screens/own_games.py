"""A caller's unfinished games and unanswered challenges, as the lobby and My Games list them."""

from typing import NamedTuple

from doorserver.hall.table import Table
from doorserver.model.messages import Challenge
from doorserver.names import short
from doorserver.screens.invitations import answer, blank_view
from doorserver.screens.navigation import GoTo
from doorserver.screens.widgets.popup import question
from doorserver.session import Session


class OwnGame(NamedTuple):
    about: str
    call: str  # what it wants of the caller, if anything
    target: Table | Challenge | int  # the last is a player who has been challenged


def own_games(session: Session) -> tuple[OwnGame, ...]:
    """Those that want something come first."""
    me, now = session.player.id, session.hall.clock.steady()
    games = [
        _game(table, me, now)
        for table in session.hall.tables.of(me)
        if table.state.seats_of(me) or (table.state.mode.turns_wait and me in table.state.staying())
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
    if isinstance(game.target, Table):
        raise GoTo(game.target)
    if isinstance(game.target, Challenge):
        await answer(session, game.target)
    elif await question(session, blank_view, "Withdraw this challenge?") == "Y":
        await session.hall.mail.withdraw(session.caller, game.target)


def _game(table: Table, me: int, now: float) -> OwnGame:
    state = table.state
    if state.mode.name:
        return OwnGame(f"{state.mode.name}, round {state.game.round}", "", table)
    first, *more = (seat.name for seat in state.setup.seats if seat.player != me)
    how = state.mode.caption or f"round {state.game.round}"
    call = "your turn" if state.awaits(me) else "they are late" * state.may_claim(me, now)
    return OwnGame(f"against {short(first, 16)}{' +' * bool(more)}, {how}", call, table)
