"""Kills the server at random moments under load, and checks the log against what callers saw.

They play in lines. A third of them come from a member board, through the hub's link.
Some of the kills fall in a backup or a restore, and take the sysop's command too. In some, callers
at a screen hold dice, and what is stored must be no more than a second behind what they saw.
"""

import argparse
import asyncio
import json
import math
import random
import re
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from bench import rig
from bench.lines import ROLLED, Line
from bench.member import MemberBoard
from doorserver.cli.export import exported
from doorserver.model.games import DAY_SECONDS
from doorserver.model.players import RATED_A_DAY, Options
from doorserver.rules.dice import Cup
from doorserver.rules.record import check
from doorserver.store import admin, backups, file, games, opening, players
from doorserver.store.offline import reading

TELNET_CALLERS, HUB_CALLERS, HOLDERS = 16, 8, 4
HASH_SHOWN = 8  # digits, by which a game is known
HOLD_SECONDS = 1.0  # after which no kill may lose a hold
SOLO, AGAINST_HUB, AGAINST_TELNET = "alone", "against each other", "against telnet callers"
_SHOWN = re.compile(
    rb"Round (?P<round>\d+)\D|hash\s+(?P<hash>[0-9a-f]{8})|(?P<lobby>Lobby)|(?P<over>Game over)"
    rb"|(?P<zero>Score 0 in)"
    rb"|(?P<mine>Your turn)\.(?: Roll (?P<roll>\d) of 3: (?P<dice>[\d ]{9}))?"
)


class Gambler(Line):
    """Plays as fast as it is answered, and notes each position that it is shown."""

    def start(self, name, start_key, seen):
        self._name, self._start_key, self._seen = name, start_key, seen
        self._round, self._hash = 0, ""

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
            self._move()
        elif shown["zero"]:
            send(b"yes\r")
        elif shown["lobby"]:
            self._hash = ""
            send(self._start_key)
        elif shown["over"]:
            self._note(None)
            send(b"leave\r")
        else:
            dice = (shown["dice"] or b"").decode().replace(" ", "")
            self._position = self._round, int(shown["roll"] or 0), dice
            self._move()

    def _move(self):
        """Or first ask for the hash, by which the game is known."""
        round_, rolls, dice = self._position
        if not self._hash:
            line = "hash"
        elif not rolls:
            line = "roll"
        elif rolls < 3 and random.random() < 0.5:
            line = f"keep {dice[0]}"
        else:
            line = f"score {chr(64 + round_)}"
        self._note(self._position)
        self.transport.write(f"{line}\r".encode())

    def _note(self, position):
        if self._hash:
            self._seen.add((self._hash, self._name, position))


def positions(record):
    """All that any player could have been shown, by the log."""
    setup, game = record.setup, record.setup.new_game()
    for event in (*record.events, None):
        name, dice = setup.seats[game.seat].name, "".join(map(str, game.dice))
        yield setup.cup.hash[:HASH_SHOWN], name, (game.round, game.rolls, dice)
        game = game.apply(event) if event else game
    if record.finished:
        yield from ((setup.cup.hash[:HASH_SHOWN], seat.name, None) for seat in setup.seats)


def records_of(data, seen):
    """The games in which anything was seen."""
    wanted = {position[0] for position in seen}
    with reading(data) as db:
        ids = [id for id, seed in db.execute("SELECT id, seed FROM games") if _hash(seed) in wanted]
        return [games.find(db, id) for id in ids]


def missing_from_the_log(data, seen):
    return seen - {it for record in records_of(data, seen) for it in positions(record)}


def _hash(seed):
    return Cup(seed).hash[:HASH_SHOWN]


class Board:
    """A data directory, and the callers who play on it in each of the server's lives."""

    def __init__(self, tables=None):
        self.data = rig.new_data(TELNET_CALLERS + HOLDERS, tables, lines=True)
        self.holders = {TELNET_CALLERS + number: [] for number in range(HOLDERS)}
        self.holds_checked = 0
        with closing(file.connect(self.data / file.FILE_NAME, write=True)) as db:
            for number in self.holders:
                players.set_options(db, number + 1, Options(controls="quick", taught=True))
        self._member = MemberBoard(self.data)
        self.hub_names = [self._member.enrol(f"h{number}") for number in range(HUB_CALLERS)]

    async def load(self, server, seen):
        """The two kinds of caller arrive mixed, so that they are paired with each other."""
        await server.listening()
        hub_port = await server.next_port()
        for number in range(TELNET_CALLERS):
            start_key = b"play\r" if number % 3 else b"solo\r"
            gambler = await Gambler.dial(server.port)
            gambler.start(f"p{number}", start_key, seen)
            gambler.press(f"p{number}\r{rig.PASSWORD}\r")
            if number < HUB_CALLERS:
                gambler = Gambler()
                gambler.start(self.hub_names[number], start_key, seen)
                await self._member.connect(hub_port, f"h{number}", gambler)

    def seen_by_hub(self, seen):
        """How many of the positions were hub callers', by whom they were playing."""
        theirs = {position for position in seen if position[1] in self.hub_names}
        counts = Counter()
        for record in records_of(self.data, theirs):
            names = {seat.name for seat in record.setup.seats}
            company = AGAINST_HUB if names <= set(self.hub_names) else AGAINST_TELNET
            counts[company if len(names) > 1 else SOLO] += len(theirs & set(positions(record)))
        return counts


async def one_life(board, seen):
    async with rig.started(*rig.serve_command(board.data)) as server:
        loading = asyncio.create_task(board.load(server, seen))
        if random.random() < 0.9:  # the rest may be killed as they start
            await loading
        await asyncio.sleep(random.uniform(0.02, 1.2))
        loading.cancel()
    await asyncio.sleep(0.05)  # what was sent before the kill still counts as seen
    return "in play"


def stored_holds(data, number):
    """None until the account of that number has rolled."""
    with reading(data) as db:
        for record in games.under_way(db, number + 1):
            return (record.held or frozenset()) if record.events else None
    return None


async def hold_dice(line, before, history):
    """Type a die's digit now and then, or rub one out. `history` gets each hold, with its time.

    The line begins with 0, which makes the digits after it the dice to keep.
    """
    history.append((time.monotonic(), before))
    typed, press = [], "0"
    while True:
        history.append((math.inf, frozenset(typed)))  # it may be stored before it is seen
        await line.ask(press, b"\x1b")
        history.append((time.monotonic(), frozenset(typed)))
        await asyncio.sleep(random.uniform(0.2, 0.5))
        if (slot := random.randrange(5)) in typed:
            typed.pop()
            press = "\b"
        else:
            typed.append(slot)
            press = str(slot + 1)


def recent_holds(history, killed):
    """The last that was seen a second before the kill, and all that came after it."""
    old = [place for place, (seen, _) in enumerate(history) if seen < killed - HOLD_SECONDS]
    return {held for _, held in history[max(old, default=0) :]}


async def life_with_holds(board, seen):
    async with rig.started(*rig.serve_command(board.data)) as server:
        await board.load(server, seen)
        holding = []
        for number, history in board.holders.items():
            held = stored_holds(board.data, number)
            line = await Line.call(server.port, f"p{number}", b"Lobby" if held is None else b"Roll")
            if held is None:
                await line.ask("S\r", b"Your turn")
                await line.ask("R\r", ROLLED)
            history.clear()
            holding.append(asyncio.create_task(hold_dice(line, held or frozenset(), history)))
        await asyncio.sleep(HOLD_SECONDS + random.uniform(0.5, 1.5))
        for task in holding:
            assert task.cancel(), task.exception()
        killed = time.monotonic()
    for number, history in board.holders.items():
        stored, seen_lately = stored_holds(board.data, number), recent_holds(history, killed)
        assert stored in seen_lately, f"a hold was lost: {stored} is not in {seen_lately}"
        board.holds_checked += 1
    await asyncio.sleep(0.05)
    return "while dice were being held"


async def cut_short(board, seen, words, begun):
    """Kill the server and a sysop's command together, soon after `begun` holds."""
    async with rig.started(*rig.serve_command(board.data)) as server:
        await board.load(server, seen)
        command = ("doorserver", "admin", *words, "--yes", "--data", board.data)
        async with rig.started(*command) as sysop:
            while sysop.process.returncode is None and not begun():
                await asyncio.sleep(0.001)
            assert not sysop.process.returncode, f"admin {words[0]} failed"
            await asyncio.sleep(random.uniform(0, 0.3) * random.random())
            server.process.kill()
    await asyncio.sleep(0.05)


async def life_with_a_backup(board, seen):
    with tempfile.TemporaryDirectory() as directory:
        target = Path(directory) / file.FILE_NAME
        await cut_short(board, seen, ("backup", target), lambda: any(target.parent.iterdir()))
        if not target.exists():
            return "in a backup, which left none"
        file.check(target)
        assert _count(target.parent, "players") == TELNET_CALLERS + HUB_CALLERS + HOLDERS
        return "in a backup, which was whole"


async def life_with_a_restore(board, seen):
    """What was seen must be in the old data, whether that is still in place or was put aside."""
    data = board.data
    with tempfile.TemporaryDirectory() as directory:
        backup = Path(directory) / file.FILE_NAME
        backups.back_up(data / file.FILE_NAME, backup)
        marks = _count(data, "banned_networks")
        with closing(file.connect(backup, write=True)) as db:
            admin.ban_network(db, f"2001:db8::{marks:x}")
        await cut_short(
            board, seen, ("restore", backup, "--as-it-was"), lambda: any(data.glob(".*/draft"))
        )
        asides = list(data.glob(f"{opening.ASIDE}*"))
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


LIVES = (one_life, life_with_holds, life_with_a_backup, life_with_a_restore)


class Findings(NamedTuple):
    positions: int  # that were seen, and found in the log
    by_hub: Counter  # those of them that hub callers saw
    finished: int  # games
    ends: Counter  # how each life ended
    holds: int  # that were compared with the store


async def soak(kills, tables=None):
    """Raises if anything is wrong."""
    board, checked, by_hub, ends = Board(tables), 0, Counter(), Counter()
    for life in islice(cycle(LIVES), kills):
        seen = set()
        ends[await life(board, seen)] += 1
        lost = missing_from_the_log(board.data, seen)
        assert not lost, f"seen, but not in the log: {lost}"
        checked += len(seen)
        by_hub += board.seen_by_hub(seen)
    for company in (SOLO, AGAINST_TELNET):
        assert by_hub[company], f"no hub caller saw a position {company}"
    return Findings(checked, by_hub, verified_games(board.data), ends, board.holds_checked)


def verified_games(data):
    """Checks every file, score and rating, and returns the number of finished games."""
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
    return len(records)


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, metavar="N")
    kills = parser.parse_args().kills
    found = rig.run(soak(kills))
    print(f"{kills} kills: all {found.positions} positions seen are in the log")
    print(f"{found.by_hub.total()} were seen through the hub:")
    print_counts(found.by_hub)
    print(f"{found.holds} callers' stored holds were at most a second old")
    print(f"{found.finished} finished games verify. The kills fell:")
    print_counts(found.ends)


def print_counts(counts):
    for what, count in sorted(counts.items()):
        print(f"{count:8} {what}")


if __name__ == "__main__":
    main()
