"""The server that the monkeys call: its data, its config, its log and its end."""

import asyncio
import json
import random
import subprocess
import sys
from contextlib import asynccontextmanager, closing, suppress
from datetime import date, timedelta

from argon2 import PasswordHasher

from bench import rig
from bench.history import played
from bench.monkey.screens import ART, BOARD
from doorserver.model.games import Person, Setup, Terms
from doorserver.model.modes import DAILY
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import admin, file, games, players, results
from doorserver.store.offline import reading

PATIENCE = 60  # seconds, before silence is a fault
ACCOUNTS = 40
TAGS = ("HBR", "DCK")  # of the boards that call by RLogin
NEW_PASSWORD = "mainsail"
_WAYS = ("telnet", "petscii", "rlogin", "web")
_CONFIG = """
telnet = {port = 0}
petscii = {enabled = true, port = 0}
web = {enabled = true, port = 0}
limits = {login_seconds = 3600}
log = {level = "warning"}
[rlogin]
enabled = true
port = 0
""" + "".join(f'[[rlogin.boards]]\ntag = "{tag}"\naddresses = ["127.0.0.1"]\n' for tag in TAGS)


class Fault(Exception):
    """What the monkeys are there to find."""


class Board:
    def __init__(self, tables):
        self.data = rig.new_data(ACCOUNTS, tables)
        self.config, self._log = self.data / "doorserver.toml", self.data / "stderr"
        self.ports, self._process = {}, None
        self._art = self.data / "welcome.ans"
        self.draw_art(ART)
        self.configure()
        _give_a_past(self.data)

    def draw_art(self, words):
        """With no words, callers are shown the game's own pictures."""
        self._art.write_text(f"\x1b[1;33m{words}\r\n")

    def configure(self, board=(), game=()):
        board = {"name": BOARD, "welcome": str(self._art), **dict(board)}
        sections = {"board": board, "game": dict(game)}
        text = _CONFIG
        for section, keys in sections.items():
            text += f"[{section}]\n"
            text += "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        self.config.write_text(text)

    def rows(self, query, *values):
        with reading(self.data) as db:
            return db.execute(query, values).fetchall()

    def players(self):
        return self.rows("SELECT * FROM players")

    @asynccontextmanager
    async def serving(self, program):
        """`program` is the module that is run in place of `doorserver`."""
        command = (sys.executable, "-m", program, *map(str, rig.serve_command(self.data)[1:]))
        with self._log.open("w") as log:
            self._process = process = await asyncio.create_subprocess_exec(
                *command, stdout=subprocess.PIPE, stderr=log
            )
        try:
            while len(self.ports) < len(_WAYS):
                if not (words := (await process.stdout.readline()).decode().split()):
                    raise Fault(f"the server did not start:\n{self._log.read_text()}")
                self.ports[words[0]] = int(words[3].rpartition(":")[2])
            yield
            process.terminate()
            status = await asyncio.wait_for(process.wait(), PATIENCE)
            self.check_log()
            if status:
                raise Fault(f"the server stopped with status {status}")
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def check_log(self):
        """Warnings are all that a sound server writes, and none of them has a traceback."""
        lines = self._log.read_text(errors="replace").splitlines()
        if any(line.split()[2:3] != ["WARNING"] for line in lines):
            raise Fault("the server's log has a fault:\n" + "\n".join(lines[-60:]))

    def check(self):
        self.check_log()
        if self._process.returncode is not None:
            raise Fault(f"the server has died, with status {self._process.returncode}")

    async def check_again(self):
        """A caller may notice the server's death before this process is told of it."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), 1)
        self.check()

    async def command(self, *words):
        """What `doorserver` prints. It may refuse, but in one line and not with a traceback."""
        places = ("--data", self.data, "--config", self.config)
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "doorserver", *map(str, (*words, *places))],
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
        )
        if "Traceback" in done.stderr:
            raise Fault(f"doorserver {words} failed:\n{done.stderr}")
        return done


def password_of(player):
    """As far as is known: a monkey may have typed anything for a new one."""
    is_first = not PasswordHasher(1, 8, 1).check_needs_rehash(player["password"])
    return rig.PASSWORD if is_first else NEW_PASSWORD


def _give_a_past(data):
    """A race in an earlier month for everyone, and the sysop's menu for most."""
    chance, day = random.Random(0), str(date.today() - timedelta(40))
    with closing(file.open_for_writing(data / file.FILE_NAME)) as db, db:
        db.execute("BEGIN")
        for number in range(ACCOUNTS):
            player, name = players.named(db, f"p{number}"), f"past{number}"
            cup, events, game = played(1, chance)
            seats = (Person(player.name, player.id),)
            setup = Setup(name, Terms(DAILY, YACHTZEE, sheet=name), seats, cup, 1, day)
            ending = results.Ending(2, day, False)
            results.finish(db, games.create(db, setup, None), 0, events, game, ending)
            admin.set_granted(db, player.id, number % 4 > 0)
