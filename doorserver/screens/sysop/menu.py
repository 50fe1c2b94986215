"""The sysop's menu, and its lists of callers, bans and talk."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from doorserver.errors import Refused
from doorserver.hall.desk import Desk, NotSysop
from doorserver.model.messages import TALK_LIMIT, WallLine
from doorserver.model.sysops import Dossier, Reach, reach_of
from doorserver.names import short
from doorserver.pages.actions import BACK, Action
from doorserver.pages.bodies import MessageBody
from doorserver.pages.columns import ACCOUNT, NEWEST_FIRST, STANDING, TEXT
from doorserver.pages.keys import GO_BACK, Key, Keys
from doorserver.pages.lists import Row
from doorserver.pages.page import Page, Prompt
from doorserver.screens.sysop import keys
from doorserver.screens.sysop.choosing import which_player
from doorserver.screens.sysop.player import PlayerScreen, if_sure
from doorserver.screens.sysop.wording import UNCHANGED, as_note, caller_row, player_row
from doorserver.screens.widgets.pager import Pager, Tab
from doorserver.screens.widgets.prompt import ask_text
from doorserver.screens.widgets.question import is_sure
from doorserver.session import Session
from doorserver.text import clean

_QUOTED = 160  # cells of talk in a question, which must leave room for its keys
_SAY = Prompt("Say:", TALK_LIMIT, prose=True)
_COPYING = Page(
    "Backup", MessageBody("Copying the database.", ("Play goes on.",)), Keys.of(GO_BACK)
)
_WHOM = {
    keys.KICK: "Kick:",
    keys.BAN: "Ban:",
    keys.RENAME: "Rename:",
    keys.MERGE: "Merge away:",
    keys.PASSWORD: "Password of:",
    keys.SCORES: "Scores of:",
}


async def sysops_menu(session: Session) -> None:
    desk = session.hall.desk_of(session.caller, session.call)
    try:
        await SysopScreen(session, desk, await desk.reach()).run()
    except NotSysop:
        raise Refused("You no longer have the sysop's menu.") from None


class SysopScreen:
    def __init__(self, session: Session, desk: Desk, reach: Reach) -> None:
        self._session, self._desk, self._reach = session, desk, reach
        self._note = ""
        self._flows: dict[Action | None, Callable[[], Awaitable[str]]] = {
            keys.WHO.action: self._who,
            keys.FIND.action: self._find,
            keys.UNBAN.action: self._bans,
            keys.WALL.action: self._wall,
            keys.SAY.action: self._say,
            keys.BACK_UP.action: self._back_up,
            **{it.action: partial(self._to_a_player, it) for it in _WHOM},
        }

    def page(self) -> Page:
        if self._reach.is_full:
            return keys.menu_page("Sysop", keys.EVERY)._replace(note=self._note)
        page = keys.menu_page("Sysop", keys.OF_ANOTHER_BOARD)
        return page._replace(detail=f"For the callers of {self._reach.realm}", note=self._note)

    async def run(self) -> None:
        session = self._session

        def revoked() -> bool:
            return reach_of(session.call, session.player) is None

        while (action := await session.ask(self.page, until=revoked)) != BACK:
            if action is None:
                raise NotSysop
            self._note = ""
            try:
                if action in self._flows:
                    self._note = await self._flows[action]()
            except Refused as refusal:
                self._note = as_note(refusal)

    async def _who(self) -> str:
        async def show(dossier: Dossier) -> None:
            screen = await PlayerScreen.of(self._session, self._desk, dossier.player)
            pager.note = await screen.run()

        shown = (ACCOUNT, STANDING)
        tabs = [
            Tab[Dossier]("On now", self._desk.callers, lambda _, it: caller_row(it), shown, show),
            Tab[Dossier]("Everyone", partial(self._desk.players, ""), self._row, shown, show),
        ]
        pager = Pager("Callers", tabs)
        await pager.browse(self._session)
        return ""

    async def _find(self) -> str:
        screen = await self._screen_of("Find:")
        return await screen.run() if screen else ""

    async def _to_a_player(self, deed: Key) -> str:
        """Their page is behind the question, so that the sysop sees who it is."""
        screen = await self._screen_of(_WHOM[deed])
        return await screen.do(deed.action) if screen else ""

    async def _screen_of(self, label: str) -> PlayerScreen | None:
        player = await which_player(self._session, self._desk, label)
        return await PlayerScreen.of(self._session, self._desk, player) if player else None

    async def _bans(self) -> str:
        session, desk = self._session, self._desk

        async def unban(dossier: Dossier) -> None:
            screen = await PlayerScreen.of(session, desk, dossier.player)
            pager.note = await screen.do(keys.UNBAN.action)

        async def unban_address(address: str) -> None:
            deed = partial(desk.unban_address, address)
            pager.note = await if_sure(session, pager.page, f"Lift the ban on {address}?", deed)

        tabs: list[Tab[Any]] = [
            Tab[Dossier](
                "Players",
                partial(desk.players, "", only_banned=True),
                self._row,
                (ACCOUNT, STANDING),
                unban,
                "unban",
                "No player is banned.",
            ),
            Tab[str](
                "Addresses",
                desk.banned_addresses,
                lambda _, address: Row((address,)),
                (TEXT,),
                unban_address,
                "unban",
                "No address is banned.",
            ),
        ]
        pager = Pager("Bans", tabs)
        await pager.browse(session)
        return ""

    async def _wall(self) -> str:
        async def remove(line: WallLine) -> None:
            text, name, _ = line.remark
            question = f'Remove this line of {name or "the sysop"}? "{short(text, _QUOTED)}"'
            deed = partial(self._desk.remove_line, line)
            pager.note = await if_sure(self._session, pager.page, question, deed)

        wall = Tab[WallLine](
            "Wall", self._desk.wall, lambda _, line: line.remark, (NEWEST_FIRST,), remove, "remove"
        )
        pager = Pager("Wall", [wall])
        await pager.browse(self._session)
        return ""

    async def _say(self) -> str:
        text = clean(await ask_text(self._session, self.page, _SAY) or "")
        if not text:
            return ""
        question = f'Tell every caller? "{short(text, _QUOTED)}"'
        return await if_sure(self._session, self.page, question, partial(self._desk.say, text))

    async def _back_up(self) -> str:
        session = self._session
        if not await is_sure(session, self.page, "Copy the database to the server's backups?"):
            return UNCHANGED
        copying = await self._desk.start_backup()
        copying.add_done_callback(lambda _: session.wake())
        while not copying.done():
            if await session.ask(lambda: _COPYING, until=copying.done) == BACK:
                return "The backup goes on, and the log will say how it ended."
        return copying.result()

    def _row(self, _: int, dossier: Dossier) -> Row:
        return player_row(dossier, self._session.hall.config.board.timezone)
