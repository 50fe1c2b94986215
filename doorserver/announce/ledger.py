"""Which winners have been announced. It is no part of the database, so a restore keeps it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doorserver.model.ships_log import LogEntry
from doorserver.store import drafts
from doorserver.store.board_files import LEDGER_NAME

_KEPT = 100  # far more than are ever recent


class Ledger(NamedTuple):
    since: str  # the winners of this day, and of earlier ones, are history
    told: tuple[str, ...] = ()

    def is_news(self, winner: LogEntry) -> bool:
        return winner.day > self.since and _contest(winner) not in self.told

    def with_told(self, winners: list[LogEntry]) -> "Ledger":
        return self._replace(told=(*self.told, *map(_contest, winners))[-_KEPT:])


def read(data: Path) -> Ledger | None:
    """None if there is none, or if it is damaged."""
    with suppress(OSError, ValueError):
        match json.loads((data / LEDGER_NAME).read_bytes()):
            case {"since": str(since), "told": list(told)}:
                return Ledger(since, tuple(told))
    return None


def write(data: Path, ledger: Ledger) -> None:
    with drafts.draft(data) as draft:
        draft.write_text(json.dumps(ledger._asdict()), "utf-8")
        drafts.publish(draft, data / LEDGER_NAME)


def remove(data: Path) -> None:
    with suppress(OSError):
        (data / LEDGER_NAME).unlink()


def _contest(winner: LogEntry) -> str:
    """Not the entry's id, as a sysop's change may have the same contest decided again."""
    return f"{winner.kind} {winner.day}"
