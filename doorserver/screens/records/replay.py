"""Stepping through a finished game, one choice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from doorserver.hall.tables.commentary import told
from doorserver.model.coaching import Grade, Why
from doorserver.model.games import Record
from doorserver.pages import actions
from doorserver.pages.actions import Step
from doorserver.pages.keys import GO_BACK, Keys, key, unlisted
from doorserver.pages.page import Page
from doorserver.pages.presses import DOWN, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from doorserver.pages.table import Annotation, Cards, TableBody
from doorserver.screens.records.coaching import verdict_on
from doorserver.screens.wording import roll_words, round_words
from doorserver.session import Session

if TYPE_CHECKING:
    from doorserver.solver.review import Decision, Review

_NEXT_MISTAKE = key("M", "next mistake")
_KEYS = Keys.of(
    key("N", "next", Step(1), also=[" ", ENTER, RIGHT, DOWN]),
    key("P", "previous", Step(-1), also=[LEFT, UP]),
    _NEXT_MISTAKE,
    GO_BACK,
    others=[
        unlisted({PAGE_DOWN: Step(10), PAGE_UP: Step(-10), END: Step(1000), HOME: Step(-1000)})
    ],
)


async def replay(
    session: Session, record: Record, reviews: Sequence[Review], seat: int, start: Decision | None
) -> None:
    """It steps through every seat's choices, and jumps to the mistakes of `seat`."""
    decisions = sorted(
        (it for review in reviews for it in review.decisions), key=lambda it: it.event
    )
    step = decisions.index(start) if start else 0

    while True:
        why = None
        if step < len(decisions) and (it := decisions[step]).grade is not Grade.BEST:
            why = await session.hall.coach.why(it.game, it.best, it.chosen)
        match await session.ask(partial(_page, record, decisions, step, why)):
            case actions.BACK:
                return
            case Step(by):
                step = max(0, min(len(decisions), step + by))
            case _NEXT_MISTAKE.action:
                own = (it for it in reviews[seat].decisions if it.grade.is_a_mistake)
                mistakes = map(decisions.index, own)
                step = next((at for at in mistakes if at > step), len(decisions))


def _page(record: Record, decisions: Sequence[Decision], step: int, why: Why | None) -> Page:
    """The table at one decision, with any better choice held or picked; or at its end."""
    names = tuple(seat.name for seat in record.setup.seats)
    if step == len(decisions):
        game = record.replayed()
        body, status = TableBody(Cards(names, game), None), "The final cards."
    else:
        decision = decisions[step]
        game, grade = decision.game, decision.grade
        annotation = Annotation(
            f"choice {step + 1} of {len(decisions)}",
            told(record.events[decision.event], names[game.seat], game),
            decision.chosen.value,
            verdict_on(decision),
            grade,
            why,
        )
        shown = decision.best if grade.is_short else decision.chosen
        body = TableBody(Cards(names, game, shown.box or ""), annotation, shown.held(game.dice))
        status = roll_words(game)
    return Page("Replay", body, _KEYS, f"{game.rules.id} rules, {round_words(game)}", status)
