"""The sysop's dealings with callers and their accounts. Each returns what to tell the sysop."""

from ipaddress import ip_network

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.limits import ADDRESS_BANNED
from doorserver.model.players import OWN_REALM
from doorserver.model.sysops import can_hold_a_grant
from doorserver.net.gate import Gate
from doorserver.text import quoted


async def kick(gate: Gate, name: str) -> str:
    for caller in list(gate.hall.online.values()):
        if names.fold(caller.player.name) == names.fold(name):
            if not caller.player.guest:
                await gate.hall.admin.player(name)  # which refuses a name that could mean two
            return gate.hall.admin.kick(caller.player)
    raise Refused(f"{quoted(name)} is not on now; `doorserver admin who` lists those who are")


async def bans(gate: Gate) -> str:
    return "\n".join(await gate.hall.admin.bans()) or "Nobody is banned."


async def ban(gate: Gate, target: str) -> str:
    if not (network := _network(target)):
        return await ban_player(gate, target)
    said = await gate.hall.admin.ban_network(network)
    for session in gate.sessions:  # those who have not logged in are unknown to the hall
        if gate.hall.limits.is_banned(session.call.address):
            session.end(ADDRESS_BANNED)
    return said + await _namesake(gate, target)


async def ban_player(gate: Gate, name: str) -> str:
    return await gate.hall.admin.ban(await gate.hall.admin.player(name))


async def unban(gate: Gate, target: str) -> str:
    if not (network := _network(target)):
        return await unban_player(gate, target)
    try:
        return await gate.hall.admin.unban_network(network)
    except Refused as refusal:
        advice = "`doorserver admin ban` alone lists the bans."
        raise Refused(f"{refusal}; {advice}{await _namesake(gate, target)}") from None


async def unban_player(gate: Gate, name: str) -> str:
    return await gate.hall.admin.unban(await gate.hall.admin.player(name))


async def grants(gate: Gate) -> str:
    holders = filter(can_hold_a_grant, await gate.hall.admin.granted())
    return "\n".join(it.name for it in holders) or "Nobody has been granted the sysop's menu."


async def grant(gate: Gate, name: str) -> str:
    hall = gate.hall
    player = await hall.admin.player(name)
    if player.banned:
        raise Refused(f"{player.name} is banned; unban them first")
    if not can_hold_a_grant(player):
        raise Refused(
            f"{player.name} is known only by an alias, which could be given to somebody else;"
            " a grant needs an account made here, or a drop file's user number"
        )
    await hall.admin.set_granted(player, True)
    said = f"{player.name} has the sysop's menu: % in the lobby."
    if player.realm not in (OWN_REALM, hall.config.board.tag):
        said += f" They may only kick and ban the callers of {player.realm}."
    return said


async def revoke(gate: Gate, name: str) -> str:
    player = await gate.hall.admin.player(name)
    await gate.hall.admin.set_granted(player, False)
    said = (
        f"Revoked the grant of {player.name}." if player.sysop else f"{player.name} had no grant."
    )
    if player.realm != OWN_REALM:
        said += " Local mode, or their level on their board, may still give them the menu."
    return said


async def passwd(gate: Gate, name: str, password: str) -> str:
    return await gate.hall.accounts.reset_password(await gate.hall.admin.player(name), password)


async def rename(gate: Gate, old: str, new: str) -> str:
    return await gate.hall.admin.rename(await gate.hall.admin.player(old), new)


async def delete(gate: Gate, name: str) -> str:
    hall = gate.hall
    player = await hall.admin.player(name)
    await hall.admin.delete(player)
    return f"Deleted {player.name}."


async def _namesake(gate: Gate, address: str) -> str:
    try:
        player = await gate.hall.admin.player(address)
    except Refused:
        return ""
    return f" For the player called {player.name}, use --name."


def _network(target: str) -> str | None:
    try:
        network = ip_network(target.strip(), strict=False)
    except ValueError:
        return None
    if network.version == 6 and (mapped := network.network_address.ipv4_mapped):
        network = ip_network((mapped, network.prefixlen - 96))
    return str(network.network_address if network.num_addresses == 1 else network)
