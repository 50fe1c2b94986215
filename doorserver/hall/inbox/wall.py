"""Talk, and the wall: what has been said in the lobby."""

from doorserver.hall.context import Context
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller
from doorserver.model.messages import TALK_LIMIT, Remark, WallLine, renamed
from doorserver.model.players import Changed
from doorserver.store import social
from doorserver.text import clean

WALL_LINES = 30
ANNOUNCED_SECONDS = 120  # for which the sysop's words are also told to whoever arrives


class Wall:
    """A remark stays the object that it was, by which a caller in lines has heard it."""

    def __init__(self, context: Context, players: Players) -> None:
        self._context, self._limits = context, players.limits
        self.latest: tuple[Remark, ...] = ()
        self.announced: list[str] = []  # lately

    async def load(self) -> None:
        self._show(*reversed(await self._context.db.read(social.wall, (), 0, WALL_LINES)))

    async def listed(self, reader: Caller, start: int, count: int) -> list[Remark]:
        return await self._context.db.read(social.wall, reader.presence.ignored, start, count)

    def remark(self, caller: Caller, text: str) -> Remark | None:
        """What they say, here or at a table; None if it is empty. Raises Refused."""
        if not (text := clean(text)[:TALK_LIMIT]):
            return None
        self._limits.talk(caller.player.id)
        return Remark(text, caller.player.name, caller.player.id)

    def post(self, remark: Remark) -> None:
        self._context.write_later(social.write_on_wall, remark.text, remark.player)
        self._show(*self.latest, remark)

    def announce(self, text: str) -> None:
        """With no name it is shown as the game's own words, which no caller's talk can pass for."""
        self.post(Remark(text))
        self.announced.append(text)
        self._context.clock.later(ANNOUNCED_SECONDS, lambda: self.announced.remove(text))

    async def remove(self, line: WallLine) -> None:
        later = await self._context.db.write(social.remove_line, line)
        alike = [place for place, it in enumerate(self.latest) if it.text == line.remark.text]
        if later < len(alike):
            self._show(*(it for place, it in enumerate(self.latest) if place != alike[-1 - later]))

    def follow(self, changed: Changed) -> None:
        self._show(*renamed(self.latest, changed))

    def _show(self, *remarks: Remark) -> None:
        self.latest = remarks[-WALL_LINES:]
        self._context.lobby.changed()
