"""A profile's rank and badges."""

from collections.abc import Iterable

from doorserver.model.badges import BADGES, Badge, Group
from doorserver.model.careers import Career, Progress
from doorserver.model.players import Player
from doorserver.model.ranks import RANKS, next_rank_at, rank_for
from doorserver.pages import columns
from doorserver.pages.blocks import Blocks, Heading, Item, Row, Rows
from doorserver.screens.widgets.pager import Tab, fixed_tab
from doorserver.text import counted


def standing(career: Career, player: Player) -> list[Row]:
    """The rows that head a profile."""
    earned = career.earned
    needs = "(the highest)"
    if at := next_rank_at(len(earned)):
        needs = f"({counted(at - len(earned), 'more badge')} for {RANKS[at]})"
    if player.guest:
        latest = "(a guest needs a handle to earn them)"
    elif earned:
        day = career.badges[earned[0]].earned
        first, *more = (BADGES[it].name for it in earned if career.badges[it].earned == day)
        latest = f"({1 + len(more)} came on {day})" if more else f"(the latest is {first})"
    else:
        latest = "(a finished game earns the first)"
    return [
        Row(("Rank", rank_for(len(earned)), needs)),
        Row(("Badges", f"{len(earned)} of {len(BADGES)}", latest)),
    ]


def prospects(career: Career) -> list[Blocks]:
    """The first badge of each group that is still to earn."""
    to_earn = [badge for badge in BADGES.values() if badge.id not in career.earned]
    firsts = [next((it for it in to_earn if it.group is group), None) for group in Group]
    return [_shelf("To earn next", career, filter(None, firsts))] if to_earn else []


def badges_tab(career: Career) -> Tab[Item]:
    return fixed_tab("Badges", [_group(career, group) for group in Group])


def _group(career: Career, group: Group) -> Blocks:
    badges = [badge for badge in BADGES.values() if badge.group is group]
    heading = f"{group.value}, with no hints" if group.unaided else group.value
    earned = sum(badge.id in career.earned for badge in badges)
    return _shelf(f"{heading}: {earned} of {len(badges)}", career, badges)


def _shelf(heading: str, career: Career, badges: Iterable[Badge]) -> Blocks:
    rows = tuple(_award(badge, career.badges.get(badge.id, Progress())) for badge in badges)
    return Blocks((Heading(heading), Rows((columns.TERM, columns.COMMENT, columns.TEXT), rows)))


def _award(badge: Badge, progress: Progress) -> Row:
    so_far = f"{progress.marks} of {badge.goal}" if badge.goal > 1 else "not yet"
    state = f"earned {progress.earned}" if progress.earned else so_far
    return Row((badge.name, state, badge.how), inviting=bool(progress.earned))
