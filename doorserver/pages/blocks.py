"""The blocks that a list, a form or a report is made of. Every output can show each of them."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from doorserver.model.gatherings import Placing
from doorserver.model.news import Remark
from doorserver.model.rows import HighScore
from doorserver.pages.actions import Action
from doorserver.pages.columns import Column
from doorserver.pages.keys import Key

Cell = str | int | tuple[str, ...]  # the last is several names


class Tone(Enum):
    PLAIN = auto()
    LEAD = auto()
    QUIET = auto()
    GOOD = auto()
    SAMPLE = auto()  # characters for the caller to look at


class Heading(NamedTuple):
    """The title of the block that follows."""

    text: str


class Paragraph(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class Fact(NamedTuple):
    term: str
    meaning: str
    tone: Tone = Tone.PLAIN


class Facts(NamedTuple):
    facts: tuple[Fact, ...]
    on_request: bool = False  # speech reads them only for help, or when a term is typed


class Option(NamedTuple):
    """A key and its text. A key with no action only names what the text describes."""

    key: Key
    text: str
    values: tuple[str, ...] = ()  # of a setting, with `text` among them
    is_switch: bool = False  # its values are yes and then no


class Choices(NamedTuple):
    """Keys, each with what it does, or else with the value of the setting that it changes."""

    options: tuple[Option, ...]
    are_settings: bool = False
    portraits: tuple[str, ...] = ()  # if the options are bots, the level of each


class Row(NamedTuple):
    cells: tuple[Cell, ...]  # one for each column
    inviting: bool = False  # such as a table with a free seat
    action: Action | None = None  # a click's
    picked: bool = False


class Rows(NamedTuple):
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    summary: str | None = None  # for speech, if every row would be too much to hear


class Talk(NamedTuple):
    remarks: tuple[Remark, ...]  # the oldest first
    heading: str = "Talk"


class Progress(NamedTuple):
    fraction: float


class Chart(NamedTuple):
    values: tuple[float, ...]  # at least one, the oldest first
    par: float = 0  # if they are scores
    full: float = 0  # if they are shares of this; their bars then stand on zero


class Graph(NamedTuple):
    """Each player's chance to win, turn by turn."""

    names: tuple[str, ...]
    chances: tuple[tuple[float, ...], ...]  # at the start and after every turn, each by seat
    seat: int  # the one that stands out
    turning_point: int  # an index of the chances
    story: str  # which says what the graph shows, to those who cannot see it too


class TopScores(NamedTuple):
    entries: tuple[HighScore, ...]
    places: int  # of which some may be empty
    ladder: str
    new_game: str = ""  # the id of a game whose entries are marked

    @property
    def title(self) -> str:
        return f"Top {self.places}, {self.ladder}"


class Podium(NamedTuple):
    placings: tuple[Placing, ...]  # the first two or three


class Shared(NamedTuple):
    """Text for the caller to pass on, which is the same in every output."""

    lines: tuple[str, ...]


Block = (
    Heading
    | Paragraph
    | Facts
    | Choices
    | Rows
    | Talk
    | Progress
    | Chart
    | Graph
    | TopScores
    | Podium
    | Shared
)


def with_headings(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    """Each block that is not a heading, with the text of any heading just before it."""
    heading = ""
    for block in blocks:
        if isinstance(block, Heading):
            heading = block.text
        else:
            yield heading, block
            heading = ""


class Blocks(NamedTuple):
    """A page's body that is made of blocks."""

    main: tuple[Block, ...]
    aside: tuple[Block, ...] = ()  # beside those where there is room, and otherwise below

    @property
    def every(self) -> tuple[Block, ...]:
        return self.main + self.aside

    @property
    def choices(self) -> Iterator[Choices]:
        return (block for block in self.every if isinstance(block, Choices))


class WaitingTable(Blocks):
    """The body of a table that is filling, at which the caller has a seat."""


class OwnOptions(Blocks):
    """The body of the caller's options, to which a browser adds those that it keeps itself."""


class Sentence(NamedTuple):
    """An entry of a list that is only text."""

    text: str


Item = Row | Sentence | Remark | Block | Blocks  # the last are kept on one page


class Bookmark(NamedTuple):
    """Where a page begins in a whole list."""

    item: int = 0
    part: int = 0  # how much of that item was on earlier pages, as the display counts it


class ListBody(NamedTuple):
    """One page of one tab of a list."""

    tabs: tuple[str, ...]
    tab: int
    columns: tuple[Column, ...]  # of the items that are rows
    start: Bookmark
    items: tuple[Item, ...]  # from the start
    picked: int | None  # None if its items cannot be opened
    empty: str  # what to say if there are no items
    page: int  # from 1
    more: bool

    @property
    def page_words(self) -> str:
        if self.more:
            return f"page {self.page}, more follows"
        return f"page {self.page}" if self.page > 1 else ""
