"""Answering a challenge, from whichever screen it found the caller on."""

from doorserver.errors import Refused
from doorserver.hall.callers import Invitation
from doorserver.hall.offers import Offer
from doorserver.model.messages import Challenge
from doorserver.pages.actions import BACK, NO, YES, Action
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.screens.navigation import GoTo
from doorserver.screens.widgets.question import ask_question
from doorserver.session import Session

_KEYS = Keys.of(key("Y", "accept", YES), key("N", "decline", NO), key("Esc", "later", BACK))


def blank_page() -> Page:
    return Page("Challenge", None)


async def answer_first(session: Session) -> None:
    await answer(session, session.caller.invitations[0])


async def answer(session: Session, invitation: Invitation) -> None:
    caller, terms = session.caller, invitation.terms
    text = f"{invitation.wording} The rules are {terms.rules.id}, {terms.in_words}."

    def gone() -> bool:
        return invitation not in (*caller.invitations, *caller.challenges)

    session.see_invitation = None
    try:
        action = await ask_question(session, blank_page, text, _KEYS, until=gone)
        if isinstance(invitation, Offer):
            await _live(session, invitation, action)
        elif isinstance(invitation, Challenge):
            await _by_post(session, invitation, action)
    except Refused as refusal:
        session.tell(str(refusal))
    finally:
        session.see_invitation = answer_first


async def _live(session: Session, offer: Offer, action: Action | None) -> None:
    if action == YES:
        raise GoTo(await session.hall.offers.join(session.caller, offer.id))
    if action == NO:
        session.hall.offers.decline(session.caller, offer)


async def _by_post(session: Session, challenge: Challenge, action: Action | None) -> None:
    hall, caller = session.hall, session.caller
    hall.mail.put_off(caller, challenge)
    if action == YES:
        chair = await hall.games.accept_by_post(caller, challenge)
        if not hall.chairs.expected(caller):
            raise GoTo(chair)
    elif action == NO:
        await hall.mail.decline(caller, challenge)
