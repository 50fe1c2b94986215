"""One caller's view of a table: what everyone sees, and their own note, hint and tumble."""

import asyncio
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from doorserver.hall.hall import Hall
from doorserver.hall.tables import Chair, Scene
from doorserver.hall.tables.state import Claim, TableState
from doorserver.model.coaching import Why
from doorserver.model.cues import cue
from doorserver.model.games import void_of_game
from doorserver.model.modes import Ladder
from doorserver.model.names import short
from doorserver.pages.page import Page
from doorserver.pages.table import Cards, GameOver, Play, Suggestion, TableBody
from doorserver.screens.table.page import Personal, cards_of, game_over, play_of, table_page
from doorserver.screens.wording import top_scores, why_no_score

_FRAME_SECONDS = 0.09
_PROGRESS_SECONDS = 0.5
_CALM_SECONDS, _CALM_TICK = 30, 5  # above the first, the clock moves in steps of the second
_YESTERDAYS = "This is yesterday's game. It counts until an hour after midnight."
_TOO_LATE = "This day's game no longer counts. For today's, leave, and " + cue(
    "type D.", "tap Daily."
)
_FINISHED_LATE = "This game was finished too late to count: its day has closed."


class _Passing(NamedTuple):
    """What lasts only until the move that follows `seq`."""

    seq: int
    note: str = ""
    hint: tuple[Suggestion, ...] = ()
    why: Why | None = None
    lands: float = 0.0  # when the dice stop tumbling; 0 if they are still


_NOTHING = _Passing(-1)


class TableView:
    __slots__ = (
        *("_by_face", "_chair", "_hall", "_last", "teaching"),
        *("_made_from", "_page", "_cards", "_beside"),
    )

    def __init__(self, hall: Hall, chair: Chair, by_face: bool) -> None:
        self._hall, self._chair, self._by_face = hall, chair, by_face
        self.teaching = False
        self._last = _NOTHING
        self._made_from: object = None
        self._page: Page  # without its body
        self._cards: Cards
        self._beside: Play | GameOver

    @property
    def note(self) -> str:
        return self._passing().note

    @property
    def hint(self) -> tuple[Suggestion, ...]:
        return self._passing().hint

    @property
    def tumbling(self) -> bool:
        return bool(self._last.lands and self._passing().lands)

    @property
    def due_to_land(self) -> bool:
        return self.tumbling and asyncio.get_running_loop().time() >= self._last.lands

    def tumble(self, seconds: float) -> None:
        self._change(lands=asyncio.get_running_loop().time() + seconds)

    def land(self) -> None:
        self._change(lands=0.0)

    def say(self, note: str) -> None:
        self._change(note=note, hint=(), why=None)

    def suggest(self, hint: tuple[Suggestion, ...], why: Why | None = None) -> None:
        self._change(hint=hint, why=why)

    def page(self) -> Page:
        """The page. Most of it outlasts holds, picks and talk, and is kept until it changes."""
        scene, overdue = self._chair.scene, self._chair.overdue
        seconds, tick = self._clock(scene.state)
        sources = (scene.state, scene.present, scene.watchers, scene.standings, self._last, overdue)
        if sources != self._made_from:
            self._make(scene, overdue)
            # The high scores and the solver's progress are not among the sources.
            lasting = not (scene.state.game.over or self._bots_unready(scene.state))
            self._made_from = sources if lasting else None
        if self._cards.pick != scene.pick:
            self._cards = self._cards._replace(pick=scene.pick)
        if self._beside.talk is not scene.feed and isinstance(self._beside, Play):
            self._beside = self._beside._replace(talk=scene.feed)
        body = TableBody(self._cards, self._beside, self._chair.held, seconds, self.teaching)
        # Made afresh, which is quicker than `_replace`, as this is on the way of every key.
        title, _, keys, detail, status, note, refresh, choice_key, costly = self._page[:9]
        tells, game_id = self._chair.news, scene.state.setup.id
        return Page(
            title,
            body,
            keys,
            detail,
            status,
            note,
            refresh or tick,
            choice_key,
            costly,
            tells,
            game_id,
        )

    def _passing(self) -> _Passing:
        return self._last if self._last.seq == self._chair.state.seq else _NOTHING

    def _change(self, **changes: Any) -> None:
        self._last = self._passing()._replace(seq=self._chair.state.seq, **changes)

    def _make(self, scene: Scene, overdue: Sequence[int]) -> None:
        hall, state = self._hall, scene.state
        ending = refresh = None
        _, note, hint, why, lands = self._passing()
        note = note or self._standing_note(state, overdue)
        personal = Personal(note, hint, "", bool(overdue), self._by_face, self._chair.guest, why)
        if state.setup.seats[1:] and not (self._chair.seated or state.game.over):
            personal = personal._replace(chances=hall.coach.win_chances(state.game))
        if state.game.over:
            top = top_scores(hall, state.setup.ladder, state.setup.id)
            sealed = hall.records.is_sealed(state.setup)
            ending = game_over(scene, self._chair.player, top, sealed)
        elif lands:
            personal = personal._replace(tumble="STOP ROLL" if lands == math.inf else "ROLLING")
            refresh = _FRAME_SECONDS
        elif self._bots_unready(state):
            progress = hall.coach.progress(state.game.rules)
            personal = personal._replace(note=f"The bots are getting ready: {progress:.0%}")
            refresh = _PROGRESS_SECONDS
        viewer = self._chair.player
        self._page = table_page(state, viewer, personal, refresh)
        self._cards = cards_of(scene, viewer, personal)
        self._beside = ending or play_of(scene, viewer, personal)

    def _standing_note(self, state: TableState, overdue: Sequence[int]) -> str:
        seats = state.setup.seats
        if self._chair.too_late:
            return _FINISHED_LATE if state.game.over else _TOO_LATE
        if state.game.over:
            mine = (
                seat for seat, sitter in enumerate(seats) if sitter.player == self._chair.player
            )
            return next((why_no_score(state.setup, state.game, seat) for seat in mine), "")
        if state.mode.in_rounds and state.game.misses[0] and not state.game.dice:
            return "Your last turn was played for you."
        if overdue and state.mode.leaving_forfeits:
            away = f"{short(seats[overdue[0]].name, 16)} has been away too long"
            if void_of_game(seats, self._chair.foresee(Claim())):
                return f"{away}{cue(': W', ', so a claim')} calls the game off."
            return f"{away}{cue(': W claims', ', so you may claim')} the win."
        if state.mode.ladder is Ladder.ITS_DAY and state.setup.day < self._hall.lobby.today:
            return _YESTERDAYS
        return ""

    def _bots_unready(self, state: TableState) -> bool:
        return state.mover.automatic and not self._hall.coach.ready(state.game.rules)

    def _clock(self, state: TableState) -> tuple[int | None, float | None]:
        """The seconds to show, and how long until that changes."""
        if state.deadline is None:
            return None, None
        left = state.deadline - self._hall.clock.steady()
        if left <= 0:
            return 0, None
        tick = 1 if left <= _CALM_SECONDS else _CALM_TICK if left < 3600 else 60
        return math.ceil(left / tick) * tick, left % tick + 0.01
