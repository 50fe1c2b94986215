"""Talk and news: the lobby's wall, and the inbox that gets each item to its reader once."""

import sqlite3
from collections.abc import Collection, Container, Iterable, Sequence
from weakref import WeakKeyDictionary

from attrs import define

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller
from doorserver.model.names import fold, short
from doorserver.model.news import TALK_LIMIT, NewsItem, Remark, WallLine, renamed
from doorserver.model.players import Changed, Player
from doorserver.store import news, players, social
from doorserver.text import clean

WALL_LINES = 30
ANNOUNCED_SECONDS = 120  # for which the sysop's words are also told to whoever arrives
_MOST_BANNERS = 3  # for the news of one moment
_WORDS_OF_A_NAME = 16  # at most, in 30 characters and a tag


class Wall:
    """The lobby's talk. A remark stays the same object, by which lines know that it was heard."""

    def __init__(self, context: Context, people: Players) -> None:
        self._context, self._limits = context, people.limits
        self.latest: tuple[Remark, ...] = ()
        self.announced: list[str] = []  # lately

    async def load(self) -> None:
        self._show(*reversed(await self._context.db.read(social.wall, (), 0, WALL_LINES)))

    async def listed(self, reader: Caller, start: int, count: int) -> list[Remark]:
        return await self._context.db.read(social.wall, reader.presence.ignored, start, count)

    def remark(self, caller: Caller, text: str) -> Remark | None:
        """Make a remark of what a caller typed, here or at a table; None if it is empty."""
        if not (text := clean(text)[:TALK_LIMIT]):
            return None
        self._limits.talk(caller.player.id)
        return Remark(text, caller.player.name, caller.player.id)

    def post(self, remark: Remark) -> None:
        self._context.write_later(social.write_on_wall, remark.text, remark.player)
        self._show(*self.latest, remark)

    def announce(self, text: str) -> None:
        """Post the sysop's words. They bear no name, so no caller's talk can pass for them."""
        self.post(Remark(text))
        self.announced.append(text)
        self._context.clock.later(ANNOUNCED_SECONDS, lambda: self.announced.remove(text))

    async def remove(self, line: WallLine) -> None:
        later = await self._context.db.write(social.remove_line, line)
        text, remarks = line.remark.text, list(self.latest)
        alike = [place for place, remark in enumerate(remarks) if remark.text == text]
        if later < len(alike):
            del remarks[alike[-1 - later]]
            self._show(*remarks)

    def follow(self, changed: Changed) -> None:
        self._show(*renamed(self.latest, changed))

    def _show(self, *remarks: Remark) -> None:
        self.latest = remarks[-WALL_LINES:]
        self._context.lobby.changed()


@define
class Mailbox:
    """The news of one call."""

    news: tuple[NewsItem, ...] = ()  # that the lobby lists until they hang up; the newest first
    at_table: tuple[NewsItem, ...] = ()  # that the table at which they sit is showing
    told: frozenset[int] = frozenset()


class Inbox:
    """Each caller's news. An item waits in the store until there has been time to read it."""

    def __init__(self, context: Context, people: Players) -> None:
        self._context, self._online = context, people.online
        self._boxes = WeakKeyDictionary[Caller, Mailbox]()
        self.wall = Wall(context, people)
        self.listed = context.db.reading(news.newest)

    def of(self, caller: Caller) -> Mailbox:
        return self._boxes.get(caller) or self._boxes.setdefault(caller, Mailbox())

    async def fetch(self, caller: Caller, *, quietly: bool = False) -> None:
        """Read again what waits for this caller."""
        box = self.of(caller)
        listed = [item.id for item in box.news]
        stored = await self._context.db.read(news.waiting, caller.player.id, listed)
        known = {item.id for item in box.news}
        elsewhere = (box.told - known) | {item.id for item in box.at_table}
        box.news = tuple(item for item in stored if item.id not in elsewhere)
        caller.connection.wake()
        if not quietly:
            self.mention(caller, [item for item in box.news if item.id not in known])

    async def tell(self, caller: Caller, words: str) -> str:
        """Send a private message. `words` is a name and then the text. Returns a receipt."""
        reader, text = await self._context.db.read(_reader_and_text, clean(words).split())
        if reader.id == caller.player.id:
            raise Refused("That is your own name.")
        name = short(reader.name, 20)
        if not (remark := self.wall.remark(caller, text)):
            raise Refused(f"Put the message after the name, as in: tell {name} hello")
        if await self._context.db.write(news.tell, reader, caller.player, remark.text):
            for other in self._online.among([reader.id]):
                other.connection.ring()
            self.notify([reader.id])
        is_on = reader.id in self._online
        return f"Told {name}." if is_on else f"{name} is told when they next call."

    def notify(self, readers: Iterable[int]) -> None:
        for caller in self._online.among(readers):
            self._context.tasks.start(self.fetch(caller))

    def notify_about(self, others: Container[int]) -> None:
        """Notify everyone who has news that names one of these players."""
        for caller, box in self._boxes.items():
            if any(item.player in others for item in box.news):
                self.notify([caller.player.id])

    def from_table(self, items: Iterable[tuple[int, NewsItem]], sitting: Container[int]) -> None:
        """Deliver newly stored items, each with its reader: at the table, if they sit there."""
        for reader, item in items:
            if reader in sitting and reader in self._online:
                self.of(self._online[reader]).at_table += (item,)
            else:
                self.notify([reader])

    def stood_up(self, caller: Caller) -> None:
        """Move to the caller's lobby any news that their table has not shown them."""
        if (box := self.of(caller)).at_table:
            box.at_table = ()
            self.notify([caller.player.id])

    def mention(self, caller: Caller, items: Sequence[NewsItem]) -> None:
        """Give the newest that are pressing a banner each, in the order that they came."""
        pressing = [item for item in items if item.pressing and item.id not in self.of(caller).told]
        for item in reversed(pressing[:_MOST_BANNERS]):
            caller.connection.mention(item.banner, item.id)
        if pressing[_MOST_BANNERS:]:
            caller.connection.mention("The lobby has more news.")

    def mark_told(self, caller: Caller, items: Collection[int]) -> None:
        box = self.of(caller)
        if fresh := set(items) - box.told:
            box.told |= fresh
            box.at_table = tuple(item for item in box.at_table if item.id not in fresh)
            self._context.write_later(news.mark_told, fresh)


def _reader_and_text(db: sqlite3.Connection, words: Sequence[str]) -> tuple[Player, str]:
    """Split words into the player whose whole name is the most of them, and the rest."""
    for count in range(min(len(words), _WORDS_OF_A_NAME), 0, -1):
        typed = " ".join(words[:count])
        player = players.called(db, typed) or players.called(db, typed := typed.rstrip(",:"))
        # Names match without their spaces, but "Ann a joke" must not reach Anna.
        if player and (count == 1 or _folded_words(player.name)[:count] == _folded_words(typed)):
            return player, " ".join(words[count:])
    who = f"Nobody is called {short(words[0], 16)}" if words else "Name a player after tell"
    raise Refused(f'Not sent. {who}. To say it aloud, begin with "say".')


def _folded_words(name: str) -> list[str]:
    return [fold(word) for word in name.split()]
