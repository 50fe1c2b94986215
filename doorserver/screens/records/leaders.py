"""Leaders: the high scores of each period, and the tables of skill, ratings and boards."""

from functools import partial
from typing import Any

from attrs import evolve

from doorserver.model.regatta import name_of_realm
from doorserver.model.rows import SETTLED, HighScore, Realm, Skill
from doorserver.pages import columns
from doorserver.pages.blocks import Row
from doorserver.pages.keys import key
from doorserver.rules.rulesets import RULESETS
from doorserver.screens.records.daily import daily_tables
from doorserver.screens.records.profile import TALLY_COLUMNS, players_tab, tally_row
from doorserver.screens.records.review import games_tab
from doorserver.screens.widgets.pager import Pager, Tab
from doorserver.screens.wording import tenths
from doorserver.session import Session

_SCORE_COLUMNS = (columns.RANK, columns.PLAYER, columns.SCORE, columns.DATE)
_CHAMPION_COLUMNS = (columns.MONTH, columns.PLAYER, columns.SCORE)
_SKILL_COLUMNS = (
    *(columns.RANK, columns.PLAYER),
    *(columns.GIVEN_AWAY_A_GAME, columns.GAMES, columns.COMMENT),
)
_BOARD_COLUMNS = (
    *(columns.RANK, columns.BOARD),
    *(columns.PLAYERS, columns.GAMES, columns.AVERAGE, columns.BEST),
)


async def leaders(session: Session) -> None:
    order = list(RULESETS)
    rules = session.rules.id

    async def next_rules() -> None:
        nonlocal rules
        rules = order[(order.index(rules) + 1) % len(order)]
        pager.change(await _tabs(session, rules), f"{rules} rules")

    pager = Pager(
        "Leaders",
        await _tabs(session, rules),
        f"{rules} rules",
        {key("R", "rules"): next_rules, key("D", "daily"): partial(daily_tables, session)},
    )
    await pager.browse(session)


async def _tabs(session: Session, rules: str) -> list[Tab[Any]]:
    records = session.hall.records

    def high_scores(label: str, period: str) -> Tab[HighScore]:
        fetch = partial(records.high_scores, rules, period)
        return games_tab(session, label, fetch, _score_row, _SCORE_COLUMNS)

    fetch = partial(records.champions, rules)
    champions = games_tab(session, "Champions", fetch, _champion_row, _CHAMPION_COLUMNS)
    tabs: list[Tab[Any]] = [
        high_scores("All time", "all"),
        high_scores("Month", "month"),
        high_scores("Today", "day"),
        evolve(champions, empty="The best score of each past month will stand here."),
        players_tab(session, "Skill", partial(records.skill, rules), _skill_row, _SKILL_COLUMNS),
        players_tab(session, "Ratings", records.ratings, tally_row, TALLY_COLUMNS),
    ]
    if await records.has_several_boards():
        tabs.append(Tab("Boards", partial(records.boards, rules), _realm_row, _BOARD_COLUMNS))
    return tabs


def _score_row(rank: int, entry: HighScore) -> Row:
    return Row((rank, entry.name, entry.score, entry.day))


def _champion_row(_: int, entry: HighScore) -> Row:
    return Row((entry.day[:7], entry.name, entry.score))


def _skill_row(rank: int, skill: Skill) -> Row:
    caveat = "so far" if skill.games < SETTLED else ""
    return Row((rank, skill.name, tenths(skill.given_away), max(1, round(skill.games)), caveat))


def _realm_row(rank: int, realm: Realm) -> Row:
    board = name_of_realm(realm.tag)
    return Row((rank, board, realm.players, realm.games, tenths(realm.average), realm.best))
