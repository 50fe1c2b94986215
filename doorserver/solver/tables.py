"""A solved ruleset, and the file that keeps it."""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from doorserver.errors import Failure
from doorserver.rules.card import Card
from doorserver.rules.rulesets import Ruleset
from doorserver.solver.endgame import HORIZON, WIDTH, Chances, Endgame, spread
from doorserver.solver.states import Space, space_of
from doorserver.solver.sweep import Block, solve

_FORMAT = b"doorserver solver table 3\n"  # a new number for any change to what a table holds
_CHECKSUM_BYTES = 4
_MEANS_SHARE = 0.8  # of a build's time, roughly; the endgame takes the rest


class Values:
    """A solved ruleset. It never changes, so threads may share it."""

    def __init__(self, space: Space, future: Block, bonus: Block, chances: Chances) -> None:
        self.space = space
        self.rules = space.rules
        self.future = future
        self.bonus = bonus  # by state, the chance that it is still to be won and will be
        self.endgame = Endgame(space, chances)
        self.par = self.expected(Card.blank(self.rules))

    def expected(self, card: Card) -> float:
        """The mean final total of perfect play from this card, between turns."""
        return card.total + float(self.future[self.space.state(card)])


def path_of(rules: Ruleset, directory: Path) -> Path:
    return directory / f"{rules.id}.table"


def load(rules: Ruleset, directory: Path) -> Values | None:
    """The stored table, or None if it is missing, damaged or was made for other rules."""
    space = space_of(rules)
    header = _header(space)
    means = 4 * (space.size + 1)
    length = 2 * means + 2 * WIDTH * len(space.late(HORIZON))
    try:
        with path_of(rules, directory).open("rb") as file:
            if file.read(len(header)) != header:
                return None
            checksum = file.read(_CHECKSUM_BYTES)
            # Read, not mapped: a mapped file that is cut short kills the process with SIGBUS.
            body = file.read(length)
    except OSError:
        return None
    if len(body) != length or checksum != _checksum(body):
        return None
    future, bonus = np.frombuffer(body, "<f4", 2 * (space.size + 1)).reshape(2, -1)
    return Values(space, future, bonus, np.frombuffer(body, "<f2", offset=2 * means))


def build(rules: Ruleset, directory: Path, progress: Callable[[float], None]) -> Values:
    """Solve `rules` and store the table. `progress` is told the fraction done, and last 1."""
    space = space_of(rules)
    future, bonus = solve(space, lambda fraction: progress(fraction * _MEANS_SHARE))
    chances = spread(space, future)
    body = np.array([future, bonus], "<f4").tobytes() + chances.astype("<f2").tobytes()
    try:
        _store(path_of(rules, directory), _header(space) + _checksum(body) + body)
    except OSError as error:
        raise Failure(f"cannot write to {directory}: {error.strerror or error}") from error
    progress(1.0)
    return Values(space, future, bonus, chances)


def _header(space: Space) -> bytes:
    """The format, and a fingerprint of all that the solve takes from the rules."""
    digest = hashlib.sha256(repr(space.by_throw).encode())
    for steps in (space.top_next, space.top_gain, space.lower_next, space.lower_gain):
        digest.update(steps.data)
    return _FORMAT + digest.digest()


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def _store(path: Path, content: bytes) -> None:
    """Replace `path` in one step. There is no fsync: the checksum catches a torn file."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(".tmp", f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        # The draft is gone only if another builder has just stored the same table.
        with suppress(FileNotFoundError):
            os.replace(draft, path)
    except BaseException:
        Path(draft).unlink(missing_ok=True)
        raise
    for leftover in path.parent.glob(f"{path.name}.*.tmp"):
        with suppress(OSError):
            leftover.unlink()
