"""Ratings, and each player's record against the others."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from openskill.models import BradleyTerryFull

from doorserver.model.players import PROVISIONAL, RATED_A_DAY, START_RATING, Rating, RatingChange
from doorserver.model.rows import Tally
from doorserver.store import sql

Changes = dict[int, RatingChange]  # by player

# Luck decides most games, so a rating's worth of performance (beta) is set wide.
# Plackett-Luce would give two who tie for first no more than the third of four.
_MODEL = BradleyTerryFull(mu=START_RATING, sigma=200, beta=400, tau=2)
_TALLY = "id, name, rating, rated, won, drawn, lost"


def record(db: sqlite3.Connection, places: Mapping[int, int], rated: bool) -> Changes:
    """Count one game between these players, each with their place."""
    count_game(db, places, 1)
    return _rate(db, places) if rated and len(places) > 1 else {}


def may_rate(db: sqlite3.Connection, players: Iterable[int], day: str) -> bool:
    """Whether no two of the players have had all their rated games of that day."""
    query = "SELECT 1 FROM rated_pairs WHERE player = ? AND rival = ? AND day = ? AND games >= ?"
    pairs = permutations(players, 2)
    return not any(sql.exists(db, query, *pair, day, RATED_A_DAY) for pair in pairs)


def count_rated(db: sqlite3.Connection, players: Iterable[int], day: str) -> None:
    db.executemany(
        "INSERT INTO rated_pairs VALUES (?1, ?2, ?3, 1) ON CONFLICT (player, rival)"
        " DO UPDATE SET games = CASE day WHEN ?3 THEN games + 1 ELSE 1 END, day = ?3",
        [(*pair, day) for pair in permutations(players, 2)],
    )


def count_game(db: sqlite3.Connection, places: Mapping[int, int], times: int) -> None:
    """Add a game to its players' wins, draws and losses; -1 `times` takes it out again."""
    if len(places) < 2:
        return
    for (player, mine), (rival, theirs) in permutations(places.items(), 2):
        add_to_rivalry(db, player, rival, _outcome(mine, theirs, times))
    for player, mine in places.items():
        best_other = min(place for other, place in places.items() if other != player)
        db.execute(
            "UPDATE players SET won = max(0, won + ?), drawn = max(0, drawn + ?),"
            " lost = max(0, lost + ?) WHERE id = ?",
            (*_outcome(mine, best_other, times), player),
        )


def add_to_rivalry(db: sqlite3.Connection, player: int, rival: int, results: Sequence[int]) -> None:
    """Add wins, draws and losses to a player's record against a rival."""
    db.execute(
        "INSERT INTO rivals VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (player, rival)"
        " DO UPDATE SET won = won + ?3, drawn = drawn + ?4, lost = lost + ?5",
        (player, rival, *results),
    )


def record_past_games(db: sqlite3.Connection) -> None:
    """Count and rate the live games of a database from before ratings were kept."""
    query = "SELECT number, rated FROM games WHERE kind = 'live' AND finished > 0 ORDER BY finished"
    for number, rated in db.execute(query).fetchall():
        record(db, places_in(db, number), rated)


def places_in(db: sqlite3.Connection, game: int) -> dict[int, int]:
    """The place of each account for which the game counts."""
    query = (
        "SELECT player, place FROM seats JOIN accounts ON id = player"
        " WHERE game = ? AND kind = 'person' AND void = ''"
    )
    return dict(db.execute(query, (game,)).fetchall())


def of_player(db: sqlite3.Connection, player: int) -> Tally | None:
    return sql.first(db, _tally, f"SELECT {_TALLY} FROM players WHERE id = ?", player)


def best(db: sqlite3.Connection, start: int, count: int) -> list[Tally]:
    order = f"ORDER BY rated < {PROVISIONAL}, rating DESC LIMIT ? OFFSET ?"
    query = f"SELECT {_TALLY} FROM players WHERE rated > 0 {order}"
    return sql.objects(db, _tally, query, count, start)


def rivals(db: sqlite3.Connection, player: int, start: int, count: int) -> list[Tally]:
    """Each opponent, with the player's own wins, draws and losses against them."""
    query = (
        "SELECT id, name, rating, rated, r.won, r.drawn, r.lost FROM rivals r"
        " JOIN players ON id = rival WHERE player = ?"
        " ORDER BY r.won + r.drawn + r.lost DESC, id LIMIT ? OFFSET ?"
    )
    return sql.objects(db, _tally, query, player, count, start)


def history(db: sqlite3.Connection, player: int, count: int) -> list[float]:
    """The latest ratings, the oldest of them first."""
    query = "SELECT rating FROM ratings WHERE player = ? ORDER BY games DESC LIMIT ?"
    values = sql.column(db, query, player, count)
    return [START_RATING, *reversed(values)][-count:] if values else []


def _outcome(mine: int, theirs: int, times: int) -> list[int]:
    """What to add to wins, draws and losses, for these two places."""
    return [times * (mine < theirs), times * (mine == theirs), times * (mine > theirs)]


def _rate(db: sqlite3.Connection, places: Mapping[int, int]) -> Changes:
    query = "SELECT rating, doubt, rated FROM players WHERE id = ?"
    before = [db.execute(query, (player,)).fetchone() for player in places]
    teams = [[_MODEL.rating(rating, doubt)] for rating, doubt, _ in before]
    after = _MODEL.rate(teams, ranks=list(places.values()))
    changes = {}
    for player, (rating, _, games), (new,) in zip(places, before, after, strict=True):
        db.execute(
            "UPDATE players SET rating = ?, doubt = ?, rated = ? WHERE id = ?",
            (new.mu, new.sigma, games + 1, player),
        )
        db.execute("INSERT INTO ratings VALUES (?, ?, ?)", (player, games + 1, new.mu))
        changes[player] = RatingChange(Rating(rating, games), Rating(new.mu, games + 1))
    return changes


def _tally(player: int, name: str, rating: float, rated: int, *results: int) -> Tally:
    return Tally(player, name, Rating(rating, rated), *results)
