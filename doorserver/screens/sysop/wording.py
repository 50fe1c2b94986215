"""How the sysop's menu describes a player, and tells of a refusal."""

from collections.abc import Iterator

from doorserver.clock import local
from doorserver.errors import Failure
from doorserver.model.calls import way_and_address
from doorserver.model.players import OWN_REALM, Player
from doorserver.model.sysops import Dossier
from doorserver.pages.bodies import Definition
from doorserver.pages.lists import Row
from doorserver.text import clean, counted

UNCHANGED = "Nothing was changed."


def as_note(failure: Failure) -> str:
    """The deeds word their refusals for a command line, with no capital and no full stop."""
    text = str(failure)
    first, _, _ = text.partition(" ")
    if first in ("a", "no", "that", "the", "those"):  # and not a player's name
        text = text[0].upper() + text[1:]
    return text if text.endswith(".") else f"{text}."


def caller_row(dossier: Dossier) -> Row:
    about = ""
    if on := dossier.presence:
        about = f"{on.doing}, {on.minutes} min, {way_and_address(on.way, on.address)}"
    return Row((dossier.player.name, about))


def player_row(dossier: Dossier, zone: str) -> Row:
    player = dossier.player
    seen = "on now" if dossier.presence else _last_call(player, zone)
    about = (*_marks(player), seen, counted(dossier.games, "game"))
    return Row((player.name, ", ".join(about)))


def facts(dossier: Dossier, zone: str) -> Iterator[Definition]:
    player = dossier.player
    yield Definition("Name", player.name)
    yield Definition("Account", ", ".join((_origin(player), *_marks(player))))
    if not player.guest:
        yield Definition("Games", str(dossier.games))
    if on := dossier.presence:
        source = f" from {on.address}" if on.address else ""
        yield Definition("On now", f"{on.doing}; called {on.minutes} min ago by {on.way}{source}")
    else:
        yield Definition("Last on", _last_call(player, zone))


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
