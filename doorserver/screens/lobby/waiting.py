"""Waiting for a game: at a table that is filling, or at a private table or an event."""

from doorserver.errors import Refused
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.tables import Chair
from doorserver.hall.topics import Topic
from doorserver.pages.actions import BACK, Action, Choose, Join
from doorserver.pages.page import Page
from doorserver.screens import Destination, GoTo
from doorserver.screens.account.signing_on import take_handle
from doorserver.screens.records.daily import daily_game
from doorserver.screens.starting import hosting, new_games
from doorserver.screens.starting.gathering import GIVE_UP, STANDINGS, START, TERMS, GatheringView
from doorserver.screens.starting.waiting import AT_ONCE, CALLED_BACK, DAILY, SOLO, waiting_page
from doorserver.screens.widgets.asking import is_sure
from doorserver.screens.widgets.talking import TALK, is_talk, talk
from doorserver.screens.wording import TAKE_HANDLE
from doorserver.session import Session
from doorserver.session.redrawer import Until, View
from doorserver.solver.levels import LEVELS

QUIET_SECONDS = 2.0  # with no key, after which none is still on its way
_GAMES = {SOLO.action: new_games.solo, DAILY.action: daily_game}


async def take_common_action(
    session: Session, action: Action | None, backdrop: View, where: Gathering | None = None
) -> str:
    """Take an action that the lobby and both waiting pages have. Returns a note."""
    if is_talk(action):
        return await talk(session, action, backdrop, where)
    if isinstance(action, Join):
        raise GoTo(await session.hall.matchmaking.join(session.caller, action.text))
    if action == TAKE_HANDLE.action:
        await take_handle(session, backdrop)
    elif action in _GAMES and (chair := await _GAMES[action](session)):
        raise GoTo(chair)
    return ""


async def wait(session: Session, offer: Offer, note: str) -> Chair | None:
    """Wait for a table to fill; None if the caller gives up. A GoTo leaves their seat held."""
    try:
        with offer.topic.watched_by(session.wake):
            return await _wait(session, offer, note)
    finally:
        session.hall.matchmaking.offers.step_away(session.caller, offer)


async def _wait(session: Session, offer: Offer, note: str) -> Chair | None:
    hall, caller, offers = session.hall, session.caller, session.hall.matchmaking.offers

    def page() -> Page:
        return waiting_page(offer, caller, hall.inbox.wall.latest, note)

    def is_over() -> bool:
        return bool(offer.starting) or offers.seat_of(caller) is not offer

    rings = not offer.full
    if offers.held_by(caller) is offer and offer.is_ready:
        await _let_the_keys_run_out(session, page, hall.lobby.topic, is_over)
    offers.come_back(caller)
    hall.players.set_doing(caller, "waiting")
    # Once it starts no key is read: whatever was typed ahead is meant for the table.
    while action := await session.ask(page, hall.lobby.topic, is_over):
        note = ""
        if action == BACK:
            offers.leave(caller.presence)
            return None
        try:
            if action in (TALK.action, TAKE_HANDLE.action, *_GAMES):
                offers.step_away(caller, offer)
            if isinstance(action, Choose):
                offers.add_bots(offer, [list(LEVELS)[action.place]])
            else:
                note = await take_common_action(session, action, page)
        except Refused as refusal:
            note = str(refusal)
        offers.come_back(caller)
    chair = await hall.matchmaking.when_started(caller, offer)
    if rings and len(offer.members) > 1:
        session.ring()
    return chair


async def attend(session: Session, gathering: Gathering, note: str) -> Destination:
    """Stay at a private table or an event until it has a game for the caller, or they leave."""
    session.hall.players.set_doing(session.caller, "waiting")
    with session.hall.matchmaking.gatherings.attended(gathering, session.caller):
        return await _GatheringScreen(session, gathering, note).run()


class _GatheringScreen:
    def __init__(self, session: Session, gathering: Gathering, note: str) -> None:
        self._session, self._gathering, self._caller = session, gathering, session.caller
        self._gatherings = session.hall.matchmaking.gatherings
        self._view = GatheringView(session, gathering, note)

    async def run(self) -> Destination:
        session, gathering, caller, view = self._session, self._gathering, self._caller, self._view
        if call := self._gatherings.recall_for(caller):
            status = f"{call.words} Any game you left is kept."
            await _let_the_keys_run_out(
                session,
                lambda: view.page()._replace(keys=CALLED_BACK, status=status),
                gathering.topic,
            )
        while True:
            call = self._gatherings.recall_for(caller)
            if call and call.gathering is not gathering:
                return None
            self._gatherings.answer_recall(caller)
            if chair := self._gatherings.chair_at(gathering, caller.player.id, caller):
                return chair
            if gathering.closed:
                raise Refused(gathering.closed)
            if not (gathering.is_open or gathering.plan.is_event):
                return await self._gatherings.join(caller, gathering)  # to watch
            if (action := await session.ask(view.page, gathering.topic, self._moved_on)) == BACK:
                return None
            view.note = ""
            try:
                await self._take(action)
            except Refused as refusal:
                view.note = str(refusal)

    def _moved_on(self) -> bool:
        gathering = self._gathering
        has_begun = not (gathering.is_open or gathering.plan.is_event)
        return bool(has_begun or gathering.closed or self._gatherings.recall_for(self._caller))

    async def _take(self, action: Action | None) -> None:
        session, gathering, view = self._session, self._gathering, self._view
        match action:
            case START.action:
                await self._start()
            case GIVE_UP.action:
                await self._give_up()
            case TERMS.action:
                await hosting.change_terms(session, gathering)
            case STANDINGS.action:
                await view.every_placing().browse(session)
            case _:
                view.note = await take_common_action(session, action, view.page, gathering)

    async def _start(self) -> None:
        session, gathering, starts = self._session, self._gathering, self._gathering.plan.starts
        self._gatherings.check_host(self._caller, gathering)
        if gathering.is_waiting and starts and starts > session.hall.clock.now():
            question = f"It is set for {hosting.when_words(session, starts)}. Start it now?"
            if not await self._is_sure(question):
                return
        await self._gatherings.start(self._caller, gathering)

    async def _give_up(self) -> None:
        is_last = len(self._gathering.members) == 1 and self._gathering.is_waiting
        question = "Close it? Its code will stop working." if is_last else "Give up your seat?"
        if await self._is_sure(question):
            await self._gatherings.leave(self._caller, self._gathering)
            raise GoTo(None)

    async def _is_sure(self, question: str) -> bool:
        topic = self._gathering.topic
        return await is_sure(self._session, self._view.page, question, topic, self._moved_on)


async def _let_the_keys_run_out(
    session: Session, page: View, topic: Topic, until: Until = None
) -> None:
    """Drop keys until they stop: a caller fetched from another game may not have noticed."""
    while await session.ask_within(page, QUIET_SECONDS, topic, until) not in (None, AT_ONCE):
        pass
