"""Answering a challenge, from whichever screen it found the caller on."""

from doorserver.errors import Refused
from doorserver.hall.offers import Offer
from doorserver.screens.going import Summons
from doorserver.screens.starting import clock_words
from doorserver.screens.widgets.keybar import Key
from doorserver.screens.widgets.popup import question
from doorserver.session import Session
from doorserver.term import bar
from doorserver.term.frame import Frame
from doorserver.term.keys import ESCAPE

KEYS = (Key("Y", "accept"), Key("N", "decline"), Key("Esc", "later", click=ESCAPE))


def _backdrop() -> Frame:
    return Frame("Challenge", (bar.title("Challenge"),))


async def answer(session: Session) -> None:
    hall, caller = session.hall, session.caller
    offer = caller.invitations[0]
    assert isinstance(offer, Offer)
    terms = offer.terms
    text = (
        f"{offer.wording} {terms.rules.id} rules, {clock_words(terms.clock)},"
        f" {'rated' if terms.rated else 'not rated'}."
    )
    session.answer = None
    try:
        key = await question(
            session, _backdrop, text, KEYS, until=lambda: offer not in caller.invitations
        )
        if key == "Y":
            raise Summons(await hall.offers.join(caller, offer))
        if key == "N":
            hall.offers.decline(caller, offer)
    except Refused as refusal:
        session.tell(str(refusal))
    finally:
        session.answer = answer
