"""The boards whose doors may call this hub, and how much each may ask of it."""

import secrets
from collections import defaultdict
from collections.abc import Callable

from doorserver.config.loading import tags_of
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players.accounts import hashed
from doorserver.hall.players.limits import Limits, Window
from doorserver.model.players import BoardIdentity
from doorserver.model.sysops import Member
from doorserver.store import access

_UNKNOWN = "the invitation is not one of this hub's, or a newer one has replaced it"
LINKS_A_MINUTE = 300  # from one board: a call takes one, and its bulletins another


class NotAdmitted(Refused):
    """A lasting refusal: the board needs a new invitation, or the hub's sysop must act."""


class Members:
    def __init__(self, context: Context, limits: Limits) -> None:
        self._context, self._db, self._limits = context, context.db, limits
        self._by_tag: dict[str, Member] = {}
        # By tag: each caller who is on, and how to end their call.
        self._calls: defaultdict[str, dict[BoardIdentity, Callable[[], None]]] = defaultdict(dict)
        self._links = Window(context.clock, 60)
        self.listed = context.db.reading(access.members)
        self.players_of = context.db.reading(access.players_of)

    def callers_of(self, tag: str) -> int:
        return len(self._calls.get(tag, ()))

    async def load(self) -> None:
        self._by_tag = {member.tag: member for member in await self.listed()}

    async def invite(self, tag: str, secret: str, certificate: str) -> None:
        member = Member(tag, hashed(secret), certificate, self._context.clock.now())
        await self._db.write(access.invite, member)
        self._by_tag[tag] = member

    async def shut_out(self, member: Member) -> None:
        await self._db.write(access.shut_out, member.tag)
        self._by_tag[member.tag] = member._replace(shut_out=True)

    def admit(self, tag: str, secret: str, address: str) -> Member:
        """Let a board open a link. Raises NotAdmitted, or Refused if it may try again later.

        A secret cannot be guessed, so nothing that others do at its address counts against it.
        """
        member = self._by_tag.get(tag)
        if not member or not secrets.compare_digest(member.secret, hashed(secret)):
            raise NotAdmitted(_UNKNOWN)
        self._check_standing(member)
        if not self._limits.exempt(address):
            self._links.take(tag, LINKS_A_MINUTE, "the board has called too often in one minute")
        self._context.write_later(access.set_members_last_call, tag, self._context.clock.now())
        return member

    def connect(self, member: Member, identity: BoardIdentity, end: Callable[[], None]) -> None:
        """Count a caller until `disconnect`, which `end` must call; or raise Refused."""
        self._check_standing(member)
        calls, limit = self._calls[identity.realm], self._context.config.hub.per_board
        # One whose link has dropped is back before the hub knows that it did.
        if end_earlier := calls.get(identity):
            end_earlier()
        if len(calls) >= limit:
            raise Refused(f"Too many callers from your board: the limit is {limit}.")
        calls[identity] = end

    def disconnect(self, identity: BoardIdentity) -> None:
        del self._calls[identity.realm][identity]

    def _check_standing(self, admitted: Member) -> None:
        member = self._by_tag[admitted.tag]
        if member.secret != admitted.secret:
            raise NotAdmitted(_UNKNOWN)
        if member.shut_out:
            raise NotAdmitted("the hub's sysop has shut the board out")
        if member.tag in tags_of(self._context.config):
            raise NotAdmitted("the hub's config has given the same tag to another board")
