"""The lobby: one overview of the hall, shared by everyone there, and its wall."""

from collections.abc import Callable, Iterator
from itertools import islice

from doorserver.hall.callers import Online
from doorserver.hall.context import Context
from doorserver.hall.offers import Offers
from doorserver.hall.ships_log import ShipsLog
from doorserver.hall.tables import Tables
from doorserver.model.games import Terms
from doorserver.model.logbook import Logbook
from doorserver.model.messages import Remark
from doorserver.model.players import Player
from doorserver.model.rows import OVERVIEW_ROWS, OpenTable, Overview
from doorserver.rules.rulesets import Ruleset
from doorserver.store import social

WALL_LINES = 30


class Lobby:
    def __init__(
        self, context: Context, online: Online, offers: Offers, tables: Tables, log: ShipsLog
    ) -> None:
        self._context, self._online, self._offers, self._tables = context, online, offers, tables
        self._log, self.topic = log, context.lobby
        self.wall: tuple[Remark, ...] = ()
        self._overview = Overview((), 0, (), 0, ())
        self._edition = -1
        self._hosts: dict[tuple[str, bool], Player | None] = {}  # of this edition
        self._logbook, self._logged = Logbook(), (-1, "")
        self._minute, self._today = -1.0, ""

    @property
    def overview(self) -> Overview:
        if self._edition != self.topic.edition:
            self._edition = self.topic.edition
            self._hosts.clear()
            callers = islice(reversed(self._online.values()), OVERVIEW_ROWS)
            self._overview = Overview(
                tuple(islice(self.open_tables(), OVERVIEW_ROWS)),
                sum(1 for _ in self._offers) + len(self._tables.on_show),
                tuple((caller.player.name, caller.whereabouts) for caller in callers),
                len(self._online),
                self.wall,
            )
        return self._overview

    def host_for(self, player: Player, rules: Ruleset, terms: Callable[[], Terms]) -> Player | None:
        """Whom a quick match by these rules would seat them with. A crowd shares the search."""
        if not self.overview.table_count:
            return None
        if (alike := (rules.id, player.guest)) not in self._hosts:
            offer = self._offers.match_for(player, terms())
            self._hosts[alike] = offer.members[0] if offer else None
        return self._hosts[alike]

    @property
    def today(self) -> str:
        """Every page of the lobby needs it, so the calendar is asked only once a minute."""
        if self._minute != (minute := self._context.clock.now() // 60):
            self._minute, self._today = minute, self._context.today
        return self._today

    @property
    def logbook(self) -> Logbook:
        """Its sentences are made once for everyone."""
        if self._logged != (moment := (self.topic.edition, self.today)):
            self._logged, log, yesterday = moment, self._log, self._log.yesterday
            self._logbook = Logbook(
                tuple(it.sentence(yesterday) for it in log.winners),
                tuple(it.sentence(yesterday) for it in log.latest[:OVERVIEW_ROWS]),
            )
        return self._logbook

    def open_tables(self) -> Iterator[OpenTable]:
        for offer in self._offers:
            names = tuple(player.name for player in offer.members)
            taken = f"{offer.taken} of {offer.size}, {offer.terms.mode.caption or 'waiting'}"
            yield OpenTable(offer.id, names, offer.terms_so_far, taken, waiting=True)
        for table in self._tables.on_show.values():
            setup, progress = table.state.setup, f"round {table.state.game.round}"
            if table.watchers:
                progress += f", {table.watchers} watching"
            names = tuple(seat.name for seat in setup.seats)
            yield OpenTable(setup.id, names, setup.terms, progress, waiting=False)

    async def load_wall(self) -> None:
        posts = await self._context.db.read(social.wall, (), 0, WALL_LINES)
        self.wall = tuple(reversed(posts))
        self.topic.changed()

    def post(self, remark: Remark) -> None:
        self.wall = (*self.wall, remark)[-WALL_LINES:]
        self._context.write_later(social.write_on_wall, remark.text, remark.name, remark.player)
        self.topic.changed()

    def take_down(self, text: str, later: int) -> None:
        """The line with these words that has so many `later` ones like it, if it is still on show.

        The others stay the objects that they were, by which a caller in lines has heard them.
        """
        alike = [place for place, remark in enumerate(self.wall) if remark.text == text]
        if later < len(alike):
            place = alike[-1 - later]
            self.wall = self.wall[:place] + self.wall[place + 1 :]
            self.topic.changed()
