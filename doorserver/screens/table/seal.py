"""The hash that seals a game's dice, in full."""

from doorserver.model.games import Setup
from doorserver.pages.blocks import Blocks, Paragraph, Tone
from doorserver.pages.keys import GO_BACK, Keys
from doorserver.pages.page import Page
from doorserver.session import Session

_LEAD = "The dice of this game are sealed with this hash:"
_MEANING = (
    "A secret seed, drawn before the first roll, fixes every die. No other seed has this hash,"
    " so no roll can be altered during play."
)
_CHECKING = 'The table\'s help says how to check them, under "Fair dice".'


async def show_seal(session: Session, setup: Setup, over: bool) -> None:
    """Any key goes back."""
    if setup.terms.mode.in_rounds:
        seed = "Every card of this game has the same hash. The seed comes when the last one ends."
    elif session.hall.records.is_sealed(setup):
        seed = "The seed comes when the day closes."
    elif over:
        seed = f"The seed was: {setup.cup.seed.hex()}"
    else:
        seed = "The seed comes when the game ends."
    sealed = Paragraph(_LEAD, Tone.LEAD), Paragraph(setup.cup.hash, Tone.SAMPLE)
    body = Blocks((*sealed, *map(Paragraph, (_MEANING, seed, _CHECKING))))
    await session.ask(lambda: Page("Fair dice", body, Keys.of(GO_BACK)))
