"""Waiting for a table to fill."""

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.hall.offers import WAS_AWAY, Offer
from doorserver.pages.actions import BACK, Choose
from doorserver.pages.bodies import Option, Place, SeatsBody
from doorserver.pages.keys import Key, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import ESCAPE
from doorserver.session import Session
from doorserver.solver.levels import LEVELS
from doorserver.text import counted

USUAL_BOT = "medium"
_LEVELS = list(LEVELS)
_BOTS = tuple(
    Option(key(str(place + 1), level.name, Choose(place)), level.blurb)
    for place, level in enumerate(LEVELS.values())
)
_LEAVE = key("Q", "leave", BACK, also=[ESCAPE])
_WITHOUT_BOTS = Keys.of(_LEAVE)
_WITH_BOTS = Keys.of(
    key("B", "take a bot", Choose(_LEVELS.index(USUAL_BOT))),
    Key(f"1-{len(_BOTS)}", "choose the bot", {it.shown: it.actions[it.shown] for it, _ in _BOTS}),
    _LEAVE,
)


async def wait(session: Session, offer: Offer) -> Chair | None:
    hall, caller = session.hall, session.caller
    hall.set_doing(caller, "waiting")
    waited = not offer.full

    def over() -> bool:
        return offer.settled() or not hall.offers.holds(caller, offer)

    try:
        # Once it is full no key is read: whatever was typed ahead is meant for the table.
        while action := await session.ask(lambda: _page(offer), offer.topic, over):
            if action == BACK:
                return None
            if isinstance(action, Choose):
                hall.offers.add_bots(offer, [_LEVELS[action.place]])
        if not (offer.starting or hall.offers.holds(caller, offer)):
            raise Refused(WAS_AWAY)
        chair = await hall.chairs.when_started(caller, offer)
    finally:
        hall.offers.leave(caller, offer)
    if waited and len(offer.members) > 1:
        session.ring()
    return chair


def _page(offer: Offer) -> Page:
    names = [player.name for player in offer.members] + [LEVELS[it].name for it in offer.bots]
    seats = [(name, True) for name in names]
    seats += [(f"{it.name} has been asked", False) for it in offer.invited if it.name not in names]
    seats += [("an empty seat", False)] * (offer.size - len(seats))
    places = tuple(Place(f"Seat {number}", *seat) for number, seat in enumerate(seats, 1))
    body, keys = (
        SeatsBody(f"A table for {offer.size}: {offer.terms.in_words}", places),
        _WITHOUT_BOTS,
    )
    if not offer.invited:
        body = body._replace(advice="Nobody about? A bot will sit down at once", options=_BOTS)
        keys = _WITH_BOTS
    missing = offer.size - offer.taken
    status = f"Waiting for {counted(missing, 'more player')}." if missing else "Casting off..."
    return Page(
        "Table", body, keys, offer.terms.mode.captioned(f"{offer.terms.rules.id} rules"), status
    )
