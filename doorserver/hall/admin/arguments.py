"""What a sysop's commands take: how `doorserver admin` reads each, and the menu asks for it."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from ipaddress import ip_network
from typing import Any, NamedTuple

from doorserver.config.loading import tag_in
from doorserver.errors import Refused, UsageError
from doorserver.hall.admin.handlers import Handlers
from doorserver.model.players import OWN_REALM, Player
from doorserver.model.sysops import PlayerDetails, StoredScore
from doorserver.rules.rulesets import RULESETS
from doorserver.store import admin, players
from doorserver.text import clean

STANDARD_INPUT = "-"  # stands for a word that must not be on a command line


class Asking(Enum):
    """How the menu asks for an argument."""

    PLAYER = auto()
    TARGET = auto()  # a player, or a guest's address
    TEXT = auto()
    PASSWORD = auto()
    BANS = auto()  # these three are picked from a list
    SCORES = auto()
    WALL = auto()


async def _as_typed(_: Handlers, word: object) -> object:
    return word


class Argument(NamedTuple):
    words: tuple[str, ...]  # as a usage line has them: NAME, [NAME], TEXT..., --flag, --option X
    read: Callable[..., Awaitable[Any]] = _as_typed  # given each word, or None if it is missing
    asking: Asking = Asking.TEXT
    prompt: str = ""
    objection: Callable[[PlayerDetails], str] | None = None  # says why a player will not do


def is_not_on(found: PlayerDetails) -> str:
    return "" if found.call else "is not on now"


def is_banned(found: PlayerDetails) -> str:
    return "is banned already" if found.player.banned else ""


def has_no_ban(found: PlayerDetails) -> str:
    return "" if found.player.banned else "is not banned"


def is_a_guest(found: PlayerDetails) -> str:
    return "is a guest, and has no account" if found.player.guest else ""


def has_no_password(found: PlayerDetails) -> str:
    is_own = found.player.realm == OWN_REALM
    return is_a_guest(found) or ("" if is_own else "has no password here, as a board brings them")


def player(
    word: str, prompt: str = "", objection: Callable[[PlayerDetails], str] = is_a_guest
) -> Argument:
    async def read(handlers: Handlers, name: str | None) -> Player | None:
        if name is None:
            return None
        found = await handlers.context.db.read(players.named, name)
        if objection is not is_not_on and (why := objection(PlayerDetails(found, 0, None))):
            raise Refused(f"{found.name} {why}")
        return found

    return Argument((word,), read, Asking.PLAYER, prompt, objection)


async def read_target(
    handlers: Handlers, target: str | None, name: str | None
) -> Player | str | None:
    """Read a player, an address or a network. Whatever reads as an address is one."""
    if target is not None and name is not None:
        raise UsageError("give a TARGET or --name, and not both")
    try:
        network = ip_network((target or "").strip(), strict=False)
    except ValueError:
        found: Player | None = await player("").read(handlers, target if name is None else name)
        return found
    if network.version == 6 and (mapped := network.network_address.ipv4_mapped):
        network = ip_network((mapped, network.prefixlen - 96))
    return str(network.network_address if network.num_addresses == 1 else network)


async def read_score(handlers: Handlers, game: str, name: str | None) -> StoredScore:
    game = clean(game).lower()[:80]
    scorers = await handlers.context.db.read(admin.scorers, game)
    if name:
        wanted = await handlers.context.db.read(players.named, name)
        scorers = [scorer for scorer in scorers if scorer.player == wanted.id]
    if not scorers:
        raise Refused(f'no such score in game "{game}"; `doorserver scores` gives the games\' ids')
    if len({scorer.player for scorer in scorers}) > 1:
        raise Refused(f"name the player too: {' or '.join(scorer.name for scorer in scorers)}")
    return max(scorers, key=lambda scorer: scorer.score)  # a merge can leave one player with two


async def read_tag(handlers: Handlers, tag: str | None) -> str:
    return handlers.context.config.board.tag if tag is None else tag_in(tag)


async def read_rules(_: Handlers, rules: str | None) -> str:
    if rules is not None and rules not in RULESETS:
        raise UsageError(f"--rules must be one of: {', '.join(RULESETS)}")
    return rules or ""
