"""One caller's view of a table: what everyone sees, and their own note, hint and tumble."""

import asyncio
import math
from typing import NamedTuple

from doorserver.hall.chairs import Chair, Scene
from doorserver.hall.hall import Hall
from doorserver.hall.state import TableState
from doorserver.pages.bodies import TopScores
from doorserver.pages.page import Page
from doorserver.pages.table import Suggestion, TableBody
from doorserver.screens.table.page import Aside, table_page

_FRAME_SECONDS = 0.09
_PROGRESS_SECONDS = 0.5
_CALM_SECONDS, _CALM_TICK = 30, 5  # above the first, the clock moves in steps of the second


class _Passing(NamedTuple):
    """What lasts only until the next move."""

    seq: int
    note: str = ""
    hint: tuple[Suggestion, ...] = ()
    lands: float = 0.0  # when the dice stop tumbling; 0 if they are still


class TableView:
    __slots__ = ("_chair", "_hall", "_kept", "_last", "_made_from", "teaching")

    def __init__(self, hall: Hall, chair: Chair) -> None:
        self._hall, self._chair = hall, chair
        self.teaching = False
        self._last = _Passing(-1)
        # Most of a page outlasts many holds, so it is made again only when its sources change.
        self._made_from: tuple[Scene, Aside] | None = None
        self._kept: Page

    @property
    def note(self) -> str:
        return self._passing.note

    @property
    def tumbling(self) -> bool:
        return bool(self._passing.lands)

    @property
    def due_to_land(self) -> bool:
        lands = self._passing.lands
        return bool(lands) and asyncio.get_running_loop().time() >= lands

    def tumble(self, seconds: float) -> None:
        self._last = self._passing._replace(lands=asyncio.get_running_loop().time() + seconds)

    def land(self) -> None:
        self._last = self._passing._replace(lands=0.0)

    def say(self, note: str) -> None:
        self._last = self._passing._replace(note=note, hint=())

    def suggest(self, hint: tuple[Suggestion, ...]) -> None:
        self._last = self._passing._replace(hint=hint)

    def page(self) -> Page:
        chair, scene = self._chair, self._chair.scene
        seconds, refresh = self._clock(scene.state)
        aside = self._aside(scene.state, time_is_up=seconds == 0)
        if self._bots_unready(scene.state):
            progress = self._hall.coach.progress(scene.state.game.rules)
            aside = aside._replace(note=f"The bots are getting ready: {progress:.0%}")
            refresh = _PROGRESS_SECONDS
        if (scene, aside) != self._made_from:
            self._made_from, self._kept = (scene, aside), table_page(scene, chair.player, aside)
        title, body, keys, detail, status, note, *_ = self._kept
        assert isinstance(body, TableBody)
        body = TableBody(body.cards, body.beside, chair.held, seconds, self.teaching)
        return Page(
            title, body, keys, detail, status, note, _FRAME_SECONDS if aside.tumble else refresh
        )

    @property
    def _passing(self) -> _Passing:
        seq = self._chair.state.seq
        return self._last if self._last.seq == seq else _Passing(seq)

    def _aside(self, state: TableState, time_is_up: bool) -> Aside:
        _, note, hint, lands = self._passing
        if state.game.over:
            entries = self._hall.records.top[state.setup.ladder]
            return Aside(
                note, top=TopScores(entries, self._hall.config.game.top_scores, state.setup.id)
            )
        tumble = ""
        if lands:
            tumble = "STOP ROLL" if lands == math.inf else "ROLLING"
        return Aside(note, hint, tumble, time_is_up and self._chair.may_claim)

    def _bots_unready(self, state: TableState) -> bool:
        game = state.game
        return state.mover.automatic and not game.over and not self._hall.coach.ready(game.rules)

    def _clock(self, state: TableState) -> tuple[int | None, float | None]:
        """The seconds to show, and how long until that changes."""
        if state.deadline is None:
            return None, None
        left = state.deadline - self._hall.clock.steady()
        if left <= 0:
            return 0, None
        tick = 1 if left <= _CALM_SECONDS else _CALM_TICK if left < 3600 else 60
        return math.ceil(left / tick) * tick, left % tick + 0.01
