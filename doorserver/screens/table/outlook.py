"""One caller's sight of a table: the shared room, plus their own tumble, note and hint."""

import asyncio
import math
import random

from doorserver.hall.table import Table
from doorserver.rules.rulesets import Dice
from doorserver.screens.table.instructions import instructions
from doorserver.screens.table.view import Scene, still_panes, table_panes
from doorserver.screens.widgets.parts import Row
from doorserver.session import Session
from doorserver.term.frame import Frame, Pane

TUMBLE_SECONDS = 0.45
_FRAME_SECONDS = 0.09
_PROGRESS_SECONDS = 0.5
_CALM_SECONDS, _CALM_TICK = 30, 5  # above the first, the clock moves in steps of the second


class Outlook:
    __slots__ = (
        "_lands",
        "_room",
        "_scene",
        "_seq",
        "_session",
        "_still",
        "hint",
        "note",
        "teaching",
    )

    def __init__(self, session: Session, table: Table) -> None:
        self._session, self._room = session, table
        self.note = ""
        self.hint: tuple[Row, ...] = ()
        self.teaching = False
        self._lands = 0.0  # when the dice stop tumbling; 0 if they are still
        self._seq = table.state.seq  # the moment that the three above belong to
        self._scene: Scene | None = None
        self._still: tuple[Pane, ...] = ()

    @property
    def tumbling(self) -> bool:
        return bool(self._lands) and self._seq == self._room.state.seq

    @property
    def due_to_land(self) -> bool:
        return self.tumbling and asyncio.get_running_loop().time() >= self._lands

    def tumble(self, seconds: float) -> None:
        self.catch_up()
        self._lands = asyncio.get_running_loop().time() + seconds

    def land(self) -> None:
        self._lands = 0.0

    def say(self, note: str) -> None:
        """To this caller alone, until the next move."""
        self.catch_up()
        self.note, self.hint = note, ()

    def catch_up(self) -> None:
        if self._seq != self._room.state.seq:
            self._seq, self.note, self.hint, self._lands = self._room.state.seq, "", (), 0.0

    def view(self) -> Frame:
        self.catch_up()
        session, table = self._session, self._room
        hall, state, look = session.hall, table.state, session.terminal.look
        game, note = state.game, self.note
        seconds, refresh = self._clock()
        if state.mover.automatic and not game.over and not hall.coach.ready(game.rules):
            note = f"The bots are getting ready: {hall.coach.progress(game.rules):.0%}"
            refresh = _PROGRESS_SECONDS
        rolling = ("STOP ROLL" if self._lands == math.inf else "ROLLING") if self._lands else ""
        viewer = session.caller
        scene = Scene(
            state,
            viewer.player.id,
            look,
            table.pick,
            viewer.hears(table.feed),
            table.present,
            table.watchers,
            note,
            self.hint,
            rolling,
            hall.leaders.top[state.setup.ladder] if game.over else (),
            hall.config.game.top_scores,
            seconds == 0 and state.may_claim(viewer.player.id, hall.clock.steady()),
        )
        if scene != self._scene:
            self._scene, self._still = scene, still_panes(scene)
        dice = self._faces() if rolling else game.dice
        panes = table_panes(scene, self._still, dice, table.held, seconds)
        frame = Frame("Table", panes, None, _FRAME_SECONDS if rolling else refresh, bool(rolling))
        return frame.under(instructions(look.plain)) if self.teaching else frame

    def _faces(self) -> Dice:
        game = self._room.state.game
        return tuple(
            face if slot in game.held else random.randint(1, 6)
            for slot, face in enumerate(game.dice)
        )

    def _clock(self) -> tuple[int | None, float | None]:
        """The seconds to show, and how long until that changes."""
        deadline = self._room.state.deadline
        if deadline is None:
            return None, None
        left = deadline - self._session.hall.clock.steady()
        if left <= 0:
            return 0, None
        tick = 1 if left <= _CALM_SECONDS else _CALM_TICK if left < 3600 else 60
        return math.ceil(left / tick) * tick, left % tick + 0.01
