"""Challenges by post, which wait for an answer. Times are by the steady clock."""

import sqlite3

from doorserver.errors import Refused
from doorserver.model.cues import HOW_TO_ANSWER
from doorserver.model.games import Setup, Terms
from doorserver.model.modes import POST
from doorserver.model.news import Challenge, NewsKind
from doorserver.rules.rulesets import RULESETS
from doorserver.store import news, sql

CHALLENGES = 30  # that one player has sent, and that wait
_UNEXPIRED = "challenger = ? AND invitee = ? AND expires > ?"


def send(db: sqlite3.Connection, challenge: Challenge, now: float, expires: float) -> None:
    pair, terms = (challenge.challenger, challenge.invitee), challenge.terms
    expire(db, now)
    if any(
        other.challenger == challenge.invitee
        for other in waiting_for(db, challenge.challenger, now)
    ):
        raise Refused(f"They have just challenged you. {HOW_TO_ANSWER}")
    query = "SELECT count(*) FROM challenges WHERE challenger = ?"
    if sql.value(db, query, challenge.challenger, default=0) >= CHALLENGES:
        raise Refused(f"{CHALLENGES} of your challenges already wait for an answer.")
    if sql.exists(db, f"SELECT 1 FROM challenges WHERE {_UNEXPIRED}", *pair, now):
        raise Refused("Your last challenge to that player still waits for an answer.")
    check_room(db, challenge.challenger, "You have")
    try:
        db.execute(
            "INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?)",
            (*pair, terms.rules.id, terms.clock, terms.rated, terms.sheet, expires),
        )
    except sqlite3.IntegrityError:
        raise Refused("That player is gone.") from None


def waiting_for(db: sqlite3.Connection, invitee: int, now: float) -> list[Challenge]:
    rows = db.execute(
        "SELECT challenger, name, rules, clock, challenges.rated, sheet FROM challenges"
        " JOIN players ON id = challenger WHERE invitee = ?1 AND expires > ?2 AND NOT banned"
        " AND challenger NOT IN (SELECT ignored FROM ignores WHERE player = ?1) ORDER BY expires",
        (invitee, now),
    )
    return [
        Challenge(who, name, invitee, Terms(POST, RULESETS[rules], clock, False, rated, sheet))
        for who, name, rules, clock, rated, sheet in rows.fetchall()
    ]


def sent_by(db: sqlite3.Connection, challenger: int, now: float) -> dict[int, str]:
    """The name of each player who has not answered, by id."""
    query = "SELECT id, name FROM challenges JOIN players ON id = invitee WHERE challenger = ?"
    return dict(db.execute(f"{query} AND expires > ?", (challenger, now)).fetchall())


def expire(db: sqlite3.Connection, now: float) -> set[int]:
    """Remove the challenges that have run out. Returns the players who have news of that."""
    query = "SELECT challenger, invitee FROM challenges WHERE expires <= ?"
    pairs = db.execute(query, (now,)).fetchall()
    for challenger, invitee in pairs:
        withdraw(db, challenger, invitee)
        news.from_player(db, challenger, invitee, NewsKind.UNANSWERED)
        news.from_player(db, invitee, challenger, NewsKind.MISSED)
    return {player for pair in pairs for player in pair}


def next_expiry(db: sqlite3.Connection) -> float | None:
    return sql.value(db, "SELECT min(expires) FROM challenges", default=None)


def withdraw(db: sqlite3.Connection, challenger: int, invitee: int) -> None:
    db.execute("DELETE FROM challenges WHERE challenger = ? AND invitee = ?", (challenger, invitee))


def accept(db: sqlite3.Connection, setup: Setup, challenge: Challenge, now: float) -> Setup:
    check_room(db, challenge.invitee, "You have")
    check_room(db, challenge.challenger, f"{challenge.name} has")
    _answer(db, challenge, now, NewsKind.ACCEPTED)
    return setup


def decline(db: sqlite3.Connection, challenge: Challenge, now: float) -> None:
    _answer(db, challenge, now, NewsKind.DECLINED)


def check_room(db: sqlite3.Connection, player: int, who: str) -> None:
    query = (
        "SELECT count(*) FROM seats JOIN games ON number = game"
        " WHERE place IS NULL AND source = '' AND player = ? AND games.kind = 'post'"
    )
    if sql.value(db, query, player, default=0) >= POST.most_open:
        raise Refused(f"{who} {POST.most_open} games by post under way, which is the limit.")


def _answer(db: sqlite3.Connection, challenge: Challenge, now: float, answer: NewsKind) -> None:
    pair = (challenge.challenger, challenge.invitee)
    if not db.execute(f"DELETE FROM challenges WHERE {_UNEXPIRED}", (*pair, now)).rowcount:
        raise Refused("That challenge is no longer open.")
    news.from_player(db, *pair, answer)
