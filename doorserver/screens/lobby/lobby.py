"""The lobby: what it shows, and what each of its keys does."""

from collections.abc import Awaitable, Callable
from functools import partial

from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.model.cues import cue
from doorserver.model.games import Setup
from doorserver.model.gatherings import CODE_LIMIT
from doorserver.model.modes import Rematch
from doorserver.model.names import short
from doorserver.model.news import NewsKind
from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.model.sysops import scope_of
from doorserver.pages.actions import NO, YES, Action, Open
from doorserver.pages.bodies import SHIPS_LOG, Headline, LobbyBody, OwnGame
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page, Prompt, Question
from doorserver.pages.presses import INTERRUPT
from doorserver.screens import Destination
from doorserver.screens.account.options import options
from doorserver.screens.account.signing_on import take_handle
from doorserver.screens.lobby import keys
from doorserver.screens.lobby.menu import menu
from doorserver.screens.lobby.waiting import take_common_action
from doorserver.screens.lobby.who import join_or_watch, who
from doorserver.screens.records.daily import daily_game
from doorserver.screens.records.leaders import leaders
from doorserver.screens.records.profile import my_games
from doorserver.screens.records.regatta import regatta
from doorserver.screens.starting import hosting, new_games
from doorserver.screens.starting.challenge import challenge
from doorserver.screens.starting.invitations import answer
from doorserver.screens.starting.own_games import open_own, own_games
from doorserver.screens.sysop import sysops_menu
from doorserver.screens.table.drill import drill
from doorserver.screens.widgets.asking import ask_name, ask_question
from doorserver.screens.widgets.help import HELP, show_help
from doorserver.screens.wording import TAKE_HANDLE, top_scores
from doorserver.session import Session
from doorserver.text import counted

QUIT_SECONDS = 5
_TO_ANSWER = cue(" Type Y.", " Tap to answer.")
_CODE = Prompt("Your code:", CODE_LIMIT)
_QUIT_KEYS = Keys.of(key("Y", "hang up", YES, also=["Q", INTERRUPT]), key("N", "stay", NO))
_GUESTS_QUIT_KEYS = Keys.of(*_QUIT_KEYS.every, TAKE_HANDLE)


async def _next_turn(session: Session) -> Chair | None:
    if chairs := session.hall.tables.waiting_turns(session.caller):
        return chairs[0]
    if not (challenges := session.hall.matchmaking.post.of(session.caller).received):
        for chair in session.hall.tables.of(session.caller):
            if chair.overdue:
                return chair
        raise Refused(f"No game by post waits for you. {cue('C', 'Challenge')} starts one.")
    await answer(session, challenges[0])
    return None


async def _last_sheet(session: Session) -> Setup:
    setup = session.last_game or await session.hall.records.latest_game(session.player.id)
    if setup is None or setup.terms.mode.rematch is Rematch.NONE:
        where = cue("G", "My games")
        raise Refused(f"There is no score sheet to open. {where} lists your past games.")
    return setup


def _keys_of(session: Session) -> Keys:
    player = session.player
    return keys.of_caller(player.guest, scope_of(session.call, player) is not None)


async def _help(session: Session) -> None:
    await show_help(session, _keys_of(session).every, session.rules)


SCREENS: dict[Action | None, Callable[[Session], Awaitable[Destination]]] = {
    keys.PLAY.action: new_games.quick_match,
    keys.SOLO.action: new_games.solo,
    keys.BOTS.action: new_games.against_bots,
    keys.HOT_SEAT.action: new_games.hot_seat,
    keys.DAILY.action: daily_game,
    keys.NEW_TABLE.action: new_games.new_table,
    keys.CHALLENGE.action: challenge,
    keys.FRIENDS.action: hosting.private_table,
    keys.EVENT.action: hosting.new_event,
    keys.NEXT_TURN.action: _next_turn,
    keys.SHEET.action: _last_sheet,
    keys.REGATTA.action: regatta,
    keys.DRILL.action: drill,
    keys.WHO.action: who,
    SHIPS_LOG: partial(who, at_the_log=True),
    keys.LEADERS.action: leaders,
    keys.MY_GAMES.action: partial(my_games, drill=drill),
    keys.OPTIONS.action: options,
    keys.SYSOP.action: sysops_menu,
    HELP.action: _help,
}


async def lobby(session: Session, note: str) -> Destination:
    """Show the lobby. Returns where the caller chose to go, or None if they quit."""
    if session.last_game and not note:
        note = cue("V opens your last score sheet again.")
    elif _may_want_lines(session) and not note:
        note = "With a screen reader, press Ctrl-R for lines."
    return await LobbyScreen(session, note).run()


def _may_want_lines(session: Session) -> bool:
    """Whether this is a board's newcomer, who has seen no title screen to tell them of lines."""
    is_new = session.call.identity and not session.player.options.taught
    return bool(is_new) and session.display.charset in (UTF8, CP437, ASCII)


class LobbyScreen:
    def __init__(self, session: Session, note: str) -> None:
        self._session, self._hall, self._note = session, session.hall, note
        self._told = self._hall.inbox.of(session.caller).told  # before they came to the lobby

    def page(self) -> Page:
        session, player, overview = self._session, self._session.player, self._hall.lobby.overview
        games = own_games(session)
        turns = len(self._hall.tables.waiting_turns(session.caller)) if games else 0
        body = LobbyBody(
            self._hall.config.board.motd,
            overview,
            games,
            self._news(turns),
            session.caller.hears(overview.wall),
            top_scores(self._hall, session.rules.id),
            menu(session, games, turns),
            self._hall.lobby.logbook,
            has_called=player.last_call is not None,
        )
        greeting = short(player.name, 30)
        if player.rating.games:
            greeting += f", rated {player.rating}{' so far' if player.rating.provisional else ''}"
        if rank := self._hall.records.careers.rank_of(session.caller):
            greeting += f", {rank}"
        box = self._hall.inbox.of(session.caller)
        untold = tuple(item.id for item in box.news if item.id not in box.told)
        return Page(
            "Lobby",
            body,
            _keys_of(session),
            greeting,
            note=self._note,
            choice_key=len(body.menu),
            tells=untold,
        )

    async def run(self) -> Destination:
        self._hall.players.set_doing(self._session.caller, "lobby")
        while True:
            action = await self._session.ask(self.page, self._hall.lobby.topic)
            self._note = ""
            try:
                if action == keys.QUIT.action and await self._means_to_quit():
                    return None
                if destination := await self._take(action):
                    return destination
            except Refused as refusal:
                self._note = str(refusal)

    async def _means_to_quit(self) -> bool:
        answer = await self._ask_about_quitting()
        if answer == TAKE_HANDLE.action:
            await take_handle(self._session, self.page)
        return answer == YES

    async def _ask_about_quitting(self) -> Action | None:
        session, topic = self._session, self._hall.lobby.topic
        asked = "Back to your board?" if session.call.identity else "Hang up?"
        if self._hall.tables.would_lose_a_game(session.caller):
            text = f"{asked} A guest's games are not kept, so you would lose yours."
            return await ask_question(session, self.page, text, _GUESTS_QUIT_KEYS, topic)
        text = f"{asked} {QUIT_SECONDS} seconds with no {cue('key', 'answer')} means yes."
        question = Question(text, _QUIT_KEYS)
        if games := await self._hall.players.guests.games_of(session.player):
            kept = f"A handle would keep your {counted(games, 'game')}."
            question = Question(f"{text} {kept}", _GUESTS_QUIT_KEYS)
        answer = await session.ask_within(
            lambda: self.page()._replace(question=question), QUIT_SECONDS, topic
        )
        return answer or YES

    def _news(self, turns: int) -> tuple[Headline, ...]:
        caller, answering = self._session.caller, keys.NEXT_TURN.action
        news = []
        if turns:
            text = f"{counted(turns, 'turn')} by post to play{cue(': type Y')}."
            news.append(Headline(text, answering))
        challenges = self._hall.matchmaking.post.of(caller).received
        news += [Headline(waiting.wording + _TO_ANSWER, answering) for waiting in challenges[:2]]
        news += [
            Headline(item.sentence, item=item.id)
            for item in self._hall.inbox.of(caller).news
            if item.kind is not NewsKind.BADGES or item.id not in self._told
        ]
        return tuple(news)

    async def _take(self, action: Action | None) -> Destination:
        session = self._session
        if action in SCREENS:
            return await SCREENS[action](session)
        if action == keys.JOIN.action:
            if code := await ask_name(session, self.page, _CODE):
                return await self._hall.matchmaking.join(session.caller, code)
        elif isinstance(action, Open):
            await self._open(action.row)
        else:
            self._note = await take_common_action(session, action, self.page)
        return None

    async def _open(self, row: int) -> None:
        """Open the table or game that had this number on the page that the caller saw."""
        seen = self._session.seen.body
        if isinstance(seen, LobbyBody) and row < len(seen.numbered):
            entry = seen.numbered[row]
            if isinstance(entry, OwnGame):
                await open_own(self._session, entry)
            else:
                await join_or_watch(self._session, entry)
