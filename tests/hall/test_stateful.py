"""Random joins, moves, drops, time-outs and restarts, checked against the log."""

import asyncio
import json
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from doorserver.cli.export import exported
from doorserver.config.settings import Config
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.hall import Hall
from doorserver.hall.matchmaking import starter
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.players.callers import Caller
from doorserver.hall.tables.state import Claim, Resign, Roll, Score
from doorserver.model.games import Person, Terms
from doorserver.model.modes import LIVE, SOLO
from doorserver.model.news import NewsKind
from doorserver.model.players import BoardIdentity
from doorserver.rules.record import check
from doorserver.rules.rulesets import CLASSIC
from doorserver.store import games, scores
from doorserver.store.database import Database
from tests.harness.clock import SimulatedClock
from tests.harness.seeds import fix_seed, keep_seat_order

TERMS = Terms(LIVE, CLASSIC, 90, public=True, rated=True)
people = st.sampled_from(["Ann", "Bob", "Cy", "a guest"])


class DeadLine:
    def __getattr__(self, name):
        return lambda *_: None


class HallMachine(RuleBasedStateMachine):
    solved = None  # the solver's tables
    endings = 0  # games finished, over all runs
    told = 0  # and results that reached a player

    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner()
        self.folder = tempfile.TemporaryDirectory()
        self.clock = SimulatedClock()
        self.seen = {}  # the newest table that anyone could have been shown, by game
        self.results = Counter()  # how often each player has been shown each game's
        self.run(self.start())

    def run(self, work):
        async def step():
            with suppress(Refused):
                await work
            await self.hall.idle()
            self.seen |= {id: table.state for id, table in self.tables.by_id.items()}

        self.runner.run(step())

    async def start(self):
        self.db = Database(Path(self.folder.name) / "test.db")
        self.hall, self.callers = Hall(Context(Config(), self.db, self.clock), self.solved), {}
        self.tables, self.sitting = self.hall.tables.loaded, {}
        await self.hall.open()

    async def stop(self):
        for caller in list(self.sitting):
            self.stand_up(caller)
        await self.hall.close()
        await self.db.close()

    async def caller(self, name, again=False):
        if name not in self.callers or again:
            guest = name == "a guest"
            if guest and again and name in self.callers:
                self.hall.depart(self.callers[name])
            player = (
                await self.hall.players.guests.admit()
                if guest
                else await self.hall.players.accounts.vouched(BoardIdentity("T", name))
            )
            self.stand_up(self.callers.get(name))
            presence = self.hall.players.online.presence_of(player)
            self.callers[name] = Caller(presence, DeadLine(), "test", "", 0)
            await self.hall.arrive(self.callers[name], player)
        return self.callers[name]

    def stand_up(self, caller):
        self.sitting.pop(caller, ExitStack()).close()

    @initialize(rounds=st.sampled_from([80, 20, 1]))
    def begin_with_a_game(self, rounds):
        self.join("Ann", "match")
        self.join("Bob", "match")
        self.sit_down_or_stand_up("Ann")
        self.play(rounds, frozenset(), twice=False)

    @rule(name=people)
    def call_again(self, name):
        self.run(self.caller(name, again=True))

    @rule(name=people, how=st.sampled_from(["match", "match", "three", "solo"]))
    def join(self, name, how):
        async def work():
            caller = await self.caller(name)
            if how == "solo":
                await self.hall.matchmaking._starter.start(
                    Terms(SOLO, CLASSIC), [starter.person(caller.player)]
                )
            elif how == "three":
                await self.hall.matchmaking.offers.open(caller, Offer(TERMS, 3, [], ["easy"]))
            else:
                await self.hall.matchmaking.offers.quick_match(caller, TERMS)

        self.run(work())

    @rule(
        moves=st.sampled_from([80, 20, 3]),
        held=st.frozensets(st.integers(0, 4)),
        twice=st.booleans(),
    )
    def play(self, moves, held, twice):
        async def work():
            for _ in range(moves):
                for table in list(self.tables.by_id.values()):
                    state, game = table.state, table.state.game
                    if state.mover.player in self.hall.online:
                        rolling = not game.dice or (game.rolls == 1 and 0 < len(held) < 5)
                        move = (
                            Roll(held if game.dice else frozenset())
                            if rolling
                            else Score(min(game.options))
                        )
                        acts = [
                            self.tables.umpire.act(state.mover.player, table, state.seq, move)
                            for _ in range(1 + twice)
                        ]
                        outcomes = await asyncio.gather(*acts, return_exceptions=True)
                        assert outcomes.count(None) <= 1
                        assert all(it is None or isinstance(it, Refused) for it in outcomes)
                        self.seen[state.setup.id] = table.state

        self.run(work())

    @rule(name=people)
    def resign(self, name):
        async def work():
            player = (await self.caller(name)).player.id
            for table in self.tables.of(player)[:1]:
                await self.tables.umpire.act(player, table, table.state.seq, Resign())

        self.run(work())

    @rule(name=people)
    def drop(self, name):
        async def work():
            if caller := self.callers.pop(name, None):
                self.stand_up(caller)
                self.hall.depart(caller)

        self.run(work())

    @rule(name=people, away=st.booleans())
    def line_goes_quiet_or_comes_back(self, name, away):
        async def work():
            self.hall.set_away(await self.caller(name), away)

        self.run(work())

    @rule(name=people)
    def sit_down_or_stand_up(self, name):
        async def work():
            caller = await self.caller(name)
            if caller in self.sitting:
                self.sitting.pop(caller).close()
            elif chairs := self.hall.tables.of(caller):
                self.sitting[caller] = ExitStack()
                self.sitting[caller].enter_context(chairs[0].taken())

        self.run(work())

    @rule(name=people)
    def claim(self, name):
        async def work():
            for chair in self.hall.tables.of(await self.caller(name)):
                await chair.play(Claim(), chair.state)

        self.run(work())

    @rule(name=people)
    def look(self, name):
        self.run(self.shown_to(name))

    async def shown_to(self, name):
        """What the caller's table shows reaches them, or else what their lobby does."""
        caller = await self.caller(name)
        box = self.hall.inbox.of(caller)
        items = box.at_table if caller in self.sitting else box.news
        fresh = [item for item in items if item.id not in box.told and not caller.away]
        self.hall.inbox.mark_told(caller, [item.id for item in fresh])
        for item in fresh:
            if item.kind is NewsKind.RESULT and not caller.player.guest:
                self.results[await self.db.read(reader_and_game, item.id)] += 1

    @rule(seconds=st.sampled_from([1, 91, 700]))
    def wait(self, seconds):
        async def work():
            self.clock.advance(seconds)

        self.run(work())

    @rule()
    def restart(self):
        async def work():
            await self.stop()
            await self.start()

        self.run(work())

    @invariant()
    def nothing_that_was_shown_is_missing_from_the_log(self):
        async def work():
            for game_id, state in self.seen.items():
                record = await self.db.read(games.find, game_id)
                assert record.setup.new_game().replay(record.events[: state.seq]) == state.game
                assert len(record.events) >= state.seq

        self.runner.run(work())

    @invariant()
    def everyone_on_has_their_games_and_at_most_one_live_seat(self):
        async def are_loaded(player):
            stored = {it.setup.id for it in await self.db.read(games.under_way, player)}
            return stored <= {table.state.setup.id for table in self.tables.of(player)}

        async def work():
            for player in list(self.hall.online):
                tables = self.tables.of(player)
                assert (
                    sum(it.state.mode is LIVE and bool(it.state.seats_of(player)) for it in tables)
                    <= 1
                )
                # A game that starts or ends by itself is in the store a moment before the hall.
                await self.hall.idle()
                assert await are_loaded(player)

        self.runner.run(work())

    @invariant()
    def finished_games_verify_and_each_score_counts_once(self):
        def read(db):
            with db:
                db.execute("BEGIN")
                return list(games.finished(db)), scores.top(db, CLASSIC.id, "", 0, 999)

        async def work():
            records, entries = await self.db.read(read)
            earned = [
                (record.setup.id, seat, card.total)
                for record in records
                for seat, card in enumerate(check(as_json(record)).cards)
                if card.complete and record.setup.seats[seat].account
            ]
            assert sorted(earned) == sorted((it.game, it.seat, it.score) for it in entries)
            HallMachine.endings += len(earned)

        self.runner.run(work())

    @invariant()
    def nobody_is_shown_a_result_twice(self):
        assert set(self.results.values()) <= {1}

    def everyone_is_shown_each_of_their_results(self):
        records = self.runner.run(self.db.read(lambda db: list(games.finished(db))))
        for name in ("Ann", "Bob", "Cy"):
            self.call_again(name)
            self.look(name)
        for record in records:
            people = [seat for seat in record.setup.seats if isinstance(seat, Person)]
            for seat in (it for it in people if it.account and len(people) > 1):
                assert self.results[seat.account, record.setup.number] == 1
                HallMachine.told += 1

    def teardown(self):
        try:
            self.everyone_is_shown_each_of_their_results()
        finally:
            self.runner.run(self.stop())
            self.runner.close()
            self.folder.cleanup()


def reader_and_game(db, item):
    return tuple(db.execute("SELECT player, game FROM news WHERE id = ?", (item,)).fetchone())


def as_json(record):
    return json.loads(json.dumps(exported(record)))


def test_the_hall_keeps_its_promises_whatever_happens(solved, caplog, monkeypatch):
    fix_seed(monkeypatch)
    keep_seat_order(monkeypatch)
    HallMachine.solved = solved
    run_state_machine_as_test(
        HallMachine,
        settings=settings(phases=[Phase.generate], max_examples=20, stateful_step_count=40),
    )
    assert HallMachine.endings and HallMachine.told
    assert not [record.getMessage() for record in caplog.records if record.exc_info]
