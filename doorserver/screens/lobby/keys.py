"""The lobby's keys."""

from functools import cache

from doorserver.pages import actions
from doorserver.pages.keys import Key, Keys, key
from doorserver.pages.presses import INTERRUPT
from doorserver.screens.widgets.help import HELP
from doorserver.screens.widgets.talking import TALK
from doorserver.screens.wording import TAKE_HANDLE

PLAY = key(
    "P", "play someone", actions.PLAY, help="Play one other caller, on the board's usual terms"
)
SOLO = key(
    "S", "solo", actions.SOLO_GAME, help="Play alone for a high score, or go on with that game"
)
BOTS = key("B", "bots", help="Play against one to three computer opponents")
HOT_SEAT = key("H", "hot seat", help="One to four players at this keyboard")
DAILY = key("D", "daily", help="Today's game: the same dice for everyone, and one try each")
NEW_TABLE = key("N", "new table", help="Open a table with your choice of rules, seats and clock")
_OPEN = Key("1-9", "open", {}, "A table's number joins or watches it; 6 to 9 are your own games")
FRIENDS = key("F", "friends", help="Open a private table, with a code or a link to send to friends")
EVENT = key("E", "event", help="Up to 100 play at once on the same dice: now, or as a games night")
JOIN = key(
    "J",
    "join",
    actions.JOIN,
    help="Take a seat by its code, as in: join K7M2QX",
    takes_text=True,
    button="Join by code",
)
CHALLENGE = key(
    "C", "challenge", help="Play one player: live, by post, or against their ghost", takes_text=True
)
WHO = key(
    "W", "who", actions.WHO, help="Who is on, every table, last callers, talk, news, the ship's log"
)
LEADERS = key(
    "L", "leaders", actions.LEADERS, help="High scores, skill, ratings and the daily game"
)
MY_GAMES = key("G", "my games", help="Your games, past and under way, and your profile")
OPTIONS = key("O", "options", help="Screen, mouse, bell, controls, rules and password")
QUIT = key(
    "Q", "quit", also=[INTERRUPT], help="Hang up; unfinished games are kept, but not a guest's"
)
SHEET = key("V", "score sheet", help="Open your last game's score sheet again, and carry it on")
NEXT_TURN = key(
    "Y",
    "your turn",
    actions.NEXT_TURN,
    help="Go to the next game or challenge by post that waits for you",
    button="Next turn",
)
REGATTA = key("R", "regatta", help="This month's daily games as races, against all who sail them")
DRILL = key("X", "drill", help="Your costliest choices as puzzles, until you get them right")
SYSOP = key("%", "Sysop", help="The sysop's menu")
_ENTER = Key("Enter", "", {}, "Do what the line says: type a key, or light one with the arrows")
_LINES = Key("Ctrl-R", "", {}, "On a terminal: lines for a screen reader, or back")

_OTHER_GAMES = (FRIENDS, EVENT, JOIN, BOTS, HOT_SEAT, NEW_TABLE, CHALLENGE, REGATTA, DRILL, _OPEN)
_THE_REST = (TALK, WHO, LEADERS, MY_GAMES, OPTIONS, HELP, QUIT)


@cache
def of_caller(guest: bool = False, sysop: bool = False) -> Keys:
    """The keys for such a caller. A screen draws their first bar from the body's menu."""
    menu = (PLAY, SOLO, DAILY, TAKE_HANDLE) if guest else (PLAY, SOLO, DAILY)
    the_rest = (*_THE_REST, SYSOP) if sysop else _THE_REST
    every = (_ENTER, *menu, *_OTHER_GAMES, *the_rest, NEXT_TURN, SHEET, _LINES)
    few = (FRIENDS, BOTS, SYSOP if sysop else LEADERS, OPTIONS, HELP, QUIT)
    return Keys(every, bars=(menu, _OTHER_GAMES, the_rest), has_line=True, few=few)
