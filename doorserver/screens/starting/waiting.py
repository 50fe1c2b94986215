"""Waiting for a table to fill, or keeping a seat there while doing something else."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.hall.offer import Offer
from doorserver.pages.actions import BACK, Action, Choose
from doorserver.pages.page import Page
from doorserver.screens.navigation import GoTo
from doorserver.screens.starting import waiting_page as keys
from doorserver.screens.starting.waiting_page import waiting_page
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.screens.widgets.talking import TALK, is_talk, talk
from doorserver.session import Session
from doorserver.showing import View
from doorserver.solver.levels import LEVELS

QUIET_SECONDS = 2.0  # with no key, after which none is still on its way


class Pastimes(NamedTuple):
    """The flows that a waiting table leads to. They belong to screens above this one."""

    games: Mapping[Action | None, Callable[[Session], Awaitable[Chair | None]]]
    take_handle: Callable[[Session, View], Awaitable[None]]


async def wait(session: Session, offer: Offer, pastimes: Pastimes, note: str = "") -> Chair | None:
    """Returns the game that has started; or another, with the seat still held; or None."""
    caller, offers = session.caller, session.hall.offers
    try:
        with offer.topic.watched_by(session.wake):
            return await WaitingTable(session, offer, pastimes, note).run()
    except GoTo:
        offers.step_away(caller, offer)  # unless they have taken another seat
        raise
    finally:
        if caller.held is not offer:
            offers.leave(caller, offer)


class WaitingTable:
    def __init__(self, session: Session, offer: Offer, pastimes: Pastimes, note: str) -> None:
        self._session, self._offer, self._pastimes, self._note = session, offer, pastimes, note
        self._hall, self._caller = session.hall, session.caller

    def page(self) -> Page:
        return waiting_page(self._offer, self._caller, self._hall.lobby.wall, self._note)

    async def run(self) -> Chair | None:
        session, hall, offer = self._session, self._hall, self._offer
        rings = not offer.full
        if self._caller.held is offer and offer.full:
            await self._let_the_keys_run_out()
        hall.offers.come_back(self._caller)
        hall.set_doing(self._caller, "waiting")
        # Once it starts no key is read: whatever was typed ahead is meant for the table.
        while action := await session.ask(self.page, hall.lobby.topic, self._is_over):
            self._note = ""
            if action == BACK:
                return None
            try:
                if chair := await self._take(action):
                    return chair
            except Refused as refusal:
                self._note = str(refusal)
            hall.offers.come_back(self._caller)
        if why := hall.offers.why_lost(self._caller, offer):
            raise Refused(why)
        chair = await hall.chairs.when_started(self._caller, offer)
        if rings and len(offer.members) > 1:
            session.ring()
        return chair

    def _is_over(self) -> bool:
        return self._offer.settled() or not self._hall.offers.holds(self._caller, self._offer)

    async def _let_the_keys_run_out(self) -> None:
        """For a caller who has been called back from another game, and may not have noticed."""
        ask, topic = self._session.ask_within, self._hall.lobby.topic
        while await ask(self.page, QUIET_SECONDS, topic, self._is_over) not in (None, keys.START):
            pass

    async def _take(self, action: Action) -> Chair | None:
        session, offers, offer = self._session, self._hall.offers, self._offer
        if isinstance(action, Choose):
            offers.add_bots(offer, [list(LEVELS)[action.place]])
        elif is_talk(action):
            if action == TALK.action:
                offers.step_away(self._caller, offer)
            await talk(session, action, self.page)
        elif action == TAKE_HANDLE.action:
            offers.step_away(self._caller, offer)
            await self._pastimes.take_handle(session, self.page)
        elif action in self._pastimes.games:
            offers.step_away(self._caller, offer)
            return await self._pastimes.games[action](session)
        return None
