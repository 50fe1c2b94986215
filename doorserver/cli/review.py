"""`doorserver review`: a finished game's review, with the reason for each mistake."""

import argparse
import json
from collections.abc import Iterator, Sequence

from doorserver.cli import print_names
from doorserver.cli.export import public_game
from doorserver.cli.solve import values_of
from doorserver.config.places import locate
from doorserver.model.coaching import Grade, Why, percent
from doorserver.model.games import Record
from doorserver.screens.records.coaching import grades_of, graph_of, verdict_on
from doorserver.solver.reasons import why
from doorserver.solver.review import Contest, Decision, Review, contest, review
from doorserver.text import spaced, visible

Whys = dict[int, Why]  # by the event of each choice that was not the best


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="its id, as `scores` or a review shows it")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)
    record = public_game(places, args.game)
    values = values_of(places, record.setup.terms.rules)
    reviews = review(values, len(record.setup.seats), record.events)
    rivalry = contest(values, record.events, reviews)
    whys = {
        decision.event: why(values, decision.game, decision.best, decision.chosen)
        for seat in reviews
        for decision in seat.decisions
        if decision.grade is not Grade.BEST
    }
    if args.json:
        print(json.dumps(_as_json(record, reviews, rivalry, whys)))
    else:
        print_names("\n".join(map(visible, _as_text(record, reviews, rivalry, whys))))


def _as_text(
    record: Record, reviews: Sequence[Review], contest: Contest, whys: Whys
) -> Iterator[str]:
    setup = record.setup
    yield f"Game {setup.id}: {setup.terms.rules.id} rules, {record.day}"
    if contest.turning_point:
        yield from ("", graph_of(contest, setup.names, 0).story)
    for seat, (name, reviewed) in enumerate(zip(setup.names, reviews, strict=True)):
        par, luck, given_away = reviewed.rounded()
        yield ""
        yield f"{name}: {reviewed.total} = par {par} {luck:+} luck -{given_away} given away"
        if reviewed.decisions:
            yield f"Accuracy {reviewed.accuracy}%: {grades_of(reviewed)}"
        if contest.chances:
            chances = " ".join(percent(turn[seat]) for turn in contest.chances)
            yield f"Chance to win, at the start and after each player's turn: {chances}"
        for decision in reviewed.decisions:
            if decision.event in whys:
                yield from _explained(decision, whys[decision.event])


def _explained(decision: Decision, why: Why) -> Iterator[str]:
    game, dice = decision.game, spaced(decision.game.dice)
    yield ""
    yield f"  Round {game.round}, roll {game.rolls}, {dice}: {decision.chosen.words(game)}"
    yield f"    {verdict_on(decision)}"
    yield f"    {why.reason}"
    if odds := why.odds(5):
        headings = ("Ends with", why.better, why.other)
        for thing, better, other in [headings, *(row.cells for row in odds)]:
            yield f"    {thing:<14}{better:>16}{other:>16}"


def _as_json(
    record: Record, reviews: Sequence[Review], contest: Contest, whys: Whys
) -> dict[str, object]:
    setup, point = record.setup, contest.turning_point
    players = [
        {"name": name, "total": reviewed.total, "accuracy": reviewed.accuracy}
        | dict(zip(("par", "luck", "given_away"), reviewed.rounded(), strict=True))
        | {"choices": [_choice(decision, whys) for decision in reviewed.decisions]}
        for name, reviewed in zip(setup.names, reviews, strict=True)
    ]
    story = graph_of(contest, setup.names, 0).story
    return {
        "id": setup.id,
        "rules": setup.terms.rules.id,
        "players": players,
        "win_chances": [[round(chance, 4) for chance in turn] for turn in contest.chances],
        "turning_point": point
        and {"turn": point.turn, "seat": point.seat, "cause": point.cause, "story": story},
    }


def _choice(decision: Decision, whys: Whys) -> dict[str, object]:
    game, why = decision.game, whys.get(decision.event)
    return {
        "round": game.round,
        "dice": "".join(map(str, game.dice)),
        "rolls_left": game.rolls_left,
        "chosen": decision.chosen.label,
        "best": decision.best.label,
        "cost": round(decision.cost, 4),
        "grade": decision.grade.value,
        "reason": why and why.reason,
    }
