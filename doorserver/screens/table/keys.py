"""The table's keys. They all work at any time, and the bar shows those that are of use."""

from collections.abc import Iterable
from functools import cache

from attrs import evolve

from doorserver.pages import actions
from doorserver.pages.actions import Hold, HoldFace, Pick
from doorserver.pages.keys import UP_AND_DOWN, Key, Keys, key
from doorserver.pages.presses import ENTER, WORDS
from doorserver.pages.table import BOX_LETTERS
from doorserver.rules.rulesets import DICE, FACES
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.screens.widgets.help import HELP
from doorserver.screens.widgets.talking import TALK

ROLL = key(
    "Space",
    "roll",
    actions.ROLL,
    help="Roll (R does too); stop an Amiga roll; hurry the bots",
)
ROLL_BY_LETTER = key("R", "roll, and never hurry")
HOLD = Key(
    "1-5", "hold", {str(slot + 1): Hold(slot) for slot in range(DICE)}, "Hold or release that die"
)
HOLD_BY_FACE = Key(
    "1-6",
    "hold",
    {str(face): HoldFace(face) for face in FACES},
    "Hold one more die with that face; if all are held, release them",
)
RELEASE = key("0", "release", actions.RELEASE_ALL, help="Release all the dice")
PICK = Key(
    "A-O",
    "pick,",
    {letter: Pick(place) for place, letter in enumerate(BOX_LETTERS)},
    "Pick a box; Up and Down visit the legal ones",
)
SCORE = key("Enter", "score", help="Score the picked box")
HINT = key(
    "X",
    "hint",
    actions.HINT,
    help="The best choices, but no high score; X again takes the best",
)
RESIGN = key("Z", "resign", help="Give this game up")
NEXT = key("Y", "next game", help="By post: go to the next game that waits for you")
CLAIM = key(
    "W",
    "claim the win",
    actions.CLAIM,
    help="Take the win from an opponent who is late by post, or long away",
)
REVIEW = key("V", "review", help="When the game has ended: how much was luck, and what was better")
SEAL = key("#", "hash", actions.SEAL, help="The whole hash that seals the dice of this game")
LEAVE = key("Q", "leave", help="Go to the lobby; the game is kept, unless it is live")
CLOSE_HINT = key("Esc", "close the hint")
GO_ON = key("Any key", "go on", actions.OTHER_KEY)
TYPED_WORDS = key(WORDS, "words")

ROLLING = (ROLL.actions[" "], ROLL_BY_LETTER.actions["R"])
SCORING = SCORE.actions[ENTER]

_IN_PLAY = Keys(
    (
        *(ROLL, HOLD, RELEASE, PICK, SCORE, TALK, HINT, RESIGN, NEXT, CLAIM),
        *(REVIEW, SEAL, HELP, LEAVE),
        Key("Ctrl-L", "redraw", {}, "Draw the screen again"),
        Key("Click", "", {}, "A die, a button, anything in a key bar, or a box to score it"),
        *(ROLL_BY_LETTER, UP_AND_DOWN, CLOSE_HINT, TYPED_WORDS),
    ),
    in_a_game=True,
)
_AFTER_PLAY = Keys(tuple(TAKE_HANDLE if it is PICK else it for it in _IN_PLAY.every))

LOOKING_ON = _IN_PLAY.showing(TALK, HELP, LEAVE)
BY_POST = _IN_PLAY.showing(NEXT, RESIGN, TALK, HELP, LEAVE)
OPPONENT_IS_LATE = _IN_PLAY.showing(CLAIM, NEXT, RESIGN, TALK, HELP, LEAVE)
OPPONENT_HAS_GONE = _IN_PLAY.showing(CLAIM, TALK, HELP, LEAVE)
AFTER_BOTS = _IN_PLAY.showing(evolve(ROLL, label="hurry"), TALK, HELP, LEAVE)
ENDED = _AFTER_PLAY.showing(GO_ON, REVIEW, TALK, LEAVE)
ENDED_FOR_A_GUEST = _AFTER_PLAY.showing(GO_ON, TAKE_HANDLE, REVIEW, TALK, LEAVE)


@cache
def held_by_face(keys: Keys) -> Keys:
    def swapped(row: Iterable[Key]) -> tuple[Key, ...]:
        return tuple(HOLD_BY_FACE if it is HOLD else it for it in row)

    return evolve(keys, every=swapped(keys.every), bars=tuple(map(swapped, keys.bars)))


@cache
def to_move(boxes: int, hints: bool) -> Keys:
    turn = (ROLL, HOLD, evolve(PICK, shown=f"A-{BOX_LETTERS[boxes - 1]}"), SCORE, TALK)
    if hints:
        return _IN_PLAY.showing(*turn, HINT, HELP, LEAVE)
    return _IN_PLAY.showing(*turn, HELP, LEAVE)
