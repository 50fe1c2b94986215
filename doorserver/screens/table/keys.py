"""The table's keys: for its key bars, their click regions and its help."""

from functools import cache

from doorserver.screens.widgets.keybar import Key
from doorserver.term.keys import ENTER

BOX_LETTERS = "ABCDEFGHIJKLMNO"
ROLLING = (" ", "R")
DIE_CLICKS = tuple(f"<die {slot}>" for slot in range(1, 6))
BOX_CLICK = "<box "  # and then its id
DISMISS = "<dismiss>"

ROLL = Key("Space", "roll", "Roll (R does too); stop an Amiga roll; hurry the bots", " ")
HOLD = Key("1-5", "hold", "Hold or release that die")
RELEASE = Key("0", "release", "Release all the dice")
PICK = Key("A-O", "pick,", "Pick a box; Up and Down visit the legal ones")
SCORE = Key("Enter", "score", "Score the picked box", ENTER)
TALK = Key("T", "talk", "Say something to the table")
HINT = Key("X", "hint", "The best choices; your card then stays out of the high scores")
RESIGN = Key("Z", "resign", "Give this game up")
NEXT = Key("Y", "next game", "By post: go to the next game that waits for you")
CLAIM = Key("W", "claim the win", "By post: take the win from an opponent whose time is up")
REVIEW = Key("V", "review", "When the game has ended: how much was luck, and what was better")
HELP = Key("?", "help", "These pages")
LEAVE = Key("Q", "leave", "Go to the lobby; the game is kept, unless it is live")
REDRAW = Key("Ctrl-L", "redraw", "Draw the screen again")
CLICK = Key("Click", "", "A die, a button, a box (scores it) or anything in a key bar")

ALL = (
    ROLL,
    HOLD,
    RELEASE,
    PICK,
    SCORE,
    TALK,
    HINT,
    RESIGN,
    NEXT,
    CLAIM,
    REVIEW,
    HELP,
    LEAVE,
    REDRAW,
    CLICK,
)
LOOKING_ON = (TALK, HELP, LEAVE)
BY_POST = (NEXT, RESIGN, *LOOKING_ON)
AFTER_BOTS = (ROLL._replace(label="hurry"), *LOOKING_ON)
ENDED = (Key("Any key", "go on", click=" "), REVIEW, TALK, LEAVE)
ENDED_FOR_WATCHERS = (REVIEW, TALK, LEAVE)


@cache
def playing(boxes: int, hints: bool) -> tuple[Key, ...]:
    pick = PICK._replace(shown=f"A-{BOX_LETTERS[boxes - 1]}")
    return ROLL, HOLD, pick, SCORE, TALK, *([HINT] if hints else []), HELP, LEAVE
