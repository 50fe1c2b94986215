"""Leaving a game, and its end. The move, the scores, the ratings and the news commit together."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from doorserver.model.games import Person, Setup, void_of_game, void_of_seat
from doorserver.model.modes import Ladder
from doorserver.model.news import Facts, NewsItem, NewsKind
from doorserver.model.players import RatingChange
from doorserver.rules.game import Event, Game, Left
from doorserver.store import daily, games, moves, news, ratings, scores, ships_log

_WATCHED = 10  # places on a ladder whose holders hear that they were passed


class Ending(NamedTuple):
    now: float
    today: str
    too_late: bool  # it is a daily game, and its day has closed


class Outcome(NamedTuple):
    news: Sequence[tuple[int, NewsItem]] = ()  # for the players of this game
    passed: Sequence[int] = ()  # other players, who have news too
    ratings: Mapping[int, RatingChange] = MappingProxyType({})
    over_limit: bool = False  # it is not rated only because these players have met too often today


def leave(
    db: sqlite3.Connection,
    setup: Setup,
    seq: int,
    events: Sequence[Event],
    game: Game,
    deadline: float | None,
) -> Outcome:
    """Log events by which somebody leaves a game that goes on."""
    games.advance(db, setup.number, seq, events, deadline)
    people, told = _people(setup), []
    facts: dict[str, object]
    for left in (event for event in events if isinstance(event, Left)):
        for seat, player in people.items():
            if seat not in game.gone:
                facts = {"why": left.why, "void": void_of_game(setup.seats, game)}
                item = news.of_game(db, player, setup, left.seat, NewsKind.THEY_LEFT, facts)
                told.append((player, item))
            elif seat == left.seat and (left.why == "forfeited" or setup.terms.mode.turns_wait):
                facts = {"why": left.why, "void": void_of_seat(setup.seats, game, seat)}
                facts["seats"] = len(setup.seats)
                rival = next(other for other in range(len(setup.seats)) if other not in game.gone)
                item = news.of_game(db, player, setup, rival, NewsKind.YOU_LEFT, facts)
                told.append((player, item))
    return Outcome(told)


def finish(
    db: sqlite3.Connection,
    setup: Setup,
    seq: int,
    events: Sequence[Event],
    game: Game,
    ending: Ending,
) -> Outcome:
    """Log a game's last events, and store its result, scores, ratings and news."""
    number = setup.number
    moves.append(db, number, seq, events)
    day = setup.day if setup.terms.mode.ladder is Ladder.ITS_DAY else ending.today
    query = "UPDATE games SET finished = ?, dated = ?, deadline = NULL WHERE number = ?"
    db.execute(query, (ending.now, day, number))
    db.executemany(
        "UPDATE seats SET total = ?, place = ?, void = ? WHERE game = ? AND seat = ?",
        [
            (card.total, game.places[seat], void_of_seat(setup.seats, game, seat), number, seat)
            for seat, card in enumerate(game.cards)
        ],
    )
    passed: list[int] = []
    if not ending.too_late:
        passed += enter_cards(db, setup, game, day)
        ships_log.of_game(db, setup, game, day)
    places = ratings.places_in(db, number)
    over_limit = setup.terms.rated and not ratings.may_rate(db, places, ending.today)
    changes = ratings.record(db, places, setup.terms.rated and not over_limit)
    ratings.count_rated(db, changes, ending.today)
    if len(setup.seats) == 1:
        return Outcome(passed=passed)
    told = []
    for seat, player in _people(setup).items():
        others = (other for other in range(len(game.cards)) if other != seat)
        rival = min(others, key=game.places.__getitem__)
        facts = _result(setup, game, seat, rival, changes.get(player))
        if over_limit:
            facts["over_limit"] = True
        told.append((player, news.of_game(db, player, setup, rival, NewsKind.RESULT, facts)))
    return Outcome(told, passed, changes, over_limit)


def _people(setup: Setup) -> dict[int, int]:
    """Each caller who plays under their own name, by seat."""
    seats = enumerate(setup.seats)
    return {index: seat.player for index, seat in seats if isinstance(seat, Person) and seat.player}


def _result(
    setup: Setup, game: Game, seat: int, rival: int, change: RatingChange | None
) -> dict[str, object]:
    facts: dict[str, object] = {
        "void": void_of_seat(setup.seats, game, seat),
        "ahead": game.places[rival] - game.places[seat],
        "forfeit": seat in game.gone or rival in game.gone,
        "yours": game.cards[seat].total,
        "theirs": game.cards[rival].total,
        "place": game.places[seat],
        "seats": len(game.cards),
    }
    if change:
        facts |= {"rating": round(change.after.value), "change": change.points}
    return facts


def enter_cards(
    db: sqlite3.Connection, setup: Setup, game: Game, day: str, only: int | None = None
) -> Iterator[int]:
    """Enter the cards of every account in the game, or of `only` one, in the high scores.

    Yields each player from outside the game who is told that their best score was passed.
    """
    if setup.terms.mode.ladder is Ladder.NONE:
        return
    query = (
        "SELECT seat, player FROM seats JOIN accounts ON id = player"
        " WHERE game = ? AND kind = 'person' ORDER BY seat"
    )
    accounts = dict(db.execute(query, (setup.number,)).fetchall())
    for seat, player in accounts.items():
        if only not in (None, player):
            continue
        card = game.cards[seat]
        if card.complete and seat not in game.hinted:
            for other, facts in _enter_score(db, setup, seat, player, card.total, day):
                if other not in accounts.values():
                    news.from_player(db, other, player, NewsKind.PASSED, facts)
                    yield other
        elif seat in game.rolled:
            scores.add_part_card(db, setup.ladder, setup.number, seat, player)


def _enter_score(
    db: sqlite3.Connection, setup: Setup, seat: int, player: int, total: int, day: str
) -> list[tuple[int, Facts]]:
    """Add a score. Returns news for each leader whose best it is the player's first to pass."""
    is_daily, ladder = setup.terms.mode.ladder is Ladder.ITS_DAY, setup.ladder
    leaders: dict[int, int] = {}
    for entry in scores.top(db, ladder, day if is_daily else "", 0, _WATCHED):
        if entry.player == player:
            break
        leaders.setdefault(entry.player, entry.score)
    scores.add(db, ladder, setup.number, seat, player, total, day)
    if is_daily:
        daily.extend_streak(db, player, day)
    return [
        (other, {"daily": is_daily, "yours": best, "theirs": total})
        for other, best in leaders.items()
        if best < total
    ]
