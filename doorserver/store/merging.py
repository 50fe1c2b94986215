"""Making one player of two, who were the same person all along."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from doorserver.clock import day_after
from doorserver.errors import Refused
from doorserver.model.games import DAILY_LADDER
from doorserver.model.news import NewsKind
from doorserver.model.players import Options, Player
from doorserver.store import admin, careers, daily, news, players, ratings, sql
from doorserver.text import counted

# Every column that names a player, but for those of seats, standings, ratings, rivals and
# careers, and those of keys and logins, which go with the player.
_REFERENCES = (
    ("scores", "player"),
    ("part_cards", "player"),
    ("attempts", "player"),
    ("rated_pairs", "player"),
    ("rated_pairs", "rival"),
    ("former_handles", "player"),
    ("wall", "player"),
    ("ships_log", "player"),
    ("drills", "player"),
    ("race_results", "player"),
    ("regatta_winners", "player"),
    ("kept_champions", "player"),
    ("news", "player"),
    ("news", "about"),
    ("gathering_members", "player"),
    ("challenges", "challenger"),
    ("challenges", "invitee"),
    ("ignores", "player"),
    ("ignores", "ignored"),
)
_PAIRS = (
    ("rated_pairs", "player", "rival"),
    ("news", "player", "about"),
    ("challenges", "challenger", "invitee"),
    ("ignores", "player", "ignored"),
)


class Participation(NamedTuple):
    """A player's part in one game."""

    game: int  # its number
    player: int
    finished: bool


class Plan(NamedTuple):
    """What a merge of two players would do."""

    gone: Player
    kept: Player
    games: int  # of the one who goes
    between: list[Participation]  # theirs, in the games that the two have played against each other
    second_tries: list[Participation]  # the later daily game of each day on which both had one

    @property
    def rated_as(self) -> Player:
        """Whose rating stands. Two cannot be added up, so it is the one from more games."""
        return max(self.kept, self.gone, key=lambda player: player.rating.games)

    @property
    def vacated(self) -> list[Participation]:
        """The seats that are left to nobody, so that the hall resigns those with turns left."""
        return [*self.between, *(part for part in self.second_tries if not part.finished)]

    def terms(self) -> list[str]:
        """What the merge does, in sentences for the sysop."""
        gone, kept, rating = self.gone.name, self.kept.name, self.rated_as.rating
        between = f"Games between the two: {len(self.between)}."
        if self.between:
            between += " They keep their scores, and count as neither won nor lost."
        if under_way := sum(not part.finished for part in self.between):
            between += f" {gone} resigns the {under_way} still under way."
        days = f"Days on which both had the daily game: {len(self.second_tries)}."
        if self.second_tries:
            theirs = sum(part.player == self.gone.id for part in self.second_tries)
            days += (
                " The one begun first counts; the other loses its score, or is resigned:"
                f" {theirs} of {gone}'s, and {len(self.second_tries) - theirs} of {kept}'s."
            )
        terms = [f"{gone}'s {counted(self.games, 'game')}, scores and record pass to {kept}."]
        terms += [between, days]
        if rating.games:
            terms.append(
                f"The rating is {rating.value:.0f}, from the games of {self.rated_as.name}."
            )
        if self.gone.banned:
            terms.append(f"{gone}'s ban passes to {kept}.")
        if self.gone.sysop and not self.kept.sysop:
            terms.append(f"{gone}'s grant of the sysop's menu does not pass to {kept}.")
        if self.gone.password:
            terms.append(f"{gone} is gone, and their password and SSH keys let nobody in.")
        else:
            terms.append(f"{gone} is gone. If their board sends them again, they are a new player.")
        if (self.gone.last_call or 0) > (self.kept.last_call or 0):
            terms.append(f"Mind the order: {gone} has called more lately than {kept}.")
        return terms


def plan(db: sqlite3.Connection, gone: int, kept: int) -> Plan:
    if gone == kept:
        raise Refused("those are the same player; name two")
    between = (
        "SELECT game, player, place IS NOT NULL FROM seats"
        " WHERE player = ? AND game IN (SELECT game FROM seats WHERE player = ?)"
    )
    second_tries = (
        "SELECT max(number), player, finished IS NOT NULL FROM attempts JOIN games ON id = game"
        " WHERE player IN (?, ?) GROUP BY attempts.day HAVING count(*) > 1"
    )
    return Plan(
        players.existing(db, gone),
        players.existing(db, kept),
        admin.game_counts(db, [gone])[gone],
        sql.objects(db, Participation, between, gone, kept),
        sql.objects(db, Participation, second_tries, gone, kept),
    )


def merge(
    db: sqlite3.Connection, gone: int, kept: int, now: float, agreed: Sequence[str] = ()
) -> Plan:
    """Pass all that is `gone`'s to `kept`, who keeps their name and the way that they are known.

    Raises Refused if the sysop has `agreed` to other terms than it would now have.
    """
    planned = plan(db, gone, kept)
    if agreed and planned.terms() != list(agreed):
        raise Refused("nothing was merged, as its terms changed meanwhile")
    _drop_second_tries(db, planned)
    _merge_records(db, planned)
    _merge_streaks(db, gone, kept)
    careers.merge(db, gone, kept)
    db.executemany(
        "UPDATE seats SET player = NULL WHERE game = ? AND player = ?",
        [(part.game, part.player) for part in planned.vacated],
    )
    admin.rename_seats(db, gone, planned.kept.name)
    db.execute("UPDATE seats SET player = ? WHERE player = ?", (kept, gone))
    db.execute(
        "INSERT INTO standings SELECT ?, ladder, cards, points, reviewed, given_away"
        " FROM standings WHERE player = ? ON CONFLICT (player, ladder) DO UPDATE SET"
        " cards = cards + excluded.cards, points = points + excluded.points,"
        " reviewed = reviewed + excluded.reviewed, given_away = given_away + excluded.given_away",
        (kept, gone),
    )
    db.execute("DELETE FROM news WHERE player = ? AND kind = ?", (gone, NewsKind.SYSOP))
    for table, column in _REFERENCES:
        db.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", (kept, gone))
    for table, one, other in _PAIRS:
        db.execute(f"DELETE FROM {table} WHERE {one} = ?1 AND {other} = ?1", (kept,))
    db.execute(
        "UPDATE players SET (created, last_call) ="
        " (SELECT min(created), max(last_call) FROM players WHERE id IN (?1, ?2)) WHERE id = ?2",
        (gone, kept),
    )
    if planned.gone.banned:
        admin.set_banned(db, kept, True)
    if planned.kept.options == Options():
        players.set_options(db, kept, planned.gone.options)
    players.retire_handle(db, gone, kept, now)
    news.from_sysop(db, kept, f"passed the games and scores of {planned.gone.name} to you")
    db.execute("DELETE FROM players WHERE id = ?", (gone,))
    return planned


def _drop_second_tries(db: sqlite3.Connection, planned: Plan) -> None:
    for game, player, _ in planned.second_tries:
        admin.forget_card(db, game, seat=0)
        db.execute(
            "DELETE FROM attempts"
            " WHERE player = ? AND game = (SELECT id FROM games WHERE number = ?)",
            (player, game),
        )


def _merge_records(db: sqlite3.Connection, planned: Plan) -> None:
    gone, kept = planned.gone.id, planned.kept.id
    for game in (part.game for part in planned.between if part.finished):
        places = ratings.places_in(db, game)
        ratings.count_game(db, places, -1)
        ratings.count_game(db, {player: at for player, at in places.items() if player != gone}, 1)
    db.execute(
        "UPDATE players SET (won, drawn, lost) = (SELECT sum(won), sum(drawn), sum(lost)"
        " FROM players WHERE id IN (?1, ?2)) WHERE id = ?2",
        (gone, kept),
    )
    query = "SELECT * FROM rivals WHERE ? IN (player, rival)"
    for player, rival, *results in db.execute(query, (gone,)).fetchall():
        player, rival = (kept, rival) if player == gone else (player, kept)
        if player != rival:
            ratings.add_to_rivalry(db, player, rival, results)
    db.execute("DELETE FROM rivals WHERE won + drawn + lost = 0")
    if planned.rated_as is planned.gone:
        db.execute("DELETE FROM ratings WHERE player = ?", (kept,))
        db.execute("UPDATE ratings SET player = ? WHERE player = ?", (kept, gone))
        db.execute(
            "UPDATE players SET (rating, doubt, rated) ="
            " (SELECT rating, doubt, rated FROM players WHERE id = ?) WHERE id = ?",
            (gone, kept),
        )


def _merge_streaks(db: sqlite3.Connection, gone: int, kept: int) -> None:
    """Count again over the days of both, so that a streak carries on across a change of name."""
    query = "SELECT day FROM scores WHERE player IN (?, ?) AND ladder = ?"
    days = set(sql.column(db, query, gone, kept, DAILY_LADDER))
    query = "SELECT streak, streak_day, best_streak FROM players WHERE id IN (?, ?)"
    streaks = db.execute(query, (gone, kept)).fetchall()
    for length, last, _ in streaks:  # whose scores the sysop may have removed
        days |= {day_after(last, -back) for back in range(length)}
    db.execute(
        "UPDATE players SET streak = 0, streak_day = '', best_streak = ? WHERE id = ?",
        (max(best for *_, best in streaks), kept),
    )
    for day in sorted(days):
        daily.extend_streak(db, kept, day)
