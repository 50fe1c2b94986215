"""Races for tests: results put straight into the store, and a fleet whose scores are known."""

import asyncio
from datetime import UTC, datetime

from doorserver.hall.records.regatta import ANYONE
from doorserver.model.games import DAILY_LADDER, Person, Setup, Terms
from doorserver.model.modes import DAILY
from doorserver.rules.dice import Cup
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import daily, games, players, scores

SWABBIE, GUNNER, NAVIGATOR = "Swabbie [bot]", "Gunner [bot]", "Navigator [bot]"
FLEET_SCORES = {"easy": 11, "medium": 777, "perfect": 888}  # any caller beats the first alone


def at(board, *when):
    board.clock.set(datetime(*when, tzinfo=UTC))


def enter(db, day, results):
    """`results` are scores by name. A name such as "Cy [HBR]" is of that board."""
    for name, score in results.items():
        realm = name.partition(" [")[2].rstrip("]")
        player = players.by_name(db, name) or players.create(db, realm, name, [name], None, 0)
        game_id = f"{day}-{player.id}"
        terms, seats = Terms(DAILY, YACHTZEE, sheet=game_id), (Person(name, player.id),)
        setup = daily.enter(db, Setup(game_id, terms, seats, Cup(day.encode()), 0, day))
        number = games.create(db, setup, None).number
        db.execute("UPDATE games SET finished = 1 WHERE number = ?", (number,))
        db.execute("UPDATE seats SET total = ?, place = 1 WHERE game = ?", (score, number))
        db.execute("DELETE FROM unstudied")  # as it has no moves
        scores.add(db, DAILY_LADDER, number, 0, player.id, score, day)
        db.execute("UPDATE scores SET given_away = 0 WHERE game = ?", (number,))


async def sail(board, days):
    """`days` are the results of each day. Returns once they are scored."""
    if not board.ports:
        await board.start()
    await asyncio.gather(*(board.db.write(enter, day, results) for day, results in days.items()))
    await scored(board)


async def scored(board):
    """Until nothing is left to close, sail or add up."""
    board.hall.records.regatta.wake()
    await board.idle()


async def standings(board, month, viewer=ANYONE):
    return [
        (it.name, it.points)
        for it in await board.hall.records.regatta.standings(month, viewer, 0, 99)
    ]


async def winners(board):
    return [tuple(it) for it in await board.hall.records.regatta.winners(0, 99)]


async def logged(board):
    """What the ship's log says of winners, the newest first."""
    entries = await board.hall.records.ships_log.entries(0, 999)
    return [it.sentence("") for it in entries if "won" in it.kind]
