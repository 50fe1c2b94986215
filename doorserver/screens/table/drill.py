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
from doorserver.pages.table import Cards, Puzzle, TableBody, is_a_mark, marked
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
SKIP = key("Z", "skip")
GO_ON = Command("next drill")
_ANSWERED = Keys.of(key("Enter", "next drill", GO_ON, also=["N", "Z"]), GO_BACK, has_line=True)


async def drill(session: Session, habit: Habit | None = None) -> None:
    hall, caller = session.hall, session.caller
    await solver_ready(session, session.rules)
    hall.players.set_doing(caller, "drilling")
    skipped: set[tuple[str, int]] = set()
    lately: deque[tuple[str, int] | None] = deque(maxlen=_BETWEEN)
    score: list[bool] = []  # whether each answer of this visit was right
    try:
        while True:
            under_way = [(it.state.setup.cup, it.state.game) for it in hall.tables.of(caller)]
            resting = {*skipped, *lately}
            posed = await hall.records.drills.own(session.player.id, under_way, resting, habit)
            posed = posed or await hall.records.drills.lesson(session.rules, under_way, habit)
            await solver_ready(session, posed.game.rules)
            action = await DrillScreen(session, posed, score).run()
            if action == BACK:
                return
            place = (posed.slip.game, posed.slip.event) if posed.slip else None
            lately.append(place)
            if place and action == SKIP.action:
                skipped.add(place)
    finally:
        hall.players.set_doing(caller, "lobby")


class DrillScreen:
    def __init__(self, session: Session, posed: Drill, score: list[bool]) -> None:
        self._session, self._drill, self._game = session, posed, posed.game
        self._attempt, self._note, self._score = Attempt(), "", score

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
                    how = cue("Enter goes on to the next drill.", "Tap Next drill to go on.")
                    raise Refused(f"It is answered. {how}")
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
        """The best choice is then the one that is shown held or picked."""
        hall, game = self._session.hall, self._game
        best, *others = ranked = await hall.coach.choices(game)
        chosen = next(it for it in ranked if it.what == given.choice(game.dice))
        if chosen == best:  # it is then set against where the habit leads, or else the next best
            habits = {it: habit_of(game.card, game.dice, it.what, best.what) for it in others}
            other = next((it for it in others if habits[it] is self._drill.habit), others[0])
        else:
            other = chosen
        why = await hall.coach.why(game, best, other)
        answered = Answered(chosen, ranked, why)
        await hall.records.drills.answered(self._session.player.id, self._drill, answered.right)
        self._score.append(answered.right)
        marks = Marks(best.held(game.dice), best.box or "")
        self._attempt = Attempt(marks, answered._replace(score=tuple(self._score)))


class Answered(NamedTuple):
    chosen: Choice
    ranked: Sequence[Choice]  # every legal choice, the best first
    why: Why
    score: tuple[bool, ...] = ()  # of this visit's answers, this one included

    @property
    def cost(self) -> float:
        return self.ranked[0].value - self.chosen.value

    @property
    def right(self) -> bool:
        return self.cost < AS_GOOD


class Attempt(NamedTuple):
    """What the caller has done about a drill so far."""

    marks: Marks = Marks()
    answered: Answered | None = None


def drill_page(drill: Drill, attempt: Attempt, name: str, by_face: bool) -> Page:
    game, answered = drill.game, attempt.answered
    puzzle = _solved(drill, answered) if answered else _posed(drill)
    cards = Cards((name,), game, attempt.marks.pick, by_face=by_face, own=0)
    return Page(
        "Drill",
        TableBody(cards, puzzle, attempt.marks.held),
        _ANSWERED if answered else _keys(game, by_face),
        round_words(game),
        roll_words(game, by_face),
        choice_key=(drill.game, bool(answered)),
        costly=(GO_ON, ROLL),
    )


def _keys(game: Game, by_face: bool) -> Keys:
    roll, hold, pick = keys.of_a_turn(len(game.rules.boxes), by_face)
    rest = (pick, SKIP, GO_BACK)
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


def _solved(drill: Drill, answered: Answered) -> Puzzle:
    game, shown = drill.game, list(answered.ranked[:_BEST_FEW])
    if answered.chosen not in shown:
        shown.append(answered.chosen)
    answers = tuple(suggestion_of(it, game) for it in shown)
    own = shown.index(answered.chosen)
    score = f"So far, {sum(answered.score)} right of {len(answered.score)}."
    story = f"{_verdict(drill, answered)} {score}"
    return Puzzle(_heading(drill), story, "", answers, own, answered.why)


def _verdict(drill: Drill, answered: Answered) -> str:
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
