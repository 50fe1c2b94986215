"""A caller's stay at one table, as a player or a watcher, from sitting down to leaving."""

import math
import time

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.model.modes import Ladder, Lateness, Rematch
from doorserver.pages.actions import SKIP, Action, Fill, Pick, Step
from doorserver.pages.page import Page
from doorserver.screens.account.signing_on import sign_on
from doorserver.screens.navigation import Destination, GoTo
from doorserver.screens.records.daily import daily_tables
from doorserver.screens.records.review import review
from doorserver.screens.table import keys
from doorserver.screens.table.clock_warning import ClockWarning
from doorserver.screens.table.keeping import what_a_handle_keeps
from doorserver.screens.table.leaving import claim, resigns
from doorserver.screens.table.seal import show_seal
from doorserver.screens.table.sheet import sheet
from doorserver.screens.table.turn import OwnTurn, is_of_a_turn
from doorserver.screens.table.view import TableView
from doorserver.screens.widgets.guest_keys import TAKE_HANDLE
from doorserver.screens.widgets.help import HELP, show_help
from doorserver.screens.widgets.talking import TALK, talk_at_table
from doorserver.session import Session

HURRY_SECONDS = 1.0  # between taps on Space that are all meant for the bots
_WORDS = "Type keys, not words: T talks, R rolls, and a letter picks its box."


async def sit(session: Session, chair: Chair) -> Destination:
    seated = chair.seated
    has_sheet = seated and chair.state.mode.rematch is not Rematch.NONE
    session.hall.set_doing(session.caller, "playing" if seated else "watching")
    with chair.taken():
        warning = ClockWarning(session)
        sitting = Sitting(session, chair, warning)
        try:
            await sitting.play()
        finally:
            warning.cancel()
        if has_sheet:
            session.last_game = chair.state.setup
        await sitting.linger()
    if chair.state.mode.ladder is Ladder.ITS_DAY:
        await daily_tables(session, chair.state.setup.day)
    elif has_sheet:
        return await sheet(session, chair.state.setup, chair)
    return None


class Sitting:
    __slots__ = (
        *("_chair", "_me", "_seen", "_session", "_topic", "_turn", "_view"),
        *("_hurried", "_warning"),
    )

    def __init__(self, session: Session, chair: Chair, warning: ClockWarning) -> None:
        self._session, self._chair, self._warning = session, chair, warning
        self._topic, self._me = chair.topic, chair.player
        self._view = TableView(session.hall, chair, session.player.options.by_face)
        self._turn = OwnTurn(session, chair, self._view)
        self._seen = chair.state
        self._hurried = -math.inf  # when Space was last tapped, in a run that began at a bot

    async def play(self) -> None:
        """Returns when the game is over. Leaving before that is a GoTo."""
        session, chair, view = self._session, self._chair, self._view
        view.teaching = chair.seated and not session.player.options.taught
        if chair.too_late:
            view.say("This day's game no longer counts. For today's, press Q and then D.")
        self._warning.set_for(chair.state)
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
        if chair.too_late:
            view.say("This game was finished too late to count: its day has closed.")

    async def linger(self) -> None:
        """The finished card stays until the caller presses a key."""
        session, view = self._session, self._view
        view.teaching, by_post = False, self._chair.state.mode.turns_wait
        session.display.drop_enters()  # a doubled Enter was meant for the last box
        state = self._chair.state
        invitation = await what_a_handle_keeps(session, state.setup, state.game)

        def page() -> Page:
            shown = view.page()
            if not session.player.guest:
                return shown
            return shown._replace(keys=keys.ENDED_FOR_A_GUEST, note=shown.note or invitation)

        while True:
            action = await session.ask(page, self._topic)
            try:
                if action == keys.REVIEW.action:
                    await review(session, self._chair.state.setup.id)
                elif action == TAKE_HANDLE.action:
                    view.say(await sign_on(session, view.page))
                elif action == keys.LEAVE.action:
                    raise GoTo(None)
                elif action in (keys.RESIGN.action, keys.NEXT.action) and not by_post:
                    continue  # meant for the game, which another player has ended meanwhile
                elif not await self._at_any_time(action):
                    return
            except Refused as refusal:
                view.say(str(refusal))

    def _moved(self) -> bool:
        return self._chair.state is not self._seen or self._view.due_to_land

    def _follow(self) -> bool:
        """Take in a new state. True, with a ring, if another caller has passed the turn here."""
        before, now = self._seen, self._chair.state
        if now is before:
            return False
        self._seen = now
        self._session.keep_awake()
        if now.deadline != before.deadline:
            self._warning.set_for(now)
        if passed := now.awaits(self._me) and before.mover.player not in (None, self._me):
            self._session.ring()
        return passed

    def _call_back(self) -> None:
        if self._follow():
            self._session.tell("It is your move now. Q goes back to the table.")

    async def _take(self, action: Action) -> None:
        session, view, state = self._session, self._view, self._chair.state
        if view.teaching:
            view.teaching = False
            taught = evolve(session.player.options, taught=True)
            session.hall.accounts.set_options_quietly(session.caller, taught)
        if self._is_hurrying(action) or (view.tumbling and self._only_stops_the_dice(action)):
            view.land()
            return
        if view.tumbling:
            view.land()
        if not is_of_a_turn(action):
            await self._outside_the_turn(action)
        elif state.awaits(self._me):
            await self._turn.take(action)
        elif state.mover.automatic:
            if action == keys.ROLL.action:
                self._hurried = time.monotonic()
                self._chair.hurry_bots()
        elif action != keys.SCORE.action and state.seats_of(self._me):
            raise Refused("It is another player's turn.")

    def _is_hurrying(self, action: Action) -> bool:
        """Whether it is one more tap at the bots, which would now spend the player's own roll."""
        now, last, self._hurried = time.monotonic(), self._hurried, -math.inf
        if now > last + HURRY_SECONDS or action != keys.ROLL.action:
            return False
        self._hurried, state = now, self._chair.state
        spends = state.awaits(self._me) and bool(state.game.dice)
        return spends and not self._session.display.scripted

    def _only_stops_the_dice(self, action: Action) -> bool:
        """Dice that nobody has seen are not spent, unless a script sent that with the roll."""
        display = self._session.display
        if action in keys.ROLLING and self._turn.amiga:
            return True
        if display.scripted:
            return False
        if isinstance(action, Pick | Step):
            display.drop_enters()
        return isinstance(action, Fill) or action in (*keys.ROLLING, keys.SCORING)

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
            case keys.CLAIM.action if mode.lateness is not Lateness.NO_CLOCK and chair.seated:
                view.say(await claim(chair))
            case _:
                await self._at_any_time(action)

    async def _at_any_time(self, action: Action | None) -> bool:
        """Returns whether it was one of the actions that do not depend on the game being on."""
        session, state = self._session, self._chair.state
        match action:
            case TALK.action:
                await talk_at_table(session, self._view.page, self._chair)
            case keys.TYPED_WORDS.action:
                self._chair.drop_pick()
                raise Refused(_WORDS)
            case HELP.action:
                with self._topic.watched_by(self._call_back):
                    await show_help(session, self._view.page().keys, state.game.rules)
            case keys.SEAL.action:
                with self._topic.watched_by(self._call_back):
                    await show_seal(session, state.setup, state.game.over)
            case keys.NEXT.action if state.mode.turns_wait:
                waiting = session.hall.chairs.waiting_turns(session.caller)
                raise GoTo(
                    next((it for it in waiting if it.state.setup.id != state.setup.id), None)
                )
            case _:
                return False
        return True
