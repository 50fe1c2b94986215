"""Pages that pass by themselves: the pictures on the way in and out, and the solver's wait."""

from doorserver.errors import Refused
from doorserver.model.names import short
from doorserver.pages.actions import BACK
from doorserver.pages.blocks import Blocks, Paragraph, Progress, Tone
from doorserver.pages.bodies import ArtBody, Passage, PictureBody
from doorserver.pages.keys import GO_BACK, Keys
from doorserver.pages.page import Page
from doorserver.rules.rulesets import Ruleset
from doorserver.session import Session

GLIMPSE_SECONDS = 2  # of the sysop's art, which may have words to read
PICTURE_SECONDS = 1.0
_SOLVING_KEYS = Keys.of(GO_BACK)


async def welcome(session: Session) -> None:
    """Show a picture to a caller whom a board has brought, and who has seen no title screen."""
    hall, caller = session.hall, session.caller
    if hall.tables.expected(caller) or hall.matchmaking.offers.seat_of(caller):
        return
    art = hall.config.board.welcome
    if not (art and await session.pause(lambda: Page("", ArtBody(art)), GLIMPSE_SECONDS)):
        await _show(session, Passage.ARRIVING, "Welcome aboard")


async def farewell(session: Session) -> None:
    if not session.hall.tables.expected(session.caller):
        await _show(session, Passage.LEAVING, "Fair winds")


async def _show(session: Session, passage: Passage, words: str) -> None:
    greeting = f"{words}, {short(session.player.name, 22)}!"
    back_to_a_board = passage is Passage.LEAVING and session.call.identity
    name = "Yacht-Zee!" if back_to_a_board else session.hall.config.board.name
    page = Page("", PictureBody(passage, greeting, name))
    await session.pause(lambda: page, PICTURE_SECONDS)


def progress_page(fraction: float, trouble: str) -> Page:
    lead = Paragraph("The bots are still charting every position of these rules.", Tone.LEAD)
    body = Blocks(
        (lead, Paragraph("This happens once, and takes a few seconds."), Progress(fraction))
    )
    note = "The solver has failed, and will try again. The log says why." if trouble else ""
    return Page("Solving", body, _SOLVING_KEYS, note=note)


async def solver_ready(session: Session, rules: Ruleset) -> None:
    """Show progress until the solver has these rules. Raises Refused if the caller gives up."""
    coach = session.hall.coach
    while action := await session.ask(
        lambda: progress_page(coach.progress(rules), coach.trouble),
        coach.topic,
        lambda: coach.ready(rules),
    ):
        if action == BACK:
            raise Refused("The solver goes on working. Try again in a moment.")
