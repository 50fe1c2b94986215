"""A player's profile: record, rating, bests, past games and rivals."""

from collections.abc import Sequence
from typing import Any

from doorserver.errors import Refused
from doorserver.model.players import PROVISIONAL, Player
from doorserver.model.rows import Best, Summary, Tally
from doorserver.names import column, short
from doorserver.screens.challenge import challenge
from doorserver.screens.navigation import GoTo
from doorserver.screens.own_games import OwnGame, open_own, own_games
from doorserver.screens.review import review
from doorserver.screens.widgets.chart import chart
from doorserver.screens.widgets.keybar import Key
from doorserver.screens.widgets.pager import Action, Pager, Tab, listed, text_tab
from doorserver.screens.widgets.parts import Row
from doorserver.session import Session
from doorserver.store import daily, games, players, ratings, scores
from doorserver.term.style import CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE
from doorserver.text import counted

TALLY_COLUMNS = f"{'':7}{'Player':32}{'Rating':>7}{'Won':>8}{'Drawn':>7}{'Lost':>7}"
_CHARTED = 64  # ratings


async def my_games(session: Session) -> None:
    about, past, rivals = await _tabs(session, session.player)
    under_way = Tab[OwnGame](
        "Under way",
        listed(lambda: own_games(session)),
        lambda _, game: (GREY, game.about, LIGHT_GREEN, game.call and f": {game.call}"),
        open=lambda game: open_own(session, game),
    )
    await Pager("My Games", [past, under_way, about, rivals]).browse(session)


async def profile(session: Session, player_id: int) -> None:
    hall, caller = session.hall, session.caller
    on = hall.online.get(player_id)
    player = on.player if on else await hall.db.read(players.by_id, player_id)
    if player is None:
        raise Refused("That player is gone.")

    async def challenge_them() -> None:
        if destination := await challenge(session, player):
            raise GoTo(destination)

    async def ignore() -> None:
        ignoring = player_id not in caller.ignored
        await hall.mail.ignore(caller, player_id, ignoring)
        pager.note = f"Their talk and challenges {'no longer' if ignoring else 'now'} reach you."

    actions: dict[Key, Action] = {Key("C", "challenge"): challenge_them}
    if player_id != caller.player.id:
        actions[Key("I", "ignore on/off")] = ignore
    pager = Pager("Profile", await _tabs(session, player), short(player.name, 40), actions)
    if player_id in caller.ignored:
        pager.note = "You ignore this player. Press I to stop."
    await pager.browse(session)


def tally_row(rank: int, tally: Tally) -> Row:
    record = f"{tally.won:8}{tally.drawn:7}{tally.lost:7}"
    return CYAN, f"{rank:5}  ", GREY, column(tally.name, 32), WHITE, f"{tally.rating!s:>7}", record


def summary_rows(
    tally: Tally, history: Sequence[float], bests: Sequence[Best], streak: tuple[int, int]
) -> list[Row]:
    rating = (
        f"{tally.rating}, after {counted(tally.rating.games, 'game')}" if history else "none yet"
    )
    doubt = f" (provisional until {PROVISIONAL})" * (0 < tally.rating.games < PROVISIONAL)
    rows: list[Row] = [
        (CYAN, "Record   ", WHITE, f"{tally.won} won, {tally.drawn} drawn, {tally.lost} lost"),
        (CYAN, "Streak   ", WHITE, f"{counted(streak[0], 'daily game')} (best {streak[1]})"),
        (CYAN, "Rating   ", WHITE, rating, GREY, doubt),
        *chart(history, 6),
        (),
        (LIGHT_CYAN, f"{'Scores':9}{'Games':>7}{'Average':>9}{'Best':>7}{'Given away':>12}"),
    ]
    for it in bests:
        lost = "" if it.given_away is None else f"{it.given_away:12.1f}"
        figures = f"{it.games:7}{it.average:9.1f}{it.best.score:7}{lost}"
        rows.append((CYAN, f"{it.ladder:9}", WHITE, figures))
    return rows


async def _tabs(session: Session, player: Player) -> list[Tab[Any]]:
    read, who = session.hall.db.read, player.id
    tally = await read(ratings.of_player, who)
    summary = summary_rows(
        tally or Tally(who, player.name, player.rating, 0, 0, 0),
        await read(ratings.history, who, _CHARTED),
        await read(scores.bests_of, who),
        await read(daily.streak_of, who, session.hall.context.open_from),
    )
    return [
        text_tab("Profile", summary),
        Tab[Summary](
            "Past games",
            lambda start, count: read(games.of_player, who, start, count),
            _game_row,
            f"{'Date':12}{'Game':9}{'Rules':9}{'Total':>5}  Result",
            lambda game: review(session, game.id, game.seat),
            "review",
            "A guest's games are not listed." if player.guest else "No finished games yet.",
        ),
        Tab(
            "Rivals",
            lambda start, count: read(ratings.rivals, who, start, count),
            tally_row,
            TALLY_COLUMNS,
        ),
    ]


def _game_row(_: int, game: Summary) -> Row:
    result = ""
    if game.others:
        name, total, best = min(game.others, key=lambda other: other[2])
        verb = "beat" if game.place < best else "drew with" if game.place == best else "lost to"
        result = f"{verb} {short(name, 22)}, {total}"
    about = f"{game.mode:9}{game.rules:9}"
    return CYAN, f"{game.day:12}", GREY, about, WHITE, f"{game.total:5}  ", GREY, result
