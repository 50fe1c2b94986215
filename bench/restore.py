"""A large board's backups and restore: `python -m bench.restore [--megabytes N]`."""

import argparse
import asyncio
import random
import statistics
import sys
import time
from contextlib import closing
from subprocess import PIPE

from bench import history, rig
from bench.lines import ROLLED, Line
from doorserver.model.games import Local, Setup, Terms
from doorserver.model.modes import HOT_SEAT
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import backups, file, games, results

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
    """The seconds that a command takes."""
    began = time.perf_counter()
    command = ("doorserver", "admin", *map(str, words), "--yes", "--data", data)
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", *command, stdout=PIPE)
    await process.communicate()
    assert not process.returncode, f"admin {words[0]} failed"
    return time.perf_counter() - began


async def moves_until(server, done):
    """The time that each move takes, in milliseconds."""
    times = []
    while not done(times):
        line = await Line.call(server.port, "p0")
        await line.ask("S\r", b"Your turn")
        for box in "ABCDEFGHIJKLM":
            times.append(1000 * await line.ask(" ", ROLLED))
            times.append(1000 * await line.score(box, b"Game over" if box == "M" else b"Space"))
            await asyncio.sleep(0.02)
        line.drop()
    return times


async def restored(data):
    """Back up, restore into the running server, and call it. Returns the two commands' seconds."""
    async with rig.started(*rig.serve_command(data)) as server:
        await server.listening()
        seconds = [await admin(data, word, data / "copy.db") for word in ("backup", "restore")]
        await server.listening()
        (await Line.call(server.port, "p0")).drop()
    return seconds


async def measure(megabytes):
    data = large_data(megabytes)
    print(f"The database has {(data / file.FILE_NAME).stat().st_size / 1e6:.0f} MB.")
    async with rig.started(*rig.serve_command(data)) as server:
        await server.listening()
        during = await moves_until(server, lambda _: any(data.glob(f"{backups.DIRECTORY}/daily*")))
        await server.settled()
        after = await moves_until(server, lambda times: len(times) >= len(during))
    for name, share in (("median", 49), ("99th percentile", 98)):
        busy, calm = (statistics.quantiles(times, n=100)[share] for times in (during, after))
        print(
            f"A move's {name}: {busy:.1f} ms during the daily backup, {calm:.1f} ms after it"
            f" ({busy / calm:.1f}x; {len(during)} moves)"
        )
    backup, restore = await restored(data)
    print(f"admin backup: {backup:.1f} s; admin restore, until it serves: {restore:.1f} s", end="")
    print(f" ({restore / backup:.1f}x)")


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.restore", description=__doc__)
    parser.add_argument("--megabytes", type=int, default=370, metavar="N")
    rig.run(measure(parser.parse_args().megabytes))


if __name__ == "__main__":
    main()
