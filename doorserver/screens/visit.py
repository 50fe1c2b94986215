"""One whole call: the login, then from the lobby to a table and back until the caller quits."""

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.hall.offers import Offer
from doorserver.screens.account.login import identify
from doorserver.screens.lobby.lobby import lobby
from doorserver.screens.navigation import Destination, GoTo
from doorserver.screens.starting.invitations import answer_first
from doorserver.screens.starting.waiting import wait
from doorserver.screens.table.sitting import sit
from doorserver.session import Session


async def visit(session: Session) -> None:
    await identify(session)
    session.see_invitation = answer_first
    destination: Destination = session.hall.chairs.to_resume(session.caller)
    note = ""
    while True:
        try:
            if isinstance(destination, Chair):
                destination = await sit(session, destination)
            elif isinstance(destination, Offer):
                destination = await wait(session, destination)
            elif not (destination := await lobby(session, note)):
                return
            note = ""
        except GoTo as jump:
            destination, note = jump.destination, ""
        except Refused as refusal:
            destination, note = None, str(refusal)
