"""Waiting for the solver to finish its tables."""

from doorserver.errors import Refused
from doorserver.pages.actions import BACK
from doorserver.pages.blocks import Blocks, Paragraph, Progress, Tone
from doorserver.pages.keys import GO_BACK, Keys
from doorserver.pages.page import Page
from doorserver.rules.rulesets import Ruleset
from doorserver.session import Session

_KEYS = Keys.of(GO_BACK)


def progress_page(fraction: float, trouble: str) -> Page:
    lead = Paragraph("The bots are still charting every position of these rules.", Tone.LEAD)
    body = Blocks(
        (lead, Paragraph("This happens once, and takes a few seconds."), Progress(fraction))
    )
    note = "The solver has failed, and will try again. The log says why." if trouble else ""
    return Page("Solving", body, _KEYS, note=note)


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
