"""The actions of a turn: roll, hold, pick, score and hint."""

import math

from doorserver.hall.chairs import Chair
from doorserver.hall.state import Hint, Roll, Score
from doorserver.model.modes import Ladder
from doorserver.pages.actions import YES, Action, Fill, Hold, HoldFace, Keep, Pick, Step
from doorserver.pages.keys import Keys
from doorserver.pages.table import Suggestion
from doorserver.rules.events import NONE_HELD
from doorserver.rules.rulesets import FIVE_KIND, five_alike
from doorserver.screens.table import choosing, keys
from doorserver.screens.table.view import TableView
from doorserver.screens.widgets.question import NO_KEY, YES_KEY, ask_question
from doorserver.screens.wording import suggestion_of
from doorserver.session import Session

TUMBLE_SECONDS = 0.45
FILLING_SECONDS = 1.0  # for which a box is shown picked before Amiga controls fill it
_COMMANDS = (*keys.ROLLING, keys.RELEASE.action, keys.SCORE.action, keys.HINT.action)
_ABOUT_DICE_OR_BOXES = Hold | HoldFace | Keep | Pick | Step | Fill
_SUGGESTIONS = 4
_WARNING = "A hint keeps your score in this game out of the high scores. Take one?"
_WARNING_KEYS = Keys.of(YES_KEY, NO_KEY, others=[keys.HINT])


def is_of_a_turn(action: Action) -> bool:
    return isinstance(action, _ABOUT_DICE_OR_BOXES) or action in _COMMANDS


class OwnTurn:
    """Its methods are for the player who is to move. They raise Refused, with the reason."""

    __slots__ = ("_chair", "_session", "_view")

    def __init__(self, session: Session, chair: Chair, view: TableView) -> None:
        self._session, self._chair, self._view = session, chair, view

    @property
    def amiga(self) -> bool:
        return self._session.player.options.controls == "amiga"

    async def take(self, action: Action) -> None:
        chair = self._chair
        match action:
            case Hold(slot, clicked):
                releases_all = clicked and self.amiga and slot in chair.held
                chair.hold(NONE_HELD if releases_all else chair.held ^ {slot})
            case HoldFace(face):
                chair.hold(choosing.with_one_more(chair.state.game.dice, chair.held, face))
            case Keep(faces):
                await self._keep(faces)
            case Pick(place):
                chair.pick(choosing.box_at(chair.state.game, place))
            case Step(by):
                chair.pick(choosing.box_beyond(chair.state.game, chair.scene.pick, by))
            case Fill(box, tapped):
                await self._fill_by_pointing(box, tapped)
            case keys.ROLL.action | keys.ROLL_BY_LETTER.action:
                await self._roll()
            case keys.RELEASE.action:
                chair.hold(NONE_HELD)
            case keys.SCORE.action if chair.scene.pick:
                await chair.play(Score(chair.scene.pick), chair.state)
            case keys.HINT.action if self._view.hint:
                self._follow(self._view.hint[0])
            case keys.HINT.action:
                await self._hint()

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
        if not self.amiga or not game.dice or self._view.tumbling:
            return ""
        if five_alike(game.dice) and FIVE_KIND in game.options:
            return FIVE_KIND
        last = game.card.filled == len(game.rules.boxes) - 1
        return next(iter(game.options)) if last and not game.rolls_left else ""

    async def _fill(self, box: str) -> None:
        chair, seen = self._chair, self._chair.state
        chair.pick(box)
        await self._session.pause(self._view.page, FILLING_SECONDS, chair.topic)
        await chair.play(Score(box), seen)

    async def _roll(self) -> None:
        await self._chair.play(Roll(self._chair.held), self._chair.state)
        if self._session.player.options.controls != "quick":
            self._view.tumble(math.inf if self.amiga else TUMBLE_SECONDS)

    async def _keep(self, faces: tuple[int, ...]) -> None:
        dice = self._chair.state.game.dice
        if dice or faces:
            self._chair.hold(choosing.with_faces(dice, faces))
        await self._roll()

    async def _fill_by_pointing(self, box: str, tapped: bool) -> None:
        """What is likely to be a slip only picks the box."""
        chair, game = self._chair, self._chair.state.game
        points = game.points_for(box)
        if chair.scene.pick != box and (tapped or (not points and game.rolls_left)):
            chair.pick(box)
            again = "Tap" if tapped else "Click"
            self._view.say(f"{again} again to score {points} in {game.rules.box(box).label}.")
        else:
            await chair.play(Score(box), chair.state)

    def _follow(self, suggestion: Suggestion) -> None:
        """As far as it can be undone: the roll or the score is left to the player."""
        if suggestion.box:
            self._chair.pick(suggestion.box)
        else:
            self._chair.drop_pick()
            self._chair.hold(suggestion.keep)

    async def _hint(self) -> None:
        chair, coach, state = self._chair, self._session.hall.coach, self._chair.state
        state.check_hint()
        coach.check_ready(state.game.rules)
        if state.game.seat not in state.game.hinted:
            at_stake = state.mover.account and state.mode.ladder is not Ladder.NONE
            if at_stake and not await self._wants_hint_anyway():
                return
            await chair.play(Hint(), state)
        seq, game = chair.state.seq, chair.state.game
        choices = (await coach.choices(game))[:_SUGGESTIONS]
        if chair.state.seq == seq:
            self._view.suggest(tuple(suggestion_of(it, game) for it in choices))

    async def _wants_hint_anyway(self) -> bool:
        page, topic = self._view.page, self._chair.topic
        answer = await ask_question(self._session, page, _WARNING, _WARNING_KEYS, topic)
        return answer in (YES, keys.HINT.action)
