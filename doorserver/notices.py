"""Chooses what follows a caller from page to page: the one banner, and the words in the corner."""

from doorserver.calling_back import is_waiting_table
from doorserver.countdown import Countdown
from doorserver.hall.callers import Caller
from doorserver.hall.hails import Hails
from doorserver.hall.offer import Offer
from doorserver.names import short
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page

_HELD = "Seat held"
_MOST_MINUTES = 99  # that fit in the corner beside it
_HAILED_NAME = 12  # cells, so that a hail takes one row of 40 columns


def notices_over(
    page: Page, caller: Caller, countdown: Countdown, hails: Hails, may_answer: bool
) -> Notices:
    """`may_answer` is false while Tab has nothing more to show."""
    notices = countdown.notices
    if notices.aside and isinstance(page.body, LobbyBody):
        notices = Notices(notices.time_left)
    elif notices.tells and notices.tells in caller.told:
        notices = notices._replace(tells=0)
    if held := caller.held:
        notices = notices._replace(time_left=_corner(countdown.minutes_left), seat_held=True)
        if held.full:
            return Notices(notices.time_left, "" if is_waiting_table(page) else _call(held, caller))
    if not may_answer:
        return notices
    if caller.invitations:
        if notices.banner:
            return notices._replace(invited=True)
        return _inviting(notices, caller.invitations[0].wording)
    if page.title and not notices.banner and (offer := hails.meant_for(caller)):
        hail = f"{short(offer.members[0].name, _HAILED_NAME)} wants a game."
        return _inviting(notices, hail)._replace(aside=True)
    return notices


def _inviting(notices: Notices, wording: str) -> Notices:
    return notices._replace(banner=f"{wording} Press Tab.", invited=True, banner_invites=True)


def _corner(minutes_left: int | None) -> str:
    fits = minutes_left is not None and minutes_left <= _MOST_MINUTES
    return f"{_HELD} {minutes_left}m" if fits else _HELD


def _call(held: Offer, caller: Caller) -> str:
    """Only a caller who is typing is still elsewhere to see it."""
    return f"{held.arrival(caller.player)} Finish your line, and the game starts."
