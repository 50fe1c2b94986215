"""The solver, kept off the event loop: its tables, and the moves and reviews made with them."""

import asyncio
import logging
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.tasks import Chore
from doorserver.hall.topics import Topic
from doorserver.model.coaching import Why
from doorserver.model.games import Record
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game
from doorserver.rules.rulesets import RULESETS, Ruleset

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice
    from doorserver.solver.review import Contest, Review
    from doorserver.solver.tables import Values

T = TypeVar("T")
RETRY_SECONDS = 60
log = logging.getLogger(__name__)


class Coach:
    """Runs the solver in a thread, and imports it there too, as numpy would hold up the start."""

    def __init__(self, context: Context, directory: Path) -> None:
        self._context, self._directory = context, directory
        self._thinking = ThreadPoolExecutor(1, "solver")
        self._values: dict[str, Values] = {}
        self._ready = {rules: asyncio.Event() for rules in RULESETS}
        self._fraction = dict.fromkeys(RULESETS, 0.0)
        self.trouble = ""  # why the last build failed
        self.topic = Topic()
        self._preparing = Chore(context.tasks, self._prepare)

    def ready(self, rules: Ruleset) -> bool:
        return rules.id in self._values

    def progress(self, rules: Ruleset) -> float:
        """How much of the work up to and including this ruleset's table is done."""
        order = list(self._fraction)
        due = order[: order.index(rules.id) + 1]
        return sum(self._fraction[name] for name in due) / len(due)

    def close(self) -> None:
        self._thinking.shutdown(cancel_futures=True)

    async def decide(self, level: str, game: Game) -> "Choice":
        values = await self.when_ready(game.rules)
        from doorserver.solver.bots import decide

        return await self._think(decide, level, values, game)

    async def total_alone(self, level: str, rules: Ruleset, cup: Cup) -> int:
        """What a bot of that level scores in a game of one seat."""
        values = await self.when_ready(rules)
        from doorserver.solver.bots import total_alone

        return await self._think(total_alone, level, values, rules, cup)

    async def choices(self, game: Game) -> "list[Choice]":
        values = await self.when_ready(game.rules)
        from doorserver.solver.advice import choices

        return await self._think(choices, values, game.card, game.dice, game.rolls_left)

    async def review(self, record: Record) -> "tuple[Review, ...]":
        values = await self.when_ready(record.setup.terms.rules)
        from doorserver.solver.review import review

        return await self._think(review, values, len(record.setup.seats), record.events)

    async def contest(self, record: Record, reviews: "Sequence[Review]") -> "Contest":
        values = await self.when_ready(record.setup.terms.rules)
        from doorserver.solver.review import contest

        return await self._think(contest, values, record.events, reviews)

    async def why(self, game: Game, better: "Choice", other: "Choice") -> Why:
        values = await self.when_ready(game.rules)
        from doorserver.solver.reasons import why

        return await self._think(why, values, game, better, other)

    def win_chances(self, game: Game) -> tuple[float, ...]:
        """Each seat's chance as the turn began, once the table is ready. It needs no thread."""
        if not self.ready(game.rules):
            return ()
        from doorserver.solver.winning import win_chances

        return win_chances(self._values[game.rules.id], game.cards, game.gone)

    def check_ready(self, rules: Ruleset) -> None:
        if not self.ready(rules):
            raise Refused(f"The solver is still at work: {self.progress(rules):.0%}.")

    async def when_ready(self, rules: Ruleset) -> "Values":
        await self._ready[rules.id].wait()
        return self._values[rules.id]

    async def _think(self, work: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thinking, work, *args)

    async def _prepare(self) -> None:
        """Load every table, first building those that are missing, damaged or stale."""
        first = self._context.config.game.rules
        self._fraction = {first: 0.0} | self._fraction
        for module in ("bots", "reasons", "review"):
            await self._think(import_module, f"doorserver.solver.{module}")
        while missing := [name for name in self._fraction if not await self._load(name)]:
            log.info("building the solver's tables for %s", ", ".join(missing))
            self.trouble = await self._build(missing)
            if self.trouble:
                log.error("cannot build the solver's tables: %s", self.trouble)
                self.topic.changed()
                self._preparing.wake_in(RETRY_SECONDS)
                return

    async def _load(self, name: str) -> bool:
        from doorserver.solver.tables import load

        if name not in self._values and (
            values := await self._think(load, RULESETS[name], self._directory)
        ):
            self._values[name], self._fraction[name] = values, 1.0
            self._ready[name].set()
            self.topic.changed()
        return name in self._values

    async def _build(self, names: list[str]) -> str:
        """Build these tables in a subprocess. Returns what went wrong, if anything did."""
        command = [sys.executable, "-P", "-m", "doorserver.solver.build", str(self._directory)]
        try:
            builder = await asyncio.create_subprocess_exec(
                *command,
                *names,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
        except OSError as error:
            return str(error)
        assert builder.stdout
        last = "the builder was stopped"
        try:
            async for output in builder.stdout:
                name, _, news = output.decode(errors="replace").strip().partition(" ")
                if name not in names:
                    last = f"{name} {news}"
                elif news == "done":
                    await self._load(name)
                else:
                    self._fraction[name] = float(news)
                    self.topic.changed()
        except BaseException:
            with suppress(ProcessLookupError):
                builder.kill()
            raise
        finally:
            await builder.wait()
        return "" if all(name in self._values for name in names) else last
