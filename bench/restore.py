"""For the tests: a large database that is quick to make, and its restore into a running server."""

import asyncio
import random
import sys
from contextlib import closing
from subprocess import PIPE

from bench import history, rig
from bench.lines import Line
from doorserver.model.games import Local, Setup, Terms
from doorserver.model.modes import HOT_SEAT
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import file, games, results

_DOUBLINGS = (
    "INSERT INTO games SELECT number + :n, 'g' || (number + :n), kind, rules, clock, public, rated,"
    " sheet, dice, seed, started, day, deadline, finished, visited, held, held_at, dated,"
    " logged, table_number"
    " FROM games WHERE number <= :m",
    "INSERT INTO seats SELECT game + :n, seat, kind, name, player, stream, source, total, place,"
    " void FROM seats WHERE game <= :m",
    "INSERT INTO moves SELECT game + :n, seq, seat, kind, word, amount FROM moves WHERE game <= :m",
)


def large_data(megabytes, tables=None):
    """A data directory with one hot-seat game, finished and copied until it has that size."""
    data = rig.new_data(2, tables)
    path = data / file.FILE_NAME
    cup, events, game = history.played(2, random.Random(1))
    seats = tuple(Local(name, 2, at) for at, name in enumerate("ab"))
    with closing(file.open_for_writing(path)) as db:
        setup = Setup("g1", Terms(HOT_SEAT, YACHTZEE), seats, cup, 1, "2001-01-01")
        ending = results.Ending(2, setup.day, False)
        results.finish(db, games.create(db, setup, None), 0, events, game, ending)
        db.execute("PRAGMA journal_mode = OFF")
        count = 1
        while path.stat().st_size < megabytes * 1e6:
            more = min(count, 2000)
            for statement in _DOUBLINGS:
                db.execute(statement, {"n": count, "m": more})
            count += more
    file.open_for_writing(path).close()
    return data


async def admin(data, *words):
    command = ("doorserver", "admin", *map(str, words), "--yes", "--data", data)
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", *command, stdout=PIPE)
    await process.communicate()
    assert not process.returncode, f"admin {words[0]} failed"


async def restored(data):
    """Back up, restore into the running server, and call it."""
    async with rig.started(*rig.serve_command(data)) as server:
        await server.listening()
        for word in ("backup", "restore"):
            await admin(data, word, data / "copy.db")
        await server.listening()
        (await Line.call(server.port, "p0")).drop()
