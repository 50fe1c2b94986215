"""Waiting for a table to fill, or keeping a seat there while doing something else."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.hall.offer import Offer
from doorserver.pages.actions import BACK, YES, Action, Choose
from doorserver.pages.page import Page, Question
from doorserver.screens.navigation import GoTo
from doorserver.screens.starting import waiting_page as keys
from doorserver.screens.starting.waiting_page import GIVING_UP_THE_WAIT, waiting_page
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.screens.widgets.question import YES_OR_NO_KEYS
from doorserver.screens.widgets.talking import talk_in_lobby
from doorserver.session import Session
from doorserver.showing import View
from doorserver.solver.levels import LEVELS

_WORD_SECONDS = 1.2  # with no key, after which a sentence has ended
_ANSWER_SECONDS = 8  # for which the others wait on a Q that may have been a stray one
_GIVE_UP = Question("Give up your seat, and go to the lobby?", YES_OR_NO_KEYS)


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
        self._returned = session.caller.held is offer

    def page(self) -> Page:
        page = waiting_page(self._offer, self._caller, self._hall.lobby.wall, self._note)
        # One key too many for the game that they have just left must not cost the seat.
        return page._replace(costly=GIVING_UP_THE_WAIT) if self._returned else page

    async def run(self) -> Chair | None:
        session, hall, offer = self._session, self._hall, self._offer
        rings = not offer.full
        if self._returned and offer.full and not await self._stays_for_the_start():
            hall.offers.leave(self._caller, offer)
            return None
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

    async def _stays_for_the_start(self) -> bool:
        """Let their keys run out, as those that are still coming were meant for another game."""
        session, topic = self._session, self._hall.lobby.topic
        while action := await session.ask_until_quiet(self.page, topic, self._is_over):
            if action == keys.START.action:
                break
            if action == BACK and await self._means_to_leave():
                return False
            if action == keys.TALK.action:
                try:
                    await talk_in_lobby(session, self.page)
                except Refused as refusal:
                    session.tell(str(refusal))
        return True

    async def _means_to_leave(self) -> bool:
        """Silence is a no, and so is a yes that was sent before the question was shown."""
        session, topic = self._session, self._hall.lobby.topic
        answer = await session.ask_within(
            lambda: self.page()._replace(question=_GIVE_UP), _ANSWER_SECONDS, topic, self._is_over
        )
        return answer == YES and session.display.had_seen_it

    async def _let_the_words_pass(self) -> None:
        """Or their later letters would be keys, and seat a bot or leave the table."""
        self._note = "To talk, press T first."
        ask, topic = self._session.ask_within, self._hall.lobby.topic
        while action := await ask(self.page, _WORD_SECONDS, topic, self._is_over):
            if action == keys.END_OF_WORDS:
                return

    async def _take(self, action: Action) -> Chair | None:
        session, offers, offer = self._session, self._hall.offers, self._offer
        if isinstance(action, Choose):
            offers.add_bots(offer, [list(LEVELS)[action.place]])
        elif action == keys.WORD:
            await self._let_the_words_pass()
        elif action == keys.TALK.action:
            offers.step_away(self._caller, offer)
            await talk_in_lobby(session, self.page)
        elif action == TAKE_HANDLE.action:
            offers.step_away(self._caller, offer)
            await self._pastimes.take_handle(session, self.page)
        elif action in self._pastimes.games:
            offers.step_away(self._caller, offer)
            return await self._pastimes.games[action](session)
        return None
