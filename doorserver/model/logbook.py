"""What the lobby shows of the ship's log."""

from typing import NamedTuple


class Logbook(NamedTuple):
    """The sentences of the ship's log that the lobby has at hand."""

    winners: tuple[str, ...] = ()  # which are shown whatever else is
    latest: tuple[str, ...] = ()
