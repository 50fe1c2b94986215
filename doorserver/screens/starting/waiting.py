"""Waiting for a table to fill, or keeping a seat there while doing something else."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.hall.matchmaking.offers import FOR_A_DROPPED_LINE, FOR_A_RECALL, Offer
from doorserver.hall.players.callers import Caller
from doorserver.hall.tables import Chair
from doorserver.hall.topics import Topic
from doorserver.model.names import short
from doorserver.model.news import Remark
from doorserver.pages.actions import BACK, Action, Choose, Command, Join
from doorserver.pages.blocks import (
    Block,
    Choices,
    Fact,
    Facts,
    Heading,
    Option,
    Paragraph,
    Talk,
    Tone,
    WaitingTable,
)
from doorserver.pages.keys import Key, Keys, key, unlisted
from doorserver.pages.page import Page
from doorserver.pages.presses import ESCAPE, TAB
from doorserver.screens import GoTo
from doorserver.screens.widgets.talking import TALK, is_talk, talk
from doorserver.screens.wording import TAKE_HANDLE
from doorserver.session import Session
from doorserver.session.redrawer import Until, View
from doorserver.solver.levels import LEVELS
from doorserver.text import counted

QUIET_SECONDS = 2.0  # with no key, after which none is still on its way
USUAL_BOT = "medium"
SOLO, DAILY = key("S", "solo"), key("D", "daily")
_AT_ONCE = Command("at once")

_BOTS = tuple(
    Option(key(str(place + 1), level.name, Choose(place)), level.blurb)
    for place, level in enumerate(LEVELS.values())
)
_TAKE_A_BOT = key("B", "take a bot", Choose(list(LEVELS).index(USUAL_BOT)), brief="bot")
_BOTS_BY_NUMBER = {it.shown: it.actions[it.shown] for it, *_ in _BOTS}
_CHOOSE = Key(f"1-{len(_BOTS)}", "choose the bot", _BOTS_BY_NUMBER, brief="which")
_LEAVE = key("Q", "leave", BACK, also=[ESCAPE])
_FULL = Keys.of(TALK, _LEAVE, has_line=True)
# Keys and taps that are still coming were meant for another game, in which Tab is no move.
CALLED_BACK = Keys((unlisted({TAB: _AT_ONCE}),))


class Pastimes(NamedTuple):
    """The flows that a waiting table leads to. They belong to screens above this one."""

    games: Mapping[Action | None, Callable[[Session], Awaitable[Chair | None]]]
    take_handle: Callable[[Session, View], Awaitable[None]]


async def wait(session: Session, offer: Offer, pastimes: Pastimes, note: str = "") -> Chair | None:
    """Returns the game that has started; or another, with the seat still held; or None."""
    try:
        with offer.topic.watched_by(session.wake):
            return await WaitingScreen(session, offer, pastimes, note).run()
    finally:
        session.hall.matchmaking.offers.step_away(session.caller, offer)


class WaitingScreen:
    def __init__(self, session: Session, offer: Offer, pastimes: Pastimes, note: str) -> None:
        self._session, self._offer, self._pastimes, self._note = session, offer, pastimes, note
        self._hall, self._caller = session.hall, session.caller
        self._offers = session.hall.matchmaking.offers

    def page(self) -> Page:
        return waiting_page(self._offer, self._caller, self._hall.inbox.wall.latest, self._note)

    async def run(self) -> Chair | None:
        session, hall, offer = self._session, self._hall, self._offer
        rings = not offer.full
        if self._offers.held_by(self._caller) is offer and offer.is_ready:
            await let_the_keys_run_out(session, self.page, hall.lobby.topic, self._is_over)
        self._offers.come_back(self._caller)
        hall.players.set_doing(self._caller, "waiting")
        # Once it starts no key is read: whatever was typed ahead is meant for the table.
        while action := await session.ask(self.page, hall.lobby.topic, self._is_over):
            self._note = ""
            if action == BACK:
                self._offers.leave(self._caller.presence)
                return None
            try:
                if chair := await self._take(action):
                    return chair
            except Refused as refusal:
                self._note = str(refusal)
            self._offers.come_back(self._caller)
        chair = await hall.matchmaking.when_started(self._caller, offer)
        if rings and len(offer.members) > 1:
            session.ring()
        return chair

    def _is_over(self) -> bool:
        return bool(self._offer.starting) or self._offers.seat_of(self._caller) is not self._offer

    async def _take(self, action: Action) -> Chair | None:
        session, offers, offer = self._session, self._offers, self._offer
        if action in (TALK.action, TAKE_HANDLE.action, *self._pastimes.games):
            offers.step_away(self._caller, offer)
        if isinstance(action, Choose):
            offers.add_bots(offer, [list(LEVELS)[action.place]])
        elif isinstance(action, Join):
            raise GoTo(await self._hall.matchmaking.join(self._caller, action.text))
        elif is_talk(action):
            self._note = await talk(session, action, self.page)
        elif action == TAKE_HANDLE.action:
            await self._pastimes.take_handle(session, self.page)
        elif action in self._pastimes.games:
            return await self._pastimes.games[action](session)
        return None


async def let_the_keys_run_out(session: Session, page: View, topic: Topic, until: Until) -> None:
    """For a caller who has been called back from another game, and may not have noticed."""
    while await session.ask_within(page, QUIET_SECONDS, topic, until) not in (None, _AT_ONCE):
        pass


def waiting_page(offer: Offer, caller: Caller, wall: tuple[Remark, ...], note: str) -> Page:
    heading = f"A table for {offer.size}: {offer.terms_so_far.in_words}"
    blocks: list[Block] = [Heading(heading), _places(offer)]
    if not offer.full:
        keys, status = _keys(not offer.invited, caller.player.guest), _while_filling(offer)
        if not offer.invited:
            advice = Heading("Rather not wait? A bot will sit down at once")
            blocks += advice, Choices(_BOTS, portraits=tuple(LEVELS))
    elif caller.presence in offer.elsewhere and offer.is_ready:
        keys, status = CALLED_BACK, f"{offer.arrival(caller.presence)} Any game you left is kept."
        blocks.append(Paragraph("The game starts once your hands are still for a moment."))
    else:
        keys, status = _FULL, _while_others_come(offer)
    body = WaitingTable((*blocks, Talk(caller.hears(wall), "In the lobby")))
    detail = offer.terms.mode.captioned(f"{offer.terms.rules.id} rules")
    note = "" if offer.full else note
    return Page("Table", body, keys, detail, status, note, choice_key=offer.full, costly=(BACK,))


@cache
def _keys(bots: bool, guest: bool) -> Keys:
    bar = [SOLO, DAILY, TALK]
    if bots:
        bar += [_TAKE_A_BOT, _CHOOSE]
    if guest:
        bar.append(TAKE_HANDLE)
    return Keys.of(*bar, _LEAVE, has_line=True)


def _places(offer: Offer) -> Facts:
    seats = [(f"{it.name} is away", False) if it.away else (it.name, True) for it in offer.members]
    seats += [(LEVELS[level].name, True) for level in offer.bots]
    seats += [
        (f"{it.name} {'is away' if it.away else 'has been asked'}", False)
        for it in offer.invited
        if it not in offer.members
    ]
    seats += [("an empty seat", False)] * (offer.size - len(seats))
    facts = (
        Fact(f"Seat {number}", text, Tone.LEAD if taken else Tone.QUIET)
        for number, (text, taken) in enumerate(seats, 1)
    )
    return Facts(tuple(facts))


def _while_filling(offer: Offer) -> str:
    waiting = f"Waiting for {counted(offer.size - offer.taken, 'more player')}."
    if offer.lost:
        return f"{waiting} {short(list(offer.lost)[-1].name, 20)} did not come back in time."
    if offer.left:
        return f"{waiting} {short(offer.left, 20)} has left."
    return f"{waiting} Play or talk meanwhile: your seat stays held."


def _while_others_come(offer: Offer) -> str:
    if not (awaited := offer.away or list(offer.elsewhere)):
        return "Casting off..."
    who = "the others, who are" if awaited[1:] else f"{short(awaited[0].name, 16)}, who is"
    if offer.away:
        return f"Waiting for {who} away: {FOR_A_DROPPED_LINE.seconds // 60} minutes at most."
    return f"Waiting for {who} being called back: {FOR_A_RECALL.seconds} seconds at most."
