"""The lobby: one overview of the services, shared by everyone there."""

from collections.abc import Callable, Iterator
from itertools import islice

from doorserver.clock import local
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.matchmaking import Matchmaking
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.players.callers import Caller, Online, Presence
from doorserver.hall.records import Records
from doorserver.hall.tables import Tables
from doorserver.model.games import Terms
from doorserver.model.names import short
from doorserver.model.rows import OVERVIEW_ROWS, OpenTable, Overview
from doorserver.model.ships_log import Logbook
from doorserver.rules.rulesets import Ruleset


class Lobby:
    def __init__(
        self,
        context: Context,
        online: Online,
        inbox: Inbox,
        records: Records,
        tables: Tables,
        matchmaking: Matchmaking,
    ) -> None:
        self._context, self._online, self._wall = context, online, inbox.wall
        self._log, self._tables, self._offers = records.ships_log, tables.loaded, matchmaking.offers
        self._gatherings = matchmaking.gatherings
        self.topic = context.lobby
        self._overview = Overview((), 0, (), 0, ())
        self._edition = -1
        self._for_two: dict[str, list[Offer]] = {}  # of this edition, by rules
        self._logbook, self._logged = Logbook(), (-1, "")
        self._minute, self._today = -1.0, ""

    @property
    def overview(self) -> Overview:
        if self._edition != self.topic.edition:
            self._edition = self.topic.edition
            self._for_two.clear()
            callers = islice(reversed(self._online.values()), OVERVIEW_ROWS)
            waiting = sum(1 for _ in self._offers) + len(self._gatherings.listed)
            self._overview = Overview(
                tuple(islice(self.open_tables(), OVERVIEW_ROWS)),
                waiting + len(self._tables.on_show),
                tuple((caller.player.name, caller.whereabouts) for caller in callers),
                len(self._online),
                self._wall.latest,
            )
        return self._overview

    def host_for(
        self, caller: Caller, rules: Ruleset, terms: Callable[[], Terms]
    ) -> Presence | None:
        """Whom a quick match by these rules would seat them with. A crowd shares the search."""
        if not self.overview.table_count:
            return None
        if rules.id not in self._for_two:
            self._for_two[rules.id] = self._offers.for_two(terms())
        return next((it.host for it in self._for_two[rules.id] if it.suits(caller.presence)), None)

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
            doing = "away" if offer.away else offer.terms.mode.caption or "waiting"
            taken = f"{offer.taken} of {offer.size}, {doing}"
            yield OpenTable(offer.id, offer.number, names, offer.terms_so_far, taken, waiting=True)
        yield from map(self._event, self._gatherings.listed)
        for table in self._tables.on_show.values():
            setup, progress = table.state.setup, f"round {table.state.game.round}"
            if table.watchers:
                progress += f", {table.watchers} watching"
            names = tuple(seat.name for seat in setup.seats)
            yield OpenTable(setup.id, setup.table, names, setup.terms, progress, waiting=False)

    def _event(self, event: Gathering) -> OpenTable:
        entry, plan, count = event.entry, event.plan, len(event.members)
        name = f"{short(event.host.name, 12)}'s event" if event.host else "An event"
        name, progress = "Games night" if plan.starts else name, f"{count} joined"
        if not event.is_waiting:
            progress = f"game {len(event.rounds.cards)} of {plan.games}"
        elif plan.starts:
            when = local(plan.starts, self._context.config.board.timezone)
            progress = f"{when:%a %H:%M}, {progress}"
        return OpenTable(
            entry.id, entry.number, (name,), plan.terms, progress, event.has_more_games
        )
