"""A board with a past, stored by the server's own code: its players, games, races and careers."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import accumulate

from bench import rig
from doorserver.model.coaching import Habit
from doorserver.model.games import Bot, Person, Record, Setup, Terms, Void
from doorserver.model.modes import BOTS, DAILY, LIVE, POST, SOLO
from doorserver.model.players import BoardIdentity
from doorserver.model.study import Lapse, Study
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game, Scored
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from doorserver.store import (
    admin,
    careers,
    daily,
    file,
    games,
    identity,
    regattas,
    results,
    scores,
    social,
)

NOW = datetime(2026, 12, 30, 12, tzinfo=UTC)  # late in a month, when its regatta is fullest
TAGS = ("HBR", "DCK", "COVE", "REEF")  # of the boards from which half of the players come
REGULAR = 1  # the id of p0: the sysop, who has played more than anyone, and each daily game
_MODES = {DAILY: 35, SOLO: 25, LIVE: 20, BOTS: 15, POST: 5}  # in a hundred games
_SEEDS, _WAYS = 50, 10  # games are copies: of so many seeds, each played in so many ways


def played(seats, chance, rules=YACHTZEE, cup=None):
    """A cup, the events of a whole game on it, and how that ended."""
    cup, game, events = cup or Cup(chance.randbytes(16)), Game.new(rules, seats), []
    while not game.over:
        if game.rolls < 3:
            face = game.dice and chance.choice(game.dice)
            held = frozenset(slot for slot, it in enumerate(game.dice[:4]) if it == face)
            events.append(cup.roll(game, held))
        else:
            box = max(game.options, key=game.options.get)
            events.append(Scored(game.seat, box, game.options[box]))
        game = game.apply(events[-1])
    return cup, events, game


@cache
def _sample(seats, rules, seed, way):
    return played(seats, random.Random(way), RULESETS[rules], Cup(b"%016d" % seed))


def board(count, days, tables=None):
    """A data directory with about that many games up to `NOW`, and a player for every twenty."""
    accounts, chance = max(8, count // 40), random.Random(1)
    data = rig.new_data(accounts, tables)
    with closing(file.open_for_writing(data / file.FILE_NAME)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        db.execute("BEGIN")
        for number in range(accounts):
            caller = BoardIdentity(TAGS[number % len(TAGS)], f"b{number}", str(number))
            identity.admit(db, caller, "", 0)
        ids = range(1, 2 * accounts + 1)
        keenness = list(accumulate(id**-0.7 for id in ids))
        for ago in reversed(range(days)):
            noon = NOW - timedelta(ago)
            keen = chance.choices(ids, cum_weights=keenness, k=4 * count // days)
            _play_a_day(db, noon, count // days, keen, chance)
        _sail(db)
        admin.set_granted(db, REGULAR, True)
        db.execute("UPDATE news SET told = 1")
        db.execute("UPDATE players SET last_call = ? - 600 * id", (NOW.timestamp(),))
    return data


def _play_a_day(db, noon, count, keen, chance):
    day, now = str(noon.date()), noon.timestamp()
    racers = iter(dict.fromkeys([REGULAR, *keen]))
    if noon == NOW:
        next(racers)  # the regular has yet to play today's
    modes = [DAILY, *chance.choices(list(_MODES), _MODES.values(), k=count - 1)]
    for number, mode in enumerate(modes):
        name, rules, seed = f"{day}-{number}", YACHTZEE, noon.toordinal() % _SEEDS
        if mode is DAILY:
            ids = [next(racers)]
        else:
            ids = dict.fromkeys(chance.sample(keen, 2 if mode.may_be_rated else 1))
            rules = chance.choice([*[YACHTZEE] * 6, *RULESETS.values()])
            seed = chance.randrange(_SEEDS if rules is YACHTZEE else 5)
        seats = [Person("", id, at) for at, id in enumerate(ids)]
        if len(seats) == 1 and mode not in (SOLO, DAILY):
            mode, seats = BOTS, [*seats, Bot("Bosun [bot]", "medium", 1)]
        cup, events, game = _sample(len(seats), rules.id, seed, chance.randrange(_WAYS))
        terms = Terms(mode, rules, rated=mode.may_be_rated, sheet=name)
        setup = Setup(name, terms, tuple(seats), cup, now - 600, day)
        setup = games.create(db, daily.enter(db, setup) if mode is DAILY else setup, None)
        results.finish(db, setup, 0, events, game, results.Ending(now - count + number, day, False))
        _study(db, setup, events, game, now - count + number, chance)
        social.write_on_wall(db, f"Ahoy! {game.cards[0].total} at {rules.id}.", seats[0].player)
    db.execute("UPDATE news SET told = 1 WHERE id > (SELECT max(id) - ? FROM news)", (20 * count,))
    if noon < NOW:
        daily.close(db, day)


def _study(db, setup, events, game, finished, chance):
    """As the reviewer would, with figures that are drawn."""
    places = tuple((place, Void.NO) for place in game.places)
    record, studies = Record(setup, tuple(events), None, finished, 1, results=places), []
    for seat in range(len(game.cards)):
        own = [at for at, it in enumerate(events) if it.seat == seat]
        lapses = tuple(
            Lapse(at, chance.uniform(2, 20), chance.choice(list(Habit)))
            for at in chance.sample(own[3::4], 3)
        )
        figures = (chance.gauss(0, 40), chance.uniform(0, 60), chance.randint(60, 99))
        sealed = setup.terms.mode is DAILY and setup.day == str(NOW.date())
        studies.append(Study(record, game, seat, *figures, lapses, setup.day, sealed))
    scores.set_given_away(db, setup.number, [(it.given_away, 1) for it in studies])
    careers.enter(db, studies, setup.day)


def _sail(db):
    """As the server would, with the same scores for the bots in every race."""
    today = str(NOW.date())
    days, months = regattas.unfinished(db)
    for day in days:
        regattas.enter_fleet(db, day, {"easy": 150, "medium": 200, "perfect": 250})
    regattas.close_races(
        db, [it for it in days if it < today], [it for it in months if it < today[:7]]
    )
    for month in regattas.stale_months(db):
        regattas.score(db, month, today)
