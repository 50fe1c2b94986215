"""Drills: one choice at a time, and what the best answers are worth."""

from collections import deque

from doorserver.errors import Refused
from doorserver.model.drills import Drill
from doorserver.pages.actions import BACK, OTHER_KEY, ROLL, Action, Fill, Marks
from doorserver.pages.marks import is_a_mark, marked
from doorserver.pages.page import Page
from doorserver.rules.events import Rolled
from doorserver.screens.table.drill_page import GO_ON, SKIP, Answered, Attempt, drill_page
from doorserver.screens.widgets.solving import solver_ready
from doorserver.session import Session

_BETWEEN = 3  # other drills, before one that was missed comes back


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

    def page(self) -> Page:
        player = self._session.player
        page = drill_page(self._drill, self._attempt, player.name, player.options.by_face)
        return page._replace(note=self._note)

    async def run(self) -> Action | None:
        """Returns how the caller left it."""
        leaving = (BACK, SKIP.action, GO_ON)
        while (action := await self._session.ask(self.page)) not in leaving:
            self._note = ""
            try:
                if not self._attempt.answered:
                    await self._take(action)
                elif action is not OTHER_KEY:
                    raise Refused("It is answered. Enter goes on to the next drill.")
            except Refused as refusal:
                self._note = str(refusal)
        return action

    async def _take(self, action: Action | None) -> None:
        game, marks = self._game, self._attempt.marks
        if isinstance(action, Fill):
            await self._answer(marked(game, marks, Marks(pick=action.box)))
        elif action == ROLL:
            game.apply(Rolled(game.seat, game.dice, marks.held))  # raises if it may not be done
            await self._answer(Marks(marks.held))
        elif action and is_a_mark(action):
            self._attempt = Attempt(marked(game, marks, action))

    async def _answer(self, given: Marks) -> None:
        hall, dice = self._session.hall, self._game.dice
        ranked = await hall.coach.choices(self._game)
        keep = None if given.pick else tuple(sorted(dice[slot] for slot in given.held))
        chosen = next(it for it in ranked if (it.keep, it.box or "") == (keep, given.pick))
        answered = Answered(chosen, ranked)
        if self._drill.slip:
            await hall.drills.answered(self._drill.slip, answered.right)
        self._attempt = Attempt(given, answered)
