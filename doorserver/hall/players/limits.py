"""How much one address or one player may do."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from doorserver.clock import Clock
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players.callers import Caller
from doorserver.hall.topics import Topic
from doorserver.store import admin

TALK_LINES, TALK_SECONDS = 8, 15
CHALLENGES, CHALLENGE_SECONDS = 6, 60
NEW_GAMES, NEW_GAME_SECONDS = 60, 600
ALERTS, ALERTS_SECONDS = 4, 600
INVITATIONS, INVITATION_SECONDS = 12, 600
FULL = "The board is full. Please call again later."
ADDRESS_BANNED = "Your address is banned from this board."
_REMEMBERED = 50_000  # keys in one window; beyond that the oldest are forgotten early

_network = lru_cache(maxsize=None)(ip_network)


@lru_cache(maxsize=1024)
def _parsed(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address.partition("%")[0])
    return getattr(parsed, "ipv4_mapped", None) or parsed


class Proxied(str):
    """The address of a caller who has come through a proxy. It is never exempt."""


def plain_address(address: str) -> str:
    """The address, without the ::ffff: that an IPv4 caller has on an IPv6 socket."""
    return str(_parsed(address))


def within(address: str, networks: Iterable[str]) -> bool:
    return any(_parsed(address) in _network(network, False) for network in networks)


def origin(address: str) -> str:
    """The address or network that counts as one caller: IPv6 has a /64 to choose from."""
    parsed = _parsed(address)
    return str(parsed if parsed.version == 4 else ip_network((parsed, 64), False))


class Window:
    """Counts events for each key, until `seconds` after the first of them."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._counts: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()

    def count(self, key: Hashable) -> int:
        self._forget_the_old()
        return self._counts.get(key, (0, 0))[1]

    def add(self, key: Hashable) -> None:
        self._forget_the_old()
        ends, count = self._counts.get(key, (self._clock.steady() + self._seconds, 0))
        self._counts[key] = (ends, count + 1)

    def take(self, key: Hashable, limit: int, refusal: str) -> None:
        if self.count(key) >= limit:
            raise Refused(refusal)
        self.add(key)

    def give_back(self, key: Hashable) -> None:
        if key in self._counts:
            ends, count = self._counts[key]
            self._counts[key] = (ends, max(0, count - 1))

    def _forget_the_old(self) -> None:
        now, counts = self._clock.steady(), self._counts
        while counts and (len(counts) > _REMEMBERED or next(iter(counts.values()))[0] <= now):
            counts.popitem(last=False)


class Limits:
    """Bans and rate limits. A caller whom a door or a trusted board brings has the address ""."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.banned: list[str] = []  # networks
        self.topic = Topic()  # those have changed
        self.connections = 0  # that are open
        self._connections_from: Counter[str] = Counter()
        self._accounts = Window(context.clock, 3600)
        self._passwords = Window(context.clock, 600)
        self._codes = Window(context.clock, 600)
        self._talk = Window(context.clock, TALK_SECONDS)
        self._challenges = Window(context.clock, CHALLENGE_SECONDS)
        self._alerts = Window(context.clock, ALERTS_SECONDS)
        self._invitations = Window(context.clock, INVITATION_SECONDS)
        self._games = Window(context.clock, NEW_GAME_SECONDS)
        self._guest_games = Window(context.clock, 25 * 3600)

    async def load(self) -> None:
        self.banned = sorted(await self._context.db.read(admin.banned_networks))
        self.topic.changed()

    def exempt(self, address: str) -> bool:
        if isinstance(address, Proxied):
            return False
        return not address or within(address, self._context.config.limits.exempt)

    def is_banned(self, address: str) -> bool:
        return not self.exempt(address) and within(address, self.banned)

    def connect(self, address: str) -> None:
        """Count a new connection, to be matched by `disconnect`; or raise Refused."""
        limits = self._context.config.limits
        if self.is_banned(address):
            raise Refused(ADDRESS_BANNED)
        if self.connections >= limits.callers:
            raise Refused(FULL)
        limited = not self.exempt(address) and not self._is_proxy(address)
        if limited and self._connections_from[origin(address)] >= limits.per_address:
            raise Refused(f"Too many callers from your address: the limit is {limits.per_address}.")
        self.connections += 1
        if address:
            self._connections_from[origin(address)] += 1

    def disconnect(self, address: str) -> None:
        self.connections -= 1
        if address:
            key = origin(address)
            self._connections_from[key] -= 1
            if not self._connections_from[key]:
                del self._connections_from[key]

    def new_account(self, address: str) -> None:
        if not self.exempt(address):
            limit = self._context.config.limits.accounts_per_hour
            why = "Too many new accounts from your address. Try again in an hour."
            self._accounts.take(origin(address), limit, why)

    def password_tried(self, player: int, address: str) -> None:
        limit = self._context.config.limits.wrong_passwords
        why = "Too many wrong passwords from your address. Try again in ten minutes."
        self._passwords.take(self._guesser(player, address), limit, why)

    def password_right(self, player: int, address: str) -> None:
        self._passwords.give_back(self._guesser(player, address))

    def _guesser(self, player: int, address: str) -> Hashable:
        """Whose tries these are: an address's, so that nobody can lock an owner out from afar.

        An exempt address may be a tunnel that brings anybody, so it has tries for each account.
        """
        return (player, address) if self.exempt(address) else origin(address)

    def check_code(self, caller: Caller, is_right: bool) -> None:
        """Count a wrong code. Past the limit no code is taken, or guessing could go on."""
        key = caller.player.id if self.exempt(caller.address) else origin(caller.address)
        if self._codes.count(key) >= self._context.config.limits.wrong_passwords:
            raise Refused("Too many wrong codes. Try again in ten minutes.")
        if not is_right:
            self._codes.add(key)

    def talk(self, player: int) -> None:
        self._talk.take(player, TALK_LINES, "Too much talk at once: wait a few seconds.")

    def challenge(self, player: int) -> None:
        self._challenges.take(player, CHALLENGES, "Too many challenges: wait a minute.")

    def invitation(self, caller: Caller) -> None:
        """Count a new private table or event."""
        why = "Too many new tables and events: wait a few minutes."
        self._invitations.take(self._counted_as(caller), INVITATIONS, why)

    def may_alert(self, caller: Caller) -> bool:
        """Whether everyone is to be told of one more table of theirs, which is then counted."""
        key = self._counted_as(caller)
        if allowed := self._alerts.count(key) < ALERTS:
            self._alerts.add(key)
        return allowed

    def guest_games(self, caller: Caller) -> int:
        """Today's games by all the guests at this address. The store counts each player's."""
        return self._guest_games.count((self._context.today, self._counted_as(caller)))

    def check_new_game(self, caller: Caller) -> None:
        key = self._counted_as(caller)
        if self._games.count(key) >= NEW_GAMES and not self.exempt(caller.address):
            raise Refused("Too many new games at once: wait a few minutes.")

    def count_new_game(self, caller: Caller) -> None:
        self._games.add(self._counted_as(caller))
        if caller.player.guest:
            self._guest_games.add((self._context.today, self._counted_as(caller)))

    def _is_proxy(self, address: str) -> bool:
        config = self._context.config
        ways = (config.telnet, config.petscii, config.rlogin, config.web)
        return any(within(address, way.proxies) for way in ways)

    def _counted_as(self, caller: Caller) -> int | str:
        """The key of a caller's counts. A guest is new at each call, so goes by address."""
        by_address = caller.player.guest and not self.exempt(caller.address)
        return origin(caller.address) if by_address else caller.player.id
