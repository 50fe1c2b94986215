"""The sysop's menu and a player's page, whose keys and questions come from the commands' table."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from doorserver.clock import local
from doorserver.errors import Failure, Refused
from doorserver.hall.admin import NotSysop, SysopSession
from doorserver.hall.admin.arguments import Argument, Asking
from doorserver.hall.admin.commands import COMMANDS, Command, Right
from doorserver.model.cues import HOW_TO_GO_BACK
from doorserver.model.names import short
from doorserver.model.news import TALK_LIMIT
from doorserver.model.players import OWN_REALM, Player, way_and_address
from doorserver.model.sysops import PlayerDetails, SysopScope, scope_of
from doorserver.pages import columns
from doorserver.pages.actions import BACK
from doorserver.pages.blocks import (
    Blocks,
    Choices,
    Fact,
    Facts,
    Option,
    Paragraph,
    Row,
    Sentence,
    Tone,
)
from doorserver.pages.keys import GO_BACK, Key, Keys, key
from doorserver.pages.page import Page, Prompt
from doorserver.screens.account.signing_on import new_password
from doorserver.screens.starting.challenge import names_to_pick
from doorserver.screens.widgets.asking import ask_name, is_sure
from doorserver.screens.widgets.pager import Pager, Tab, fixed_tab
from doorserver.session import Session
from doorserver.session.redrawer import View
from doorserver.text import capitalised, clean, counted

_SUGGESTED = 16  # names in each list
_NAME_LIMIT = 90  # characters: the longest alias, with its number and tag
_QUESTION_CELLS = 190  # so that one which quotes talk leaves room for its keys
_SLOW_SECONDS = 0.5  # after which the sysop need not wait for a command
_WORKING = Page(
    "Sysop",
    Blocks((Paragraph("Still at work.", Tone.LEAD), Paragraph("Play goes on."))),
    Keys.of(GO_BACK),
)
_PLAYER_COLUMNS = (columns.NAME, columns.TEXT)
_WALL_COLUMNS = (columns.NEWEST_FIRST,)
_WHO = key("W", "who is on", help="List the callers")
_FIND = key("F", "find", help="Look a player up", takes_text=True)


async def sysops_menu(session: Session) -> None:
    sysop = session.hall.admin.session_of(session.caller, session.call)
    try:
        await _SysopScreen(session, sysop, await sysop.scope()).run()
    except NotSysop:
        raise Refused("You no longer have the sysop's menu.") from None


class _SysopScreen:
    """The sysop's menu. Each of its flows returns a note for the page that it was begun from."""

    def __init__(self, session: Session, sysop: SysopSession, scope: SysopScope) -> None:
        self._session, self._sysop, self._scope = session, sysop, scope
        self._zone = session.hall.config.board.timezone
        rights = (Right.BOARD, Right.HOST) if scope.is_full else (Right.BOARD,)
        self._commands = [command for command in COMMANDS.values() if command.right in rights]
        self._about_a_player = [
            command
            for command in self._commands
            if command.arguments and command.arguments[0].objection
        ]

    async def run(self) -> None:
        session, note = self._session, ""
        flows: dict[Key, Callable[[], Awaitable[str]]] = {_WHO: self._who, _FIND: self._find}

        def page() -> Page:
            detail = "" if self._scope.is_full else f"For the callers of {self._scope.realm}"
            return _menu("Sysop", flows)._replace(detail=detail, note=note)

        def revoked() -> bool:
            return scope_of(session.call, session.player) is None

        for command in self._commands:
            flows[_key(command, 0)] = partial(self._begin, command, page)
        while (action := await session.ask(page, until=revoked)) != BACK:
            if action is None:
                raise NotSysop
            note = ""
            for offered, flow in flows.items():
                if offered.action == action:
                    note = await _noted(flow())

    async def _who(self) -> str:
        async def show(found: PlayerDetails) -> None:
            pager.note = await self._player(found.player)

        on = Tab[PlayerDetails]("On now", self._sysop.callers, _caller_row, _PLAYER_COLUMNS, show)
        pager = Pager("Callers", [on, evolve(self._players_tab("Everyone"), open=show)])
        await pager.browse(self._session)
        return ""

    async def _find(self) -> str:
        player = await self._which_player("Find:")
        return await self._player(player) if player else ""

    async def _player(self, player: Player) -> str:
        found, note = await self._sysop.dossier(player), ""

        def page() -> Page:
            return self._page_of(found)._replace(note=note)

        while (action := await self._session.ask(page)) != BACK:
            note = ""
            for command in self._about_a_player:
                if _key(command, 1).action == action:
                    note = await _noted(self._apply(command, page, player))
            try:
                found = await self._sysop.dossier(player)
            except Refused as refusal:
                return note or _as_note(refusal)
        return ""

    def _page_of(self, found: PlayerDetails) -> Page:
        offered = [
            _key(command, 1)
            for command in self._about_a_player
            if not self._sysop.objection(command, found)
        ]
        return _menu("Player", offered, _facts(found, self._zone))

    async def _begin(self, command: Command, backdrop: View) -> str:
        first = command.arguments[0] if command.arguments else Argument(())
        if first.asking is Asking.BANS:
            return await self._pick(command, "Bans", self._bans())
        if first.asking is Asking.WALL:
            talk = Tab("Wall", self._sysop.wall, lambda _, post: post.remark, _WALL_COLUMNS)
            return await self._pick(command, "Wall", [evolve(talk, verb="remove")])
        if not first.objection:
            return await self._do(command, backdrop)
        if not (player := await self._which_player(first.prompt)):
            return ""
        page = self._page_of(await self._sysop.dossier(player))  # so that they see who it is
        return await self._apply(command, lambda: page, player)

    async def _apply(self, command: Command, backdrop: View, player: Player) -> str:
        await self._sysop.checked(command, [player])
        match command.arguments[0].asking:
            case Asking.SCORES:
                return await self._pick(command, "Scores", [self._scores(player)], player.name)
            case Asking.TARGET if player.guest:
                return await self._do(command, backdrop, await self._sysop.address_of(player))
        return await self._do(command, backdrop, player)

    async def _pick(self, command: Command, title: str, tabs: list[Tab[Any]], of: str = "") -> str:
        async def take(entry: object) -> None:
            value = entry.player if isinstance(entry, PlayerDetails) else entry
            pager.note = await _noted(self._do(command, pager.page, value))

        pager = Pager(title, [evolve(tab, open=take) for tab in tabs], short(of, 30))
        await pager.browse(self._session)
        return ""

    async def _do(self, command: Command, backdrop: View, *given: object) -> str:
        """Ask for the other arguments, and whether they are sure. Changed terms are shown again."""
        session, values, agreed = self._session, list(given), None
        for argument in command.arguments[len(values) :]:
            if not (value := await self._ask_for(argument, backdrop)):
                return ""
            values.append(value)
        while (asked := await self._sysop.ask(command, values))[1:] != agreed:
            question, *terms = asked
            if terms:
                sure = await self._reads_and_agrees(command, values, asked, agreed is not None)
            else:
                sure = await is_sure(session, backdrop, short(question, _QUESTION_CELLS))
            if not sure:
                return "Nothing was changed."
            agreed = terms
        doing = await self._sysop.start(command, [*values, *agreed])
        if not await session.hall.clock.finishes(doing, _SLOW_SECONDS):
            doing.add_done_callback(lambda _: session.wake())
            await session.ask(lambda: _WORKING, until=doing.done)
        return doing.result() if doing.done() else "That goes on, and the log will say how it ends."

    async def _ask_for(self, argument: Argument, backdrop: View) -> object:
        if argument.asking is Asking.PLAYER:
            return await self._which_player(argument.prompt)
        if argument.asking is Asking.PASSWORD:
            return await new_password(self._session, backdrop)
        prompt = Prompt(argument.prompt, TALK_LIMIT, prose=True)
        return await ask_name(self._session, backdrop, prompt)

    async def _reads_and_agrees(
        self, command: Command, values: list[object], asked: list[str], again: bool
    ) -> bool:
        sure, (letter, word, _), (question, *terms) = False, command.menu, asked
        about = " into ".join(short(str(value), 16) for value in values)

        async def ask() -> None:
            nonlocal sure
            sure = await is_sure(self._session, pager.page, question)
            pager.close()

        note = (
            "The terms have just changed: read them again." if again else "Nothing has changed yet."
        )
        tab = fixed_tab("Terms", [Sentence(term) for term in terms])
        pager = Pager(word.title(), [tab], about, {key(letter, f"{word} them"): ask}, note)
        await pager.browse(self._session)
        return sure

    async def _which_player(self, label: str) -> Player | None:
        """Ask for a player; None if the sysop backs out. A part of a name gets a list."""
        sysop = self._sysop
        on = [found.player for found in await sysop.callers(0, _SUGGESTED)]
        lately = await sysop.players("", 0, 2 * _SUGGESTED)
        away = [found.player for found in lately if not found.call]
        shown = {player.name: player for player in (*on, *away)}  # a name may since be another's
        body = names_to_pick(
            [player.name for player in on], [player.name for player in away[:_SUGGESTED]]
        )
        note = f"Type a name, a part of one, or a user number.{HOW_TO_GO_BACK}"
        page, prompt = Page("Which player?", body), Prompt(label, _NAME_LIMIT)
        while text := await ask_name(self._session, lambda: page, prompt, note):
            if player := shown.get(text) or await sysop.named(text):
                return player
            if await sysop.players(text, 0, 1):
                return await self._one_of(text)
            note = f"Nobody here is called {short(text, 40)}."
        return None

    async def _one_of(self, text: str) -> Player | None:
        chosen = None

        async def choose(found: PlayerDetails) -> None:
            nonlocal chosen
            chosen = found.player
            pager.close()

        tab = evolve(self._players_tab("Found", text), open=choose, verb="choose")
        pager = Pager("Found", [tab], short(text, 30))
        await pager.browse(self._session)
        return chosen

    def _players_tab(
        self, label: str, part: str = "", only_banned: bool = False
    ) -> Tab[PlayerDetails]:
        fetch = partial(self._sysop.players, part, only_banned=only_banned)
        return Tab(label, fetch, lambda _, found: _player_row(found, self._zone), _PLAYER_COLUMNS)

    def _bans(self) -> list[Tab[Any]]:
        players = self._players_tab("Players", only_banned=True)
        fetch = self._sysop.banned_addresses
        addresses = Tab[str]("Addresses", fetch, lambda _, ban: Row((ban,)), (columns.TEXT,))
        return [
            evolve(players, verb="unban", empty="No player is banned."),
            evolve(addresses, verb="unban", empty="No address is banned."),
        ]

    def _scores(self, player: Player) -> Tab[Any]:
        return Tab(
            "Scores",
            partial(self._sysop.scores, player),
            lambda _, entry: Row((entry.day, entry.ladder, entry.score)),
            (columns.DATE, columns.RULES, columns.SCORE),
            verb="remove",
            empty="They have no high scores.",
        )


def _key(command: Command, given: int) -> Key:
    """A command's key, when `given` arguments are known. Text after it answers the next."""
    letter, word, about = command.menu
    takes_text = any(argument.prompt for argument in command.arguments[given : given + 1])
    return key(letter, word, help=about, takes_text=takes_text)


def _menu(title: str, offered: Iterable[Key], about: Iterable[Fact] = ()) -> Page:
    choices = tuple(Option(evolve(entry, help=""), entry.help) for entry in offered)
    keys = Keys.of(GO_BACK, others=(choice.key for choice in choices))
    return Page(title, Blocks((Facts(tuple(about)), Choices(choices))), keys)


async def _noted(flow: Awaitable[str]) -> str:
    try:
        return await flow
    except Refused as refusal:
        return _as_note(refusal)


def _as_note(failure: Failure) -> str:
    """A refusal as a sentence. It was worded for a command line, with no capital or full stop."""
    text = str(failure)
    first, _, _ = text.partition(" ")
    if first in ("a", "no", "that", "the", "those"):  # and not a player's name
        text = capitalised(text)
    return text if text.endswith(".") else f"{text}."


def _caller_row(_: int, dossier: PlayerDetails) -> Row:
    about = ""
    if on := dossier.call:
        about = f"{on.doing}, {on.minutes} min, {way_and_address(on.way, on.address)}"
    return Row((dossier.player.name, about))


def _player_row(dossier: PlayerDetails, zone: str) -> Row:
    player = dossier.player
    seen = "on now" if dossier.call else _last_call(player, zone)
    about = (*_marks(player), seen, counted(dossier.games, "game"))
    return Row((player.name, ", ".join(about)))


def _facts(dossier: PlayerDetails, zone: str) -> Iterator[Fact]:
    player = dossier.player
    yield Fact("Name", player.name)
    yield Fact("Account", ", ".join((_origin(player), *_marks(player))))
    if not player.guest:
        yield Fact("Games", str(dossier.games))
    if on := dossier.call:
        source = f" from {on.address}" if on.address else ""
        yield Fact("On now", f"{on.doing}; called {on.minutes} min ago by {on.way}{source}")
    else:
        yield Fact("Last on", _last_call(player, zone))


def _origin(player: Player) -> str:
    if player.guest:
        return "none: a guest"
    if player.realm == OWN_REALM:
        return "this server's own"
    if player.user is None:
        return f"of {player.realm}, known by alias"
    return f"user {clean(player.user)[:40]} of {player.realm}"


def _marks(player: Player) -> Iterator[str]:
    if player.banned:
        yield "banned"
    if player.sysop:
        yield "sysop"


def _last_call(player: Player, zone: str) -> str:
    if player.last_call is None:
        return "never"
    return f"{local(player.last_call, zone):%Y-%m-%d %H:%M}"
