"""The review of a finished game, which splits each total into luck and skill, and its replay."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from doorserver.errors import Refused
from doorserver.hall.tables.commentary import told
from doorserver.model.coaching import BLUNDER, SLIP, Grade, Why
from doorserver.model.cues import cue
from doorserver.model.games import Record, players_in
from doorserver.model.modes import Rematch
from doorserver.model.names import short
from doorserver.model.rows import HighScore
from doorserver.pages import actions, columns
from doorserver.pages.actions import BACK, Choose, Open, Step
from doorserver.pages.blocks import Blocks, Fact, Facts, Graph, Heading, Paragraph, Row, Rows, Tone
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import GO_BACK, UP_AND_DOWN, Key, Keys, key, unlisted
from doorserver.pages.page import Page
from doorserver.pages.presses import DOWN, END, ENTER, HOME, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from doorserver.pages.table import Annotation, Cards, TableBody
from doorserver.screens import GoTo
from doorserver.screens.records.coaching import grades_of, graph_of, verdict_on
from doorserver.screens.widgets.pager import Fetch, Tab
from doorserver.screens.widgets.scenes import solver_ready
from doorserver.screens.wording import roll_words, round_words, tenths, why_no_score
from doorserver.session import Session
from doorserver.text import spaced

if TYPE_CHECKING:
    from doorserver.solver.review import Contest, Decision, Review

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
_LETTERS = "ABCDEF"  # one for each mistake that is shown
_PLAYER_COLUMNS = (
    *(columns.KEY, columns.PLAYER, columns.TOTAL),
    *(Column("Par", Content.NUMBER), Column("Luck", Content.NUMBER), columns.GIVEN_AWAY),
    Column("Accuracy", Content.NUMBER),
)
_MISTAKE_COLUMNS = (
    *(columns.KEY, Column("Round", Content.TERM, True), Column("Dice", Content.TERM)),
    *(Column("Cost", Content.NUMBER), Column("Grade", Content.TERM)),
    *(Column("Chose", Content.TERM, True), Column("Better", Content.TERM, True)),
)
_TERMS = Paragraph(
    "A total is par, plus luck, less what was given away. Par is perfect play with average dice,"
    " and luck is what the rolls added. Accuracy is 100% if nothing was given away. A slip gives"
    f" away {SLIP} or more, and a blunder {BLUNDER}."
    f" Drills{cue(' (X in the lobby)')} set yours as puzzles.",
    Tone.QUIET,
)
_FLAWLESS = Paragraph("None: no choice was a mistake.", Tone.GOOD)
_SEE = Key("A-F", "see why", {letter: Open(row) for row, letter in enumerate(_LETTERS)})
_REPLAY = key("Enter", "replay", also=[RIGHT, " "])
_RACE = key("G", "race this ghost", brief="ghost")
_SHEET = key("S", "score sheet", brief="sheet")


def games_tab(
    session: Session,
    label: str,
    fetch: Fetch[HighScore],
    show: Callable[[int, HighScore], Row],
    shown: tuple[Column, ...],
) -> Tab[HighScore]:
    """A list of scores, each of which opens the review of its game."""
    return Tab(
        label, fetch, show, shown, lambda entry: review(session, entry.game, entry.seat), "review"
    )


async def review(session: Session, game_id: str, seat: int | None = None) -> None:
    """Show a game's review, from `seat` or else from the caller's own."""
    hall = session.hall
    record = await hall.records.finished_game(game_id, session.player.id)
    await solver_ready(session, record.setup.terms.rules)
    reviews = await hall.coach.review(record)
    contest = await hall.coach.contest(record, reviews)
    own = (place for place, name in enumerate(record.setup.names) if name == session.player.name)
    chosen = next(own, 0) if seat is None else seat
    note, sealed = "", hall.records.is_sealed(record.setup)
    played = session.player.id in players_in(record.setup.seats)
    has_sheet = played and record.setup.terms.mode.rematch is not Rematch.NONE
    keys = _keys(len(reviews), has_sheet)
    detail = f"{record.setup.terms.rules.id} rules, {record.day}"
    body_of = cache(lambda place: _body(record, reviews, contest, place, sealed))

    def page() -> Page:
        return Page("Review", body_of(chosen), keys, detail, note=note)

    while (action := await session.ask(page)) != BACK:
        note, mistakes = "", _costliest(reviews[chosen])
        match action:
            case Step(by):
                chosen = (chosen + by) % len(reviews)
            case Choose(place):
                chosen = place
            case Open(row) if row < len(mistakes):
                await _replay(session, record, reviews, chosen, mistakes[row])
            case _REPLAY.action:
                await _replay(session, record, reviews, chosen, None)
            case _SHEET.action:
                raise GoTo(record.setup)
            case _RACE.action:
                try:
                    raise GoTo(await hall.matchmaking.race_ghost(session.caller, game_id, chosen))
                except Refused as refusal:
                    note = str(refusal)


def _costliest(review: Review) -> list[Decision]:
    mistakes = [decision for decision in review.decisions if decision.grade.is_short]
    return sorted(mistakes, key=lambda decision: -decision.cost)[: len(_LETTERS)]


def _body(
    record: Record, reviews: Sequence[Review], contest: Contest, chosen: int, sealed: bool
) -> Blocks:
    setup, review = record.setup, reviews[chosen]
    players = tuple(
        _player_row(place, seat.name, own)._replace(picked=place == chosen and len(reviews) > 1)
        for place, (seat, own) in enumerate(zip(setup.seats, reviews, strict=True))
    )
    mistakes = tuple(_mistake_row(row, mistake) for row, mistake in enumerate(_costliest(review)))
    unplayed = round(review.unplayed, 1)
    remarks = (
        f"Choices: {grades_of(review)}." if review.decisions else "",
        f"Leaving the card unfinished gave away {unplayed}." if unplayed else "",
        why_no_score(setup, record.replayed(), chosen),
    )
    seed = "secret until the day closes" if sealed else setup.cup.seed.hex()
    proof = {"Game": setup.id, "Seed": seed, "Hash": setup.cup.hash}
    graph = graph_of(contest, setup.names, chosen) if contest.turning_point else None
    remark = " ".join(filter(None, remarks))
    return _report(players, graph, setup.seats[chosen].name, mistakes, remark, proof)


def _report(
    players: tuple[Row, ...],
    graph: Graph | None,
    name: str,
    mistakes: tuple[Row, ...],
    remark: str,
    proof: dict[str, str],
) -> Blocks:
    return Blocks(
        (
            Rows(_PLAYER_COLUMNS, players),
            *([graph] if graph else []),
            Heading(f"Costliest choices: {short(name, 30)}"),
            Rows(_MISTAKE_COLUMNS, mistakes) if mistakes else _FLAWLESS,
            Paragraph(remark),
            _TERMS,
            Facts(tuple(Fact(*fact, Tone.QUIET) for fact in proof.items()), on_request=True),
        )
    )


def _player_row(place: int, name: str, review: Review) -> Row:
    par, luck, given_away = review.rounded()
    cells = (place + 1, name, review.total, tenths(par), f"{luck:+.1f}", tenths(given_away))
    accuracy = "" if review.accuracy is None else f"{review.accuracy}%"
    return Row((*cells, accuracy), action=Choose(place))


def _mistake_row(row: int, mistake: Decision) -> Row:
    where = _LETTERS[row], mistake.game.round, spaced(mistake.game.dice)
    choices = mistake.chosen.words(mistake.game), mistake.best.words(mistake.game)
    return Row((*where, tenths(mistake.cost), mistake.grade.value, *choices), action=Open(row))


def _keys(players: int, has_sheet: bool) -> Keys:
    bar = [_SEE, _REPLAY, _RACE, *([_SHEET] if has_sheet else []), GO_BACK]
    if players > 1:
        digits = {str(place + 1): Choose(place) for place in range(players)}
        bar.insert(0, Key(f"1-{players}", "player", digits))
    return Keys.of(*bar, others=[UP_AND_DOWN])


async def _replay(
    session: Session, record: Record, reviews: Sequence[Review], seat: int, start: Decision | None
) -> None:
    """Step through every seat's choices. M jumps to the mistakes of `seat`."""
    decisions = [decision for review in reviews for decision in review.decisions]
    decisions.sort(key=lambda decision: decision.event)
    step = decisions.index(start) if start else 0
    while True:
        why = None
        if step < len(decisions) and (decision := decisions[step]).grade is not Grade.BEST:
            why = await session.hall.coach.why(decision.game, decision.best, decision.chosen)
        match await session.ask(partial(_replay_page, record, decisions, step, why)):
            case actions.BACK:
                return
            case Step(by):
                step = max(0, min(len(decisions), step + by))
            case _NEXT_MISTAKE.action:
                own = reviews[seat].decisions
                mistakes = (decisions.index(made) for made in own if made.grade.is_a_mistake)
                step = next((at for at in mistakes if at > step), len(decisions))


def _replay_page(record: Record, decisions: Sequence[Decision], step: int, why: Why | None) -> Page:
    """The table at one decision, with any better choice held or picked; or at its end."""
    names = record.setup.names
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
