"""One whole call: the login, then from the lobby to a table and back until the caller quits."""

from doorserver.errors import Refused
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.tables import Chair
from doorserver.model.cues import HOW_TO_ANSWER, cue
from doorserver.model.games import Setup
from doorserver.screens.account.login import identify
from doorserver.screens.account.signing_on import take_handle
from doorserver.screens.lobby.lobby import lobby
from doorserver.screens.navigation import Destination, GoTo
from doorserver.screens.records.daily import daily_game
from doorserver.screens.starting import new_games, waiting
from doorserver.screens.starting.invitations import answer_first
from doorserver.screens.starting.waiting import Pastimes, wait
from doorserver.screens.table.sheet import sheet
from doorserver.screens.table.sitting import sit
from doorserver.screens.widgets.scenes import farewell
from doorserver.session import Session
from doorserver.session.notices import CalledBack
from doorserver.text import counted

_PASTIMES = Pastimes(
    {waiting.SOLO.action: new_games.solo, waiting.DAILY.action: daily_game}, take_handle
)


async def visit(session: Session) -> None:
    await identify(session)
    session.see_invitation, seat_of = answer_first, session.hall.matchmaking.offers.seat_of
    destination: Destination = session.hall.tables.to_resume(session.caller)
    if destination or seat_of(session.caller):
        _mention_what_waits(session)
    note = ""
    while True:
        destination = destination or seat_of(session.caller)  # which takes the lobby's place
        try:
            if isinstance(destination, Chair):
                destination = await sit(session, destination)
            elif isinstance(destination, Offer):
                destination = await wait(session, destination, _PASTIMES, note)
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


def _mention_what_waits(session: Session) -> None:
    """To a caller who lands at a table, and so has not seen the lobby."""
    hall, caller = session.hall, session.caller
    for words in hall.inbox.wall.announced:
        session.tell(words)
    turns = len(hall.tables.waiting_turns(caller))
    if turns:
        where = cue(": Y in the lobby", ", from the lobby")
        session.mention(f"{counted(turns, 'turn')} by post to play{where}.")
    elif challenges := hall.matchmaking.post.of(caller).received:
        session.mention(f"{challenges[0].wording} {HOW_TO_ANSWER}")
    hall.inbox.mention(caller, hall.inbox.of(caller).news)
