"""No list of the Regatta reads more as the history, or a day's crowd, grows."""

from contextlib import closing

from doorserver.model.games import DAILY_LADDER
from doorserver.model.regatta import StandingsView
from doorserver.store import file, regattas, scores
from tests.regatta.sailing import FLEET_SCORES, enter

TODAY = "2031-05-12"
LIVE = StandingsView("2031-05", (TODAY,))
READS = (
    (regattas.vantage, "2031-05", 1),
    (regattas.boats, LIVE, 0, 5),
    (regattas.boat, LIVE, 1),
    (regattas.boards, LIVE, 0, 5),
    (regattas.finishers, TODAY, 0, 5),
    (regattas.fleet, TODAY),
    (regattas.results_of, 1, 0, 5),
    (regattas.last_closed, TODAY),
    (regattas.trophies, 0, 5),
    (scores.champions, DAILY_LADDER, TODAY, 0, 5),
    (regattas.stale_months,),
    (regattas.without_fleet, ["yachtzee"]),
)


def steps(path, years, crowd):
    """Those that SQLite's machine takes for each read."""
    days = [f"{2030 - year}-{month:02}-01" for year in range(years) for month in range(1, 13)]
    with closing(file.open_for_writing(path)) as db, db:
        db.execute("BEGIN")
        for day in [*days, TODAY]:
            boats = range(crowd if day == TODAY else 3)
            enter(db, day, {f"Hand{it} [B{it}]": 700 - it for it in boats})
            regattas.enter_fleet(db, day, FLEET_SCORES)
        regattas.close_races(db, days, [day[:7] for day in days])
        for month in regattas.stale_months(db):
            regattas.score(db, month, TODAY)
        taken = {}
        for read, *arguments in READS:
            ticks = taken[read.__name__] = []
            db.set_progress_handler(lambda ticks=ticks: ticks.append(1), 1)
            read(db, *arguments)
        return {name: len(ticks) for name, ticks in taken.items()}


def test_ten_times_the_months_and_the_racers_take_no_more_steps(tmp_path):
    small, large = steps(tmp_path / "small.db", 1, 30), steps(tmp_path / "large.db", 10, 300)
    assert {name for name in small if large[name] > 1.2 * small[name]} == set()
