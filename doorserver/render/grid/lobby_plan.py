"""Shares out the lobby's rows. What a digit opens comes first, then news, and the picture last."""

from collections.abc import Iterator
from typing import NamedTuple

from doorserver.render.art import harbour, small_harbour

BODY_ROWS = 18  # between the title bar and the menu
_MOST_NEWS, _LEAST_NEWS = 7, 3  # rows, with the heading
FAIR_TALK, _LEAST_TALK = 4, 2
_FAIR_LOG = 4
_LEAST_ONLINE = 3


class Heights(NamedTuple):
    """The rows of each section, with its heading. One that is not there has none."""

    motd: int
    games: int
    tables: int
    news: int
    log: int
    talk: int
    top: int


def plans(wanted: Heights, least_log: int, least_talk: int) -> Iterator[tuple[int, Heights]]:
    """Each height of picture that leaves room for the rest, and at last none."""
    for scene in (harbour.HEIGHT, small_harbour.HEIGHT):
        if given := _shared_out(wanted, least_log, least_talk, scene):
            yield scene, given
    yield 0, _shared_out(wanted, least_log, least_talk, 0) or _crowded(wanted)


def _shared_out(wanted: Heights, least_log: int, least_talk: int, scene: int) -> Heights | None:
    """Below a picture of this height, unless that would leave too few for some section."""
    room = BODY_ROWS - scene - wanted.motd
    given = wanted._replace(news=min(wanted.news, _MOST_NEWS), log=least_log, talk=least_talk)
    spare = room - given.games - given.tables - given.news - given.log - given.talk
    if spare < 0 or given.top + _LEAST_ONLINE > room:
        return None
    sections = given._asdict()
    gaps = [(name, sections[name] + 1) for name in ("games", "tables", "news") if sections[name]]
    fair_log = min(wanted.log, _FAIR_LOG)
    motd_gap = 1 if scene and given.top + _LEAST_ONLINE < room else 0
    # Spare rows go to each of these in turn, as far as the height beside it.
    for name, rows in (
        ("log", fair_log),
        *gaps,
        ("log", max(least_log, fair_log) + 1),
        ("talk", wanted.talk),
        ("log", wanted.log + 1),
        ("motd", wanted.motd + motd_gap),
        ("talk", room),
    ):
        more = max(0, min(spare, rows - sections[name]))
        sections[name] += more
        spare -= more
    return Heights(**sections)


def _crowded(wanted: Heights) -> Heights:
    """With no picture, and no log among these: that goes below the high scores."""
    left = BODY_ROWS - wanted.motd - wanted.games - wanted.tables
    news = min(wanted.news, _MOST_NEWS, max(_LEAST_NEWS, left - _LEAST_TALK))
    return wanted._replace(news=news, log=0, talk=left - news)
