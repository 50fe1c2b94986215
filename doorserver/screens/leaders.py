"""Leaders: the high scores of each period, and the tables of skill, ratings and boards."""

from typing import Any

from doorserver.model.rows import SETTLED, Entry, Realm, Skill, Tally
from doorserver.names import column
from doorserver.rules.rulesets import RULESETS
from doorserver.screens.daily import daily_tables
from doorserver.screens.profile import TALLY_COLUMNS, profile, tally_row
from doorserver.screens.review import review
from doorserver.screens.widgets.keybar import Key
from doorserver.screens.widgets.pager import Pager, Tab
from doorserver.screens.widgets.parts import Row
from doorserver.session import Session
from doorserver.store import ratings, scores
from doorserver.term.style import CYAN, GREY, WHITE

_SCORE_COLUMNS = f"{'Rank':>5}  {'Player':32}{'Score':>6}  Date"


async def leaders(session: Session) -> None:
    order = list(RULESETS)
    rules = session.rules.id

    async def next_rules() -> None:
        nonlocal rules
        rules = order[(order.index(rules) + 1) % len(order)]
        pager.tabs, pager.detail, pager.page = _tabs(session, rules), f"{rules} rules", 0

    pager = Pager(
        "Leaders",
        _tabs(session, rules),
        f"{rules} rules",
        {Key("R", "rules"): next_rules, Key("D", "daily"): lambda: daily_tables(session)},
    )
    await pager.browse(session)


def _tabs(session: Session, rules: str) -> list[Tab[Any]]:
    read, today = session.hall.db.read, session.hall.context.today

    async def open_game(entry: Entry) -> None:
        await review(session, entry.game, entry.seat)

    def period(label: str, within: str) -> Tab[Entry]:
        return Tab(
            label,
            lambda start, count: read(scores.top, rules, within, start, count),
            score_row,
            _SCORE_COLUMNS,
            open_game,
            "review",
        )

    return [
        period("All time", ""),
        period("Month", today[:7]),
        period("Today", today),
        Tab(
            "Champions",
            lambda start, count: read(scores.champions, rules, today[:7], start, count),
            _champion_row,
            f"{'Month':9}{'Player':32}{'Score':>6}",
            open_game,
            "review",
            "The best score of each past month will stand here.",
        ),
        Tab[Skill](
            "Skill",
            lambda start, count: read(scores.by_skill, rules, start, count),
            _skill_row,
            f"{'Rank':>5}  {'Player':28}Points given away a game   Games",
            lambda skill: profile(session, skill.player),
            "profile",
        ),
        Tab[Tally](
            "Ratings",
            lambda start, count: read(ratings.best, start, count),
            tally_row,
            TALLY_COLUMNS,
            lambda tally: profile(session, tally.player),
            "profile",
        ),
        Tab(
            "Boards",
            lambda start, count: read(scores.by_realm, rules, start, count),
            _realm_row,
            f"{'Rank':>5}  {'Board':16}{'Players':>9}{'Games':>9}{'Average':>9}{'Best':>9}",
        ),
    ]


def _ranked(rank: int, name: str) -> Row:
    return CYAN, f"{rank:5}  ", GREY, column(name, 32), WHITE


def score_row(rank: int, entry: Entry) -> Row:
    return *_ranked(rank, entry.name), f"{entry.score:6}", CYAN, f"  {entry.day}"


def _champion_row(_: int, entry: Entry) -> Row:
    return CYAN, f"{entry.day[:7]:9}", GREY, column(entry.name, 32), WHITE, f"{entry.score:6}"


def _skill_row(rank: int, skill: Skill) -> Row:
    games = f"{skill.games:8}" + " so far" * (skill.games < SETTLED)
    return *_ranked(rank, skill.name), f"{skill.given_away:20.1f}", CYAN, games


def _realm_row(rank: int, realm: Realm) -> Row:
    figures = f"{realm.players:9}{realm.games:9}{realm.average:9.1f}{realm.best:9}"
    return CYAN, f"{rank:5}  ", GREY, f"{realm.tag or 'direct callers':16}", WHITE, figures
