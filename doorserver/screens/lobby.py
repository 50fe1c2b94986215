"""The lobby: what each of its keys does."""

from collections.abc import Awaitable, Callable

from doorserver.errors import Refused
from doorserver.hall.offers import Offer
from doorserver.hall.room import Room
from doorserver.hall.talk import TALK_LIMIT
from doorserver.names import short
from doorserver.screens import starting
from doorserver.screens.going import Destination
from doorserver.screens.help import lobby_help
from doorserver.screens.leaders import leaders
from doorserver.screens.lobby_view import GAMES_SHOWN, TABLES_SHOWN, OwnGame, Scene, lobby_view
from doorserver.screens.options import options
from doorserver.screens.profile import my_games
from doorserver.screens.widgets.keybar import HELP
from doorserver.screens.widgets.prompt import Prompt, ask
from doorserver.session import Session
from doorserver.store.records import Kind
from doorserver.term.frame import Frame

SCREENS: dict[str, Callable[[Session], Awaitable[Destination]]] = {
    "P": starting.quick_match,
    "S": starting.solo,
    "B": starting.against_bots,
    "H": starting.hot_seat,
    "N": starting.new_table,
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
        self._numbered: list[Room | Offer] = []  # as last drawn, which is what a digit means

    def view(self) -> Frame:
        hall, player, config = self._hall, self._session.player, self._hall.config
        snapshot = hall.lobby.snapshot
        rooms = [room for room in hall.tables.of(player.id) if room.table.seats_of(player.id)]
        rooms.sort(key=lambda room: not room.table.awaits(player.id))
        self._numbered = [listing.target for listing in snapshot.tables[:TABLES_SHOWN]]
        self._numbered += rooms[:GAMES_SHOWN]
        scene = Scene(
            short(player.name, 30),
            config.board.motd,
            snapshot,
            tuple(_own_game(room, player.id) for room in rooms),
            snapshot.wall,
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

    async def _take(self, key: str) -> Destination:
        session, hall = self._session, self._hall
        if key in SCREENS:
            return await SCREENS[key](session)
        if key == "T":
            text = await ask(session, self.view, Prompt("Say:", TALK_LIMIT), hall.lobby.topic)
            await hall.say(session.caller, text or "")
        elif key in "123456789" and int(key) <= len(self._numbered):
            target = self._numbered[int(key) - 1]
            return (
                await hall.offers.join(session.caller, target)
                if isinstance(target, Offer)
                else target
            )
        return None


def _own_game(room: Room, player: int) -> OwnGame:
    table = room.table
    others = [seat.name for seat in table.setup.seats if seat.player != player]
    against = f"against {short(others[0], 16)}{' and more' * (len(others) > 1)}" if others else ""
    about = {Kind.SOLO: "solo", Kind.HOT_SEAT: "hot seat"}.get(table.kind, against)
    return OwnGame(f"{about}, round {table.game.round}", table.awaits(player) and bool(others))
