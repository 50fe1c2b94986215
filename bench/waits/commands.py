"""Every command, and the work that a server does unasked, while another caller presses keys."""

import argparse
import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from itertools import cycle, islice

from bench import history
from bench.door import DROP_FILE
from bench.lines import Line
from bench.monkey.board import Fault
from bench.waits.timing import PATIENCE, Stopwatch, Timing, watched
from doorserver import cli

# In an order in which each can be obeyed. They are run in the data directory.
COMMANDS = (
    *("scores", "export --game {game}", "export", "verify sample.jsonl", "review {game}"),
    *("dice-audit", "advise --dice 35336", "solve --data elsewhere"),
    *("config init --config sample.toml", "config check", "config show"),
    *("play --name Local", "door door32.sys"),
    *("admin status", "admin selftest", "admin who", "admin players", "admin players b10"),
    *("admin say Ahoy", "admin reload", "admin grant p1", "admin revoke p1"),
    *("admin invite NEW --address 127.0.0.1", "join {invitation} --data member"),
    *("admin boards", "admin uninvite NEW --yes", "admin backup copy.db"),
    *("admin kick p0", "admin ban p0", "admin unban p0", "admin passwd p0"),
    *("admin remove-score {game} --yes", "admin rename p0 Regular", "admin merge p1 Regular --yes"),
    *("admin forget-numbers DCK --yes", "admin retag DCK QUAY --yes", "admin delete Regular --yes"),
    *("admin reset-scores --keep-champions --yes", "admin restore copy.db --yes", "admin stop"),
)
START, BACKUP = "serve", "The daily backup"
# Their job grows with the board, and so they are judged by their time for each game.
OF_THE_WHOLE_BOARD = (
    *("export", "admin players", "admin backup copy.db", "admin restore copy.db --yes", BACKUP),
    *("admin reset-scores --keep-champions --yes", "admin retag DCK QUAY --yes"),
    *("admin forget-numbers DCK --yes", "dice-audit", "After the start"),
)
_CALLS = ("play", "door")  # these are hung up on at their first screen
_SAMPLE = 50  # games that are verified, or studied
_DAY = 24 * 3600
# The bystander reads the store, and writes to it.
_BYSTANDERS_KEYS = (
    *(("L\r", b"eaders"), ("Q", b"obby")),
    *(("O\r", b"Options"), ("B", b""), ("Q", b"Lobby")),
)


def every_command():
    """As the parsers have them: each subcommand, or else each of its actions."""
    for name in cli.COMMANDS:
        parser = argparse.ArgumentParser()
        import_module(f"doorserver.cli.{name.replace('-', '_')}").arguments(parser)
        parts = (it for it in parser._actions if isinstance(it, argparse._SubParsersAction))
        yield from [f"{name} {action}" for part in parts for action in part.choices] or [name]


def left_out():
    timed = [f"{line} " for line in (START, *COMMANDS)]
    return [it for it in every_command() if not any(line.startswith(f"{it} ") for line in timed)]


async def run(board, words, *servers):
    """The seconds that `doorserver` takes. What it prints is left in the file `output`."""
    places = {"DOORSERVER_DATA": str(board.data), "DOORSERVER_CONFIG": str(board.config)}
    (ours, theirs), is_a_call = socket.socketpair(), words[0] in _CALLS
    stopwatch = Stopwatch(*(server.pid for server in servers))
    with (
        ours,
        theirs,
        open(board.data / "output", "w") as output,
        subprocess.Popen(
            watched("doorserver", *words),
            cwd=board.data,
            env=os.environ | places | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=theirs,
            stdout=theirs if is_a_call else output,
            stderr=subprocess.PIPE,
        ) as process,
    ):
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.to_thread(_hang_up if is_a_call else _give_a_password, ours)
                # It is not yet reaped, so that its times can still be read.
                await asyncio.to_thread(os.waitid, os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            seconds = stopwatch.read(process.pid)
        finally:
            process.kill()
        if process.wait():
            raise Fault(f"doorserver {' '.join(words)} failed: {process.stderr.read().decode()}")
    return seconds


def _give_a_password(line):
    line.sendall(b"mainsail\n")


def _hang_up(line):
    line.settimeout(30)
    heard = b""
    while b"Welcome aboard" not in heard:
        heard += line.recv(65536)
    line.close()


async def _watching(server, work):
    """`work` gives its own seconds. The server is watched until it has done all that follows."""
    waits, bystander = [], await Line.call(server.port, "p7")

    async def press_keys():
        with suppress(ConnectionError):  # a restore or a stop hangs up
            for keys, answer in cycle(_BYSTANDERS_KEYS):
                stopwatch = Stopwatch(server.pid)
                await bystander.ask(keys, answer)
                waits.append(stopwatch.read())
                await asyncio.sleep(0.03)
                if is_over or bystander.transport.is_closing():
                    break

    await server.held_until_idle()
    is_over, pressing = False, asyncio.create_task(press_keys())
    seconds = await work
    held = await server.held_until_idle()
    is_over = True
    await pressing
    bystander.drop()
    return Timing(seconds, held, max(waits, default=0))


async def commands(board):
    """The timings of the start, and then of each command, on one server."""
    with board.copied():
        (board.data / "door32.sys").write_text(DROP_FILE)
        latest = "SELECT max(game) FROM scores WHERE player = {} AND ladder = 'daily'"
        query = f"SELECT id FROM games WHERE number = ({latest.format(history.REGULAR)})"
        blanks = {"game": board.sql(query)[0]["id"]}
        starting, stopwatch = board.serving(), Stopwatch()
        async with starting as server:
            yield START, Timing(stopwatch.read(server.pid), 0)
            await server.held()  # before it listened, when nobody could be waiting
            stopwatch = Stopwatch(server.pid)
            held = await server.held_until_idle()
            yield "After the start", Timing(stopwatch.read(), held)
            regular = await Line.call(server.port, "p0")
            for line in COMMANDS:
                words = line.format(**blanks).split()
                yield line, await _watching(server, run(board, words, server))
                with open(board.data / "output") as printed:
                    if line == "export":
                        (board.data / "sample.jsonl").write_text("".join(islice(printed, _SAMPLE)))
                    elif words[:2] == ["admin", "invite"]:
                        blanks["invitation"] = printed.read()
                    elif words[:2] == ["admin", "restore"]:
                        await server.listening()
            regular.drop()


async def chores(board):
    """The timings of a server's own work. Each is set off, and is over when its result is there."""

    async def reload(**settings):
        board.configure(**settings)
        server.process.send_signal(signal.SIGHUP)

    async def study():
        last = f"(SELECT max(number) - {_SAMPLE} FROM games)"
        board.sql(f"INSERT INTO unstudied SELECT game, seat, 0 FROM seats WHERE game > {last}")
        await reload()

    async def done(start, is_done):
        stopwatch = Stopwatch(server.pid)
        await start
        async with asyncio.timeout(PATIENCE):
            while not is_done():
                await asyncio.sleep(0.1)
        return stopwatch.read()

    def none(rows):
        return lambda: not board.sql(f"SELECT 1 FROM {rows}")

    def there(files):
        return lambda: any(board.data.glob(files))

    with board.copied():
        board.configure(bulletins=False)
        async with board.serving() as server:
            for name, start, is_done in (
                ("Writing the bulletins", reload(), there("text/*")),
                (f"Studying {_SAMPLE} games", study(), none("unstudied")),
                ("Closing a day", server.held(skip=_DAY), none("races WHERE stale OR NOT closed")),
                (
                    "Closing a regatta",
                    server.held(skip=_DAY),
                    none("regattas WHERE stale OR NOT over"),
                ),
                (BACKUP, reload(backups=1), there("backups/daily-*.db")),
            ):
                yield name, await _watching(server, done(start, is_done))
