"""Talk: in the lobby, or at a table."""

from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.lobby import Lobby
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.table import Table
from doorserver.model.messages import TALK_LIMIT, Remark
from doorserver.model.news import NewsItem, NewsKind
from doorserver.store import news
from doorserver.text import clean


class Talk:
    def __init__(self, context: Context, limits: Limits, lobby: Lobby, newsroom: Newsroom) -> None:
        self._db, self._limits, self._lobby, self._newsroom = context.db, limits, lobby, newsroom

    def in_lobby(self, caller: Caller, text: str) -> None:
        if remark := self._remark(caller, text):
            self._lobby.post(remark)

    async def at_table(self, caller: Caller, text: str, table: Table) -> None:
        if remark := self._remark(caller, text):
            table.add(remark)
            if table.state.mode.turns_wait:
                await self._pass_on(remark, table)

    def _remark(self, caller: Caller, text: str) -> Remark | None:
        if not (text := clean(text)[:TALK_LIMIT]):
            return None
        self._limits.talk(caller.player.id)
        return Remark(text, caller.player.name, caller.player.id)

    async def _pass_on(self, remark: Remark, table: Table) -> None:
        """An opponent by post is seldom at the table, so it is news for them too."""
        facts = {"text": remark.text}
        for player in {seat.account or 0 for seat in table.state.setup.seats} - {remark.player}:
            item = await self._db.write(
                news.from_player, player, remark.player, NewsKind.SAID, facts
            )
            said = NewsItem(item, NewsKind.SAID, remark.name, facts)
            self._newsroom.from_table(table, [(player, said)])
