"""Start-up, login and every list, with 10,000 stored games and with 100,000."""

import math
import random
import statistics
import time
from contextlib import closing
from datetime import date, timedelta

from attrs import evolve

from bench import rig
from bench.lines import Line
from doorserver.model.coaching import Habit
from doorserver.model.games import Person, Record, Setup, Terms, Void
from doorserver.model.modes import DAILY, LIVE, SOLO
from doorserver.model.study import Lapse, Study
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game, Scored
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import careers, file, games, regattas, results, scores, social

PLAYERS, SIZES, DAYS = 10_000, (10_000, 100_000), 1000
TODAY = 0.01  # of the games, so that today's lists fill a page at both sizes
SAMPLES, STARTS = 31, 5
# Each list: the keys that lead to it from the lobby, its own key, and what that must show.
LISTS = {
    "Leaders: all time": ("", "L", b"Rank"),
    "Leaders: next page": ("L", "N", b"2"),
    "Leaders: month": ("L", "2", b"["),
    "Leaders: today": ("L", "3", b"["),
    "Leaders: champions": ("L", "4", b"["),
    "Leaders: skill": ("L", "5", b"["),
    "Leaders: ratings": ("L", "6", b"["),
    "Leaders: boards": ("L", "7", b"["),
    "Daily: by score": ("L", "D", b"Daily"),
    "Daily: by skill": ("LD", "2", b"["),
    "Daily: champions": ("LD", "3", b"["),
    "Daily: streaks": ("LD", "4", b"["),
    "My Games and profile": ("", "G", b"Result"),
    "Profile": ("G", "3", b"Rank"),
    "Rivals": ("G", "4", b"["),
    "Badges": ("G", "5", b"["),
    "Recent scores": ("G", "6", b"["),
    "Boxes": ("G", "7", b"["),
    "Daily: my race": ("LD", "5", b"["),
    "Regatta: standings": ("", "R", b"Regatta"),
    "Regatta: today": ("R", "2", b"["),
    "Regatta: my races": ("R", "3", b"["),
    "Regatta: boards": ("R", "4", b"["),
    "Regatta: winners": ("R", "5", b"["),
    "A drill": ("", "X", b"Your game"),
    "Who is on, and news": ("", "W", b"Online"),
    "Last callers": ("W", "3", b"["),
    "The wall": ("W", "4", b"["),
    "The ship's log": ("W", "7", b"["),
}


def played(seats, chance):
    """A cup, the events of a whole game on it, and how that ended."""
    cup, game, events = Cup(chance.randbytes(16)), Game.new(YACHTZEE, seats), []
    while not game.over:
        if game.rolls < 3:
            events.append(cup.roll(game))
        else:
            box = max(game.options, key=game.options.get)
            events.append(Scored(game.seat, box, game.options[box]))
        game = game.apply(events[-1])
    return cup, events, game


def study(db, record, game, chance):
    """As the reviewer would, with figures that are drawn."""
    record = evolve(record, results=tuple((place, Void.NO) for place in game.places))
    for seat in range(len(game.cards)):
        own = [at for at, it in enumerate(record.events) if it.seat == seat]
        lapses = tuple(
            Lapse(at, chance.uniform(2, 20), chance.choice(list(Habit)))
            for at in chance.sample(own[3::4], 3)
        )
        figures = (chance.gauss(0, 40), chance.uniform(0, 60))
        day = record.setup.day
        careers.enter(db, [Study(record, game, seat, *figures, 90, lapses, day)], day)


def sail(db):
    """As the server would, with the same scores for the bots in every race."""
    today = str(date.today())
    days, months = regattas.unfinished(db)
    for day in days:
        regattas.enter_fleet(db, day, {"easy": 150, "medium": 200, "perfect": 250})
    regattas.close_races(
        db, [it for it in days if it < today], [it for it in months if it < today[:7]]
    )
    for month in regattas.stale_months(db):
        regattas.score(db, month, today)


def filled(count):
    """Solo, daily and rated games over 1,000 days; the measured player is in one of every 50."""
    data, chance = rig.new_data(PLAYERS), random.Random(1)
    samples = {seats: [played(seats, chance) for _ in range(100)] for seats in (1, 2)}
    with closing(file.open_for_writing(data / file.FILE_NAME)) as db, db:
        db.execute("BEGIN")
        for number in range(count):
            mode = (SOLO, LIVE, DAILY)[number % 3]
            ids = chance.sample(range(2, PLAYERS + 1), 2 if mode is LIVE else 1)
            ids[0] = ids[0] if number % 50 else 1
            seats = tuple(Person(f"p{id - 1}", id, at) for at, id in enumerate(ids))
            day = str(
                date.today() - timedelta(max(0, math.ceil((1 - TODAY - number / count) * DAYS)))
            )
            cup, events, game = chance.choice(samples[len(ids)])
            terms = Terms(mode, YACHTZEE, rated=mode is LIVE, sheet=f"g{number}")
            setup = games.create(db, Setup(f"g{number}", terms, seats, cup, 1, day), None)
            results.finish(db, setup, 0, events, game, results.Ending(2, day, False))
            scores.set_given_away(db, setup.number, [(chance.uniform(0, 60), 1) for _ in ids])
            study(db, Record(setup, tuple(events), None, 2, 1), game, chance)
            social.write_on_wall(db, "ahoy", "", ids[0])
        sail(db)
        db.execute("UPDATE news SET told = 1")
        db.execute("UPDATE players SET last_call = id")
    return data


async def timings(count):
    data, found = filled(count), {"Start-up": [], "Login": [], **{name: [] for name in LISTS}}
    for _ in range(STARTS):
        began = time.perf_counter()
        async with rig.started(*rig.serve_command(data)) as server:
            await server.listening()
            found["Start-up"].append(time.perf_counter() - began)
    async with rig.ours(data) as server:
        for _ in range(SAMPLES):
            line = await Line.dial(server.port)
            found["Login"].append(await line.ask(f"p0\r{rig.PASSWORD}\r", b"Lobby"))
            for name, (way, key, wanted) in LISTS.items():
                *before, last = [(way + key)[0] + "\r", *(way + key)[1:]]
                for step in before:
                    await line.ask(step, b"back")
                found[name].append(await line.ask(last, wanted))
                back = "Q\r" if key == "X" else "Q" * (len(way) + key.isalpha() - (key == "N"))
                await line.ask(back, b"Lobby")
            line.drop()
    return {name: statistics.median(times) * 1000 for name, times in found.items()}


def main():
    small, large = (rig.run(timings(count)) for count in SIZES)
    print(f"{'ms, with stored games:':24}{SIZES[0]:8}{SIZES[1]:8}")
    for name in small:
        print(f"{name:24}{small[name]:8.1f}{large[name]:8.1f}  {large[name] / small[name]:.2f}x")


if __name__ == "__main__":
    main()
