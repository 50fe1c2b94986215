"""A player's profile: rank, record, rating, bests, past games, rivals and career."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from statistics import fmean
from typing import Any, TypeVar

from doorserver.model.badges import BADGES, RANKS, Badge, Group, next_rank_at, rank_for
from doorserver.model.careers import CARDS, FIVE_ALIKES, Career, Progress
from doorserver.model.coaching import Habit
from doorserver.model.cues import cue
from doorserver.model.names import short
from doorserver.model.par import AVERAGES, BONUS, EXTRA, par_of
from doorserver.model.players import PROVISIONAL, Player
from doorserver.model.rows import Profile, Skill, Streak, Summary, Tally
from doorserver.pages import columns
from doorserver.pages.blocks import (
    Blocks,
    Chart,
    Fact,
    Facts,
    Heading,
    Item,
    Paragraph,
    Row,
    Rows,
    Tone,
)
from doorserver.pages.bodies import OwnGame
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import key
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.screens import GoTo
from doorserver.screens.records.review import review
from doorserver.screens.starting.challenge import challenge
from doorserver.screens.starting.own_games import open_own, own_games
from doorserver.screens.widgets.pager import Fetch, Pager, Tab, as_it_is, fixed_tab, listed
from doorserver.screens.wording import tenths
from doorserver.session import Session
from doorserver.solver.levels import LEVELS
from doorserver.text import counted, ordinal

_Drilling = Callable[[Habit], Awaitable[None]]
_OfAPlayer = TypeVar("_OfAPlayer", bound=Skill | Streak | Tally)
TALLY_COLUMNS = (
    *(columns.POSITION, columns.PLAYER),
    *(columns.RATING, columns.COMMENT, columns.WON, columns.DRAWN, columns.LOST),
)
_BEST_COLUMNS = (
    *(columns.LADDER, columns.GAMES),
    *(columns.AVERAGE, columns.BEST, columns.GIVEN_AWAY),
)
_AFTER_THE_VERB = 27  # cells that a past game's result has for the rival and all that follows
_CHALLENGE, _IGNORE = key("C", "challenge"), key("I", "ignore on/off", brief="ignore")
_UNKNOWN = "-"
_NO_SCORES = Paragraph(
    "No scores under these rules yet. Each game that is finished with no hints is counted and"
    " charted here. A daily game is added when its day is over."
)
_DRILL = key("X", "drill this habit", brief="drill")
_ABOUT_ACCURACY = Paragraph(
    "Perfect choices have an accuracy of 100%, whatever the dice do. Each game that is finished"
    " with no hints counts, and a daily game when its day is over.",
    Tone.QUIET,
)


async def my_games(session: Session, drill: Callable[[Session, Habit], Awaitable[None]]) -> None:
    about, past, *others = await _tabs(session, session.player, partial(drill, session))
    under_way = Tab[OwnGame](
        "Under way",
        listed(partial(own_games, session)),
        lambda _, game: Row((game.about, game.wants)),
        (columns.TEXT, columns.COMMENT),
        partial(open_own, session),
    )
    await Pager("My Games", [past, under_way, about, *others]).browse(session)


async def profile(session: Session, player_id: int) -> None:
    hall, caller = session.hall, session.caller
    player = await hall.records.player(player_id)

    async def challenge_them() -> None:
        if destination := await challenge(session, player):
            raise GoTo(destination)

    async def ignore() -> None:
        ignoring = player_id not in caller.presence.ignored
        await hall.ignore(caller, player_id, ignoring)
        pager.note = f"Their talk and challenges {'no longer' if ignoring else 'now'} reach you."

    extras = {_CHALLENGE: challenge_them}
    if player_id != caller.player.id:
        extras[_IGNORE] = ignore
    pager = Pager("Profile", await _tabs(session, player), short(player.name, 40), extras)
    if player_id in caller.presence.ignored:
        pager.note = "You ignore this player." + cue(" Press I to stop.")
    await pager.browse(session)


def players_tab(
    session: Session,
    label: str,
    fetch: Fetch[_OfAPlayer],
    show: Callable[[int, _OfAPlayer], Row],
    shown: tuple[Column, ...],
) -> Tab[_OfAPlayer]:
    """A list of players, each of whom opens their profile."""
    return Tab(label, fetch, show, shown, lambda entry: profile(session, entry.player), "profile")


def tally_row(rank: int, tally: Tally) -> Row:
    caveat = "new" if tally.rating.games and tally.rating.provisional else ""
    return Row((rank, tally.name, str(tally.rating), caveat, tally.won, tally.drawn, tally.lost))


async def _tabs(session: Session, player: Player, drill: _Drilling | None = None) -> list[Tab[Any]]:
    """A profile's tabs. `drill` is given on the caller's own."""
    records = session.hall.records
    career = await records.careers.of(player.id)
    drilling = {_DRILL: partial(drill, career.habit)} if drill and career.habit else {}
    found = await records.profile(player)
    summary = [*_rank_rows(career, player), *_summary(found)]
    if not found.ratings:  # whose chart leaves no room
        summary += _prospects(career)
    bots = [
        Row(("bot", level.name, "", "", *career.bots.get(level.id, (0, 0, 0))))
        for level in LEVELS.values()
    ]

    async def rivals(start: int, count: int) -> list[Row]:
        """The bots, and then the people."""
        rows, first = bots[start : start + count], max(0, start - len(bots))
        people = await records.rivals(player.id, first, count - len(rows))
        return rows + [tally_row(rank, tally) for rank, tally in enumerate(people, first + 1)]

    return [
        fixed_tab("Profile", summary, (columns.TERM, columns.TEXT, columns.COMMENT)),
        Tab[Summary](
            "Past games",
            partial(records.past_games, player.id),
            _game_row,
            (columns.DATE, columns.MODE, columns.RULES, columns.TOTAL, columns.RESULT),
            lambda game: review(session, game.id, game.seat),
            "review",
            "No finished games yet.",
        ),
        Tab("Rivals", rivals, as_it_is, TALLY_COLUMNS),
        fixed_tab("Badges", [_group(career, group) for group in Group]),
        *_figure_tabs(career, session.rules),
        Tab("Skill", listed(lambda: skill_items(career)), as_it_is, extras=drilling),
    ]


def _summary(profile: Profile) -> list[Item]:
    tally, rating = profile.tally, profile.tally.rating
    rated = f"{rating}, after {counted(rating.games, 'game')}" if profile.ratings else "none yet"
    caveat = f"(provisional until {PROVISIONAL})" if rating.games and rating.provisional else ""
    bests = (
        Row((row.ladder, row.games, tenths(row.average), row.best.score, tenths(row.given_away)))
        for row in profile.bests
    )
    record = f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost"
    streak = f"{counted(profile.streak, 'daily game')} (best {profile.best_streak})"
    return [
        Row(("Record", record, "(not counting bots)")),
        Row(("Streak", streak, "")),
        Row(("Rating", rated, caveat)),
        *([Chart(tuple(profile.ratings))] if profile.ratings else []),
        *([Rows(_BEST_COLUMNS, tuple(bests))] if profile.bests else []),
    ]


def _game_row(_: int, game: Summary) -> Row:
    result = game.void or ("resigned" if game.forfeit else "")
    if game.rival and not game.void:
        name, total, place = game.rival
        verb = "beat" if game.place < place else "drew with" if game.place == place else "lost to"
        how = " by forfeit" if game.forfeit else f", {total}"
        if game.seats > 2:
            how += f" ({ordinal(game.place)} of {game.seats})"
        result = f"{verb} {short(name, _AFTER_THE_VERB - len(how))}{how}"
    return Row((game.day, game.mode, game.rules, game.total, result))


def _rank_rows(career: Career, player: Player) -> list[Row]:
    """The rows that head a profile."""
    earned = career.earned
    needs = "(the highest)"
    if at := next_rank_at(len(earned)):
        needs = f"({counted(at - len(earned), 'more badge')} for {RANKS[at]})"
    if player.guest:
        latest = "(a guest needs a handle to earn them)"
    elif earned:
        day = career.badges[earned[0]].earned
        first, *more = (
            BADGES[badge].name for badge in earned if career.badges[badge].earned == day
        )
        latest = f"({1 + len(more)} came on {day})" if more else f"(the latest is {first})"
    else:
        latest = "(a finished game earns the first)"
    return [
        Row(("Rank", rank_for(len(earned)), needs)),
        Row(("Badges", f"{len(earned)} of {len(BADGES)}", latest)),
    ]


def _prospects(career: Career) -> list[Blocks]:
    """The first badge of each group that is still to earn."""
    to_earn = [badge for badge in BADGES.values() if badge.id not in career.earned]
    firsts = [next((badge for badge in to_earn if badge.group is group), None) for group in Group]
    return [_shelf("To earn next", career, filter(None, firsts))] if to_earn else []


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


def _figure_tabs(career: Career, usual: Ruleset) -> list[Tab[Item]]:
    """The Scores and Boxes tabs, which open at the rules most played, or else the usual ones."""

    def precedence(rules: Ruleset) -> tuple[int, bool]:
        return career.sums.get(rules.id, {}).get(CARDS, 0), rules is usual

    order = deque(sorted(RULESETS.values(), key=precedence, reverse=True))

    async def next_rules() -> None:
        order.rotate(-1)

    extras = {key("R", "rules"): next_rules}
    return [
        Tab("Scores", listed(lambda: _scores(career, order[0])), as_it_is, extras=extras),
        Tab("Boxes", listed(lambda: _boxes(career, order[0])), as_it_is, extras=extras),
    ]


def _scores(career: Career, rules: Ruleset) -> list[Item]:
    sums, scores = career.sums.get(rules.id, {}), career.scores.get(rules.id, ())
    cards = sums.get(CARDS, 0)
    points = sum(sums.get(name, 0) for name in AVERAGES[rules.id])
    average = tenths(points / cards) if cards else _UNKNOWN
    rows = [Row(("Games", cards, "")), Row(("Average", average, tenths(par_of(rules))))]
    if rules.bonus:
        rate = f"{sums[BONUS] / rules.bonus / cards:.0%}" if cards else _UNKNOWN
        rows.append(Row(("Bonus rate", rate, f"{AVERAGES[rules.id][BONUS] / rules.bonus:.0%}")))
    rows.append(Row(("Five alikes", sums.get(FIVE_ALIKES, 0), "")))
    table = Rows((_named_for(rules), columns.ACTUAL, columns.PERFECT), tuple(rows))
    return [table, Chart(tuple(scores), par_of(rules)) if scores else _NO_SCORES]


def _boxes(career: Career, rules: Ruleset) -> list[Item]:
    sums = career.sums.get(rules.id, {})
    labels = {box.id: box.label for box in rules.boxes} | {BONUS: "Bonus", EXTRA: "Extra"}
    rows = []
    for name, par in AVERAGES[rules.id].items():
        if CARDS in sums:
            average = sums[name] / sums[CARDS]
            gap = f"{round(average, 1) - round(par, 1):+.1f}"
            rows.append(Row((labels[name], tenths(average), tenths(par), gap)))
        else:
            rows.append(Row((labels[name], _UNKNOWN, tenths(par), "")))
    return [
        Rows((_named_for(rules), columns.AVERAGE, columns.PERFECT, columns.MARGIN), tuple(rows))
    ]


def _named_for(rules: Ruleset) -> Column:
    return Column(f"{rules.id} rules", Content.TERM)


def skill_items(career: Career) -> list[Item]:
    games, (right, tried) = len(career.accuracy), career.drills
    accuracy = habit = "not known yet"
    if games:
        span = f"{games} games" if games > 1 else "game"
        accuracy = f"{fmean(career.accuracy):.0f}% in the last {span}"
        habit = "none"
    if career.habit:
        cost = career.habits[career.habit] / games
        habit = f"{career.habit.value}, which gives away {cost:.1f} points a game"
    facts = {
        "Accuracy": accuracy,
        "Costliest habit": habit,
        "Drills": f"{right} right of {tried}" if tried else "none tried",
    }
    items: list[Item] = [Facts(tuple(Fact(term, text, Tone.LEAD) for term, text in facts.items()))]
    if games > 1:
        heading = Heading("Accuracy in %, oldest game first")
        items.append(Blocks((heading, Chart(career.accuracy, full=100))))
    return [*items, _ABOUT_ACCURACY]
