"""The table's keys. Only those that are of use now are commands, so that the rest can be said."""

from functools import cache

from doorserver.pages import actions
from doorserver.pages.actions import Pick, Step
from doorserver.pages.keys import Key, Keys, key, unlisted
from doorserver.pages.presses import DOWN, ENTER, UP
from doorserver.pages.table import BOX_LETTERS
from doorserver.screens.widgets.help import HELP
from doorserver.screens.widgets.talking import TALK
from doorserver.screens.wording import TAKE_HANDLE

_ROLL = key(
    "Space",
    "roll",
    actions.ROLL,
    also=["R", ENTER],
    help="Roll (R does too); stop an Amiga roll; hurry the bots",
)
_HURRY = key("Space", "hurry", actions.ROLL, also=[ENTER])
# The grammar of a typed line gives digits their meaning.
_HOLD = Key("1-5", "hold", {}, "Hold or release those dice: 13 and Enter rolls the other three")
_HOLD_BY_FACE = Key("1-6", "hold", {}, "Hold one more die with that face, or else release them")
_RELEASE = Key("0", "release", {}, "Release all the dice, before any other digit")
ARROWS = unlisted({UP: Step(-1), DOWN: Step(1)})
HINT = key(
    "X",
    "hint",
    actions.HINT,
    help="The best choices, but no high score; X again takes the best",
)
TAKE_HINT = key("X", "take it", actions.HINT, brief="hint")
RESIGN = key("Z", "resign", actions.RESIGN, help="Give this game up")
NEXT = key("Y", "next game", help="By post: go to the next game that waits for you")
CLAIM = key(
    "W",
    "claim the win",
    actions.CLAIM,
    help="Take the win from an opponent who is late by post, or long away",
)
IGNORE = key(
    "U",
    "ignore",
    actions.IGNORE,
    help="Hear no more from somebody, and never be matched with them",
    takes_text=True,
)
REVIEW = key("V", "review", help="When the game has ended: how much was luck, and what was better")
SEAL = key("#", "hash", actions.SEAL, help="The hash that seals the dice", button="Fair dice")
LEAVE = key(
    "Q", "leave", actions.LEAVE, help="Go to the lobby; the game is kept, unless it is live"
)
CLOSE_HINT = key("Esc", "", actions.Command("close the hint"))
GO_ON = key("Enter", "go on")
_ALWAYS = (TALK, HELP, LEAVE, SEAL)


@cache
def of_a_turn(boxes: int, by_face: bool) -> tuple[Key, Key, Key]:
    """The keys that roll, hold and pick."""
    letters = BOX_LETTERS[:boxes]
    pick = Key(
        f"A-{letters[-1]}",
        "box",
        {letter: Pick(place) for place, letter in enumerate(letters)},
        "Pick a box, and Enter scores it; Up and Down visit the legal ones",
    )
    return (_ROLL, _HOLD_BY_FACE if by_face else _HOLD, pick)


def explained(boxes: int, by_face: bool) -> tuple[Key, ...]:
    """Every key of a table, in the order of its help."""
    roll, hold, pick = of_a_turn(boxes, by_face)
    return (
        Key("Enter", "", {}, "At the table, do what its last row says. Typing alone makes no move"),
        *(roll, hold, _RELEASE, pick, TALK, IGNORE, HINT, RESIGN, NEXT, CLAIM, REVIEW, SEAL),
        *(HELP, LEAVE),
        Key("PgUp", "", {}, "Scroll the talk back, and PgDn on again; or Ctrl-B and Ctrl-F"),
        Key("Ctrl-L", "", {}, "Draw the screen again"),
        Key("Click", "", {}, "A die, a button, anything in a key bar, or a box to score it"),
    )


@cache
def to_move(boxes: int, by_face: bool, hint: Key | None, others: tuple[Key, ...]) -> Keys:
    """The keys of the player to move. `others` work in this game too, but are not in the bar."""
    moves = of_a_turn(boxes, by_face)
    bar = (*moves, TALK, hint) if hint else (*moves, TALK)
    return _keys((*bar, HELP, LEAVE), (ARROWS, hint or HINT, CLOSE_HINT, *others))


@cache
def looking_on(hurry: bool, shown: tuple[Key, ...], others: tuple[Key, ...]) -> Keys:
    return _keys((*([_HURRY] if hurry else []), *shown, TALK, HELP, LEAVE), others)


@cache
def ended(guest: bool, others: tuple[Key, ...]) -> Keys:
    bar = (GO_ON, *([TAKE_HANDLE] if guest else []), REVIEW, TALK, LEAVE)
    return _keys(bar, others)


def _keys(bar: tuple[Key, ...], others: tuple[Key, ...]) -> Keys:
    return Keys(tuple(dict.fromkeys((*bar, *others, *_ALWAYS))), (bar,), has_line=True)
