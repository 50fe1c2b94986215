"""The end of a game. The last move, the scores, the ratings and the news commit together."""

import sqlite3
from collections.abc import Container, Sequence
from typing import NamedTuple

from doorserver.model.games import Setup
from doorserver.model.modes import Ladder
from doorserver.rules.events import Event
from doorserver.rules.game import Game
from doorserver.store import daily, moves, ratings, scores, social

_WATCHED = 10  # places on a ladder whose holders hear that they were passed


class Ending(NamedTuple):
    now: float
    today: str
    too_late: bool  # it is a daily game, and its day has closed
    present: Container[int]  # players who see it end, and so need no news of it


class Outcome(NamedTuple):
    ratings: ratings.Changes
    told: set[int]  # players who have news


def finish(
    db: sqlite3.Connection,
    setup: Setup,
    seq: int,
    events: Sequence[Event],
    game: Game,
    ending: Ending,
) -> Outcome:
    number = setup.number
    moves.append(db, number, seq, events)
    query = "UPDATE games SET finished = ?, deadline = NULL WHERE number = ?"
    db.execute(query, (ending.now, number))
    db.executemany(
        "UPDATE seats SET total = ?, place = ? WHERE game = ? AND seat = ?",
        [(card.total, game.places[seat], number, seat) for seat, card in enumerate(game.cards)],
    )
    places = ratings.places_in(db, number)
    seats = {it.account or 0: at for at, it in enumerate(setup.seats) if it.account in places}
    news = []
    for player, seat in seats.items():
        others = {other: at for other, at in seats.items() if other != player}
        if others and player not in ending.present:
            rival = min(others, key=places.__getitem__)
            news.append((player, rival, _result(game, others[rival], seat)))
        if game.cards[seat].complete and seat not in game.hinted:
            passed = _enter_score(db, setup, seat, player, game.cards[seat].total, ending)
            news += [(other, player, wording) for other, wording in passed if other not in seats]
    for item in news:
        social.tell(db, *item)
    return Outcome(ratings.record(db, places, setup.terms.rated), {item[0] for item in news})


def _result(game: Game, theirs: int, yours: int) -> str:
    ahead = game.places[yours] - game.places[theirs]
    verb = "beat you" if ahead > 0 else "lost to you" if ahead else "drew with you"
    totals = f"{game.cards[theirs].total} to {game.cards[yours].total}"
    return f"{verb} by forfeit." if {theirs, yours} & set(game.gone) else f"{verb}, {totals}."


def _enter_score(
    db: sqlite3.Connection, setup: Setup, seat: int, player: int, total: int, ending: Ending
) -> list[tuple[int, str]]:
    """Returns news for each leading player whose best this one has passed for the first time."""
    if setup.terms.mode.ladder is Ladder.NONE or ending.too_late:
        return []
    is_daily, ladder = setup.terms.mode.ladder is Ladder.ITS_DAY, setup.ladder
    day = setup.day if is_daily else ending.today
    leaders: dict[int, int] = {}
    for entry in scores.top(db, ladder, day if is_daily else "", 0, _WATCHED):
        if entry.player == player:
            break
        leaders.setdefault(entry.player, entry.score)
    scores.add(db, ladder, setup.number, seat, player, total, day)
    if is_daily:
        daily.extend_streak(db, player, day)
    your = "your daily" if is_daily else "your"
    return [
        (other, f"beat {your} {best} with {total}.")
        for other, best in leaders.items()
        if best < total
    ]
