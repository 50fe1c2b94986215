"""One player's page, and what the sysop can do to them."""

from collections.abc import Awaitable, Callable
from functools import partial

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.accounts import check_has_password
from doorserver.hall.desk import Desk
from doorserver.model.players import OWN_REALM, Player
from doorserver.model.sysops import Dossier, Reach, Scorer, TermsChanged
from doorserver.names import short
from doorserver.pages import columns
from doorserver.pages.actions import BACK, Action
from doorserver.pages.keys import Key, key
from doorserver.pages.lists import Row, Sentence
from doorserver.pages.page import Page
from doorserver.screens.account.passwords import HANDLE, new_password
from doorserver.screens.sysop import keys
from doorserver.screens.sysop.choosing import which_player
from doorserver.screens.sysop.wording import UNCHANGED, as_note, facts
from doorserver.screens.widgets.pager import Pager, Tab, fixed_tab
from doorserver.screens.widgets.prompt import ask_name
from doorserver.screens.widgets.question import is_sure
from doorserver.session import Session
from doorserver.showing import View

_NEW_NAME = HANDLE._replace(label="New name:")
_MERGE_THEM = key("M", "merge them")
_NOT_YET = "Nothing has changed yet."
_TAKE_TEXT = (keys.RENAME, keys.MERGE)  # here, where the player need not be named


async def if_sure(
    session: Session, backdrop: View, question: str, deed: Callable[[], Awaitable[str]]
) -> str:
    """Returns what came of it, for a note."""
    try:
        return await deed() if await is_sure(session, backdrop, question) else UNCHANGED
    except Refused as refusal:
        return as_note(refusal)


class PlayerScreen:
    def __init__(self, session: Session, desk: Desk, reach: Reach, dossier: Dossier) -> None:
        self._session, self._desk, self._reach, self._dossier = session, desk, reach, dossier
        self._note = ""
        self._deeds: dict[Action | None, Callable[[], Awaitable[str]]] = {
            keys.KICK.action: self._kick,
            keys.BAN.action: self._ban,
            keys.UNBAN.action: self._unban,
            keys.RENAME.action: self._rename,
            keys.MERGE.action: self._merge,
            keys.PASSWORD.action: self._reset_password,
            keys.SCORES.action: self._scores,
        }

    @classmethod
    async def of(cls, session: Session, desk: Desk, player: Player) -> "PlayerScreen":
        return cls(session, desk, await desk.reach(), await desk.dossier(player))

    @property
    def _player(self) -> Player:
        return self._dossier.player

    def page(self) -> Page:
        about = facts(self._dossier, self._session.hall.config.board.timezone)
        offered = (evolve(it, takes_text=it in _TAKE_TEXT) for it in self._offered())
        return keys.menu_page("Player", offered, about)._replace(note=self._note)

    async def run(self) -> str:
        """Returns a note for the page before, if the player is no longer there to be shown."""
        while (action := await self._session.ask(self.page)) != BACK:
            self._note = ""
            if action in self._deeds:
                self._note = await self.do(action)
                try:
                    self._dossier = await self._desk.dossier(self._player)
                except Refused as refusal:
                    return self._note or as_note(refusal)
        return ""

    async def do(self, action: Action | None) -> str:
        """Returns what came of it."""
        try:
            return await self._deeds[action]()
        except Refused as refusal:
            return as_note(refusal)

    def _offered(self) -> list[Key]:
        player, full = self._player, self._reach.is_full
        another, account = player.id != self._session.player.id, full and not player.guest
        applies = {
            keys.KICK: another and self._dossier.presence,
            keys.BAN: another and not player.banned,
            keys.UNBAN: account and player.banned,
            keys.RENAME: account,
            keys.MERGE: account,
            keys.PASSWORD: account and player.realm == OWN_REALM,
            keys.SCORES: account,
        }
        return [it for it, works in applies.items() if works]

    async def _ask(self, question: str, deed: Callable[..., Awaitable[str]], *more: str) -> str:
        return await if_sure(self._session, self.page, question, partial(deed, self._player, *more))

    async def _kick(self) -> str:
        self._check_another()
        if not self._dossier.presence:
            raise Refused(f"{self._player.name} is not on now.")
        loss = " A guest loses any game under way." if self._player.guest else ""
        return await self._ask(f"Hang up on {self._player.name}?{loss}", self._desk.kick)

    async def _ban(self) -> str:
        self._check_another()
        player, desk = self._player, self._desk
        if player.banned:
            raise Refused(f"{player.name} is banned already.")
        if player.guest:
            address = await desk.address_to_ban(player)
            question = f"{player.name} has no account to ban. Ban everyone at {address}?"
            deed = partial(desk.ban_address, address)
            return await if_sure(self._session, self.page, question, deed)
        lasting = "" if self._reach.is_full else " Only the sysop who hosts the game can lift it."
        return await self._ask(f"Ban {player.name}?{lasting}", desk.ban)

    async def _unban(self) -> str:
        return await self._ask(f"Let {self._player.name} call again?", self._desk.unban)

    async def _rename(self) -> str:
        self._check_account()
        if not (handle := await ask_name(self._session, self.page, _NEW_NAME)):
            return ""
        name = await self._desk.new_name(self._player, handle)
        login = " They will log in by the new name." if self._player.realm == OWN_REALM else ""
        question = f"Rename {self._player.name} to {name}?{login}"
        return await self._ask(question, self._desk.rename, handle)

    async def _reset_password(self) -> str:
        self._check_account()
        check_has_password(self._player)
        if not (password := await new_password(self._session, self.page)):
            return ""
        question = f"Give {self._player.name} this password? It ends their call and SSH keys."
        return await self._ask(question, self._desk.reset_password, password)

    async def _merge(self) -> str:
        self._check_account()
        session, desk, gone, said = self._session, self._desk, self._player, ""
        if not (kept := await which_player(session, desk, "Merge into:")):
            return ""
        terms = await desk.merge_terms(gone, kept)

        async def merge() -> None:
            nonlocal said, terms
            question = f"Merge {gone.name} into {kept.name}? Only a restore can undo it."
            if await is_sure(session, pager.page, question):
                try:
                    said = await desk.merge(gone, kept, terms)
                except TermsChanged as changed:
                    terms = changed.terms
            pager.close()

        shown = None
        pair = f"{short(gone.name, 16)} into {short(kept.name, 16)}"
        while terms != shown:
            note = "The terms have just changed: read them again." if shown else _NOT_YET
            tab, shown = fixed_tab("Terms", [Sentence(it) for it in terms]), terms
            pager = Pager("Merge", [tab], pair, {_MERGE_THEM: merge}, note)
            await pager.browse(session)
        return said or UNCHANGED

    async def _scores(self) -> str:
        self._check_account()
        session, desk = self._session, self._desk

        async def remove(it: Scorer) -> None:
            question = f"Remove the {it.score} of {it.name} ({it.ladder}, {it.day})?"
            deed = partial(desk.remove_score, it)
            pager.note = await if_sure(session, pager.page, question, deed)

        scores = Tab[Scorer](
            "Scores",
            partial(desk.scores, self._player),
            lambda _, it: Row((it.day, it.ladder, it.score)),
            (columns.DATE, columns.RULES, columns.SCORE),
            remove,
            "remove",
            "They have no high scores.",
        )
        pager = Pager("Scores", [scores], short(self._player.name, 30))
        await pager.browse(session)
        return ""

    def _check_another(self) -> None:
        """The desk checks this too, as it does the account, but only after the question."""
        if self._player.id == self._session.player.id:
            raise Refused("That is you.")

    def _check_account(self) -> None:
        if self._player.guest:
            raise Refused(f"{self._player.name} is a guest, and has no account.")
