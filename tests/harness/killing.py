"""`python -m tests.harness.killing DATA OUT WORDS...` runs a command once for each of its steps.

Run N is on its own copy of the data, OUT/N, and gets SIGKILL just before step N. A step is an SQL
statement, or a call that makes, links, renames, syncs or removes a file. The last run is whole.
"""

import gc
import os
import shutil
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

import doorserver.app  # imported once, before the forks
import doorserver.cli.admin  # noqa: F401
from doorserver.cli import main
from doorserver.store import file

_EVENTS = {"os.rename", "os.link", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect"}


def killed_at(fatal, words):
    steps, last_sql = count(1), ""

    def step():
        if next(steps) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def trace(sql):
        """A statement is traced again for each row of a trigger or a cascade, but is one step."""
        nonlocal last_sql
        if sql != last_sql and not sql.startswith(("SELECT", "--")):
            step()
        last_sql = sql

    def connect(*args, real=sqlite3.connect, **kwargs):
        db = real(*args, **kwargs)
        db.set_trace_callback(trace)
        return db

    def fsync(descriptor, real=os.fsync):
        step()
        real(descriptor)

    sqlite3.connect, os.fsync = connect, fsync
    sys.addaudithook(lambda event, _: event in _EVENTS and step())
    return main(words)


def run(data, out, *words):
    file._whole_schema()  # which is built in memory, where a kill can spoil nothing
    gc.freeze()
    fatal, status = 0, -signal.SIGKILL
    while status == -signal.SIGKILL:
        fatal += 1
        copy = Path(out) / str(fatal)
        shutil.copytree(data, copy, symlinks=True)
        if not (child := os.fork()):
            os._exit(killed_at(fatal, [*(it.format(copy) for it in words), "--data", str(copy)]))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return status


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
