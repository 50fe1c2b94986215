"""Which winners have been announced. It is no part of the database, so a restore keeps it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doorserver.hall.players.accounts import hashed
from doorserver.model.ships_log import LogEntry
from doorserver.store import drafts
from doorserver.store.board_files import LEDGER_NAME

_KEPT = 200  # far more than are ever recent


class Ledger(NamedTuple):
    since: str  # the winners of this day, and of earlier ones, are history
    told: tuple[str, ...] = ()  # contests whose winner has been queued for sending
    unsent: tuple[str, ...] = ()  # each such contest and URL, until its turn has come

    def is_news(self, winner: LogEntry) -> bool:
        return winner.day > self.since and _contest(winner) not in self.told

    def is_unsent(self, winner: LogEntry, url: str) -> bool:
        return _delivery(winner, url) in self.unsent

    def with_told(self, winners: list[LogEntry], urls: Sequence[str]) -> "Ledger":
        unsent = (*self.unsent, *(_delivery(winner, url) for winner in winners for url in urls))
        told = (*self.told, *map(_contest, winners))
        return self._replace(told=told[-_KEPT:], unsent=unsent[-_KEPT:])

    def with_sent(self, winner: LogEntry, url: str) -> "Ledger":
        return self._replace(unsent=tuple(it for it in self.unsent if it != _delivery(winner, url)))


def read(data: Path) -> Ledger | None:
    """None if there is none, or if it is damaged."""
    with suppress(OSError, ValueError, TypeError):
        match {"unsent": []} | json.loads((data / LEDGER_NAME).read_bytes()):
            case {"since": str(since), "told": list(told), "unsent": list(unsent)}:
                return Ledger(since, tuple(told), tuple(unsent))
    return None


def write(data: Path, ledger: Ledger) -> None:
    drafts.write(data / LEDGER_NAME, json.dumps(ledger._asdict()).encode())


def remove(data: Path) -> None:
    with suppress(OSError):
        (data / LEDGER_NAME).unlink()


def _delivery(winner: LogEntry, url: str) -> str:
    """The URL is a secret, so only a little of its hash is kept."""
    return f"{_contest(winner)} {hashed(url)[:6]}"


def _contest(winner: LogEntry) -> str:
    """Not the entry's id, as a sysop's change may have the same contest decided again."""
    return f"{winner.kind} {winner.day}"
