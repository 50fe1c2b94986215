"""A page: all that one screen has to say at one moment."""

from typing import NamedTuple

from doorserver.pages import actions
from doorserver.pages.blocks import Blocks, ListBody
from doorserver.pages.bodies import ArtBody, LobbyBody, PictureBody, TitleBody
from doorserver.pages.keys import Bars, Keys, key, unlisted
from doorserver.pages.presses import INTERRUPT, TAB
from doorserver.pages.table import Play, TableBody

Body = TableBody | LobbyBody | TitleBody | ListBody | Blocks | ArtBody | PictureBody

PROMPT_KEYS = Keys.of(
    key("Enter", "ok", actions.CONFIRM),
    key("Esc", "back", actions.BACK),
    others=[unlisted({TAB: actions.NEXT_CHOICE, INTERRUPT: actions.HANG_UP})],
)


class Prompt(NamedTuple):
    label: str
    limit: int  # characters
    secret: bool = False
    text: str = ""  # typed so far; for a secret, only a star for each character
    prose: bool = False  # so the lines of a paste are joined
    skip: str = ""  # a button for the empty answer, if that means something
    is_new: bool = False  # the handle or password is being chosen, and not proved
    field: actions.LoginField | None = None  # if it is part of a login
    handle: str = ""  # that the login has been given so far


class Question(NamedTuple):
    text: str
    keys: Keys
    grave: bool = False  # so a yes that was sent before it was shown does not count


class Typing(NamedTuple):
    """A page's line: what has been typed on it, and what Enter will do."""

    text: str = ""
    does: str = ""  # such as "score 12 in Fours"; empty if Enter will do nothing
    action: actions.Action | None = None  # the same, for lighting its entry
    by_space: bool = False  # Space will do it too
    refusal: str = ""  # why Enter will do nothing, or has done nothing
    placeholder: str = ""  # stands on the line while it is empty

    @property
    def keys(self) -> str:
        return "Space/Enter" if self.by_space else "Enter"

    @property
    def label(self) -> str:
        return f"{self.keys}: {self.does}" if self.does else ""


class Page(NamedTuple):
    title: str  # empty for a picture, which has no title bar
    body: Body | None
    keys: Keys = Keys()
    detail: str = ""  # follows the title
    status: str = ""  # how things stand
    note: str = ""  # for this caller alone, such as why a key was refused
    refresh: float | None = None  # seconds until it changes by itself
    choice_key: object = None  # changes whenever a page with this title offers another choice
    costly: tuple[actions.Action, ...] = ()  # what cannot be undone, if it is asked for now
    tells: tuple[int, ...] = ()  # the items of news that it gives, and that are not yet told
    listed_as: object = None  # the game's id, or the place, by which the lobby opens it again
    prompt: Prompt | None = None
    question: Question | None = None
    typing: Typing | None = None  # which the display adds, and no screen

    @property
    def active_keys(self) -> Keys:
        """The keys that work now. A question or a prompt takes the keyboard from the page."""
        if self.question:
            return self.question.keys
        return PROMPT_KEYS if self.prompt else self.keys

    @property
    def active_body(self) -> Body | None:
        """The body, unless a question has taken the keyboard from it."""
        return None if self.question else self.body

    @property
    def play(self) -> Play | None:
        """What stands beside the cards, if this is a table with a game under way."""
        beside = self.body.beside if isinstance(self.body, TableBody) else None
        return beside if isinstance(beside, Play) else None

    @property
    def teaching(self) -> bool:
        """Whether it is a table that shows how to play."""
        return isinstance(self.body, TableBody) and self.body.teaching

    @property
    def tumbling(self) -> bool:
        """Whether it is a table whose dice have yet to land."""
        return isinstance(self.body, TableBody) and self.body.cards.tumbling

    @property
    def bars(self) -> Bars:
        """The keys to show."""
        return self.keys.beside_a_line if self.typing else self.keys.bars


class Notices(NamedTuple):
    """What follows a caller from page to page."""

    time_left: str = ""
    banner: str = ""
    invited: bool = False  # Tab shows the invitation
    banner_invites: bool = False  # and so does a click on the banner
    tells: int = 0  # the banner's id, until it has been read
    aside: bool = False  # the banner can wait, so it must cover nothing that a turn needs
    seat_held: bool = False  # at a table that is still filling
