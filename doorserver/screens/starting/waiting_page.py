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
from doorserver.pages.presses import ESCAPE, TAB
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.screens.widgets.talking import TALK
from doorserver.solver.levels import LEVELS
from doorserver.text import counted

USUAL_BOT = "medium"
SOLO, DAILY = key("S", "solo"), key("D", "daily")
START = Command("start")

_BOTS = tuple(
    Option(key(str(place + 1), level.name, Choose(place)), level.blurb)
    for place, level in enumerate(LEVELS.values())
)
_TAKE_A_BOT = key("B", "take a bot", Choose(list(LEVELS).index(USUAL_BOT)), brief="bot")
_BOTS_BY_NUMBER = {it.shown: it.actions[it.shown] for it, _ in _BOTS}
_CHOOSE = Key(f"1-{len(_BOTS)}", "choose the bot", _BOTS_BY_NUMBER, brief="which")
_LEAVE = key("Q", "leave", BACK, also=[ESCAPE])
_FULL = Keys.of(TALK, _LEAVE, has_line=True)
# Keys and taps that are still coming were meant for another game, in which Tab is no move.
_CALLED_BACK = Keys((unlisted({TAB: START}),))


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
    note = "" if offer.full else note
    return Page("Table", body, keys, detail, status, note, moment=offer.full, costly=(BACK,))


@cache
def _keys(bots: bool, guest: bool) -> Keys:
    bar = [SOLO, DAILY, TALK]
    if bots:
        bar += [_TAKE_A_BOT, _CHOOSE]
    if guest:
        bar.append(TAKE_HANDLE)
    return Keys.of(*bar, _LEAVE, has_line=True)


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
