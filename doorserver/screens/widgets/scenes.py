"""Pictures on the way in and on the way out. Any key ends one, and is left for what follows."""

from doorserver.names import short
from doorserver.pages.bodies import ArtBody, Passage, PictureBody
from doorserver.pages.page import Page
from doorserver.session import Session

GLIMPSE_SECONDS = 2  # of the sysop's art, which may have words to read
PICTURE_SECONDS = 1.0


async def welcome(session: Session) -> None:
    """For a caller whom a board has brought, and who has seen no title screen."""
    hall, caller = session.hall, session.caller
    if hall.tables.expected(caller) or hall.matchmaking.offers.seat_of(caller):
        return
    art = session.hall.config.board.welcome
    if not (art and await session.pause(lambda: Page("", ArtBody(art)), GLIMPSE_SECONDS)):
        await _show(session, Passage.ARRIVING, "Welcome aboard", PICTURE_SECONDS)


async def farewell(session: Session) -> None:
    if not session.hall.tables.expected(session.caller):
        await _show(session, Passage.LEAVING, "Fair winds", PICTURE_SECONDS)


async def _show(session: Session, passage: Passage, words: str, seconds: float) -> None:
    greeting = f"{words}, {short(session.player.name, 22)}!"
    back_to_a_board = passage is Passage.LEAVING and session.call.voucher
    name = "Yacht-Zee!" if back_to_a_board else session.hall.config.board.name
    page = Page("", PictureBody(passage, greeting, name))
    await session.pause(lambda: page, seconds)
