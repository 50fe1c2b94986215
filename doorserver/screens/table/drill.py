"""Drills: one choice at a time, and what the best answers are worth."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from doorserver.errors import Refused
from doorserver.model.coaching import AS_GOOD, Drill, Grade, Habit, Why, habit_of
from doorserver.model.cues import cue
from doorserver.pages.actions import BACK, OTHER_KEY, ROLL, Action, Command, Fill, Marks
from doorserver.pages.keys import GO_BACK, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.table import Cards, Puzzle, TableBody, changes_marks, marks_after
from doorserver.rules.game import Game, Rolled
from doorserver.screens.table import keys
from doorserver.screens.widgets.scenes import solver_ready
from doorserver.screens.wording import roll_words, round_words, suggestion_of
from doorserver.session import Session
from doorserver.text import counted

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice

_BETWEEN = 3  # other drills, before one that was missed comes back
_BEST_FEW = 3
_SKIP = key("Z", "skip")
_GO_ON = Command("next drill")
_ANSWERED = Keys.of(key("Enter", "next drill", _GO_ON, also=["N", "Z"]), GO_BACK, has_line=True)


async def drill(session: Session, habit: Habit | None = None) -> None:
    hall, caller = session.hall, session.caller
    await solver_ready(session, session.rules)
    hall.players.set_doing(caller, "drilling")
    skipped: set[tuple[str, int]] = set()
    lately: deque[tuple[str, int] | None] = deque(maxlen=_BETWEEN)
    score: list[bool] = []  # whether each answer of this visit was right
    try:
        while True:
            under_way = [
                (chair.state.setup.cup, chair.state.game) for chair in hall.tables.of(caller)
            ]
            resting = {*skipped, *lately}
            posed = await hall.records.drills.own(session.player.id, under_way, resting, habit)
            posed = posed or await hall.records.drills.lesson(session.rules, under_way, habit)
            await solver_ready(session, posed.game.rules)
            action = await _DrillScreen(session, posed, score).run()
            if action == BACK:
                return
            place = (posed.slip.game, posed.slip.event) if posed.slip else None
            lately.append(place)
            if place and action == _SKIP.action:
                skipped.add(place)
    finally:
        hall.players.set_doing(caller, "lobby")


class _Answer(NamedTuple):
    chosen: Choice
    ranked: Sequence[Choice]  # every legal choice, the best first
    why: Why

    @property
    def cost(self) -> float:
        return self.ranked[0].value - self.chosen.value

    @property
    def right(self) -> bool:
        return self.cost < AS_GOOD


class _DrillScreen:
    def __init__(self, session: Session, posed: Drill, score: list[bool]) -> None:
        self._session, self._drill, self._game, self._score = session, posed, posed.game, score
        self._marks, self._note = Marks(), ""
        self._answer: _Answer | None = None

    def page(self) -> Page:
        player, game, answer = self._session.player, self._game, self._answer
        by_face = player.options.by_face
        puzzle = _solved(self._drill, answer, self._score) if answer else _posed(self._drill)
        cards = Cards((player.name,), game, self._marks.pick, by_face=by_face, own=0)
        return Page(
            "Drill",
            TableBody(cards, puzzle, self._marks.held),
            _ANSWERED if answer else _keys(game, by_face),
            round_words(game),
            roll_words(game, by_face),
            self._note,
            choice_key=(game, bool(answer)),
            costly=(_GO_ON, ROLL),
        )

    async def run(self) -> Action | None:
        """Pose the drill. Returns the action by which the caller left it."""
        leaving = (BACK, _SKIP.action, _GO_ON)
        while (action := await self._session.ask(self.page)) not in leaving:
            self._note = ""
            try:
                await self._take(action)
            except Refused as refusal:
                self._note = str(refusal)
        return action

    async def _take(self, action: Action | None) -> None:
        game, marks = self._game, self._marks
        if self._answer and action is not OTHER_KEY:
            how = cue("Enter goes on to the next drill.", "Tap Next drill to go on.")
            raise Refused(f"It is answered. {how}")
        if isinstance(action, Fill):
            await self._judge(marks_after(game, marks, Marks(pick=action.box)))
        elif action == ROLL:
            game.apply(Rolled(game.seat, game.dice, marks.held))  # raises if it may not be done
            await self._judge(Marks(marks.held))
        elif action and changes_marks(action):
            self._marks = marks_after(game, marks, action)

    async def _judge(self, given: Marks) -> None:
        """Grade and store an answer, and then show the best choice held or picked."""
        hall, game = self._session.hall, self._game
        best, *others = ranked = await hall.coach.choices(game)
        chosen = next(choice for choice in ranked if choice.what == given.choice(game.dice))
        rival = chosen
        if chosen == best:  # it is then set against where the habit leads, or else the next best
            habits = [habit_of(game.card, game.dice, other.what, best.what) for other in others]
            rival = others[habits.index(self._drill.habit) if self._drill.habit in habits else 0]
        answer = _Answer(chosen, ranked, await hall.coach.why(game, best, rival))
        await hall.records.drills.answered(self._session.player.id, self._drill, answer.right)
        self._score.append(answer.right)
        self._answer, self._marks = answer, Marks(best.held(game.dice), best.box or "")


def _keys(game: Game, by_face: bool) -> Keys:
    roll, hold, pick = keys.of_a_turn(len(game.rules.boxes), by_face)
    rest = (pick, _SKIP, GO_BACK)
    bar = (roll, hold, *rest) if game.rolls_left else rest
    return Keys((roll, hold, *rest, keys.ARROWS), (bar,), has_line=True)


def _heading(drill: Drill) -> str:
    if drill.habit:
        return drill.habit.heading
    return f"Your game of {drill.slip.day}" if drill.slip else "A lesson"


def _posed(drill: Drill) -> Puzzle:
    game, slip = drill.game, drill.slip
    if slip is None:
        lead = "Mind that habit." if drill.habit else "The obvious choice is not the best here."
    elif slip.missed:
        lead = "Here it is again."
    else:
        lead = f"You gave away {slip.cost:.1f} points here."
    if not game.rolls_left:
        return Puzzle(_heading(drill), f"{lead} No rolls are left: which box?", "")
    question = f"With {counted(game.rolls_left, 'roll')} left, hold and roll, or score a box?"
    return Puzzle(_heading(drill), f"{lead} {question}", f"ROLL #{game.rolls + 1}")


def _solved(drill: Drill, answered: _Answer, score: Sequence[bool]) -> Puzzle:
    game, shown = drill.game, list(answered.ranked[:_BEST_FEW])
    if answered.chosen not in shown:
        shown.append(answered.chosen)
    answers = tuple(suggestion_of(choice, game) for choice in shown)
    own = shown.index(answered.chosen)
    story = f"{_verdict(drill, answered)} So far, {sum(score)} right of {len(score)}."
    return Puzzle(_heading(drill), story, "", answers, own, answered.why)


def _verdict(drill: Drill, answered: _Answer) -> str:
    if not answered.right:
        grade = Grade.for_cost(answered.cost)
        lead = f"A {grade.value}" if grade.is_a_mistake else "Nearly"
        again = " It will come back." if drill.slip else ""
        return f"{lead}: that gives away {answered.cost:.1f}. The best is shown.{again}"
    praise = "Right!" if answered.chosen == answered.ranked[0] else "Right: as good as the best."
    if drill.slip is None:
        return praise
    left = drill.waiting - 1
    to_come = f"{left} more to go" if left else "lessons come next"
    return f"{praise} That one is done, and {to_come}."
