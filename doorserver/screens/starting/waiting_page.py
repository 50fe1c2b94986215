"""The page of a table that is filling, and its keys."""

from functools import cache

from doorserver.hall.callers import Caller
from doorserver.hall.muster import MUSTER_SECONDS
from doorserver.hall.offer import Offer
from doorserver.model.messages import Remark
from doorserver.names import short
from doorserver.pages.actions import BACK, Choose, Command
from doorserver.pages.bodies import Option, Place, SeatsBody
from doorserver.pages.keys import Key, Keys, key, unlisted
from doorserver.pages.page import Page
from doorserver.pages.presses import ENTER, ESCAPE, TAB
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.solver.levels import LEVELS
from doorserver.text import counted

USUAL_BOT = "medium"
SOLO, DAILY = key("S", "solo"), key("D", "daily")
TALK = key("T", "talk", takes_text=True)
# Tab is no move in any game, so it was meant for this page.
START = Key("Tab", "start now", {TAB: Command("start")})

_BOTS = tuple(
    Option(key(str(place + 1), level.name, Choose(place)), level.blurb)
    for place, level in enumerate(LEVELS.values())
)
_TAKE_A_BOT = key("B", "take a bot", Choose(list(LEVELS).index(USUAL_BOT)), brief="bot")
_BOTS_BY_NUMBER = {it.shown: it.actions[it.shown] for it, _ in _BOTS}
_CHOOSE = Key(f"1-{len(_BOTS)}", "choose the bot", _BOTS_BY_NUMBER)
_LEAVE = key("Q", "leave", BACK, also=[ESCAPE])
# A letter that is no key here, and is not the one that led here, begins a word.
WORD, END_OF_WORDS = Command("word"), Command("end of words")
_WORDS = unlisted({**dict.fromkeys("CEFGHIJKLMORUVWXZ", WORD), ENTER: END_OF_WORDS})
_FULL = Keys.of(TALK, _LEAVE)
_CALLED_BACK = Keys.of(START, TALK, _LEAVE)
GIVING_UP_THE_WAIT = (BACK, *_CHOOSE.actions.values())


def waiting_page(offer: Offer, caller: Caller, wall: tuple[Remark, ...], note: str) -> Page:
    heading = f"A table for {offer.size}: {offer.terms_so_far.in_words}"
    body = SeatsBody(heading, _places(offer), talk=caller.hears(wall))
    if not offer.full:
        keys, status = _keys(not offer.invited, caller.player.guest), _while_filling(offer)
        if not offer.invited:
            advice = "Rather not wait? A bot will sit down at once"
            body = body._replace(advice=advice, options=_BOTS, portraits=tuple(LEVELS))
    elif caller in offer.elsewhere:
        keys, status = _CALLED_BACK, f"{offer.arrival(caller.player)} Any game you left is kept."
        body = body._replace(advice="The game starts once your hands are still for a moment.")
    else:
        keys, status = _FULL, _while_others_come(offer)
    detail = offer.terms.mode.captioned(f"{offer.terms.rules.id} rules")
    return Page("Table", body, keys, detail, status, "" if offer.full else note, moment=offer.full)


@cache
def _keys(bots: bool, guest: bool) -> Keys:
    bar = [SOLO, DAILY, TALK]
    if bots:
        bar += [_TAKE_A_BOT, _CHOOSE]
    if guest:
        return Keys.of(*bar, TAKE_HANDLE, _LEAVE, others=[_WORDS])
    return Keys.of(*bar, _LEAVE, others=[TAKE_HANDLE, _WORDS])


def _places(offer: Offer) -> tuple[Place, ...]:
    names = [player.name for player in offer.members] + [LEVELS[it].name for it in offer.bots]
    seats = [(name, True) for name in names]
    seats += [(f"{it.name} has been asked", False) for it in offer.invited if it.name not in names]
    seats += [("an empty seat", False)] * (offer.size - len(seats))
    return tuple(Place(f"Seat {number}", *seat) for number, seat in enumerate(seats, 1))


def _while_filling(offer: Offer) -> str:
    waiting = f"Waiting for {counted(offer.size - offer.taken, 'more player')}."
    if offer.late:
        return f"{waiting} {short(offer.late[-1].player.name, 20)} did not come back in time."
    return f"{waiting} Play or talk meanwhile: your seat stays held."


def _while_others_come(offer: Offer) -> str:
    if not offer.elsewhere:
        return "Casting off..."
    first, *more = offer.elsewhere
    who = "the others, who are" if more else f"{short(first.player.name, 16)}, who is"
    return f"Waiting for {who} being called back: {MUSTER_SECONDS} seconds at most."
