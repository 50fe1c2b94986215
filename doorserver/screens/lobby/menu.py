"""The lobby's menu: the few things to do now, and how each stands for this caller."""

from collections.abc import Sequence
from functools import partial

from doorserver.hall.tables import Chair
from doorserver.model.modes import DAILY, LIVE, SOLO
from doorserver.model.names import short
from doorserver.pages.bodies import MenuItem, OwnGame
from doorserver.screens.lobby import keys
from doorserver.screens.starting.new_games import usual_terms
from doorserver.screens.wording import TAKE_HANDLE
from doorserver.session import Session
from doorserver.text import counted

_NAME_CELLS = 11

_NOBODY_WAITS = MenuItem(keys.PLAY, "meet a caller")
_BACK_TO_THE_MATCH = MenuItem(keys.PLAY, "back to your game", inviting=True)
_SEAT_HELD = MenuItem(keys.PLAY, "your seat is held")
_NEW_SOLO = MenuItem(keys.SOLO, "for a high score")
_UNPLAYED = MenuItem(keys.DAILY, "not played today", True, "D plays today's game.")
_PLAYED = MenuItem(keys.DAILY, "done for today", False, "You have had today's game.")
_NOT_FOR_GUESTS = MenuItem(keys.DAILY, "needs a handle")
_STAY = MenuItem(TAKE_HANDLE, "keep your scores")


def menu(session: Session, games: Sequence[OwnGame], turns: int) -> tuple[MenuItem, ...]:
    """This caller's menu. `turns` is how many of their games by post wait for them."""
    modes = {game.mode for game in games}
    live, solo, daily = (
        session.hall.tables.latest(session.caller, mode) if mode in modes else None
        for mode in (LIVE, SOLO, DAILY)
    )
    always = (_play(session, live), _solo(solo), _daily(session, daily))
    if session.player.guest:
        return (*always, _STAY)
    if turns:
        return (*always, MenuItem(keys.NEXT_TURN, f"{turns} by post", inviting=True))
    if challenges := len(session.hall.matchmaking.post.of(session.caller).received):
        return (*always, MenuItem(keys.NEXT_TURN, counted(challenges, "challenge"), True))
    return always


def _play(session: Session, chair: Chair | None) -> MenuItem:
    hall, caller = session.hall, session.caller
    if chair:
        return _BACK_TO_THE_MATCH
    host = hall.lobby.host_for(caller, session.rules, partial(usual_terms, session))
    if host is None:
        return _NOBODY_WAITS
    if host is caller.presence:
        return _SEAT_HELD
    return MenuItem(keys.PLAY, f"{short(host.name, _NAME_CELLS)} waits", inviting=True)


def _solo(chair: Chair | None) -> MenuItem:
    return MenuItem(keys.SOLO, _going_on(chair)) if chair else _NEW_SOLO


def _daily(session: Session, chair: Chair | None) -> MenuItem:
    if session.player.guest:
        return _NOT_FOR_GUESTS
    if chair and not chair.too_late:
        return MenuItem(keys.DAILY, _going_on(chair), inviting=True)
    last = session.hall.matchmaking.last_daily(session.caller)
    return _PLAYED if last >= session.hall.lobby.today else _UNPLAYED


def _going_on(chair: Chair) -> str:
    return f"go on: round {chair.state.game.round}"
