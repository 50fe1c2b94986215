"""Stepping through a finished game, one choice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from doorserver.hall.tables.commentary import told
from doorserver.model.games import Record
from doorserver.pages.actions import BACK, Step
from doorserver.pages.keys import GO_BACK, Keys, key, unlisted
from doorserver.pages.page import Page
from doorserver.pages.presses import DOWN, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from doorserver.pages.table import Annotation, Cards, TableBody
from doorserver.rules.events import NONE_HELD, Rolled
from doorserver.screens.wording import choice_words, roll_words, round_words
from doorserver.session import Session

if TYPE_CHECKING:
    from doorserver.solver.review import Decision, Review

SLIGHT = 0.05  # a cost that rounds to nothing
_MISTAKE = 0.5  # points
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
    session: Session, record: Record, reviews: Sequence[Review], start: Decision | None
) -> None:
    decisions = sorted(
        (it for review in reviews for it in review.decisions), key=lambda it: it.event
    )
    step = decisions.index(start) if start else 0

    def page() -> Page:
        return _page(record, decisions, step)

    while (action := await session.ask(page)) != BACK:
        match action:
            case Step(by):
                step = max(0, min(len(decisions), step + by))
            case _NEXT_MISTAKE.action:
                later = range(step + 1, len(decisions))
                step = next((at for at in later if decisions[at].cost >= _MISTAKE), len(decisions))


def _page(record: Record, decisions: Sequence[Decision], step: int) -> Page:
    """The table as it was before one decision; after the last, as the game ended."""
    names = tuple(seat.name for seat in record.setup.seats)
    if step == len(decisions):
        game = record.replayed()
        body, status = TableBody(Cards(names, game), None), "The final cards."
    else:
        decision = decisions[step]
        event = record.events[decision.event]
        game = record.before(decision.event)
        annotation = Annotation(
            f"choice {step + 1} of {len(decisions)}",
            told(event, names[game.seat], game),
            decision.chosen.value,
            "" if decision.cost < SLIGHT else choice_words(decision.best, game),
            decision.cost,
        )
        held = event.held if isinstance(event, Rolled) else NONE_HELD
        body = TableBody(Cards(names, game, decision.chosen.box or ""), annotation, held)
        status = roll_words(game)
    return Page("Replay", body, _KEYS, f"{game.rules.id} rules, {round_words(game)}", status)
