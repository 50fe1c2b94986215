"""Somebody at the narrow layout, whose status has no fixed row and whose card is in two halves."""

import re

from tests.harness.player import Player
from tests.harness.telnet import TelnetCaller

_STATUS = re.compile(r"Your turn|Game over|Roll \d of 3|Rolling|Waiting for|.* to play\.")
_OPTION = re.compile(r"([A-O])[ >][^(]*\((\d+)\)")
_CARD_ROWS = slice(2, 11)


class NarrowPlayer(Player):
    """Put it before any kind of caller: `class Kind(NarrowPlayer, TelnetCaller)`."""

    @property
    def status(self):
        return " ".join(row for row in self.rows[-6:] if _STATUS.match(row))

    @property
    def options(self):
        halves = (half for row in self.rows[_CARD_ROWS] for half in re.split("[│|]", row))
        found = (_OPTION.match(half.lstrip()) for half in halves)
        return {it[1]: int(it[2]) for it in found if it}

    @property
    def standings(self):
        """Each player's total once the game is over, the winner's first."""
        found = (re.match(r" *[1-4] .*? (\d+)\b", row) for row in self.rows[9:])
        return [int(it[1]) for it in found if it and len(it[0]) - len(it[0].lstrip()) != 1]

    async def _totals(self):
        return await self.until(lambda: self.standings, "the standings")


class NarrowCaller(NarrowPlayer, TelnetCaller):
    def __init__(self, columns=40, rows=24, **terminal):
        super().__init__(columns=columns, rows=rows, **terminal)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.send(self.naws(columns, rows))
