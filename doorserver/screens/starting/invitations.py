"""Answering a challenge or a hail, from whichever screen it found the caller on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from doorserver.errors import Refused
from doorserver.hall.callers import Invitation
from doorserver.hall.offer import Offer
from doorserver.model.messages import Challenge
from doorserver.names import short
from doorserver.pages.actions import BACK, NO, YES, Action
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.screens.navigation import GoTo
from doorserver.screens.widgets.question import ask_question
from doorserver.session import Session

_KEYS = Keys.of(key("Y", "accept", YES), key("N", "decline", NO), key("Esc", "later", BACK))
_HAIL_KEYS = Keys.of(key("Y", "join", YES), key("N", "no", NO), key("Esc", "later", BACK))


def blank_page() -> Page:
    return Page("Challenge", None)


async def answer_first(session: Session) -> None:
    """What Tab does: a challenge comes before a table that is open to anyone."""
    if session.caller.invitations:
        await answer(session, session.caller.invitations[0])
    elif offer := session.hall.hails.meant_for(session.caller):
        await _answer_hail(session, offer)


async def answer(session: Session, invitation: Invitation) -> None:
    caller, terms = session.caller, invitation.terms
    text = f"{invitation.wording} The rules are {terms.rules.id}, {terms.in_words}."

    def gone() -> bool:
        return invitation not in (*caller.invitations, *caller.challenges)

    with _answering(session):
        action = await _ask(session, text, _KEYS, gone)
        if isinstance(invitation, Offer):
            await _live(session, invitation, action)
        elif isinstance(invitation, Challenge):
            await _by_post(session, invitation, action)


async def _answer_hail(session: Session, offer: Offer) -> None:
    name, terms = short(offer.members[0].name, 20), offer.terms_so_far
    text = (
        f"{name} wants a game for {offer.size}. The rules are {terms.rules.id}, {terms.in_words}."
    )
    with _answering(session):
        # It stays though the table goes, or the Y that is on its way would reach another screen.
        action = await _ask(session, text, _HAIL_KEYS, lambda: False)
        if action == NO:
            session.hall.hails.decline(session.caller, offer)
        elif action == YES:
            raise GoTo(await session.hall.offers.join(session.caller, offer.id))


async def _ask(session: Session, text: str, keys: Keys, gone: Callable[[], bool]) -> Action | None:
    def over() -> bool:
        return gone() or session.hall.offers.is_starting_for(session.caller)

    return await ask_question(session, blank_page, text, keys, until=over)


@contextmanager
def _answering(session: Session) -> Iterator[None]:
    """Meanwhile Tab shows nothing more, and a refusal is a banner on the screen that they left."""
    session.see_invitation = None
    try:
        yield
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
        if not (hall.chairs.expected(caller) or hall.offers.is_starting_for(caller)):
            raise GoTo(chair)
    elif action == NO:
        await hall.mail.decline(caller, challenge)
