"""Drills: one choice at a time, and what the best answers are worth."""

from collections import deque

from doorserver.errors import Refused
from doorserver.model.drills import Drill
from doorserver.pages.actions import BACK, Action, Fill, Hold, HoldFace, Keep, Pick, Step
from doorserver.pages.page import Page
from doorserver.rules.events import NONE_HELD, Held, Rolled
from doorserver.screens.table import choosing, keys
from doorserver.screens.table.drill_page import GO_ON, NEXT, SKIP, Answered, Attempt, drill_page
from doorserver.screens.widgets.solving import solver_ready
from doorserver.session import Session

_BETWEEN = 3  # other drills, before one that was missed comes back
_READING_SECONDS = 1.0  # within which Enter is a doubled one, and does not hide the answer


async def drill(session: Session) -> None:
    hall, caller = session.hall, session.caller
    await solver_ready(session, session.rules)
    hall.set_doing(caller, "drilling")
    skipped: set[tuple[str, int]] = set()
    lately: deque[tuple[str, int] | None] = deque(maxlen=_BETWEEN)
    try:
        while True:
            under_way, resting = hall.chairs.of(caller), {*skipped, *lately}
            posed = await hall.drills.own(session.player.id, under_way, resting)
            posed = posed or await hall.drills.lesson(session.rules, under_way)
            await solver_ready(session, posed.game.rules)
            action = await DrillScreen(session, posed).run()
            if action == BACK:
                return
            place = (posed.slip.game, posed.slip.event) if posed.slip else None
            lately.append(place)
            if place and action == SKIP.action:
                skipped.add(place)
    finally:
        hall.set_doing(caller, "lobby")


class DrillScreen:
    def __init__(self, session: Session, posed: Drill) -> None:
        self._session, self._drill, self._game = session, posed, posed.game
        self._attempt, self._note = Attempt(), ""
        self._answered_at = 0.0

    def page(self) -> Page:
        player = self._session.player
        page = drill_page(self._drill, self._attempt, player.name, player.options.by_face)
        return page._replace(note=self._note)

    async def run(self) -> Action | None:
        """Returns how the caller left it."""
        leaving = (BACK, SKIP.action, NEXT.action)
        while (action := await self._session.ask(self.page)) not in leaving:
            self._note = ""
            try:
                if not self._attempt.answered:
                    await self._take(action)
                elif action != GO_ON.action:
                    raise Refused("N goes on to the next drill.")
                elif self._session.hall.clock.steady() > self._answered_at + _READING_SECONDS:
                    break
            except Refused as refusal:
                self._note = str(refusal)
        return action

    async def _take(self, action: Action | None) -> None:
        game, (held, pick, _) = self._game, self._attempt
        match action:
            case Hold(slot):
                self._hold(held ^ {slot})
            case HoldFace(face):
                self._hold(choosing.with_one_more(game.dice, held, face))
            case keys.RELEASE.action:
                self._hold(NONE_HELD)
            case Keep(faces):
                await self._roll(choosing.with_faces(game.dice, faces))
            case keys.ROLL.action | keys.ROLL_BY_LETTER.action:
                await self._roll(held)
            case Pick(place):
                self._pick(choosing.box_at(game, place))
            case Step(by):
                self._pick(choosing.box_beyond(game, pick, by))
            case Fill(box, tapped) if tapped and box != pick:
                self._pick(box)
                self._note = f"Tap again to answer {game.rules.box(box).label}."
            case Fill(box):
                await self._score(box)
            case keys.SCORE.action if pick:
                await self._score(pick)
            case keys.TYPED_WORDS.action:
                self._attempt = Attempt(held)
                raise Refused("Type keys, not words: R rolls, and a letter picks its box.")

    def _hold(self, held: Held) -> None:
        if not self._game.rolls_left:
            raise Refused("No rolls left: pick a box.")
        self._attempt = self._attempt._replace(held=held)

    def _pick(self, box: str) -> None:
        self._attempt = self._attempt._replace(pick="")  # even if this one is refused
        self._game.points_for(box)
        self._attempt = self._attempt._replace(pick=box)

    async def _roll(self, held: Held) -> None:
        game = self._game
        game.apply(Rolled(game.seat, game.dice, held))  # which raises if it may not be done
        await self._answer(Attempt(held))

    async def _score(self, box: str) -> None:
        self._game.points_for(box)
        await self._answer(Attempt(pick=box))

    async def _answer(self, given: Attempt) -> None:
        hall, dice = self._session.hall, self._game.dice
        ranked = await hall.coach.choices(self._game)
        keep = None if given.pick else tuple(sorted(dice[slot] for slot in given.held))
        chosen = next(it for it in ranked if (it.keep, it.box or "") == (keep, given.pick))
        answered = Answered(chosen, ranked)
        if self._drill.slip:
            await hall.drills.answered(self._drill.slip, answered.right)
        self._attempt = given._replace(answered=answered)
        self._answered_at = hall.clock.steady()
