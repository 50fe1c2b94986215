"""More pages for each rendering to show: drills, portraits and the scenes that end a game."""

from doorserver.pages import actions
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.pages.table import Cards, Puzzle, Suggestion, TableBody
from doorserver.rules.events import Rolled, Scored
from doorserver.rules.game import Game
from doorserver.rules.rulesets import YACHTZEE, YATZY
from doorserver.screens.table import keys

_ANSWERS = (
    Suggestion("keep 3 3 3", 231.4, frozenset((0, 2, 3)), None),
    Suggestion("keep 3 3 3 6", 229.9, frozenset((0, 2, 3, 4)), None),
    Suggestion("keep 3 3 3 5", 229.5, frozenset((0, 1, 2, 3)), None),
    Suggestion("score Lg. straight for 0", 201.0, frozenset(), "large_straight"),
)
_VERDICT = (
    "That gives away 30.4 points. Three alike are worth building on while the box for them is"
    " open. This one will come back tomorrow."
)


def _drill(rules, story, answers=()):
    game = Game.new(rules, 1).apply(Rolled(0, (2, 2, 4, 6, 2))).apply(Scored(0, "twos", 6))
    cards = Cards(("Salty Dog",), game.apply(Rolled(0, (3, 5, 3, 3, 6))), own=0)
    asking = (keys.ROLL, keys.HOLD, keys.PICK, keys.SCORE, keys.LEAVE)
    offered, roll, own = Keys(asking, (asking,), in_a_game=True), "ROLL #2", None
    if answers:
        offered, roll, own = Keys.of(key("Enter", "next", actions.CONFIRM), keys.LEAVE), "", 3
    puzzle = Puzzle("From your game of 2031-05-01", story, roll, answers, own)
    status = "Roll 1 of 3: 3 5 3 3 6"
    return Page("Drill", TableBody(cards, puzzle), offered, f"{rules.id} rules", status)


TABLE_PAGES = {
    "drill": _drill(YACHTZEE, "This roll once cost you 12.2 points. What do you do now?"),
    "drill-answered": _drill(YACHTZEE, _VERDICT, _ANSWERS),
    "drill-fullest": _drill(YATZY, _VERDICT, _ANSWERS),
}
