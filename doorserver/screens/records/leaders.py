"""Leaders: the high scores of each period, and the tables of skill, ratings and boards."""

from functools import partial
from typing import Any

from doorserver.model.regatta import name_of_realm
from doorserver.model.rows import SETTLED, Entry, Realm, Skill, Tally
from doorserver.pages.blocks import Row
from doorserver.pages.columns import (
    AVERAGE,
    BEST,
    BOARD,
    COMMENT,
    DATE,
    GAMES,
    GIVEN_AWAY_A_GAME,
    MONTH,
    PLAYER,
    PLAYERS,
    RANK,
    SCORE,
)
from doorserver.pages.keys import key
from doorserver.rules.rulesets import RULESETS
from doorserver.screens.records.daily import daily_tables
from doorserver.screens.records.profile import TALLY_COLUMNS, profile, tally_row
from doorserver.screens.records.review import review_entry
from doorserver.screens.widgets.pager import Pager, Tab
from doorserver.screens.wording import tenths
from doorserver.session import Session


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
    records, open_game = session.hall.records, partial(review_entry, session)

    def high_scores(label: str, period: str) -> Tab[Entry]:
        return Tab(
            label,
            partial(records.high_scores, rules, period),
            lambda rank, entry: Row((rank, entry.name, entry.score, entry.day)),
            (RANK, PLAYER, SCORE, DATE),
            open_game,
            "review",
        )

    tabs: list[Tab[Any]] = [
        high_scores("All time", "all"),
        high_scores("Month", "month"),
        high_scores("Today", "day"),
        Tab[Entry](
            "Champions",
            partial(records.champions, rules),
            lambda _, entry: Row((entry.day[:7], entry.name, entry.score)),
            (MONTH, PLAYER, SCORE),
            open_game,
            "review",
            "The best score of each past month will stand here.",
        ),
        Tab[Skill](
            "Skill",
            partial(records.skill, rules),
            _skill_row,
            (RANK, PLAYER, GIVEN_AWAY_A_GAME, GAMES, COMMENT),
            lambda skill: profile(session, skill.player),
            "profile",
        ),
        Tab[Tally](
            "Ratings",
            records.ratings,
            tally_row,
            TALLY_COLUMNS,
            lambda tally: profile(session, tally.player),
            "profile",
        ),
    ]
    if await records.has_several_boards():
        shown = (RANK, BOARD, PLAYERS, GAMES, AVERAGE, BEST)
        tabs.append(Tab("Boards", partial(records.boards, rules), _realm_row, shown))
    return tabs


def _skill_row(rank: int, skill: Skill) -> Row:
    caveat = "so far" if skill.games < SETTLED else ""
    return Row((rank, skill.name, tenths(skill.given_away), max(1, round(skill.games)), caveat))


def _realm_row(rank: int, realm: Realm) -> Row:
    board = name_of_realm(realm.tag)
    return Row((rank, board, realm.players, realm.games, tenths(realm.average), realm.best))
