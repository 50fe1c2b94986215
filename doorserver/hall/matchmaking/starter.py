"""Whether a caller may start another game, who sits where, and the starting of it."""

import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller, Presence
from doorserver.hall.tables import Tables
from doorserver.hall.tables.commentary import OVER_LIMIT
from doorserver.hall.tables.state import TableState
from doorserver.hall.tables.table import Table
from doorserver.model.games import Bot, Person, Seat, Setup, Terms, players_in
from doorserver.model.modes import Mode
from doorserver.model.names import short, tagged
from doorserver.model.players import Player
from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.solver.levels import LEVELS
from doorserver.store import games, players, ratings
from doorserver.text import counted

Adjust = Callable[[sqlite3.Connection, Setup], Setup]


class Starter:
    def __init__(self, context: Context, people: Players, tables: Tables) -> None:
        self._context, self._tables = context, tables.loaded
        self._online, self._limits = people.online, people.limits

    def check_may_be_asked(self, invitee: Presence) -> None:
        if invitee.away:
            raise Refused(f"{invitee.name} is not on now.")
        if self._tables.expects(invitee.player.id):
            raise Refused(f"{short(invitee.name, 20)} is in a live game. Ask when it is over.")

    def check_open_games(self, player: int, mode: Mode) -> None:
        """Raise Refused if their games under way leave no room for one of this kind."""
        for other in (table.state.mode for table in self._tables.open(player)):
            if mode.leaving_forfeits and other.leaving_forfeits:
                raise Refused(other.too_many)  # nobody can stay at two tables
        if len(self._tables.open(player, mode)) >= mode.most_open:
            raise Refused(mode.too_many)

    async def check_allowance(self, caller: Caller, *, keep_one: bool = False) -> None:
        """Raise Refused if they may not start a game yet; with `keep_one`, if not two."""
        self._limits.check_new_game(caller)
        if not (limit := self._context.config.game.games_per_day):
            return
        if await self._has_had(caller, limit):
            raise Refused(_limit_reached("You have", limit))
        if keep_one and await self._has_had(caller, limit - 1):
            raise Refused("You have one game left today, and it is kept for your seat.")

    async def start(
        self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None = None
    ) -> Table:
        """Start a game. `adjust` runs in the transaction that creates it, and may refuse it."""
        return await self._context.tasks.shielded(self._start(terms, seats, adjust))

    async def start_cards(
        self, terms: Terms, seats: Sequence[Seat], also: Callable[[sqlite3.Connection], None]
    ) -> list[Table]:
        """Start a game for each seat, all on one seed. `also` runs in the same transaction."""
        cup = self._new_cup()
        setups = [self._setup(terms, [seat], cup) for seat in seats]

        def create(db: sqlite3.Connection) -> list[Setup]:
            also(db)
            return [games.create(db, setup, None) for setup in setups]

        created = await self._context.db.write(create)
        states = [TableState(setup, setup.new_game(), waits=True) for setup in created]
        return [self._tables.begin(state) for state in states]

    async def _has_had(self, caller: Caller, count: int) -> bool:
        """Whether they have started so many games today."""
        if caller.player.guest and self._limits.guest_games(caller) >= count:
            return True
        context = self._context
        return await context.db.read(games.has_started, caller.player.id, count, context.today)

    async def _start(self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None) -> Table:
        context, limit = self._context, self._context.config.game.games_per_day
        setup = self._setup(terms, seats, self._new_cup())
        deadline = self._tables.umpire.deadline(TableState(setup, setup.new_game()))
        accounts = [seat.account for seat in seats if seat.account]
        over_limit = (
            setup.terms.rated
            and not terms.mode.turns_wait  # such a game ends on another day
            and not await context.db.read(ratings.may_rate, accounts, setup.day)
        )
        setup = await context.db.write(_create, setup, deadline, limit, adjust)
        table = self._tables.begin(TableState(setup, setup.new_game(), 0, deadline))
        if over_limit:
            table.add(OVER_LIMIT)
        return table

    def _new_cup(self) -> Cup:
        return Cup(new_seed(), self._context.config.game.dice)

    def _setup(self, terms: Terms, seats: Sequence[Seat], cup: Cup) -> Setup:
        """Make the setup of a new game, and count it against its players' limits."""
        game_id = secrets.token_hex(6)
        for caller in self._online.among(players_in(seats)):
            self._limits.count_new_game(caller)
        return Setup(
            game_id,
            evolve(terms.allowed(seats), sheet=terms.sheet or game_id),
            tuple(evolve(seat, stream=place) for place, seat in enumerate(seats)),
            cup,
            self._context.clock.now(),
            self._context.today,
        )


def person(player: Player) -> Seat:
    return Person(player.name, player.id, guest=player.guest)


def bots(levels: Iterable[str]) -> list[Seat]:
    seats: list[Seat] = []
    seen = Counter[str]()
    for level in levels:
        seen[level] += 1
        name = LEVELS[level].name + (f" {seen[level]}" if seen[level] > 1 else "")
        seats.append(Bot(tagged(name, "bot"), level))
    return seats


def drawn(seats: Sequence[Seat]) -> list[Seat]:
    return secrets.SystemRandom().sample(seats, len(seats))


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def _create(
    db: sqlite3.Connection, setup: Setup, deadline: float | None, limit: int, adjust: Adjust | None
) -> Setup:
    for seat in setup.seats:
        if seat.player and not players.by_id(db, seat.player):
            raise Refused("That player is gone.")
        if limit and seat.player and games.has_started(db, seat.player, limit, setup.day):
            raise Refused(_limit_reached(f"{seat.name} has", limit))
    return games.create(db, adjust(db, setup) if adjust else setup, deadline)


def _limit_reached(who: str, limit: int) -> str:
    return f"{who} had today's {counted(limit, 'game')}. Call again tomorrow."
