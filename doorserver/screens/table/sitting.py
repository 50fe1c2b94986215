"""A caller's stay at one table, as a player or a watcher, from sitting down to leaving."""

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.state import Claim, Resign
from doorserver.hall.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.modes import Seed
from doorserver.screens.daily import daily_tables
from doorserver.screens.help import table_help
from doorserver.screens.navigation import Destination, GoTo
from doorserver.screens.review import review
from doorserver.screens.sheet import sheet
from doorserver.screens.table.keys import BOX_LETTERS, ROLLING
from doorserver.screens.table.outlook import Outlook
from doorserver.screens.table.turn import Turn, is_turn_key
from doorserver.screens.table.typed_line import WORDS, as_keys
from doorserver.screens.talking import talk
from doorserver.screens.widgets.keybar import HELP
from doorserver.screens.widgets.popup import question
from doorserver.session import Session
from doorserver.term.keys import ENTER, ESCAPE

_FORFEIT = "Leaving forfeits this game. Leave?"
_STOP = "You keep the win, but forfeit the rest of your card and its score. Stop here?"


async def sit(session: Session, table: Table) -> Destination:
    hall, me = session.hall, session.player.id
    seated = table.seats(me)
    hall.set_doing(session.caller, "playing" if seated else "watching")
    with table.attended_by(me) as topic:
        if seated:
            hall.tables.resume(table)
        sitting = Sitting(session, table, topic)
        await sitting.play()
        await sitting.linger()
    if table.state.mode.seed is Seed.THE_DAYS:
        await daily_tables(session, table.state.setup.day)
    elif seated:
        return await sheet(session, table)
    return None


class Sitting:
    __slots__ = ("_me", "_outlook", "_room", "_seen", "_session", "_topic", "_turn")

    def __init__(self, session: Session, table: Table, topic: Topic) -> None:
        self._session, self._room, self._topic, self._me = session, table, topic, session.player.id
        self._outlook = Outlook(session, table)
        self._turn = Turn(session, table, self._outlook)
        self._seen = table.state

    async def play(self) -> None:
        """Returns when the game is over. Leaving before that is a GoTo."""
        session, table, outlook = self._session, self._room, self._outlook
        outlook.teaching = not session.player.options.taught and table.seats(self._me)
        if session.hall.context.is_too_late(table.state.setup):
            outlook.say("This day's game no longer counts. For today's, press Q and then D.")
        while not table.state.game.over:
            self._follow()
            try:
                if (
                    not outlook.note
                    and table.state.awaits(self._me)
                    and (box := self._turn.box_to_fill())
                ):
                    await self._turn.fill(box)
                    continue
                key = await session.key(
                    outlook.view,
                    self._topic,
                    self._moved,
                    before_enter=BOX_LETTERS,
                    whole_line=as_keys,
                )
                if key or outlook.due_to_land:
                    await self._take(key)
            except Refused as refusal:
                outlook.say(str(refusal))

    async def linger(self) -> None:
        """The finished card stays until the caller presses a key."""
        session, outlook, keys = self._session, self._outlook, self._session.terminal.keys
        outlook.teaching = False
        while keys and keys[0] == ENTER:  # a doubled Enter was meant for the last box
            keys.popleft()
        while True:
            key = await session.key(outlook.view, self._topic)
            try:
                if key == "V":
                    await review(session, self._room.state.setup.id)
                elif key == "Q":
                    raise GoTo(None)
                elif not await self._at_any_time(key):
                    return
            except Refused as refusal:
                outlook.say(str(refusal))

    def _moved(self) -> bool:
        return self._room.state is not self._seen or self._outlook.due_to_land

    def _follow(self) -> bool:
        """Take in a new snapshot. True, with a ring, if another caller has passed the turn here."""
        before, now = self._seen, self._room.state
        if now is before:
            return False
        self._seen = now
        self._outlook.catch_up()
        self._session.keep_awake()
        if passed := now.awaits(self._me) and before.mover.player not in (None, self._me):
            self._session.ring()
        return passed

    def _call_back(self) -> None:
        if self._follow():
            self._session.tell("It is your move now. Q goes back to the table.")

    async def _take(self, key: str) -> None:
        session, table, outlook = self._session, self._room, self._outlook
        if outlook.teaching and key:
            outlook.teaching = False
            taught = evolve(session.player.options, taught=True)
            session.hall.context.tasks.start(session.hall.set_options(session.caller, taught))
        if outlook.tumbling:
            outlook.land()
            if self._turn.amiga and key in ROLLING:
                return
        if key == ESCAPE:
            outlook.hint = ()
        elif not is_turn_key(key):
            await self._outside_the_turn(key)
        elif table.state.awaits(self._me):
            await self._turn.take(key)
        elif table.state.mover.automatic and table.seats(self._me):
            if key == " ":
                session.hall.umpire.hurry(table)
        elif key != ENTER and table.state.seats_of(self._me):
            raise Refused("It is another player's turn.")

    async def _outside_the_turn(self, key: str) -> None:
        state = self._room.state
        playing = state.seats_of(self._me)
        won = state.staying() == [self._me] and state.game.gone
        if key == "Q":
            forfeits = playing and state.mode.leaving_forfeits
            if not forfeits or await self._resigns(_STOP if won else _FORFEIT):
                raise GoTo(None)
        elif key == WORDS:
            raise Refused("Type keys, not words: r rolls, c scores box C, and t talks.")
        elif key == "Z" and playing:
            await self._resigns(_STOP if won else "Resign this game?")
        elif key == "W" and state.mode.turns_wait:
            await self._session.hall.umpire.act(self._me, self._room, state.seq, Claim())
            self._outlook.say("The win is yours. Play your card out, or press Z to stop here.")
        else:
            await self._at_any_time(key)

    async def _at_any_time(self, key: str) -> bool:
        session = self._session
        if key == "T":
            await talk(session, self._outlook.view, self._topic, self._room)
        elif key in HELP:
            with self._topic.watched_by(self._call_back):
                await table_help(session, self._room.state.game.rules)
        elif key == "Y" and self._room.state.mode.turns_wait:
            waiting = session.hall.tables.waiting_on(self._me)
            raise GoTo(next((table for table in waiting if table is not self._room), None))
        return key in ("T", *HELP)

    async def _resigns(self, text: str) -> bool:
        session, table = self._session, self._room
        key = await question(
            session,
            self._outlook.view,
            text,
            watching=self._topic,
            until=lambda: table.state.game.over,
        )
        if key == "Y":
            await session.hall.umpire.act(self._me, table, table.state.seq, Resign())
        return key == "Y"
