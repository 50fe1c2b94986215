"""The boards whose doors may call this hub, and how much each may ask of it."""

import secrets
from collections import defaultdict

from doorserver.config.tags import tags_of
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.hashes import hashed
from doorserver.hall.limits import Limits, Window
from doorserver.model.members import Member
from doorserver.model.players import Voucher
from doorserver.store import members

_UNKNOWN = "the invitation is not one of this hub's, or a newer one has replaced it"
LINKS_A_MINUTE = 300  # from one board: a call takes one, and its bulletins another


class NotAdmitted(Refused):
    """The board needs a new invitation, or the hub's sysop must act."""


class Members:
    def __init__(self, context: Context, limits: Limits) -> None:
        self._context, self._db, self._limits = context, context.db, limits
        self._by_tag: dict[str, Member] = {}
        self._lines: defaultdict[str, list[Voucher]] = defaultdict(list)
        self._links = Window(context.clock, 60)

    async def listed(self) -> list[Member]:
        return await self._db.read(members.listed)

    async def players_of(self, tag: str) -> int:
        return await self._db.read(members.players_of, tag)

    def callers_of(self, tag: str) -> int:
        return len(set(self._lines.get(tag, ())))

    async def load(self) -> None:
        self._by_tag = {member.tag: member for member in await self.listed()}

    async def invite(self, tag: str, secret: str, certificate: str) -> None:
        member = Member(tag, hashed(secret), certificate, self._context.clock.now())
        await self._db.write(members.invite, member)
        self._by_tag[tag] = member

    async def shut_out(self, member: Member) -> None:
        await self._db.write(members.shut_out, member.tag)
        self._by_tag[member.tag] = member._replace(shut_out=True)

    def admit(self, tag: str, secret: str, address: str) -> Member:
        """Let a board open a link. Raises NotAdmitted, or Refused if it may try again later."""
        self._limits.password_tried(address)
        member = self._by_tag.get(tag)
        if not member or not secrets.compare_digest(member.secret, hashed(secret)):
            raise NotAdmitted(_UNKNOWN)
        self._limits.password_right(address)
        self._check_standing(member)
        if not self._limits.exempt(address):
            self._links.take(tag, LINKS_A_MINUTE, "the board has called too often in one minute")
        return member

    def connect(self, member: Member, voucher: Voucher) -> None:
        """Count a caller's line, to be matched by `disconnect`; or raise Refused."""
        self._check_standing(member)
        lines, limit = self._lines[voucher.realm], self._context.config.hub.per_board
        # One whose link has dropped is back before the hub knows that it did.
        if len(lines) >= (limit + 1 if voucher in lines else limit):
            raise Refused(f"Too many callers from your board: the limit is {limit}.")
        lines.append(voucher)
        self._context.write_later(members.set_last_call, voucher.realm, self._context.clock.now())

    def disconnect(self, voucher: Voucher) -> None:
        self._lines[voucher.realm].remove(voucher)

    def _check_standing(self, admitted: Member) -> None:
        member = self._by_tag[admitted.tag]
        if member.secret != admitted.secret:
            raise NotAdmitted(_UNKNOWN)
        if member.shut_out:
            raise NotAdmitted("the hub's sysop has shut the board out")
        if member.tag in tags_of(self._context.config):
            raise NotAdmitted("the hub's config has given the same tag to another board")
