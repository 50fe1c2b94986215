"""The actions of a turn: roll, hold, pick, score and hint."""

import math

from doorserver.hall.tables import Chair
from doorserver.hall.tables.state import Hint, Roll, Score
from doorserver.model.games import Person
from doorserver.model.modes import Ladder
from doorserver.pages import actions
from doorserver.pages.actions import Action, Fill, Hold, Marks
from doorserver.pages.table import Suggestion, changes_marks, marks_after
from doorserver.rules.rulesets import FIVE_KIND, five_alike
from doorserver.screens.table.view import TableView
from doorserver.screens.widgets.asking import is_sure
from doorserver.screens.wording import suggestion_of
from doorserver.session import Session
from doorserver.text import counted

TUMBLE_SECONDS = 0.45
FILLING_SECONDS = 1.0  # for which a box is shown picked before Amiga controls fill it
_SUGGESTIONS = 4
_WARNING = "A hint keeps your score in this game out of the high scores. Take one?"


def is_of_a_turn(action: Action) -> bool:
    return (
        changes_marks(action) or isinstance(action, Fill) or action in (actions.ROLL, actions.HINT)
    )


class OwnTurn:
    """Makes the moves of the player whose turn it is. One that may not be made raises Refused."""

    __slots__ = ("_chair", "_session", "_view")

    def __init__(self, session: Session, chair: Chair, view: TableView) -> None:
        self._session, self._chair, self._view = session, chair, view

    @property
    def _amiga(self) -> bool:
        return self._session.player.options.controls == "amiga"

    async def take(self, action: Action) -> None:
        match action:
            case Fill(box):
                await self._score(box)
            case actions.ROLL:
                await self._roll()
            case actions.HINT if self._view.hint:
                self._follow(self._view.hint[0])
            case actions.HINT:
                await self._hint()
            case Hold(slot) if self._amiga and slot in self._chair.held:
                self._mark(actions.RELEASE_ALL)
            case _:
                self._mark(action)

    async def moves_by_itself(self) -> bool:
        """Make the move that the player's options make for them, if there is one now."""
        session, rolled = self._session, self._chair.state.game.dice
        if session.player.options.first_roll and not (
            rolled or self._view.note or session.caller.away
        ):
            await self._roll()
        elif (box := self._box_to_fill()) and not self._view.note:
            await self._fill(box)
        else:
            return False
        return True

    def _box_to_fill(self) -> str:
        """The box that Amiga controls fill by themselves now, if there is one."""
        game = self._chair.state.game
        if not self._amiga or not game.dice or self._view.tumbling:
            return ""
        if five_alike(game.dice) and FIVE_KIND in game.options:
            return FIVE_KIND
        last = game.card.filled == len(game.rules.boxes) - 1
        return next(iter(game.options)) if last and not game.rolls_left else ""

    async def _fill(self, box: str) -> None:
        chair, seen = self._chair, self._chair.state
        chair.mark(chair.held, box)
        await self._session.pause(self._view.page, FILLING_SECONDS, chair.topic)
        await chair.play(Score(box), seen)

    async def _roll(self) -> None:
        await self._chair.play(Roll(self._chair.held), self._chair.state)
        if self._amiga:
            self._view.tumble(math.inf)
        elif self._session.player.options.controls != "quick":
            self._view.tumble(TUMBLE_SECONDS)

    def _mark(self, action: Action) -> None:
        chair = self._chair
        marks = marks_after(chair.state.game, Marks(chair.held, chair.pick), action)
        chair.mark(marks.held, marks.pick)

    async def _score(self, box: str) -> None:
        chair, seen = self._chair, self._chair.state
        if not seen.game.points_for(box) and seen.game.rolls_left:
            rolls = counted(seen.game.rolls_left, "roll")
            question = f"Score 0 in {seen.game.rules.box(box).label}, with {rolls} left?"
            if not await self._is_sure(question):
                if chair.state is seen:
                    chair.mark(chair.held, "")
                return
        await chair.play(Score(box), seen)

    def _follow(self, suggestion: Suggestion) -> None:
        """Hold or pick as a hint says. The roll or the score is left to the player."""
        if suggestion.box:
            self._mark(Marks(self._chair.held, suggestion.box))
        else:
            self._mark(Marks(suggestion.keep))

    async def _hint(self) -> None:
        chair, coach, state = self._chair, self._session.hall.coach, self._chair.state
        state.check_hint()
        coach.check_ready(state.game.rules)
        if state.game.seat not in state.game.hinted:
            at_stake = isinstance(state.mover, Person) and state.mode.ladder is not Ladder.NONE
            if at_stake and not await self._is_sure(_WARNING):
                return
            await chair.play(Hint(), state)
        seq, game = chair.state.seq, chair.state.game
        best, *others = ranked = await coach.choices(game)
        # The best is set against what the player has marked, or else against the next best.
        theirs = Marks(chair.held, chair.pick).choice(game.dice)
        in_mind = [choice for choice in others if theirs and choice.what == theirs]
        why = await coach.why(game, best, (in_mind or others)[0]) if others else None
        if chair.state.seq == seq:
            hint = tuple(suggestion_of(choice, game) for choice in ranked[:_SUGGESTIONS])
            self._view.suggest(hint, why)

    async def _is_sure(self, question: str) -> bool:
        """Ask the player to confirm. False also if the game moves on first."""
        chair, seen = self._chair, self._chair.state
        return await is_sure(
            self._session, self._view.page, question, chair.topic, lambda: chair.state is not seen
        )
