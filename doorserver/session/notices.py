"""What follows a caller from page to page: one banner, the words in the corner, and a held seat."""

from doorserver.hall.hall import Hall
from doorserver.hall.players.callers import Caller
from doorserver.model.cues import cue
from doorserver.names import short
from doorserver.pages.blocks import WaitingTable
from doorserver.pages.page import Notices, Page
from doorserver.session.banners import Banners
from doorserver.session.countdown import Countdown

EMPTY_PROMPT_SECONDS = 5.0  # after which its caller is taken to have nothing to say
_ANSWER = cue(" Press Tab.", lines=" Press Tab. Or type answer.")
_HELD = "Seat held"
_MOST_MINUTES = 99  # that fit in the corner beside it
_ALERTED_NAME = 12  # cells, so that an alert takes one row of 40 columns


class CalledBack(Exception):
    """The caller is wanted where they hold a seat. It leaves every open screen."""


def seconds_to_recall(page: Page, idle_seconds: float, in_lines: bool) -> float | None:
    """Nobody is fetched from words that they are typing, which in lines cannot be seen."""
    if _is_waiting_table(page):
        return None
    if not (prompt := page.prompt):
        return 0
    is_empty = prompt.prose and not prompt.text and not in_lines
    return max(0, EMPTY_PROMPT_SECONDS - idle_seconds) if is_empty else None


def notices_over(
    page: Page, hall: Hall, caller: Caller, countdown: Countdown, banners: Banners, may_answer: bool
) -> Notices:
    """`may_answer` is false while Tab has nothing more to show."""
    matchmaking, minutes = hall.matchmaking, countdown.minutes_left
    notices = Notices("" if minutes is None else f"{minutes} min left", countdown.idle_warning)
    if (notice := banners.current) and not (banners.is_read and notices.banner):
        unread = 0 if banners.is_read else notice.id
        notices = notices._replace(banner=notice.text, tells=unread, aside=notice.aside)
    if matchmaking.offers.held_by(caller):
        notices = notices._replace(time_left=_corner(minutes), seat_held=True)
    if why := matchmaking.recall(caller):  # so only a caller who is typing is still elsewhere
        call = f"{why} Finish your line, and you go to your seat."
        return Notices(notices.time_left, "" if _is_waiting_table(page) else call)
    if not may_answer:
        return notices
    if invitations := matchmaking.invitations(caller):
        if notices.tells or countdown.idle_warning:
            return notices._replace(invited=True)
        return _inviting(notices._replace(aside=False), invitations[0].wording)
    if page.title and not notices.banner and (offer := matchmaking.alerts.meant_for(caller)):
        alert = f"{short(offer.host.name, _ALERTED_NAME)} wants a game."
        return _inviting(notices, alert)._replace(aside=True)
    return notices


def _is_waiting_table(page: Page) -> bool:
    return isinstance(page.body, WaitingTable) and not page.prompt


def _inviting(notices: Notices, wording: str) -> Notices:
    return notices._replace(banner=wording + _ANSWER, invited=True, banner_invites=True)


def _corner(minutes_left: int | None) -> str:
    fits = minutes_left is not None and minutes_left <= _MOST_MINUTES
    return f"{_HELD} {minutes_left}m" if fits else _HELD
