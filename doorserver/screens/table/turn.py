"""The keys of a turn: roll, hold, pick, score and hint."""

import asyncio
import math
from contextlib import suppress

from doorserver.errors import Refused
from doorserver.hall.state import Hint, Move, Roll, Score
from doorserver.hall.table import Table
from doorserver.model.modes import Ladder
from doorserver.rules.events import NONE_HELD
from doorserver.rules.rulesets import FIVE_KIND, five_alike
from doorserver.screens.replay import choice_words
from doorserver.screens.table.keys import BOX_CLICK, BOX_LETTERS, DIE_CLICKS, ROLLING
from doorserver.screens.table.outlook import TUMBLE_SECONDS, Outlook
from doorserver.screens.widgets.keybar import STEP
from doorserver.screens.widgets.popup import question
from doorserver.session import Session
from doorserver.term.keys import ENTER
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE

FILLING_SECONDS = 1.0  # for which a box is shown picked before Amiga controls fill it
_HOLDS = {key: slot for keys in ("12345", DIE_CLICKS) for slot, key in enumerate(keys)}
_BOXES = {letter: place for place, letter in enumerate(BOX_LETTERS)}
_OTHERS = {*ROLLING, *STEP, "0", "X", ENTER}
_HINTS = 4
_WARNING = "A hint keeps your score in this game out of the high scores. Take one?"


def is_turn_key(key: str) -> bool:
    return key in _HOLDS or key in _BOXES or key in _OTHERS or key.startswith(BOX_CLICK)


class Turn:
    """Its methods are for the player who is to move. They raise Refused, with the reason."""

    __slots__ = ("_outlook", "_room", "_session")

    def __init__(self, session: Session, table: Table, outlook: Outlook) -> None:
        self._session, self._room, self._outlook = session, table, outlook

    @property
    def amiga(self) -> bool:
        return self._session.player.options.controls == "amiga"

    async def take(self, key: str) -> None:
        table, boxes = self._room, self._room.state.game.rules.boxes
        if key in _HOLDS:
            slot = _HOLDS[key]
            releases_all = slot in table.held and key in DIE_CLICKS and self.amiga
            table.hold(NONE_HELD if releases_all else table.held ^ {slot})
        elif key == "0":
            table.hold(NONE_HELD)
        elif key in ROLLING:
            await self._roll()
        elif key in _BOXES:
            table.choose(boxes[_BOXES[key]].id if _BOXES[key] < len(boxes) else key)
        elif key in STEP:
            self._step(STEP[key])
        elif key == ENTER and table.pick:
            await self._act(Score(table.pick))
        elif key.startswith(BOX_CLICK):
            await self._act(Score(key.removeprefix(BOX_CLICK)))
        elif key == "X":
            await self._hint()

    def box_to_fill(self) -> str:
        """The box that Amiga controls fill by themselves now, if there is one."""
        game = self._room.state.game
        if not self.amiga or not game.dice or self._outlook.tumbling:
            return ""
        if five_alike(game.dice) and FIVE_KIND in game.options:
            return FIVE_KIND
        last = game.card.filled == len(game.rules.boxes) - 1
        return next(iter(game.options)) if last and not game.rolls_left else ""

    async def fill(self, box: str) -> None:
        table, session, seq = self._room, self._session, self._room.state.seq
        table.choose(box)
        with suppress(TimeoutError):
            async with asyncio.timeout(FILLING_SECONDS):
                await session.key(self._outlook.view, table.players, lambda: session.terminal.keys)
        await session.hall.umpire.act(session.player.id, table, seq, Score(box))

    async def _act(self, move: Move) -> None:
        session, table = self._session, self._room
        await session.hall.umpire.act(session.player.id, table, table.state.seq, move)

    async def _roll(self) -> None:
        await self._act(Roll(self._room.held))
        if (
            self._session.player.options.controls != "quick"
            and not self._session.terminal.look.plain
        ):
            self._outlook.tumble(math.inf if self.amiga else TUMBLE_SECONDS)

    def _step(self, step: int) -> None:
        table, legal = self._room, list(self._room.state.game.options)
        if not legal:
            raise Refused("Roll first.")
        at = legal.index(table.pick) + step if table.pick in legal else min(step, 0)
        table.choose(legal[at % len(legal)])

    async def _hint(self) -> None:
        session, table, outlook = self._session, self._room, self._outlook
        coach, state = session.hall.coach, table.state
        state.check_hint()
        coach.check_ready(state.game.rules)
        if state.game.seat not in state.game.hinted:
            at_stake = state.mover.account and state.mode.ladder is not Ladder.NONE
            if at_stake and await question(
                session, outlook.view, _WARNING, watching=table.players
            ) not in ("Y", "X"):
                return
            await session.hall.umpire.act(session.player.id, table, state.seq, Hint())
        seq, game = table.state.seq, table.state.game
        choices = await coach.choices(game)
        if table.state.seq == seq:
            outlook.catch_up()
            outlook.hint = tuple(
                (
                    *(WHITE if rank else LIGHT_GREEN, f" {choice_words(choice, game.rules):22}"),
                    *(GREY, f"{choice.value:7.1f}"),
                    *(CYAN, f"{choice.value - choices[0].value:7.1f}" if rank else "   best"),
                )
                for rank, choice in enumerate(choices[:_HINTS])
            )
