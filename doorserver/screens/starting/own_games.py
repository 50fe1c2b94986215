"""A caller's unfinished games and unanswered challenges, as the lobby and My Games list them."""

from doorserver.clock import local
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.tables import Chair
from doorserver.model.modes import Seed
from doorserver.model.names import short
from doorserver.model.news import Challenge
from doorserver.pages.actions import YES
from doorserver.pages.bodies import OwnGame, Place
from doorserver.screens import GoTo
from doorserver.screens.starting.invitations import answer, blank_page
from doorserver.screens.widgets.asking import ask_question
from doorserver.session import Session


def own_games(session: Session) -> tuple[OwnGame, ...]:
    """The caller's games, gatherings and challenges. Those that want something come first."""
    hall, caller = session.hall, session.caller
    games = [_game(chair, hall.lobby.today) for chair in hall.tables.of(caller)]
    games += [_place(gathering, session) for gathering in hall.matchmaking.gatherings.of(caller)]
    pending = hall.matchmaking.post.of(caller)
    games += [
        OwnGame(f"from {short(challenge.name, 16)}, by post", "a challenge", challenge)
        for challenge in pending.received
    ]
    games += [
        OwnGame(f"to {short(name, 16)}, by post, unanswered", "", invitee)
        for invitee, name in pending.sent.items()
    ]
    return tuple(sorted(games, key=lambda game: not game.wants))


async def open_own(session: Session, game: OwnGame) -> None:
    match game.target:
        case str(game_id):
            raise GoTo(session.hall.tables.in_game(session.caller, game_id))
        case Place(code):
            for gathering in session.hall.matchmaking.gatherings.of(session.caller):
                if gathering.entry.code == code:
                    raise GoTo(gathering)
        case Challenge():
            await answer(session, game.target)
        case int(invitee):
            if await ask_question(session, blank_page, "Withdraw this challenge?") == YES:
                await session.hall.matchmaking.post.withdraw(session.caller, invitee)


def _place(gathering: Gathering, session: Session) -> OwnGame:
    plan, code = gathering.plan, gathering.entry.code
    about, wants = f"{plan.name} {code}", ""
    if not gathering.is_waiting:
        wants = "it is on"
    elif plan.starts:
        about = f"{plan.name}, {local(plan.starts, session.hall.config.board.timezone):%a %H:%M}"
    elif len(gathering.members) > 1:
        wants = f"{len(gathering.members)} joined"
    return OwnGame(about, wants, Place(code))


def _game(chair: Chair, today: str) -> OwnGame:
    setup, mode, round_ = chair.state.setup, chair.state.mode, f"round {chair.state.game.round}"
    if chair.too_late:
        return OwnGame(f"{mode.name} of {setup.day[5:]}, too late", "", setup.id, mode)
    if mode.seed is Seed.THE_DAYS and setup.day < today:
        return OwnGame(f"yesterday's daily, {round_}", "finish it now", setup.id, mode)
    if mode.name or len(setup.seats) == 1:
        return OwnGame(f"{mode.name or mode.caption}, {round_}", "", setup.id, mode)
    first, *more = (short(seat.name, 16) for seat in setup.seats if seat.player != chair.player)
    rivals = f"{first} +" if more else first
    wants = ""
    if chair.state.awaits(chair.player):
        wants = "your turn"
    elif chair.overdue:
        wants = "they are late" if mode.turns_wait else "they have gone"
    return OwnGame(f"against {rivals}, {mode.caption or round_}", wants, setup.id, mode)
