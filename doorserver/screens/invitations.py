"""Answering a challenge, from whichever screen it found the caller on."""

from doorserver.errors import Refused
from doorserver.hall.callers import Invitation
from doorserver.hall.offers import Offer
from doorserver.model.messages import Challenge
from doorserver.screens.navigation import GoTo
from doorserver.screens.starting import clock_words
from doorserver.screens.widgets.keybar import Key
from doorserver.screens.widgets.popup import question
from doorserver.session import Session
from doorserver.term import bar
from doorserver.term.frame import Frame
from doorserver.term.keys import ESCAPE

KEYS = (Key("Y", "accept"), Key("N", "decline"), Key("Esc", "later", click=ESCAPE))


def blank_view() -> Frame:
    return Frame("Challenge", (bar.title("Challenge"),))


async def answer_first(session: Session) -> None:
    await answer(session, session.caller.invitations[0])


async def answer(session: Session, invitation: Invitation) -> None:
    caller, terms = session.caller, invitation.terms
    rated = "rated" if terms.rated else "not rated"
    text = (
        f"{invitation.wording} The rules are {terms.rules.id}, {clock_words(terms.clock)}, {rated}."
    )

    def gone() -> bool:
        return invitation not in (*caller.invitations, *caller.challenges)

    session.answer = None
    try:
        key = await question(session, blank_view, text, KEYS, until=gone)
        if isinstance(invitation, Offer):
            await _live(session, invitation, key)
        elif isinstance(invitation, Challenge):
            await _by_post(session, invitation, key)
    except Refused as refusal:
        session.tell(str(refusal))
    finally:
        session.answer = answer_first


async def _live(session: Session, offer: Offer, key: str) -> None:
    if key == "Y":
        raise GoTo(await session.hall.offers.join(session.caller, offer))
    if key == "N":
        session.hall.offers.decline(session.caller, offer)


async def _by_post(session: Session, challenge: Challenge, key: str) -> None:
    hall, caller = session.hall, session.caller
    caller.withdraw(lambda invitation: invitation == challenge)  # the lobby still lists it
    if key == "Y":
        room = await hall.mail.accept(caller, challenge)
        if not hall.tables.expects(caller.player.id):
            raise GoTo(room)
    elif key == "N":
        await hall.mail.decline(caller, challenge)
