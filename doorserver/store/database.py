"""The database as the server uses it: off the event loop, with many writes to one commit."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from doorserver.errors import FAREWELL, Refused
from doorserver.store import backups, file

P = ParamSpec("P")
T = TypeVar("T")
Job = Callable[[sqlite3.Connection], Any]
_OVERWRITTEN = "has been overwritten"
_FORMAT_BYTES_AT = 18  # in SQLite's header: two 2s in WAL mode, which a backup is not in
_FILE_MISSING = "Not saved: the database is missing. Nothing has changed; tell the sysop."
log = logging.getLogger(__name__)


class Unavailable(Refused):
    """The disk is full, or the database is locked, damaged, gone or closed. Nothing was written."""


class DatabaseFileCheck:
    """Notices if the open database is deleted, replaced or overwritten.

    Make it once the file is open in WAL mode, and close it last: closing any descriptor of a file
    drops all of this process's SQLite locks on it.
    """

    def __init__(self, path: Path) -> None:
        self._file = open(path, "rb", buffering=0)  # noqa: SIM115
        self._parts = {part: os.stat(part) for part in (path, Path(f"{path}-wal"))}

    @property
    def is_deleted(self) -> bool:
        """Whether the file has no name left, so that its data will be gone when it is closed."""
        return not os.fstat(self._file.fileno()).st_nlink

    def trouble(self) -> str:
        """What has happened to the file; empty if nothing has."""
        self._file.seek(_FORMAT_BYTES_AT)
        if self._file.read(2) != b"\2\2":
            return _OVERWRITTEN
        for part, opened in self._parts.items():
            try:
                if not os.path.samestat(os.stat(part), opened):
                    return f"has had {part.name} replaced"
            except OSError as error:
                return f"has lost {part.name} ({error.strerror})"
        return ""

    def close(self) -> None:
        self._file.close()


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = file.open_for_writing(path)
        self._reader = file.connect(path)
        with file.explained(path):
            # These open the write-ahead log, while it is certainly the right one.
            for db in (self._writer, self._reader):
                file.version_of(db, path)
            self._file_check = DatabaseFileCheck(path)
        self._trouble = ""
        self._rescued = False
        self._closed = False
        self._writing = ThreadPoolExecutor(1, "write")
        self._reading = ThreadPoolExecutor(1, "read")
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._last_write: asyncio.Future[Any] | None = None

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        if self._closed:  # a web page, a bulletin or an SSH login has no session for a stop to end
            raise Unavailable(FAREWELL)
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._reading, lambda: query(self._reader, *args, **kwargs)
            )
        except sqlite3.DatabaseError as error:
            log.error("cannot read %s: %s", self.path, error)
            raise Unavailable(f"Cannot read the records: {error}.") from error

    def reading(
        self, query: Callable[Concatenate[sqlite3.Connection, P], T]
    ) -> Callable[P, Awaitable[T]]:
        """The query as a coroutine function, for a service to offer as it is."""
        return lambda *args, **kwargs: self.read(query, *args, **kwargs)

    def write(
        self,
        change: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> "asyncio.Future[T]":
        """Queue a change. The future is done once all of it is on the disk, and fails if none is.

        `change` may be run more than once, so it must touch nothing but the database.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self._closed:  # a timer can outlast the hall that set it
            done.set_exception(Unavailable(FAREWELL))
            return done
        self._waiting.append((lambda db: change(db, *args, **kwargs), done))
        self._last_write = done
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return done

    @property
    def is_writing(self) -> bool:
        return bool(self._last_write and not self._last_write.done())

    async def caught_up(self, patience: float | None) -> None:
        """Wait, for up to so many seconds, until every write asked for so far has been tried."""
        if self._last_write and not self._last_write.done():
            await asyncio.wait([self._last_write], timeout=patience)

    async def trouble(self) -> str:
        """What has become of the file, if it is no longer the one at its path."""
        return await asyncio.get_running_loop().run_in_executor(self._writing, self._check_file)

    async def rescue(self, target: Path) -> bool:
        """If the file has been deleted, and so lives only here, copy it once."""

        def copy() -> bool:
            if self._rescued or not self._file_check.is_deleted:
                return False
            with file.explained(target):
                for directory in (target.parents[1], target.parent):
                    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            backups.write_copy(self._writer, target)
            self._rescued = True
            return True

        return await asyncio.get_running_loop().run_in_executor(self._writing, copy)

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._closed = True
        self._reading.shutdown()
        self._writing.shutdown()
        # A writer that closes last plays its log into the file.
        if self._check_file() == _OVERWRITTEN:
            self._writer.close()
        self._reader.close()
        self._writer.close()
        self._file_check.close()

    def _check_file(self) -> str:
        """Return any trouble. At its first sign, keep the log from reaching another file."""
        before, self._trouble = self._trouble, self._file_check.trouble()
        if self._trouble and not before:
            with suppress(sqlite3.Error, OSError):
                if self._trouble == _OVERWRITTEN:
                    os.replace(f"{self.path}-wal", f"{self.path}.overwritten-wal")
                else:
                    self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        return self._trouble

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            jobs = [job for job, _ in batch]
            try:
                outcomes = await loop.run_in_executor(self._writing, self._commit, jobs)
            except Exception as error:  # nobody may be left waiting
                outcomes = [error] * len(jobs)
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                if not done.cancelled():
                    failed = isinstance(outcome, Exception)
                    (done.set_exception if failed else done.set_result)(outcome)
        self._flushing = None

    def _commit(self, jobs: list[Job]) -> list[Any]:
        """Return each job's result or exception. If one raises, the rest run again without it."""
        if self._check_file():
            return [Unavailable(_FILE_MISSING) for _ in jobs]
        outcomes: list[Any] = [None] * len(jobs)
        remaining = list(range(len(jobs)))
        while remaining:
            running = None
            try:
                with self._writer as db:
                    db.execute("BEGIN IMMEDIATE")
                    for running in remaining:
                        outcomes[running] = jobs[running](db)
                    running = None
                break
            except Exception as error:
                if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                    log.error("cannot write to %s: %s", self.path, error)
                    error = Unavailable(f"Not saved: {error}. Nothing has changed; try again.")
                failed = remaining if running is None else [running]
                for index in failed:
                    outcomes[index] = error
                remaining = [index for index in remaining if index not in failed]
        return outcomes
