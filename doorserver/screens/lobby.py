"""The lobby: what each of its keys does."""

from collections.abc import Awaitable, Callable

from doorserver.errors import Refused
from doorserver.hall.lobby import Listing
from doorserver.hall.table import Table
from doorserver.names import short
from doorserver.screens import starting
from doorserver.screens.challenge import challenge
from doorserver.screens.daily import daily_game
from doorserver.screens.help import lobby_help
from doorserver.screens.invitations import answer
from doorserver.screens.leaders import leaders
from doorserver.screens.lobby_view import GAMES_SHOWN, TABLES_SHOWN, Scene, lobby_view
from doorserver.screens.navigation import Destination
from doorserver.screens.options import options
from doorserver.screens.own_games import OwnGame, open_own, own_games
from doorserver.screens.profile import my_games
from doorserver.screens.talking import talk
from doorserver.screens.who import open_listing, who
from doorserver.screens.widgets.keybar import HELP
from doorserver.session import Session
from doorserver.term.frame import Frame
from doorserver.text import counted


async def _next_turn(session: Session) -> Table | None:
    if tables := session.hall.tables.waiting_on(session.player.id):
        return tables[0]
    if not session.caller.challenges:
        raise Refused("No game by post waits for you. C starts one.")
    await answer(session, session.caller.challenges[0])
    return None


SCREENS: dict[str, Callable[[Session], Awaitable[Destination]]] = {
    "P": starting.quick_match,
    "S": starting.solo,
    "B": starting.against_bots,
    "H": starting.hot_seat,
    "D": daily_game,
    "N": starting.new_table,
    "C": challenge,
    "Y": _next_turn,
    "W": who,
    "L": leaders,
    "G": my_games,
    "O": options,
    **dict.fromkeys(HELP, lobby_help),
}


async def lobby(session: Session, note: str) -> Destination:
    """Returns the table that the caller chose, or None if they quit."""
    return await Lobby(session, note).run()


class Lobby:
    def __init__(self, session: Session, note: str) -> None:
        self._session, self._hall, self._note = session, session.hall, note
        self._numbered: list[Listing | OwnGame] = []  # as last drawn, which is what a digit means

    def view(self) -> Frame:
        hall, caller, config = self._hall, self._session.caller, self._hall.config
        snapshot, games, player = hall.lobby.snapshot, own_games(self._session), caller.player
        self._numbered = [*games[:GAMES_SHOWN], *snapshot.tables[:TABLES_SHOWN]]
        caller.news_read = caller.news[0].id if caller.news else 0
        scene = Scene(
            short(player.name, 30) + f", rated {player.rating}" * bool(player.rating.games),
            config.board.motd,
            snapshot,
            tuple((game.about, game.call) for game in games),
            self._news(),
            caller.hears(snapshot.wall),
            hall.leaders.top[self._session.rules.id],
            config.game.top_scores,
            self._note,
        )
        return lobby_view(scene)

    async def run(self) -> Destination:
        session, hall = self._session, self._hall
        hall.set_doing(session.caller, "lobby")
        self.view()
        while (key := await session.key(self.view, hall.lobby.topic)) != "Q":
            self._note = ""
            try:
                if destination := await self._take(key):
                    return destination
            except Refused as refusal:
                self._note = str(refusal)
        return None

    def _news(self) -> tuple[tuple[str, str], ...]:
        """Each line, with the key that a click on it presses."""
        caller = self._session.caller
        turns = len(self._hall.tables.waiting_on(caller.player.id))
        return (
            *[(f"{counted(turns, 'turn')} by post to play: press Y.", "Y")] * bool(turns),
            *((f"{it.wording} Press Y.", "Y") for it in caller.challenges[:2]),
            *((f"{short(item.name, 16)} {item.wording}", "") for item in caller.news),
        )

    async def _take(self, key: str) -> Destination:
        session, hall = self._session, self._hall
        if key in SCREENS:
            return await SCREENS[key](session)
        if key == "T":
            await talk(session, self.view, hall.lobby.topic)
        elif key in "123456789" and int(key) <= len(self._numbered):
            entry = self._numbered[int(key) - 1]
            await (
                open_own(session, entry)
                if isinstance(entry, OwnGame)
                else open_listing(session, entry)
            )
        return None
