"""The sysop's dealings with callers and their accounts. Each returns what to tell the sysop."""

from ipaddress import ip_network

from attrs import evolve

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.hall import BANNED, DELETED, Hall
from doorserver.hall.limits import within
from doorserver.model.players import OWN_REALM, Player
from doorserver.net.gate import Gate
from doorserver.store import admin, players
from doorserver.text import quoted

STAND_IN = "[deleted]"  # takes a deleted player's place in their games


async def kick(gate: Gate, name: str) -> str:
    for caller in list(gate.hall.online.values()):
        if names.fold(caller.player.name) == names.fold(name):
            if not caller.player.guest:
                await named(gate.hall, name)  # which refuses a name that could mean two
            caller.connection.end("The sysop has ended this call.")
            return f"Hung up on {caller.player.name}."
    raise Refused(f"{quoted(name)} is not on now; `doorserver admin who` lists those who are")


async def bans(gate: Gate) -> str:
    db = gate.hall.db
    banned = [*await db.read(admin.banned_names), *await db.read(players.banned_networks)]
    return "\n".join(banned) or "Nobody is banned."


async def ban(gate: Gate, target: str) -> str:
    hall = gate.hall
    if not (network := _network(target)):
        player = await named(hall, target)
        await hall.db.write(admin.set_banned, player.id, True)
        hang_up(hall, player, BANNED)
        return f"Banned {player.name}."
    await hall.db.write(admin.ban_network, network)
    hall.limits.banned = [*{*hall.limits.banned, network}]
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
    hall.limits.banned = [it for it in hall.limits.banned if it != network]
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
        caller.connection.tell(f"The sysop has changed your name to {name}.")
    hall.show_as(player, evolve(player, name=name))
    await hall.reread_names()
    return f"{player.name} is now {name}."


async def delete(gate: Gate, name: str) -> str:
    hall = gate.hall
    player = await named(hall, name)
    async with hall.tables.paused(player.id):
        await hall.db.write(admin.delete, player.id, STAND_IN)
        hang_up(hall, player, DELETED)
        hall.show_as(player, evolve(player, name=STAND_IN))
        hall.tables.hand_over(player.id, None)
    await hall.reread_names()
    return f"Deleted {player.name}."


async def named(hall: Hall, name: str) -> Player:
    return await hall.db.read(players.named, name)


def _network(target: str) -> str | None:
    try:
        network = ip_network(target.strip(), strict=False)
    except ValueError:
        return None
    if network.version == 6 and (mapped := network.network_address.ipv4_mapped):
        network = ip_network((mapped, network.prefixlen - 96))
    return str(network.network_address if network.num_addresses == 1 else network)


def hang_up(hall: Hall, player: Player, farewell: str) -> None:
    if caller := hall.online.get(player.id):
        caller.connection.end(farewell)
