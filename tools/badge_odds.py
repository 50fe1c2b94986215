"""`python -m tools.badge_odds TABLES [GAMES]`: how often each bot's play makes a mark for a badge.

TABLES is the `solver` directory of a server's data. Each bot's mind plays so many games under each
ruleset, against the four bots in turn. Badges for daily games, callers and ghosts are left out.
"""

import sys
from collections import Counter
from pathlib import Path

from doorserver.model.badges import BADGES
from doorserver.model.games import Bot, Person
from doorserver.model.modes import BOTS
from doorserver.rules.rulesets import RULESETS
from doorserver.solver.levels import LEVELS
from doorserver.solver.tables import load
from tests.harness.careers import played, studied

MINDS = ("easy", "medium", "perfect")


def odds(values, mind, games):
    """By badge, the share of games that made a mark. A bot's is of the games against that bot."""
    made, levels = Counter(), list(LEVELS)
    for seed in range(games):
        seats = (Person("Ann", 1), Bot("Rival", levels[seed % len(levels)], 1))
        study = studied(values, played(values, seats, seed, BOTS, mind))
        made.update(badge.id for badge in BADGES.values() if badge.marks(study))
    return {
        it: made[it] / games * (len(levels) if it in levels else 1) for it in BADGES if made[it]
    }


def main(tables, games=200):
    columns = [
        odds(load(rules, Path(tables)), mind, int(games))
        for rules in RULESETS.values()
        for mind in MINDS
    ]
    print(" " * 18, *(rules.center(8 * len(MINDS) - 1) for rules in RULESETS))
    print(" " * 18, *(mind.rjust(7) for _ in RULESETS for mind in MINDS))
    for badge in BADGES.values():
        if any(badge.id in column for column in columns):
            print(badge.name.ljust(18), *(f"{it.get(badge.id, 0):7.1%}" for it in columns))


if __name__ == "__main__":
    main(*sys.argv[1:])
