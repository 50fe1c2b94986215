"""Stepping through a finished game, one choice at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from doorserver.hall.commentary import told
from doorserver.model.games import Record
from doorserver.rules.events import NONE_HELD, Rolled
from doorserver.rules.rulesets import Ruleset
from doorserver.screens.table.card import card_panes
from doorserver.screens.table.dice import SIDE_WIDTH, SIDE_X, dice_panes
from doorserver.screens.table.view import roll_words
from doorserver.screens.widgets.keybar import LEAVE, Key, key_bar
from doorserver.screens.widgets.parts import Row, heading, note_line
from doorserver.session import Session
from doorserver.term import bar
from doorserver.term.charset import Look
from doorserver.term.frame import Canvas, Frame
from doorserver.term.keys import DOWN, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from doorserver.term.style import GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import wrap

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice
    from doorserver.solver.review import Decision, Review

KEYS = (Key("N", "next"), Key("P", "previous"), Key("M", "next mistake"), Key("Q", "back"))
_MISTAKE = 0.5  # points
_STEPS = {
    **dict.fromkeys(("N", " ", ENTER, RIGHT, DOWN), 1),
    **dict.fromkeys(("P", LEFT, UP), -1),
    PAGE_DOWN: 10,
    PAGE_UP: -10,
    END: 1000,
    HOME: -1000,
}


def choice_words(choice: Choice, rules: Ruleset) -> str:
    if choice.box:
        return f"score {rules.box(choice.box).label}"
    return f"keep {' '.join(map(str, choice.keep))}" if choice.keep else "roll all five"


def replay_view(record: Record, decisions: Sequence[Decision], step: int, look: Look) -> Frame:
    """The table as it was before one decision; after the last, as the game ended."""
    setup, decision = record.setup, decisions[step] if step < len(decisions) else None
    game = setup.new_game().replay(record.events[: decision.event if decision else None])
    held, pick, status = NONE_HELD, "", "The final cards."
    rows: list[Row] = [
        heading(f"choice {step + 1} of {len(decisions)}" if decision else "", SIDE_WIDTH)
    ]
    if decision:
        event, rules = record.events[decision.event], game.rules
        held = event.held if isinstance(event, Rolled) else NONE_HELD
        pick, status = decision.chosen.box or "", roll_words(game)
        story = told(event, setup.seats[game.seat].name, game)
        rows += [(WHITE, row) for row in wrap(story, SIDE_WIDTH)]
        rows.append((GREY, f"Expected total after it: {decision.chosen.value:.1f}"))
        if decision.cost < 0.05:
            rows.append((LIGHT_GREEN, "Nothing was better."))
        else:
            rows.append((YELLOW, f"Better: {choice_words(decision.best, rules)},"))
            rows.append((YELLOW, f"worth {decision.cost:.1f} more."))
    panes = (
        bar.title(
            "Replay", f"{game.rules.id} rules   Round {game.round} of {len(game.rules.boxes)}"
        ),
        *card_panes(setup.seats, game, pick, True),
        *dice_panes(game.dice, held, look),
        Canvas(SIDE_X, 13, SIDE_WIDTH, 8).rows(0, 0, rows).pane(),
        note_line(22, status),
        key_bar(KEYS),
    )
    return Frame("Replay", panes)


async def replay(
    session: Session, record: Record, reviews: Sequence[Review], start: Decision | None
) -> None:
    decisions = sorted(
        (it for review in reviews for it in review.decisions), key=lambda it: it.event
    )
    step = decisions.index(start) if start else 0

    def view() -> Frame:
        return replay_view(record, decisions, step, session.terminal.look)

    while (key := await session.key(view)) not in LEAVE:
        if key == "M":
            later = range(step + 1, len(decisions))
            step = next((at for at in later if decisions[at].cost >= _MISTAKE), len(decisions))
        step = max(0, min(len(decisions), step + _STEPS.get(key, 0)))
