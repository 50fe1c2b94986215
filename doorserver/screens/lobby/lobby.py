"""The lobby: what it shows, and what each of its keys does."""

from collections.abc import Awaitable, Callable

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.names import short
from doorserver.pages.actions import Action, Open
from doorserver.pages.lobby import Headline, LobbyBody, OwnGame
from doorserver.pages.page import Page
from doorserver.screens.account.options import options
from doorserver.screens.lobby import keys
from doorserver.screens.lobby.who import join_or_watch, who
from doorserver.screens.navigation import Destination
from doorserver.screens.records.daily import daily_game
from doorserver.screens.records.leaders import leaders
from doorserver.screens.records.profile import my_games
from doorserver.screens.starting import new_games
from doorserver.screens.starting.challenge import challenge
from doorserver.screens.starting.invitations import answer
from doorserver.screens.starting.own_games import open_own, own_games
from doorserver.screens.widgets.help import HELP, show_help
from doorserver.screens.widgets.talking import talk_in_lobby
from doorserver.screens.widgets.top_scores import top_scores
from doorserver.session import Session
from doorserver.text import counted


async def _next_turn(session: Session) -> Chair | None:
    if chairs := session.hall.chairs.waiting_turns(session.caller):
        return chairs[0]
    if not session.caller.challenges:
        raise Refused("No game by post waits for you. C starts one.")
    await answer(session, session.caller.challenges[0])
    return None


async def _help(session: Session) -> None:
    await show_help(session, keys.LOBBY_KEYS, session.rules)


SCREENS: dict[Action | None, Callable[[Session], Awaitable[Destination]]] = {
    keys.PLAY.action: new_games.quick_match,
    keys.SOLO.action: new_games.solo,
    keys.BOTS.action: new_games.against_bots,
    keys.HOT_SEAT.action: new_games.hot_seat,
    keys.DAILY.action: daily_game,
    keys.NEW_TABLE.action: new_games.new_table,
    keys.CHALLENGE.action: challenge,
    keys.NEXT_TURN.action: _next_turn,
    keys.WHO.action: who,
    keys.LEADERS.action: leaders,
    keys.MY_GAMES.action: my_games,
    keys.OPTIONS.action: options,
    HELP.action: _help,
}


async def lobby(session: Session, note: str) -> Destination:
    """Returns the table that the caller chose, or None if they quit."""
    return await LobbyScreen(session, note).run()


class LobbyScreen:
    def __init__(self, session: Session, note: str) -> None:
        self._session, self._hall, self._note = session, session.hall, note

    def page(self) -> Page:
        session, player, overview = self._session, self._session.player, self._hall.lobby.overview
        body = LobbyBody(
            self._hall.config.board.motd,
            overview,
            own_games(session),
            self._news(),
            session.caller.hears(overview.wall),
            top_scores(self._hall, session.rules.id),
        )
        greeting = short(player.name, 30)
        if player.rating.games:
            greeting += f", rated {player.rating}"
        return Page("Lobby", body, keys.LOBBY_KEYS, greeting, note=self._note)

    async def run(self) -> Destination:
        self._hall.set_doing(self._session.caller, "lobby")
        while (action := await self._ask()) != keys.QUIT.action:
            if action is None:
                continue
            self._note = ""
            try:
                if destination := await self._take(action):
                    return destination
            except Refused as refusal:
                self._note = str(refusal)
        return None

    async def _ask(self) -> Action | None:
        """None if news comes first."""
        caller = self._session.caller
        news = caller.news
        self._hall.mail.mark_read(caller)
        topic = self._hall.lobby.topic
        return await self._session.ask(self.page, topic, until=lambda: caller.news is not news)

    def _news(self) -> tuple[Headline, ...]:
        caller, answering = self._session.caller, keys.NEXT_TURN.action
        news = []
        if turns := len(self._hall.chairs.waiting_turns(caller)):
            news.append(Headline(f"{counted(turns, 'turn')} by post to play: press Y.", answering))
        news += [Headline(f"{it.wording} Press Y.", answering) for it in caller.challenges[:2]]
        news += [Headline(f"{short(item.name, 16)} {item.wording}") for item in caller.news]
        return tuple(news)

    async def _take(self, action: Action) -> Destination:
        if action in SCREENS:
            return await SCREENS[action](self._session)
        if action == keys.TALK.action:
            await talk_in_lobby(self._session, self.page)
        elif isinstance(action, Open):
            await self._open(action.row)
        return None

    async def _open(self, row: int) -> None:
        """A number means what it stood beside when the caller saw it."""
        seen = self._session.seen.body
        if isinstance(seen, LobbyBody) and row < len(seen.numbered):
            entry = seen.numbered[row]
            if isinstance(entry, OwnGame):
                await open_own(self._session, entry)
            else:
                await join_or_watch(self._session, entry)
