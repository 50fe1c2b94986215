"""The review of a finished game: each total as par, luck and points given away."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from doorserver.errors import Refused
from doorserver.model.games import Record
from doorserver.names import column, short
from doorserver.screens.navigation import GoTo
from doorserver.screens.replay import choice_words, replay
from doorserver.screens.waiting import solver_ready
from doorserver.screens.widgets.keybar import LEAVE, STEP, Key, key_bar
from doorserver.screens.widgets.parts import heading, note_line
from doorserver.session import Session
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.keys import ENTER, RIGHT
from doorserver.term.style import (
    CYAN,
    DARK,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
)

if TYPE_CHECKING:
    from doorserver.solver.review import Decision, Review

_LETTERS = "ABCDEF"
_SLIGHT = 0.05  # a cost that rounds to nothing
KEYS = (
    Key("A-F", "see that choice"),
    Key("Enter", "replay", click=ENTER),
    Key("G", "race this ghost"),
    Key("Q", "back"),
)


def costliest(review: Review) -> dict[str, Decision]:
    errors = [decision for decision in review.decisions if decision.cost >= _SLIGHT]
    return dict(zip(_LETTERS, sorted(errors, key=lambda it: -it.cost), strict=False))


def review_view(record: Record, reviews: Sequence[Review], seat: int, note: str = "") -> Frame:
    setup, page = record.setup, Canvas(0, 2, COLUMNS, 20)
    columns = f"{'Player':29}{'Total':>6} ={'Par':>7} +{'Luck':>7} - Given away"
    page.put(5, 0, LIGHT_CYAN, columns)
    for place, (sitter, it) in enumerate(zip(setup.seats, reviews, strict=True)):
        par, luck, given_away = it.rounded()
        page.put(
            1,
            place + 1,
            *(YELLOW, f"{'>' if place == seat else ' '} {place + 1} "),
            *(WHITE, column(sitter.name, 29), f"{it.total:6}", GREY, f"{par:9.1f}"),
            *(
                LIGHT_GREEN if luck >= 0 else LIGHT_RED,
                f"{luck:+9.1f}",
                WHITE,
                f"{given_away:13.1f}",
            ),
            key=str(place + 1),
        )
    page.put(5, 6, DARK, "Par is perfect play with average dice. Luck is what the rolls added.")
    page.put(0, 8, *heading(f"Costliest choices: {short(setup.seats[seat].name, 30)}", COLUMNS))
    page.put(5, 9, LIGHT_CYAN, f"{'Round':7}{'Dice':11}{'Chose':24}{'Better':24}{'Cost':>5}")
    errors = costliest(reviews[seat])
    for y, (key, error) in enumerate(errors.items(), 10):
        chosen, best = (choice_words(it, setup.terms.rules) for it in (error.chosen, error.best))
        page.put(
            3,
            y,
            *(YELLOW, key, CYAN, f" {error.round:5}  ", WHITE, " ".join(map(str, error.dice))),
            *(GREY, f"  {chosen:24}", LIGHT_GREEN, f"{best:24}", WHITE, f"{error.cost:5.1f}"),
            key=key,
        )
    if not errors:
        page.put(5, 10, LIGHT_GREEN, "None: every choice was the best one.")
    if unplayed := round(reviews[seat].unplayed, 1):
        page.put(5, 16, GREY, f"Leaving the card unfinished gave away {unplayed}.")
    page.put(1, 18, DARK, f"Game {setup.id}, seed {setup.cup.seed.hex()}")
    page.put(1, 19, DARK, f"Hash {setup.cup.hash}")
    players = (Key(f"1-{len(reviews)}", "player"),) * (len(reviews) > 1)
    title = bar.title("Review", f"{setup.terms.rules.id} rules, {setup.day}")
    return Frame("Review", (title, page.pane(), note_line(22, note), key_bar(players + KEYS)))


async def review(session: Session, game_id: str, seat: int | None = None) -> None:
    record = await session.hall.known_dice.finished_game(game_id, session.player.id)
    await solver_ready(session, record.setup.terms.rules)
    reviews = await session.hall.coach.review(record)
    seats = record.setup.seats
    own = (place for place, it in enumerate(seats) if it.name == session.player.name)
    shown = next(own, 0) if seat is None else seat
    note = ""

    def view() -> Frame:
        return review_view(record, reviews, shown, note)

    while (key := await session.key(view)) not in LEAVE:
        note = ""
        if key == "G":
            try:
                raise GoTo(await session.hall.known_dice.ghost(session.caller, game_id, shown))
            except Refused as refusal:
                note = str(refusal)
        elif key in STEP:
            shown = (shown + STEP[key]) % len(seats)
        elif key in "1234"[: len(seats)]:
            shown = int(key) - 1
        elif error := costliest(reviews[shown]).get(key):
            await replay(session, record, reviews, error)
        elif key in (ENTER, RIGHT, " "):
            await replay(session, record, reviews, None)
