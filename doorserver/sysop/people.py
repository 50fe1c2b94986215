"""The sysop's dealings with callers and their accounts. Each returns what to tell the sysop."""

from ipaddress import ip_network

from attrs import evolve

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.limits import within
from doorserver.net.gate import Gate
from doorserver.store import admin, players
from doorserver.store.players import OWN_REALM, Player
from doorserver.text import clean

DELETED = "[deleted]"


async def kick(gate: Gate, name: str) -> str:
    for caller in gate.hall.online.values():
        if names.fold(caller.player.name) == names.fold(name):
            caller.line.end("The sysop has ended this call.")
            return f"Hung up on {caller.player.name}."
    raise Refused(f"{_quoted(name)} is not on now; `doorserver admin who` lists those who are")


async def bans(gate: Gate) -> str:
    db = gate.hall.db
    banned = [*await db.read(admin.banned_names), *await db.read(players.banned_networks)]
    return "\n".join(banned) or "Nobody is banned."


async def ban(gate: Gate, target: str) -> str:
    hall = gate.hall
    if not (network := _network(target)):
        player = await named(hall, target)
        await hall.db.write(admin.set_banned, player.id, True)
        _hang_up(hall, player, "You are banned from this board.")
        return f"Banned {player.name}."
    await hall.db.write(admin.ban_network, network)
    hall.limits.banned = await hall.db.read(players.banned_networks)
    for session in gate.sessions:
        if hall.limits.is_banned(session.call.address):
            session.end("Your address is banned from this board.")
    exempt = within(network.partition("/")[0], hall.config.limits.exempt)
    return f"Banned {network}." + " Addresses in [limits] exempt can still call." * exempt


async def unban(gate: Gate, target: str) -> str:
    hall = gate.hall
    if not (network := _network(target)):
        player = await named(hall, target)
        await hall.db.write(admin.set_banned, player.id, False)
        return f"{player.name} may call again." if player.banned else f"{player.name} had no ban."
    if not await hall.db.write(admin.unban_network, network):
        raise Refused(f"{network} is not on the list; `doorserver admin ban` alone shows it")
    hall.limits.banned = await hall.db.read(players.banned_networks)
    return f"Lifted the ban on {network}."


async def passwd(gate: Gate, name: str, password: str) -> str:
    player = await named(gate.hall, name)
    if player.realm != OWN_REALM:
        raise Refused(f"{player.name} is vouched for by a board, and has no password here")
    await gate.hall.accounts.set_password(player.id, password)
    return f"Set the password of {player.name}."


async def rename(gate: Gate, old: str, new: str) -> str:
    """A board goes on vouching for its caller by the alias that it knows."""
    hall = gate.hall
    player, name = await named(hall, old), names.checked(new)
    if player.realm not in (OWN_REALM, hall.config.board.tag):
        name = names.tagged(name, player.realm)
    await hall.db.write(admin.rename, player.id, name, player.realm == OWN_REALM)
    if caller := hall.online.get(player.id):
        caller.player = evolve(caller.player, name=name)
        caller.line.tell(f"The sysop has changed your name to {name}.")
    await _show_as(hall, player, name)
    return f"{player.name} is now {name}."


async def delete(gate: Gate, name: str) -> str:
    hall = gate.hall
    player = await named(hall, name)
    farewell = "The sysop has deleted your account."
    _hang_up(hall, player, farewell)
    await hall.tables.load_for(player.id)
    for room in list(hall.tables.of(player.id)):
        await hall.umpire.resign_for(player.id, room)
    await hall.db.write(admin.delete, player.id, DELETED)
    _hang_up(hall, player, farewell)  # they may have called again meanwhile
    await _show_as(hall, player, DELETED)
    return f"Deleted {player.name}."


async def named(hall: Hall, name: str) -> Player:
    if player := await hall.db.read(players.by_name, name):
        return player
    raise Refused(f"there is no player {_quoted(name)}; give the name as shown, with any [TAG]")


def _quoted(name: str) -> str:
    return f'"{clean(name)[:80]}"'


def _network(target: str) -> str | None:
    try:
        network = ip_network(target.strip(), strict=False)
    except ValueError:
        return None
    if network.version == 6 and (mapped := network.network_address.ipv4_mapped):
        network = ip_network((mapped, network.prefixlen - 96))
    return str(network.network_address if network.num_addresses == 1 else network)


def _hang_up(hall: Hall, player: Player, farewell: str) -> None:
    if caller := hall.online.get(player.id):
        caller.line.end(farewell)


async def _show_as(hall: Hall, player: Player, name: str) -> None:
    """Change every copy of the player's name that the hall has in memory."""
    changes = {
        (player.id, player.name): name,
        (None, names.tagged(player.name, "ghost")): names.tagged(name, "ghost"),
    }
    for room in hall.tables.rooms.values():
        old = room.table.setup.seats
        seats = tuple(evolve(it, name=changes.get((it.player, it.name), it.name)) for it in old)
        if seats != old:
            room.table = evolve(room.table, setup=evolve(room.table.setup, seats=seats))
            hall.umpire.schedule(room)  # what was scheduled holds only for the table as it was
            room.changed()
    for offer in hall.offers:
        offer.members = [
            evolve(it, name=name) if it.id == player.id else it for it in offer.members
        ]
    hall.mail.notify(hall.online)
    await hall.lobby.load_wall()
    await reread_scores(hall)


async def reread_scores(hall: Hall) -> None:
    await hall.leaders.refresh()
    await hall.leaders.refresh_daily(hall.house.today)
