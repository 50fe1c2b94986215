"""One whole call: the login, then from the lobby to a table and back until the caller quits."""

from doorserver.errors import Refused
from doorserver.hall.offers import Offer
from doorserver.hall.table import Table
from doorserver.screens.invitations import answer_first
from doorserver.screens.lobby import lobby
from doorserver.screens.login import identify
from doorserver.screens.navigation import Destination, GoTo
from doorserver.screens.table.sitting import sit
from doorserver.screens.waiting import wait
from doorserver.session import Session


async def visit(session: Session) -> None:
    await identify(session)
    session.answer = answer_first
    going: Destination = session.hall.tables.to_resume(session.player.id)
    note = ""
    while True:
        try:
            if isinstance(going, Table):
                going = await sit(session, going)
            elif isinstance(going, Offer):
                going = await wait(session, going)
            elif not (going := await lobby(session, note)):
                return
            note = ""
        except GoTo as move:
            going, note = move.destination, ""
        except Refused as refusal:
            going, note = None, str(refusal)
