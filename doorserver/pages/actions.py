"""What a caller asked for, whether by a key, a click or a tap."""

from enum import IntEnum

from attrs import frozen

from doorserver.pages.presses import Pasted
from doorserver.rules.game import NONE_HELD, Held
from doorserver.rules.rulesets import Dice


@frozen
class Command:
    """An action that needs only a name. A key with no other action is named by its label."""

    name: str


@frozen
class Open:
    """Open a row of the page, counted from 0."""

    row: int


@frozen
class Choose:
    """Choose one of a few that are all on show, such as a tab or a setting, counted from 0."""

    place: int
    value: int | None = None  # which of a setting's values it is to have, if not the next


@frozen
class Step:
    """Move on to a later entry, or back to an earlier one."""

    by: int


@frozen
class Hold:
    """Hold a die, or release it."""

    slot: int


@frozen
class Refusal:
    """A move that was typed and cannot be made, for this reason."""

    reason: str


@frozen
class Pick:
    """Pick a box, by its place on the card."""

    place: int


@frozen
class Fill:
    """Score the dice in a box, picked or not."""

    box: str


@frozen
class Marks:
    """Hold just these dice, and pick this box or none."""

    held: Held = NONE_HELD
    pick: str = ""

    def choice(self, dice: Dice) -> str | Dice:
        """What the player has chosen: the box, or else the sorted faces to keep."""
        return self.pick or tuple(sorted(dice[slot] for slot in self.held))


@frozen
class Say:
    """Make a remark that was typed on the page's line."""

    text: str


@frozen
class Tell:
    """Send a private message. Its words are a player's name, and then the text."""

    words: str


@frozen
class Join:
    """Join a table or an event, by its code or its number."""

    text: str


@frozen
class Typed:
    """A key or a paste that may edit the text at a prompt."""

    press: str | Pasted


class LoginField(IntEnum):
    """The prompts of a login, which a browser shows as one form."""

    HANDLE = 1
    PASSWORD = 2
    AGAIN = 3


@frozen
class Answer:
    """A whole answer to a prompt."""

    text: str
    field: LoginField | None = None  # it answers only this, so no password is taken for a handle


@frozen
class Scroll:
    """Scroll a body, or its talk. The display obeys this, and no screen hears of it."""

    by: int  # -1 for earlier ones, and 1 for later
    rows: int  # that are then hidden: above a body, or below talk
    of_talk: bool = False


Action = (
    Command
    | Open
    | Choose
    | Step
    | Hold
    | Refusal
    | Pick
    | Fill
    | Marks
    | Say
    | Tell
    | Join
    | Typed
    | Answer
    | Scroll
)

CONFIRM, BACK = Command("confirm"), Command("back")
YES, NO = Command("yes"), Command("no")
NEXT_CHOICE, HANG_UP = Command("next choice"), Command("hang up")
CLAIM, HINT, TALK = Command("claim"), Command("hint"), Command("talk")
ROLL, RELEASE_ALL = Command("roll"), Command("release all")
PLAY, SOLO_GAME, NEXT_TURN = Command("play"), Command("solo"), Command("next turn")
LEADERS, WHO, SEAL = Command("leaders"), Command("who"), Command("seal")
SEE_INVITATION, LINES_OR_SCREEN = Command("see invitation"), Command("lines or screen")
RESIGN, HELP, LEAVE = Command("resign"), Command("help"), Command("leave")
IGNORE, NEXT_PAGE, JOIN = Command("ignore"), Command("next"), Command("join")
ENTER_LINE = Command("enter the line")  # a click on the words that say what Enter will do
OTHER_KEY = Command("other key")  # one that is not among the page's, or only types
SKIP = Command("skip")  # the page is only for show, and this caller cannot be shown it
