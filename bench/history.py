"""Start-up, login and every list, with 10,000 stored games and with 100,000."""

import random
import statistics
import time
from contextlib import closing
from datetime import date, timedelta

from bench import rig
from bench.lines import Line
from doorserver.model.games import Setup, Terms
from doorserver.model.modes import DAILY, LIVE, SOLO
from doorserver.model.seats import Person
from doorserver.rules.dice import Cup
from doorserver.rules.events import Scored
from doorserver.rules.game import Game
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import file, games, results, scores, social

PLAYERS, SIZES, DAYS = 10_000, (10_000, 100_000), 1000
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
    "Rivals": ("G", "4", b"["),
    "Who is on, and news": ("", "W", b"Online"),
    "Last callers": ("W", "3", b"["),
    "The wall": ("W", "4", b"["),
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
            day = str(date.today() - timedelta((count - 1 - number) * DAYS // count))
            cup, events, game = chance.choice(samples[len(ids)])
            terms = Terms(mode, YACHTZEE, rated=mode is LIVE, sheet=f"g{number}")
            setup = games.create(db, Setup(f"g{number}", terms, seats, cup, 1, day), None)
            results.finish(db, setup, 0, events, game, results.Ending(2, day, False))
            scores.set_given_away(db, setup.number, [(chance.uniform(0, 60), 1) for _ in ids])
            social.write_on_wall(db, "ahoy", "", ids[0])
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
                for step in way:
                    await line.ask(step, b"back")
                found[name].append(await line.ask(key, wanted))
                await line.ask("Q" * (len(way) + key.isalpha() - (key == "N")), b"Lobby")
            line.drop()
    return {name: statistics.median(times) * 1000 for name, times in found.items()}


def main():
    small, large = (rig.run(timings(count)) for count in SIZES)
    print(f"{'ms, with stored games:':24}{SIZES[0]:8}{SIZES[1]:8}")
    for name in small:
        print(f"{name:24}{small[name]:8.1f}{large[name]:8.1f}  {large[name] / small[name]:.2f}x")


if __name__ == "__main__":
    main()
