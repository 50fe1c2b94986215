"""Whether a caller may start another game, and the starting of it."""

import secrets
import sqlite3
from collections.abc import Callable, Sequence

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.callers import Caller, Online
from doorserver.hall.commentary import OVER_LIMIT
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.state import TableState
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.model.games import Setup, Terms
from doorserver.model.modes import Mode
from doorserver.model.seats import Seat, players_in
from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.store import games, players, ratings
from doorserver.text import counted

Adjust = Callable[[sqlite3.Connection, Setup], Setup]


class Starter:
    def __init__(self, context: Context, online: Online, limits: Limits, tables: Tables) -> None:
        self._context, self._online, self._limits, self._tables = context, online, limits, tables

    def check_open_games(self, player: int, mode: Mode) -> None:
        """Raises Refused if their games under way leave no room for one of this kind."""
        for other in (table.state.mode for table in self._tables.open(player)):
            if mode.leaving_forfeits and other.leaving_forfeits:
                raise Refused(other.too_many)  # nobody can stay at two tables
        if len(self._tables.open(player, mode)) >= mode.most_open:
            raise Refused(mode.too_many)

    async def check_allowance(self, caller: Caller, *, for_a_seat: bool = False) -> None:
        """Raises Refused if the caller may not start another game yet.

        A seat that they hold has the day's last, unless this game is `for_a_seat` in its place.
        """
        self._limits.check_new_game(caller)
        if not (limit := self._context.config.game.games_per_day):
            return
        keep_one = caller.held is not None and not for_a_seat
        if await self._has_had(caller, limit):
            raise Refused(_spent("You have", limit))
        if keep_one and await self._has_had(caller, limit - 1):
            raise Refused("You have one game left today, and it is kept for your seat.")

    async def start(
        self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None = None
    ) -> Table:
        """`adjust` runs in the transaction that creates the game, and may refuse it."""
        return await self._context.tasks.shielded(self._start(terms, seats, adjust))

    async def _has_had(self, caller: Caller, count: int) -> bool:
        """So many games today."""
        if caller.player.guest:
            return self._limits.guest_games(caller) >= count
        context = self._context
        return await context.db.read(games.has_started, caller.player.id, count, context.today)

    async def _start(self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None) -> Table:
        context, game_id = self._context, secrets.token_hex(6)
        limit = context.config.game.games_per_day
        callers = list(filter(None, map(self._online.get, players_in(seats))))
        for caller in callers:
            self._limits.count_new_game(caller)
        setup = Setup(
            game_id,
            evolve(terms.allowed(seats), sheet=terms.sheet or game_id),
            tuple(evolve(seat, stream=place) for place, seat in enumerate(seats)),
            Cup(new_seed(), context.config.game.dice),
            context.clock.now(),
            context.today,
        )
        deadline = self._tables.umpire.deadline(TableState(setup, setup.new_game()))
        accounts = [seat.account for seat in seats if seat.account]
        over_limit = (
            setup.terms.rated
            and not terms.mode.turns_wait  # such a game ends on another day
            and not await context.db.read(ratings.may_rate, accounts, setup.day)
        )
        setup = await context.db.write(_create, setup, deadline, limit, adjust)
        table = self._tables.begin(TableState(setup, setup.new_game(), 0, deadline))
        for caller in callers:
            if caller.player.guest:
                caller.guest_tables.append(table)
        if over_limit:
            table.add(OVER_LIMIT)
        return table


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def _create(
    db: sqlite3.Connection, setup: Setup, deadline: float | None, limit: int, adjust: Adjust | None
) -> Setup:
    for seat in setup.seats:
        if seat.account and not players.by_id(db, seat.account):
            raise Refused("That player is gone.")
        if limit and seat.player and games.has_started(db, seat.player, limit, setup.day):
            raise Refused(_spent(f"{seat.name} has", limit))
    return games.create(db, adjust(db, setup) if adjust else setup, deadline)


def _spent(who: str, limit: int) -> str:
    return f"{who} had today's {counted(limit, 'game')}. Call again tomorrow."
