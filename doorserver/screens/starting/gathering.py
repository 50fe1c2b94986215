"""The page of a private table or an event: before its games, between them, and on its podium."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve

from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.players.callers import Presence
from doorserver.model.cues import cue
from doorserver.model.gatherings import Placing, Standings
from doorserver.model.names import short
from doorserver.pages import columns
from doorserver.pages.actions import BACK
from doorserver.pages.blocks import (
    Block,
    Fact,
    Facts,
    Heading,
    Paragraph,
    Podium,
    Row,
    Rows,
    Shared,
    Talk,
    Tone,
    WaitingTable,
)
from doorserver.pages.bodies import Place
from doorserver.pages.keys import Key, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.presses import ESCAPE
from doorserver.screens.starting import hosting
from doorserver.screens.starting.waiting import DAILY, SOLO
from doorserver.screens.widgets.pager import Pager, fixed_tab
from doorserver.screens.widgets.talking import TALK
from doorserver.screens.wording import TAKE_HANDLE
from doorserver.session import Session
from doorserver.text import counted, ordinal

START = evolve(key("G", "start"), is_main=True)
TERMS = key("C", "change terms", brief="terms")
STANDINGS = key("W", "standings")
GIVE_UP = key("X", "give up seat", brief="give up")
_LOBBY = key("Q", "lobby", BACK, also=[ESCAPE])
_COLUMNS = (columns.POSITION, columns.NAME, columns.NUMBER, columns.COMMENT)
_PLACINGS, _NAMED = 6, 12  # that the page shows, of an event's players


class GatheringView:
    """One caller's view of a gathering."""

    def __init__(self, session: Session, gathering: Gathering, note: str) -> None:
        self._session, self._gathering, self._caller = session, gathering, session.caller
        self.note = note

    def page(self) -> Page:
        gathering, plan = self._gathering, self._gathering.plan
        if gathering.is_waiting or not plan.is_event:
            blocks, status = [*self._invitation(), *self._company()], self._while_waiting()
        else:
            blocks, status = list(self._results()), self._while_playing()
        body = WaitingTable((*blocks, Talk(self._caller.hears(gathering.room.talk))))
        detail = plan.terms.mode.captioned(f"{plan.terms.rules.id} rules")
        choice_key = (gathering.entry.stage, len(gathering.rounds.cards))
        title = plan.name.capitalize()
        return Page(
            title,
            body,
            self._keys(),
            detail,
            status,
            self.note,
            choice_key=choice_key,
            listed_as=Place(gathering.entry.code),
        )

    def every_placing(self) -> Pager:
        rows = [_row(placing, self._caller.player.id) for placing in self._standings().placings]
        return Pager("Standings", [fixed_tab("Standings", rows, _COLUMNS)])

    def _keys(self) -> Keys:
        gathering = self._gathering
        is_host = gathering.host is self._caller.presence
        shown = {
            START: is_host and (gathering.is_waiting or gathering.is_between_games),
            TERMS: is_host and gathering.is_waiting,
            STANDINGS: not gathering.is_waiting,
            SOLO: gathering.is_waiting,
            TALK: True,
            TAKE_HANDLE: self._caller.player.guest,
            GIVE_UP: gathering.is_open and self._caller.player.id in gathering.members,
        }
        return _keys(tuple(entry for entry, is_shown in shown.items() if is_shown))

    def _invitation(self) -> Iterator[Block]:
        code = self._gathering.entry.code
        ways = tuple(hosting.ways_in(self._session, code))
        yield Heading(f"Code: {code}")
        typed = f"Friends type join {code} in the lobby{', or use:' if ways else '.'}"
        yield Paragraph(cue(typed, "Send your friends the link, or give them the code."))
        yield from (Shared((way,)) for way in ways)

    def _company(self) -> Iterator[Block]:
        gathering, plan = self._gathering, self._gathering.plan
        members = list(gathering.members.values())
        if not plan.is_event:
            is_rated = plan.terms.rated and not any(member.player.guest for member in members)
            yield Heading(f"A table for {plan.size}: {evolve(plan.terms, rated=is_rated).in_words}")
            seats = [self._seat(member) for member in members] + ["an empty seat"] * plan.size
            yield Facts(tuple(Fact(f"Seat {at + 1}", seats[at]) for at in range(plan.size)))
            return
        yield Heading(f"{counted(plan.games, 'game')}, {plan.terms.in_words}")
        more = f", and {len(members) - _NAMED} more" if members[_NAMED:] else ""
        names = ", ".join(short(member.name, 16) for member in members[:_NAMED]) + more
        facts = [
            Fact("Starts", hosting.when_words(self._session, plan.starts), Tone.LEAD),
            Fact("Open to", "anyone" if plan.terms.public else "those with the code"),
            Fact("Players", f"{len(members)} of {plan.size}: {names}"),
        ]
        bots = [Fact("Bots", f"make up {plan.made_up_to} players")] if plan.bots else []
        yield Facts((*facts, *bots))

    def _seat(self, member: Presence) -> str:
        if member.player.id in self._gathering.attending and not member.away:
            return member.name
        return f"{member.name} is {'not on' if member.away else 'elsewhere on the board'}"

    def _while_waiting(self) -> str:
        gathering, plan, me = self._gathering, self._gathering.plan, self._caller
        if plan.terms.mode.turns_wait and len(gathering.members) == plan.size:
            how = cue(" Type A for one.") if me.player.guest else ""
            return f"Waiting: by post, both players need a handle.{how}"
        if plan.starts and plan.starts > self._session.hall.clock.now():
            return "Waiting. You are signed up, and are called if you are on when it starts."
        if gathering.host is not me.presence and not plan.starts:
            host = short(gathering.host.name, 16) if gathering.host else "the host"
            return f"Waiting for {host} to start. Play meanwhile: your seat is kept."
        if len(gathering.available) > 1 or plan.bots:
            return f"Waiting. {cue('Type', 'Tap')} start to begin with those who have come."
        if me.player.guest and not self._session.call.keeper:
            return "Waiting for friends. A guest's seat is kept only until they hang up."
        return "Waiting for friends. Play or hang up meanwhile: it is kept for a day."

    def _standings(self) -> Standings:
        """The standings, less what was made of any dice that this caller has yet to play."""
        room, rounds = self._gathering.room, self._gathering.rounds
        return room.live if rounds.has_played_out(self._caller.player.id) else room.settled

    def _results(self) -> Iterator[Block]:
        gathering, standings, me = self._gathering, self._standings(), self._caller.player.id
        placings = standings.around(me, _PLACINGS)
        if gathering.is_open:
            yield Heading(
                f"Game {standings.game} of {gathering.plan.games}. Code: {gathering.entry.code}"
            )
        else:
            yield Podium(placings[:3])
            placings = placings[3:]
        if placings:
            summary = "W reads the standings" if gathering.rounds.is_in_play else None
            yield Rows(_COLUMNS, tuple(_row(placing, me) for placing in placings), summary)

    def _while_playing(self) -> str:
        gathering, standings = self._gathering, self._standings()
        if gathering.rounds.is_in_play:
            is_next = gathering.has_more_games and self._caller.player.id in gathering.members
            then = " You are in the next." if is_next else " It is the last."
            return f"Waiting for game {standings.game} to end.{then}"
        if gathering.is_open and gathering.has_more_games:
            next_ = f"Game {standings.game + 1} of {gathering.plan.games}"
            return f"Game over. {next_} starts within {gathering.pause_seconds} seconds."
        first = [placing.name for placing in standings.placings if placing.place == 1]
        who = f"{len(first)} share the win" if first[1:] else f"{short(first[0], 22)} wins"
        own = standings.placings[standings.rows.get(self._caller.player.id, 0)]
        place = f" You came {ordinal(own.place)}." if own.place > 1 else ""
        return f"Game over. {who} with {standings.placings[0].total}.{place}"


@cache
def _keys(bar: tuple[Key, ...]) -> Keys:
    """The keys with this bar. Start always works, so that whoever may not start is told why."""
    others = [*([DAILY] if SOLO in bar else []), *([] if START in bar else [START])]
    return Keys.of(*bar, _LOBBY, others=others, has_line=True)


def _row(placing: Placing, viewer: int) -> Row:
    return Row(placing[:4], picked=placing.player == viewer)
