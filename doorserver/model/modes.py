"""The kinds of game. All that differs between them is in this table."""

from enum import Enum, auto

from attrs import frozen


class Lateness(Enum):
    """What happens to a player whose time is up."""

    NO_CLOCK = auto()
    TURN_IS_PLAYED = auto()  # for them, so the game goes on with nobody there
    WIN_IS_CLAIMED = auto()  # by an opponent, if they choose to


class Seed(Enum):
    """Where a game's dice come from."""

    FRESH = auto()
    THE_DAYS = auto()  # the same for everyone, and secret until the day closes
    A_PAST_GAMES = auto()
    AN_EVENTS = auto()  # the same for all its players, and secret until the last has finished


class Ladder(Enum):
    """The high scores that a finished card enters."""

    NONE = auto()
    ITS_RULES = auto()
    ITS_DAY = auto()


class Rematch(Enum):
    """How the same players get another game."""

    NONE = auto()
    SAME_ORDER = auto()
    NEW_ORDER = auto()
    SAME_GHOST = auto()
    INVITATION = auto()
    CHALLENGE_BY_POST = auto()


@frozen(eq=False)
class Mode:
    id: str  # stored, exported and listed with past games, so never changed
    rematch: Rematch
    name: str = ""  # among a player's games under way; if empty, it goes by the opponent
    caption: str = ""  # on its table, and wherever a seat at one is offered
    most_open: int = 1  # games in which one player has turns left
    too_many: str = "Finish your other game of this kind first."
    lateness: Lateness = Lateness.NO_CLOCK
    leaving_forfeits: bool = False  # so its players are expected at the table
    turns_wait: bool = False  # for each player's next call, and so does their talk
    in_rounds: bool = False  # each turn waits for the same turn of an event's other games
    seed: Seed = Seed.FRESH
    ladder: Ladder = Ladder.ITS_RULES
    no_hints: str = ""  # the reason, if there are none
    may_be_rated: bool = False
    may_be_watched: bool = False
    when_alone: "Mode | None" = None  # what it becomes if bots take all the other seats

    def captioned(self, text: str) -> str:
        return f"{text}, {self.caption}" if self.caption else text

    def __attrs_post_init__(self) -> None:
        if self.lateness is Lateness.TURN_IS_PLAYED and not self.leaving_forfeits:
            raise ValueError(f"{self.id} needs leaving_forfeits, as missed turns forfeit too")


SOLO = Mode("solo", Rematch.NEW_ORDER, name="solo")
BOTS = Mode(
    "bots",
    Rematch.NEW_ORDER,
    most_open=5,
    too_many="Finish one of your 5 games against bots first.",
)
HOT_SEAT = Mode("hotseat", Rematch.SAME_ORDER, name="hot seat", ladder=Ladder.NONE)
LIVE = Mode(
    "live",
    Rematch.INVITATION,
    too_many="Finish your live game first.",
    lateness=Lateness.TURN_IS_PLAYED,
    leaving_forfeits=True,
    may_be_rated=True,
    may_be_watched=True,
    when_alone=BOTS,
)
POST = Mode(
    "post",
    Rematch.CHALLENGE_BY_POST,
    caption="by post",
    most_open=60,
    lateness=Lateness.WIN_IS_CLAIMED,
    turns_wait=True,
    may_be_rated=True,
)
DAILY = Mode(
    "daily",
    Rematch.NONE,
    name="the daily game",
    caption="daily game",
    seed=Seed.THE_DAYS,
    ladder=Ladder.ITS_DAY,
    no_hints="No hints in a daily game.",
)
GHOST = Mode(
    "ghost",
    Rematch.SAME_GHOST,
    too_many="Finish your race with the other ghost first, or resign it.",
    seed=Seed.A_PAST_GAMES,
    ladder=Ladder.NONE,
)
EVENT = Mode(
    "event",
    Rematch.NONE,
    name="your event",
    too_many="Finish your game in the event first.",
    lateness=Lateness.TURN_IS_PLAYED,
    leaving_forfeits=True,
    in_rounds=True,
    seed=Seed.AN_EVENTS,
    ladder=Ladder.NONE,
    no_hints="No hints in an event.",
)

MODES = {mode.id: mode for mode in (SOLO, BOTS, HOT_SEAT, LIVE, POST, DAILY, GHOST, EVENT)}
