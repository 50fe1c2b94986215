"""A profile's rank and badges."""

from doorserver.model.badges import BADGES, Badge, Group
from doorserver.model.careers import Career, Progress
from doorserver.model.players import Player
from doorserver.model.ranks import RANKS, next_rank_at, rank_for
from doorserver.pages.lists import Award, Item, Row, Shelf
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


def prospects(career: Career) -> list[Shelf]:
    """The first badge of each group that is still to earn."""
    firsts = (
        next((it for it in _shelf(career, group).awards if not it.earned), None) for group in Group
    )
    awards = tuple(filter(None, firsts))
    return [Shelf("To earn next", awards)] if awards else []


def badges_tab(career: Career) -> Tab[Item]:
    return fixed_tab("Badges", [_shelf(career, group) for group in Group])


def _shelf(career: Career, group: Group) -> Shelf:
    awards = tuple(
        _award(badge, career.badges.get(badge.id, Progress()))
        for badge in BADGES.values()
        if badge.group is group
    )
    heading = f"{group.value}, with no hints" if group.unaided else group.value
    return Shelf(f"{heading}: {sum(bool(it.earned) for it in awards)} of {len(awards)}", awards)


def _award(badge: Badge, progress: Progress) -> Award:
    so_far = f"{progress.marks} of {badge.goal}" if badge.goal > 1 else ""
    return Award(badge.name, badge.how, progress.earned, so_far)
