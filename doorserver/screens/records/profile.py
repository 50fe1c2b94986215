"""A player's profile: rank, record, rating, bests, past games, rivals and career."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from doorserver.model.cues import cue
from doorserver.model.habits import Habit
from doorserver.model.players import PROVISIONAL, Player
from doorserver.model.rows import Profile, Summary, Tally
from doorserver.names import short
from doorserver.pages import columns
from doorserver.pages.blocks import Chart, Item, Row, Rows
from doorserver.pages.keys import key
from doorserver.pages.lobby import OwnGame
from doorserver.screens.navigation import GoTo
from doorserver.screens.records.badges import badges_tab, prospects, standing
from doorserver.screens.records.figures import figure_tabs
from doorserver.screens.records.review import review
from doorserver.screens.records.skill import Drilling, skill_tab
from doorserver.screens.starting.challenge import challenge
from doorserver.screens.starting.own_games import open_own, own_games
from doorserver.screens.widgets.pager import Pager, Tab, fixed_tab, listed
from doorserver.screens.wording import tenths
from doorserver.session import Session
from doorserver.solver.levels import LEVELS
from doorserver.text import counted, ordinal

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


def tally_row(rank: int, tally: Tally) -> Row:
    caveat = "new" if tally.rating.games and tally.rating.provisional else ""
    return Row((rank, tally.name, str(tally.rating), caveat, tally.won, tally.drawn, tally.lost))


async def _tabs(session: Session, player: Player, drill: Drilling | None = None) -> list[Tab[Any]]:
    records = session.hall.records
    career = await session.hall.records.careers.of(player.id)
    found = await records.profile(player)
    summary = [*standing(career, player), *_summary(found)]
    if not found.ratings:  # whose chart leaves no room
        summary += prospects(career)
    bots = [
        Row(("bot", level.name, "", "", *career.bots.get(level.id, (0, 0, 0))))
        for level in LEVELS.values()
    ]

    async def rivals(start: int, count: int) -> list[Row]:
        """The bots, and then the people."""
        rows, first = bots[start : start + count], max(0, start - len(bots))
        people = await records.rivals(player.id, first, count - len(rows))
        return rows + [tally_row(rank, it) for rank, it in enumerate(people, first + 1)]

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
        Tab("Rivals", rivals, lambda _, row: row, TALLY_COLUMNS),
        badges_tab(career),
        *figure_tabs(career, session.rules),
        skill_tab(career, drill),
    ]


def _summary(profile: Profile) -> list[Item]:
    tally, rating = profile.tally, profile.tally.rating
    rated = f"{rating}, after {counted(rating.games, 'game')}" if profile.ratings else "none yet"
    caveat = f"(provisional until {PROVISIONAL})" if rating.games and rating.provisional else ""
    bests = (
        Row((it.ladder, it.games, tenths(it.average), it.best.score, tenths(it.given_away)))
        for it in profile.bests
    )
    return [
        Row(
            (
                "Record",
                f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost",
                "(not counting bots)",
            )
        ),
        Row(
            ("Streak", f"{counted(profile.streak, 'daily game')} (best {profile.best_streak})", "")
        ),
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
