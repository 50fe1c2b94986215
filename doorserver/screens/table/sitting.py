"""A caller's stay at one table, as a player or a watcher, from sitting down to leaving."""

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.chairs import Chair
from doorserver.hall.state import Claim, Resign
from doorserver.model.modes import Ladder, Lateness, Rematch
from doorserver.pages.actions import SKIP, YES, Action
from doorserver.screens.navigation import Destination, GoTo
from doorserver.screens.records.daily import daily_tables
from doorserver.screens.records.review import review
from doorserver.screens.table import keys
from doorserver.screens.table.sheet import sheet
from doorserver.screens.table.turn import ROLLING, OwnTurn, is_of_a_turn
from doorserver.screens.table.view import TableView
from doorserver.screens.widgets.help import HELP, show_help
from doorserver.screens.widgets.question import ask_question
from doorserver.screens.widgets.talking import TALK, talk_at_table
from doorserver.session import Session

_FORFEIT = "Leaving forfeits this game. Leave?"
_STOP = "You keep the win, but forfeit the rest of your card and its score. Stop here?"


async def sit(session: Session, chair: Chair) -> Destination:
    seated = chair.seated
    session.hall.set_doing(session.caller, "playing" if seated else "watching")
    with chair.taken():
        sitting = Sitting(session, chair)
        await sitting.play()
        await sitting.linger()
    if chair.state.mode.ladder is Ladder.ITS_DAY:
        await daily_tables(session, chair.state.setup.day)
    elif seated and chair.state.mode.rematch is not Rematch.NONE:
        return await sheet(session, chair)
    return None


class Sitting:
    __slots__ = ("_chair", "_me", "_seen", "_session", "_topic", "_turn", "_view")

    def __init__(self, session: Session, chair: Chair) -> None:
        self._session, self._chair = session, chair
        self._topic, self._me = chair.topic, chair.player
        self._view = TableView(session.hall, chair)
        self._turn = OwnTurn(session, chair, self._view)
        self._seen = chair.state

    async def play(self) -> None:
        """Returns when the game is over. Leaving before that is a GoTo."""
        session, chair, view = self._session, self._chair, self._view
        view.teaching = chair.seated and not session.player.options.taught
        if chair.too_late:
            view.say("This day's game no longer counts. For today's, press Q and then D.")
        while not chair.state.game.over:
            self._follow()
            try:
                box = self._turn.box_to_fill()
                if box and chair.state.awaits(self._me) and not view.note:
                    await self._turn.fill(box)
                    continue
                action = await session.ask(view.page, self._topic, self._moved)
                if action and action is not SKIP:
                    await self._take(action)
                elif action or view.due_to_land:
                    view.land()
            except Refused as refusal:
                view.say(str(refusal))

    async def linger(self) -> None:
        """The finished card stays until the caller presses a key."""
        session, view = self._session, self._view
        view.teaching = False
        session.display.drop_enters()  # a doubled Enter was meant for the last box
        while True:
            action = await session.ask(view.page, self._topic)
            try:
                if action == keys.REVIEW.action:
                    await review(session, self._chair.state.setup.id)
                elif action == keys.LEAVE.action:
                    raise GoTo(None)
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
        if view.tumbling:
            view.land()
            if self._turn.amiga and action in ROLLING:
                return
        if not is_of_a_turn(action):
            await self._outside_the_turn(action)
        elif state.awaits(self._me):
            await self._turn.take(action)
        elif state.mover.automatic:
            if action == keys.ROLL.action:
                self._chair.hurry_bots()
        elif action != keys.SCORE.action and state.seats_of(self._me):
            raise Refused("It is another player's turn.")

    async def _outside_the_turn(self, action: Action) -> None:
        state = self._chair.state
        playing = state.seats_of(self._me)
        won = state.staying() == [self._me] and state.game.gone
        match action:
            case keys.LEAVE.action:
                forfeits = playing and state.mode.leaving_forfeits
                if not forfeits or await self._resigns(_STOP if won else _FORFEIT):
                    raise GoTo(None)
            case keys.CLOSE_HINT.action:
                self._view.suggest(())
            case keys.TYPED_WORDS.action:
                raise Refused("Type keys, not words: r rolls, c scores box C, and t talks.")
            case keys.RESIGN.action if playing:
                await self._resigns(_STOP if won else "Resign this game?")
            case keys.CLAIM.action if state.mode.lateness is Lateness.WIN_IS_CLAIMED:
                await self._chair.play(Claim(), state)
                self._view.say("The win is yours. Play your card out, or press Z to stop here.")
            case _:
                await self._at_any_time(action)

    async def _at_any_time(self, action: Action | None) -> bool:
        """Returns whether it was one of the actions that do not depend on the game being on."""
        session, state = self._session, self._chair.state
        match action:
            case TALK.action:
                await talk_at_table(session, self._view.page, self._chair)
            case HELP.action:
                with self._topic.watched_by(self._call_back):
                    await show_help(session, keys.LOOKING_ON, state.game.rules)
            case keys.NEXT.action if state.mode.turns_wait:
                waiting = session.hall.chairs.waiting_turns(session.caller)
                raise GoTo(
                    next((it for it in waiting if it.state.setup.id != state.setup.id), None)
                )
            case _:
                return False
        return True

    async def _resigns(self, text: str) -> bool:
        chair = self._chair
        answer = await ask_question(
            self._session,
            self._view.page,
            text,
            watching=self._topic,
            until=lambda: chair.state.game.over,
        )
        if answer == YES:
            await chair.play(Resign(), chair.state)
        return answer == YES
