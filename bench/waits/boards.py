"""The boards that are timed. Each is built once, and every server is given a fresh copy."""

import os
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from bench import history, rig
from bench.monkey.screens import BOARD
from bench.waits import timing
from doorserver.store import file

_WAYS = ("telnet", "petscii", "rlogin", "web", "hub")
_CONFIG = f"""
board = {{name = "{BOARD}", welcome = "welcome.ans"}}
limits = {{idle_minutes = 0}}
log = {{level = "error"}}
rlogin.boards = [{{tag = "{history.TAGS[0]}", addresses = ["127.0.0.1"]}}]
""" + "".join(f"{way}.enabled = true\n{way}.port = 0\n" for way in _WAYS)


class Board:
    def __init__(self, cache, games, days):
        self.games, self._tables, self._built = games, cache / "solver", cache / f"{games}.db"
        if not self._tables.exists():
            shutil.copytree(rig.solved(), self._tables)
        if not self._built.exists():
            data = history.board(games, days, self._tables)
            shutil.move(data / file.FILE_NAME, draft := cache / "draft")
            draft.rename(self._built)

    @contextmanager
    def copied(self):
        with tempfile.TemporaryDirectory(prefix="doorserver-bench-") as directory:
            self.data = Path(directory)
            self.config = self.data / "doorserver.toml"
            shutil.copy(self._built, self.data / file.FILE_NAME)
            self.sql("SELECT 1")  # which brings it up to the current format
            with open(self.data / file.FILE_NAME) as copy:
                os.fsync(copy)  # or the server's first commit would wait for all of it
            self.configure()
            self.draw_art("")
            yield

    def configure(self, bulletins=True, backups=0):
        """A daily backup is made at the start, where it would be in the way of all else."""
        chores = f"backup.keep = {backups}\n" + 'bulletins.directory = "text"\n' * bulletins
        self.config.write_text(_CONFIG + chores)

    def draw_art(self, words):
        (self.data / "welcome.ans").write_text(f"\x1b[1;33m{words}\r\n")

    def sql(self, statement):
        with closing(file.open_for_writing(self.data / file.FILE_NAME)) as db:
            return db.execute(statement).fetchall()

    def serving(self, solved=True):
        shutil.rmtree(self.data / "solver", ignore_errors=True)
        if solved:
            shutil.copytree(self._tables, self.data / "solver")
        return timing.serving(rig.serve_command(self.data), len(_WAYS))
