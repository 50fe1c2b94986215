"""One whole call: the login, then from the lobby to a table and back until the caller quits."""

from doorserver.errors import Refused
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.tables import Chair
from doorserver.model.cues import HOW_TO_ANSWER, cue
from doorserver.model.games import Setup
from doorserver.screens import Destination, GoTo
from doorserver.screens.account.login import identify
from doorserver.screens.lobby.lobby import lobby
from doorserver.screens.lobby.waiting import attend, wait
from doorserver.screens.starting.invitations import answer_first
from doorserver.screens.table.sheet import sheet
from doorserver.screens.table.sitting import sit
from doorserver.screens.widgets.scenes import farewell
from doorserver.session import Session
from doorserver.session.notices import CalledBack
from doorserver.text import counted


async def visit(session: Session) -> None:
    await identify(session)
    session.see_invitation, place_of = answer_first, session.hall.matchmaking.place_of
    destination, note = await _landing(session)
    if destination or place_of(session.caller):
        session.tell(note)
        _mention_what_waits(session)
    while True:
        destination = destination or place_of(session.caller)
        try:
            if isinstance(destination, Chair):
                destination = await sit(session, destination)
            elif isinstance(destination, Offer):
                destination = await wait(session, destination, note)
            elif isinstance(destination, Gathering):
                destination = await attend(session, destination, note)
            elif isinstance(destination, Setup):
                destination = await sheet(session, destination)
            elif not (destination := await lobby(session, note)):
                break
            note = ""
        except GoTo as jump:
            destination, note = jump.destination, ""
        except CalledBack:
            destination, note = None, ""
        except Refused as refusal:
            destination, note = None, str(refusal)
    if keeper := session.call.keeper:
        await session.hall.players.accounts.forget(keeper)
    await farewell(session)


async def _landing(session: Session) -> tuple[Destination, str]:
    """Where a call begins, and what is wrong with any invitation that it came by."""
    hall, caller, note = session.hall, session.caller, ""
    wanted: Destination = hall.matchmaking.gatherings.arrive(caller)
    if code := session.call.code:
        try:
            wanted = await hall.matchmaking.gatherings.by_code(caller, code)
        except Refused as refusal:
            note = str(refusal)
    own = hall.tables.to_resume(caller)
    return (own if hall.tables.expected(caller) else wanted or own), note


def _mention_what_waits(session: Session) -> None:
    """Give the lobby's news in banners, to a caller who lands at a table and has not seen it."""
    hall, caller = session.hall, session.caller
    for words in hall.inbox.wall.announced:
        session.tell(words)
    if turns := len(hall.tables.waiting_turns(caller)):
        where = cue(": Y in the lobby", ", from the lobby")
        session.mention(f"{counted(turns, 'turn')} by post to play{where}.")
    elif challenges := hall.matchmaking.post.of(caller).received:
        session.mention(f"{challenges[0].wording} {HOW_TO_ANSWER}")
    hall.inbox.mention(caller, hall.inbox.of(caller).news)
