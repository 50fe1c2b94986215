"""A caller's stay at one table, as a player or a watcher, from sitting down to leaving."""

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.hall.tables.state import TableState
from doorserver.model.cues import cue
from doorserver.model.modes import Ladder, Lateness, Rematch
from doorserver.pages.actions import ROLL, SKIP, Action, Fill
from doorserver.pages.page import Page
from doorserver.screens import Destination, GoTo
from doorserver.screens.account.signing_on import sign_on, what_a_handle_keeps
from doorserver.screens.records.daily import daily_tables
from doorserver.screens.records.review import review
from doorserver.screens.table import keys
from doorserver.screens.table.dialogs import claim, ignore, resigns, show_seal
from doorserver.screens.table.sheet import sheet
from doorserver.screens.table.turn import OwnTurn, is_of_a_turn
from doorserver.screens.table.view import TableView
from doorserver.screens.widgets.help import HELP, show_help
from doorserver.screens.widgets.talking import is_talk, talk
from doorserver.screens.wording import TAKE_HANDLE
from doorserver.session import Session
from doorserver.text import counted

WARNING_SECONDS = 20  # before the clock runs out, or half of a short clock


async def sit(session: Session, chair: Chair) -> Destination:
    try:
        return await _stay(session, chair)
    finally:
        chair.tell_of_leaving()


async def _stay(session: Session, chair: Chair) -> Destination:
    seated = chair.seated
    has_sheet = seated and chair.state.mode.rematch is not Rematch.NONE
    session.hall.players.set_doing(session.caller, "playing" if seated else "watching")
    with chair.taken():
        sitting = _Sitting(session, chair)
        try:
            await sitting.play()
        finally:
            sitting.cancel_warning()
        if chair.state.mode.in_rounds:  # whose page has the result, and keeps the seed to itself
            return session.hall.matchmaking.gatherings.event_of(chair)
        if has_sheet:
            session.last_game = chair.state.setup
        await sitting.linger()
    if chair.state.mode.ladder is Ladder.ITS_DAY:
        await daily_tables(session, chair.state.setup.day)
    elif has_sheet:
        with chair.at_the_sheet():
            return await sheet(session, chair.state.setup, chair)
    return None


class _Sitting:
    """Takes a caller's actions at a table."""

    __slots__ = ("_chair", "_me", "_seen", "_session", "_topic", "_turn", "_view", "_warning")

    def __init__(self, session: Session, chair: Chair) -> None:
        self._session, self._chair = session, chair
        self._warning: Timer | None = None
        self._topic, self._me = chair.topic, chair.player
        self._view = TableView(session.hall, chair, session.player.options.by_face)
        self._turn = OwnTurn(session, chair, self._view)
        self._seen = chair.state

    async def play(self) -> None:
        """Play or watch until the game is over. Leaving before that is a GoTo."""
        session, chair, view = self._session, self._chair, self._view
        view.teaching = chair.seated and not session.player.options.taught
        self._set_warning(chair.state)
        while not chair.state.game.over:
            self._follow()
            try:
                if chair.state.awaits(self._me) and await self._turn.moves_by_itself():
                    continue
                action = await session.ask(view.page, self._topic, self._moved)
                if action and action is not SKIP:
                    await self._take(action)
                elif action or view.due_to_land:
                    view.land()
            except Refused as refusal:
                view.say(str(refusal))

    async def linger(self) -> None:
        """Show the finished card until the caller goes on."""
        session, view = self._session, self._view
        view.teaching = False
        state = self._chair.state
        invitation = await what_a_handle_keeps(session, state.setup, state.game)

        def page() -> Page:
            shown = view.page()
            return shown._replace(note=shown.note or invitation) if session.player.guest else shown

        while True:
            action = await session.ask(page, self._topic)
            try:
                if action == keys.REVIEW.action:
                    await review(session, self._chair.state.setup.id)
                elif action == TAKE_HANDLE.action:
                    view.say(await sign_on(session, view.page))
                elif action == keys.LEAVE.action:
                    raise GoTo(None)
                elif action == keys.GO_ON.action:
                    session.hall.inbox.mark_told(session.caller, self._chair.news)
                    return
                else:
                    await self._at_any_time(action)
            except Refused as refusal:
                view.say(str(refusal))

    def cancel_warning(self) -> None:
        if self._warning:
            self._warning.cancel()

    def _set_warning(self, state: TableState) -> None:
        """Arrange to warn the player shortly before this turn is played for them."""
        session, clock = self._session, self._session.hall.clock
        self.cancel_warning()
        timed = state.mode.lateness is Lateness.TURN_IS_PLAYED and state.awaits(self._me)
        if not (timed and state.deadline):
            return
        seconds = min(WARNING_SECONDS, state.setup.terms.clock // 2)
        notice = f"{counted(seconds, 'second')} left on the clock for this turn."
        if (wait := state.deadline - seconds - clock.steady()) > 0:
            self._warning = clock.later(wait, lambda: session.warn_of_the_clock(notice))

    def _moved(self) -> bool:
        return self._chair.state is not self._seen or self._view.due_to_land

    def _follow(self) -> bool:
        """Take in a new state. True, with a ring, if another caller has passed the turn here."""
        before, now = self._seen, self._chair.state
        if now is before:
            return False
        self._seen = now
        self._session.keep_awake()
        if (now.deadline, now.waits) != (before.deadline, before.waits):
            self._set_warning(now)
        has_waited = before.waits or before.mover.player not in (None, self._me)
        if passed := now.awaits(self._me) and has_waited:
            self._session.ring()
        return passed

    def _call_back(self) -> None:
        if self._follow():
            way_back = cue("Q goes back", "Go back")
            self._session.tell(f"It is your move now. {way_back} to the table.", "turn")

    async def _take(self, action: Action) -> None:
        session, view, state = self._session, self._view, self._chair.state
        if view.teaching:
            view.teaching = False
            session.keep_options(taught=True)
        if view.tumbling:
            view.land()
            if action == ROLL or isinstance(action, Fill):
                return  # dice that nobody has seen are not spent
        if not is_of_a_turn(action):
            await self._outside_the_turn(action)
        elif state.awaits(self._me):
            await self._turn.take(action)
        elif state.mover.automatic:
            if action == ROLL:
                self._chair.hurry_bots()
        elif state.seats_of(self._me):
            state.check_turn(self._me)

    async def _outside_the_turn(self, action: Action) -> None:
        session, chair, view = self._session, self._chair, self._view
        playing, mode = chair.state.seats_of(self._me), chair.state.mode
        match action:
            case keys.LEAVE.action:
                forfeits = playing and mode.leaving_forfeits
                if not forfeits or await resigns(session, chair, view.page, "Leave"):
                    raise GoTo(None)
            case keys.CLOSE_HINT.action:
                view.suggest(())
            case keys.RESIGN.action if playing:
                await resigns(session, chair, view.page, "Resign")
            case keys.CLAIM.action:
                view.say(await claim(chair))
            case _:
                await self._at_any_time(action)

    async def _at_any_time(self, action: Action | None) -> None:
        """Take an action that does not depend on the game being on."""
        session, state = self._session, self._chair.state
        match action:
            case _ if is_talk(action):
                if receipt := await talk(session, action, self._view.page, self._chair):
                    self._view.say(receipt)
                elif self._chair.is_unheard:
                    self._view.say("This game is rated, so its players hear you when it is over.")
            case keys.IGNORE.action:
                self._view.say(await ignore(session, self._chair, self._view.page))
            case HELP.action:
                rules, by_face = state.game.rules, session.player.options.by_face
                with self._topic.watched_by(self._call_back):
                    await show_help(session, keys.explained(len(rules.boxes), by_face), rules)
            case keys.SEAL.action:
                with self._topic.watched_by(self._call_back):
                    await show_seal(session, state.setup, state.game.over)
            case keys.NEXT.action:
                waiting = session.hall.tables.waiting_turns(session.caller)
                others = (chair for chair in waiting if chair.state.setup.id != state.setup.id)
                raise GoTo(next(others, None))
