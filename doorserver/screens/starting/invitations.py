"""Answering a challenge or an open table, from whichever screen it found the caller on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from doorserver.errors import Refused
from doorserver.hall.matchmaking.offers import Offer
from doorserver.model.names import short
from doorserver.model.news import Challenge
from doorserver.pages.actions import BACK, NO, YES, Action
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.screens import GoTo
from doorserver.screens.widgets.asking import ask_question
from doorserver.session import Session

_KEYS = Keys.of(key("Y", "accept", YES), key("N", "decline", NO), key("Esc", "later", BACK))
_OPEN_TABLE_KEYS = Keys.of(key("Y", "join", YES), key("N", "no", NO), key("Esc", "later", BACK))


def blank_page() -> Page:
    return Page("Challenge", None)


async def answer_first(session: Session) -> None:
    """What Tab does: a challenge comes before a table that is open to anyone."""
    if invitations := session.hall.matchmaking.invitations(session.caller):
        await answer(session, invitations[0])
    elif offer := session.hall.matchmaking.alerts.meant_for(session.caller):
        await _answer_alert(session, offer)


async def answer(session: Session, invitation: Offer | Challenge) -> None:
    caller, terms, matchmaking = session.caller, invitation.terms, session.hall.matchmaking
    text = f"{invitation.wording} The rules are {terms.rules.id}, {terms.in_words}."

    def gone() -> bool:
        return invitation not in (
            *matchmaking.invitations(caller),
            *matchmaking.post.of(caller).received,
        )

    with _answering(session):
        action = await _ask(session, text, _KEYS, gone)
        if isinstance(invitation, Challenge):
            await _by_post(session, invitation, action)
        elif action == YES:
            raise GoTo(await matchmaking.offers.join(caller, invitation.id))
        elif action == NO:
            matchmaking.offers.decline(caller, invitation)


async def _answer_alert(session: Session, offer: Offer) -> None:
    name, terms = short(offer.host.name, 20), offer.terms_so_far
    text = (
        f"{name} wants a game for {offer.size}. The rules are {terms.rules.id}, {terms.in_words}."
    )
    with _answering(session):
        # It stays though the table goes, or the Y that is on its way would reach another screen.
        action = await _ask(session, text, _OPEN_TABLE_KEYS, lambda: False)
        if action == NO:
            session.hall.matchmaking.alerts.decline(session.caller, offer)
        elif action == YES:
            raise GoTo(await session.hall.matchmaking.offers.join(session.caller, offer.id))


async def _ask(session: Session, text: str, keys: Keys, gone: Callable[[], bool]) -> Action | None:
    def over() -> bool:
        return gone() or _is_starting(session)

    return await ask_question(session, blank_page, text, keys, until=over)


def _is_starting(session: Session) -> bool:
    offer = session.hall.matchmaking.offers.seat_of(session.caller)
    return bool(offer and offer.starting)


@contextmanager
def _answering(session: Session) -> Iterator[None]:
    """Turn Tab off while the caller answers, and show any refusal in a banner afterwards."""
    session.see_invitation = None
    try:
        yield
    except Refused as refusal:
        session.tell(str(refusal), "reply")
    finally:
        session.see_invitation = answer_first


async def _by_post(session: Session, challenge: Challenge, action: Action | None) -> None:
    hall, caller = session.hall, session.caller
    hall.matchmaking.post.put_off(caller, challenge.challenger)
    if action == YES:
        chair = await hall.matchmaking.accept_by_post(caller, challenge)
        if not (hall.tables.expected(caller) or _is_starting(session)):
            raise GoTo(chair)
    elif action == NO:
        await hall.matchmaking.post.decline(caller, challenge)
