"""Kills the server at random moments under load, and checks the log against what callers saw.

Some of the kills fall in a backup or a restore, and take the sysop's command too.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from bench import rig
from bench.lines import Line, in_batches
from doorserver.cli.export import exported
from doorserver.model.games import DAY_SECONDS
from doorserver.model.players import RATED_A_DAY
from doorserver.pages.table import HASH_SHOWN
from doorserver.rules.dice import Cup
from doorserver.rules.record import check
from doorserver.store import admin, backups, file, games, restoring
from doorserver.store.offline import reading

CALLERS = 24
_SHOWN = re.compile(
    rb"Round (?P<round>\d+) of|hash (?P<hash>[0-9a-f]{8})|(?P<lobby>Lobby)|(?P<over>Game over)"
    rb"|(?P<mine>Your turn)\.(?: Roll (?P<roll>\d) of 3: (?P<dice>[\d ]{9}))?"
)


class Gambler(Line):
    """Plays as fast as it is answered, and notes each position that it is shown."""

    def start(self, handle, start_key, seen):
        self._handle, self._start_key, self._seen = handle, start_key, seen
        self._round, self._hash = 0, ""
        self.press(f"{handle}\r{rig.PASSWORD}\r")

    def data_received(self, data):
        super().data_received(data)
        read = 0
        for shown in _SHOWN.finditer(self.heard) if hasattr(self, "_seen") else ():
            self._take(shown)
            read = shown.end()
        self.heard = self.heard[read:]

    def _take(self, shown):
        send = self.transport.write
        if shown["round"]:
            self._round = int(shown["round"])
        elif shown["hash"]:
            self._hash = shown["hash"].decode()
        elif shown["lobby"]:
            self._hash = ""
            send(self._start_key)
        elif shown["over"]:
            self._note(None)
            send(b"Q")
        else:
            rolls, dice = int(shown["roll"] or 0), (shown["dice"] or b"").decode().replace(" ", "")
            self._note((self._round, rolls, dice))
            again = not rolls or (rolls < 3 and random.random() < 0.5)
            send(b"1" * bool(rolls) + b" " if again else b"%c\r" % (64 + self._round))

    def _note(self, position):
        if self._hash:
            self._seen.add((self._hash, self._handle, position))


def positions(record):
    """All that any player could have been shown, by the log."""
    setup, game = record.setup, record.setup.new_game()
    for event in (*record.events, None):
        name, dice = setup.seats[game.seat].name, "".join(map(str, game.dice))
        yield setup.cup.hash[:HASH_SHOWN], name, (game.round, game.rolls, dice)
        game = game.apply(event) if event else game
    if record.finished:
        yield from ((setup.cup.hash[:HASH_SHOWN], seat.name, None) for seat in setup.seats)


def missing_from_the_log(data, seen):
    wanted = {position[0] for position in seen}
    with reading(data) as db:
        ids = [id for id, seed in db.execute("SELECT id, seed FROM games") if _hash(seed) in wanted]
        return seen - {it for id in ids for it in positions(games.find(db, id))}


def _hash(seed):
    return Cup(seed).hash[:HASH_SHOWN]


async def load(server, seen):
    await server.listening()
    for number in range(CALLERS):
        gambler = await Gambler.dial(server.port)
        gambler.start(f"p{number}", b"P" if number % 3 else b"S", seen)


async def one_life(data, seen):
    async with rig.started(*rig.serve_command(data)) as server:
        loading = asyncio.create_task(load(server, seen))
        if random.random() < 0.9:  # the rest may be killed as they start
            await loading
        await asyncio.sleep(random.uniform(0.02, 1.2))
        loading.cancel()
    await asyncio.sleep(0.05)  # what was sent before the kill still counts as seen
    return "in play"


async def cut_short(data, seen, words, begun):
    """Kill the server and a sysop's command together, soon after `begun` holds."""
    async with rig.started(*rig.serve_command(data)) as server:
        await load(server, seen)
        async with rig.started("doorserver", "admin", *words, "--yes", "--data", data) as sysop:
            while sysop.process.returncode is None and not begun():
                await asyncio.sleep(0.001)
            assert not sysop.process.returncode, f"admin {words[0]} failed"
            await asyncio.sleep(random.uniform(0, 0.3) * random.random())
            server.process.kill()
    await asyncio.sleep(0.05)


async def life_with_a_backup(data, seen):
    with tempfile.TemporaryDirectory() as directory:
        target = Path(directory) / file.FILE_NAME
        await cut_short(data, seen, ("backup", target), lambda: any(target.parent.iterdir()))
        if not target.exists():
            return "in a backup, which left none"
        file.check(target)
        assert _count(target.parent, "players") == CALLERS
        return "in a backup, which was whole"


async def life_with_a_restore(data, seen):
    """What was seen must be in the old data, whether that is still in place or was put aside."""
    with tempfile.TemporaryDirectory() as directory:
        backup = Path(directory) / file.FILE_NAME
        backups.back_up(data / file.FILE_NAME, backup)
        marks = _count(data, "banned_networks")
        with closing(file.connect(backup, write=True)) as db:
            admin.ban_network(db, f"2001:db8::{marks:x}")
        await cut_short(data, seen, ("restore", backup), lambda: any(data.glob(".*/draft")))
        asides = list(data.glob(f"{restoring.ASIDE}*"))
        restored = _count(data, "banned_networks") > marks
        if restored:
            (aside,) = asides
            aside.replace(backup)
            assert not missing_from_the_log(backup.parent, seen), "the old data was not kept whole"
            seen.clear()
        for aside in asides:
            aside.unlink(missing_ok=True)
    return f"in a restore, which left the {'new' if restored else 'old'} data"


def _count(data, table):
    with reading(data) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


LIVES = (one_life, one_life, life_with_a_backup, life_with_a_restore)


async def soak(kills, tables=None):
    """Returns the number of positions seen, of games finished, and of each kind of kill.

    Raises if anything is wrong.
    """
    data, checked, ends = rig.new_data(CALLERS, tables), 0, Counter()
    for life in islice(cycle(LIVES), kills):
        seen = set()
        ends[await life(data, seen)] += 1
        lost = missing_from_the_log(data, seen)
        assert not lost, f"seen, but not in the log: {lost}"
        checked += len(seen)
    for copy in data.glob(f"{backups.DIRECTORY}/*.db"):
        file.check(copy)
    file.check(data / file.FILE_NAME)
    with reading(data) as db:
        records = list(games.finished(db))
        scored = Counter(map(tuple, db.execute("SELECT game, seat, score FROM scores")))
        rated = db.execute("SELECT sum(rated) FROM players").fetchone()[0]
    earned = Counter(
        (record.setup.number, seat, card.total)
        for record in records
        for seat, card in enumerate(check(json.loads(json.dumps(exported(record)))).cards)
        if card.complete
    )
    assert scored == earned, "a score is missing, or was counted twice"
    meetings = Counter(
        (frozenset(seat.player for seat in record.setup.seats), record.finished // DAY_SECONDS)
        for record in records
        if record.setup.terms.rated
    )
    assert rated == 2 * sum(min(RATED_A_DAY, count) for count in meetings.values())
    return checked, len(records), ends


async def memory_over(connections):
    async def visit(number):
        line = await (Line.call(server.port, "") if number % 2 else Line.dial(server.port))
        if number % 10 == 1:
            await line.ask("S 0", b"Roll 1")
        line.drop()

    async with rig.ours(rig.new_data()) as server:
        for fifth in range(1, 6):
            await in_batches(visit, connections // 5)
            await server.settled()
            print(f"After {connections // 5 * fifth} connections: {server.memory / 2**20:.1f} MB")


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200, metavar="N")
    parser.add_argument("--connections", type=int, default=50_000, metavar="N")
    args = parser.parse_args()
    if args.kills:
        seen, finished, ends = rig.run(soak(args.kills))
        print(
            f"{args.kills} kills: all {seen} positions seen are in the log; {finished} games verify"
        )
        for end, count in sorted(ends.items()):
            print(f"{count:6} {end}")
    if args.connections:
        rig.run(memory_over(args.connections))


if __name__ == "__main__":
    main()
