"""A guest becomes an account, which takes over the seats that they have had in this call."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from doorserver.clock import day_of
from doorserver.errors import Refused
from doorserver.model.games import Setup
from doorserver.model.players import Player
from doorserver.model.seats import taken_over
from doorserver.store import games, players, ratings, results, ships_log, social
from doorserver.store.players import Application


class Belongings(NamedTuple):
    """All that a guest has. The store knows none of it as theirs, as guests' numbers come again."""

    guest: Player
    games: tuple[Setup, ...]  # in the order that they began
    ignores: frozenset[int]
    ignored_by: tuple[int, ...]


class Enrolled(NamedTuple):
    player: Player
    passed: list[int]  # players who have news that their best score was passed


def enrol(
    db: sqlite3.Connection, application: Application, kept: Belongings, zone: str, today: str
) -> Enrolled:
    player = evolve(players.register(db, application), options=kept.guest.options)
    players.set_options(db, player.id, player.options)
    players.set_last_call(db, player.id, application.now)
    _ignore(db, ((player.id, other) for other in kept.ignores))
    _ignore(db, ((other, player.id) for other in kept.ignored_by))
    passed: list[int] = []
    for setup in kept.games:
        record = games.find(db, setup.id)
        if record and record.finished:
            ratings.count_game(db, ratings.places_in(db, setup.number), -1)
            _take_seats(db, setup, kept.guest, player)
            ratings.count_game(db, ratings.places_in(db, setup.number), 1)
            ending = results.Ending(record.finished, day_of(record.finished, zone), too_late=False)
            passed += results.enter_cards(db, setup, record.replayed(), ending, only=player.id)
            ships_log.records(db, setup.number, today)
        else:
            _take_seats(db, setup, kept.guest, player)
    return Enrolled(player, passed)


def _take_seats(db: sqlite3.Connection, setup: Setup, guest: Player, player: Player) -> None:
    db.executemany(
        "UPDATE seats SET player = ?, name = ? WHERE game = ? AND seat = ?",
        [
            (player.id, taken_over(seat, guest, player).name, setup.number, place)
            for place, seat in enumerate(setup.seats)
            if seat.player == guest.id
        ],
    )


def _ignore(db: sqlite3.Connection, pairs: Iterable[tuple[int, int]]) -> None:
    """Where a list is full, or either player has no account, it lasts only for the call."""
    for player, other in pairs:
        if players.by_id(db, player):
            with suppress(Refused):
                social.set_ignored(db, player, other, True)
