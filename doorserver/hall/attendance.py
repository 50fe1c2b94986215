"""Who is at each table: a player is present while it is on their screen and their line is up."""

from collections.abc import Iterator
from contextlib import contextmanager

from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.state import AWAY_SECONDS
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.store import games


class Attendance:
    def __init__(self, context: Context, tables: Tables) -> None:
        self._context, self._tables = context, tables

    @contextmanager
    def attended(self, table: Table, caller: Caller) -> Iterator[None]:
        """Meanwhile the caller has it on screen, as a player or a watcher."""
        player = caller.player.id
        seated = table.seats(player)
        if seated:
            table.sitting |= {player}
            self._set_present(table, player, not caller.away)
            self._resume(table)
        else:
            table.watchers += 1
            table.changed()
        try:
            yield
        finally:
            if seated:
                player = caller.player.id  # a guest may have taken a handle meanwhile
                table.sitting -= {player}
                self._set_present(table, player, False)
            else:
                table.watchers -= 1
                table.changed()

    def line_changed(self, caller: Caller) -> None:
        """They have gone away, or come back."""
        player = caller.player.id
        for table in self._tables.of(player):
            if player in table.sitting:
                self._set_present(table, player, not caller.away)

    def _set_present(self, table: Table, player: int, present: bool) -> None:
        table.set_present(player, present, self._context.clock.steady())
        self._tables.presence_changed(table)
        self._remind(table)

    def _remind(self, table: Table) -> None:
        """Show the table again when next one of its players has been away too long."""
        clock = self._context.clock
        if table.reminder:
            table.reminder.cancel()
            table.reminder = None
        if table.present and table.state.mode.leaving_forfeits and not table.state.game.over:
            waits = (since + AWAY_SECONDS - clock.steady() for since in table.absent_since.values())
            if wait := min((it for it in waits if it > 0), default=0):
                table.reminder = clock.later(wait, lambda: self._reminded(table))

    def _reminded(self, table: Table) -> None:
        table.changed()
        self._remind(table)

    def _resume(self, table: Table) -> None:
        """A player has sat down: any grace after a restart is over."""
        table.visited = self._context.clock.now()
        self._context.write_later(games.visit, table.state.setup.number, table.visited)
        whole = self._tables.umpire.deadline(table.state)
        if whole and (table.state.deadline or 0) > whole:
            self._tables.umpire.set_clock(table)
