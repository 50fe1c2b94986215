"""The sysop's dealings with callers and their accounts. Each returns what to tell the sysop."""

from ipaddress import ip_network

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.limits import within
from doorserver.model.players import OWN_REALM
from doorserver.net.gate import Gate
from doorserver.text import quoted


async def kick(gate: Gate, name: str) -> str:
    for caller in list(gate.hall.online.values()):
        if names.fold(caller.player.name) == names.fold(name):
            if not caller.player.guest:
                await gate.hall.admin.player(name)  # which refuses a name that could mean two
            gate.hall.admin.hang_up(caller.player, "The sysop has ended this call.")
            return f"Hung up on {caller.player.name}."
    raise Refused(f"{quoted(name)} is not on now; `doorserver admin who` lists those who are")


async def bans(gate: Gate) -> str:
    return "\n".join(await gate.hall.admin.bans()) or "Nobody is banned."


async def ban(gate: Gate, target: str) -> str:
    hall = gate.hall
    if not (network := _network(target)):
        player = await hall.admin.player(target)
        await hall.admin.ban(player)
        return f"Banned {player.name}."
    await hall.admin.ban_network(network)
    for session in gate.sessions:
        if hall.limits.is_banned(session.call.address):
            session.end("Your address is banned from this board.")
    if within(network.partition("/")[0], hall.config.limits.exempt):
        return f"Banned {network}. Addresses in [limits] exempt can still call."
    return f"Banned {network}."


async def unban(gate: Gate, target: str) -> str:
    hall = gate.hall
    if not (network := _network(target)):
        player = await hall.admin.player(target)
        await hall.admin.unban(player)
        return f"{player.name} may call again." if player.banned else f"{player.name} had no ban."
    if not await hall.admin.unban_network(network):
        raise Refused(f"{network} is not on the list; `doorserver admin ban` alone shows it")
    return f"Lifted the ban on {network}."


async def passwd(gate: Gate, name: str, password: str) -> str:
    player = await gate.hall.admin.player(name)
    if player.realm != OWN_REALM:
        raise Refused(f"{player.name} is vouched for by a board, and has no password here")
    await gate.hall.accounts.set_password(player.id, password)
    return f"Set the password of {player.name}."


async def rename(gate: Gate, old: str, new: str) -> str:
    hall = gate.hall
    player, name = await hall.admin.player(old), names.checked(new)
    if player.realm not in (OWN_REALM, hall.config.board.tag):
        name = names.tagged(name, player.realm)
    await hall.admin.rename(player, name)
    return f"{player.name} is now {name}."


async def delete(gate: Gate, name: str) -> str:
    hall = gate.hall
    player = await hall.admin.player(name)
    await hall.admin.delete(player)
    return f"Deleted {player.name}."


def _network(target: str) -> str | None:
    try:
        network = ip_network(target.strip(), strict=False)
    except ValueError:
        return None
    if network.version == 6 and (mapped := network.network_address.ipv4_mapped):
        network = ip_network((mapped, network.prefixlen - 96))
    return str(network.network_address if network.num_addresses == 1 else network)
