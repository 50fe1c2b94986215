"""Finished games for a career, played by the bots' minds and stored as real ones are."""

from datetime import datetime
from itertools import count

from attrs import evolve

from doorserver.model.games import Bot, Record, Setup, Terms, void_of_seat
from doorserver.model.modes import SOLO
from doorserver.model.study import Study
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game, Scored
from doorserver.solver.bots import decide
from doorserver.solver.review import review
from doorserver.store import games, results

_ids = count(1)


def played(values, seats, seed=0, mode=SOLO, level="perfect", day="2026-01-01"):
    """A whole game, in which anyone who is no bot plays as the bot of `level` would."""
    cup, game, events = Cup(b"%016d" % seed), Game.new(values.rules, len(seats)), []
    while not game.over:
        sitter = seats[game.seat]
        mind = sitter.level if isinstance(sitter, Bot) else level
        choice = decide(mind, values, game) if game.dice else None
        if choice and choice.box:
            events.append(Scored(game.seat, choice.box, game.points_for(choice.box)))
        else:
            events.append(cup.roll(game, choice.held(game.dice) if choice else frozenset()))
        game = game.apply(events[-1])
    name, noon = f"game{next(_ids)}", datetime.fromisoformat(f"{day}T12:00Z").timestamp()
    setup = Setup(name, Terms(mode, values.rules, sheet=name), tuple(seats), cup, noon, day)
    return with_events(Record(setup, (), None, noon, noon), events)


def with_events(record, events):
    seats, game = record.setup.seats, record.setup.new_game().replay(events)
    ends = tuple((place, void_of_seat(seats, game, at)) for at, place in enumerate(game.places))
    return evolve(record, events=tuple(events), results=ends)


def studied(values, record, seat=0, **more):
    found = review(values, len(record.setup.seats), record.events)[seat]
    game = record.replayed()
    return Study(
        record,
        game,
        seat,
        found.luck,
        found.given_away,
        found.accuracy or 0,
        (),
        record.setup.day,
        **more,
    )


def store(db, record, past=False):
    """Returns the record with its number."""
    setup = games.create(db, record.setup, None)
    ending = results.Ending(record.finished, setup.day, False)
    results.finish(db, setup, 0, record.events, record.replayed(), ending)
    db.execute("UPDATE unstudied SET past = ? WHERE game = ?", (past, setup.number))
    return evolve(record, setup=setup)
