"""The page of a table that is waiting for players."""

from functools import cache

from doorserver.hall.matchmaking.offers import FOR_A_RECALL, FOR_A_RECONNECTION, Offer
from doorserver.hall.players.callers import Caller
from doorserver.model.names import short
from doorserver.model.news import Remark
from doorserver.pages.actions import BACK, Choose, Command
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
from doorserver.screens.widgets.talking import TALK
from doorserver.screens.wording import TAKE_HANDLE
from doorserver.solver.levels import LEVELS
from doorserver.text import counted

USUAL_BOT = "medium"
SOLO, DAILY = key("S", "solo"), key("D", "daily")
AT_ONCE = Command("at once")

_BOTS = tuple(
    Option(key(str(place + 1), level.name, Choose(place)), level.blurb)
    for place, level in enumerate(LEVELS.values())
)
_TAKE_A_BOT = key("B", "take a bot", Choose(list(LEVELS).index(USUAL_BOT)), brief="bot")
_BOTS_BY_NUMBER = {bot.shown: bot.actions[bot.shown] for bot, *_ in _BOTS}
_CHOOSE = Key(f"1-{len(_BOTS)}", "choose the bot", _BOTS_BY_NUMBER, brief="which")
_LEAVE = key("Q", "leave", BACK, also=[ESCAPE])
_FULL = Keys.of(TALK, _LEAVE, has_line=True)
# Keys and taps that are still coming were meant for another game, in which Tab is no move.
CALLED_BACK = Keys((unlisted({TAB: AT_ONCE}),))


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
    seats = [
        (f"{member.name} is away", False) if member.away else (member.name, True)
        for member in offer.members
    ]
    seats += [(LEVELS[level].name, True) for level in offer.bots]
    seats += [
        (f"{invitee.name} {'is away' if invitee.away else 'has been asked'}", False)
        for invitee in offer.invited
        if invitee not in offer.members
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
        return f"Waiting for {who} away: {FOR_A_RECONNECTION.seconds // 60} minutes at most."
    return f"Waiting for {who} being called back: {FOR_A_RECALL.seconds} seconds at most."
