"""Other boards: inviting them to the hub, shutting them out, and warnings about their tags."""

import asyncio
import logging
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

from doorserver.clock import in_utc
from doorserver.config.hosts import is_loopback
from doorserver.config.loading import tag_in, tags_of
from doorserver.config.settings import Config
from doorserver.errors import Refused, UsageError
from doorserver.link import invitation
from doorserver.link.wire import CERTIFICATE_NAME
from doorserver.model.sysops import HUB_WAY, Member
from doorserver.net.gate import Gate
from doorserver.net.listeners import needing_extra
from doorserver.text import counted, quoted

_ADDRESS = re.compile(rf"({invitation.HOST})(?::([0-9]{{1,5}}))?")
log = logging.getLogger(__name__)


async def invite(gate: Gate, data: Path, tag: str, address: str) -> dict[str, object]:
    """Invite a board. Returns the invitation and notes, and not text, which would be logged."""
    with needing_extra(HUB_WAY):
        from doorserver.net.hub_certificate import certificate_in
    config, members, tag = gate.hall.config, gate.hall.players.members, tag_in(tag)
    if tag in tags_of(config):
        owner = "this board's own" if tag == config.board.tag else "an RLogin board's"
        raise Refused(f"{tag} is {owner} tag in the config; give the invited board another")
    listening = [(host, port) for way, host, port in gate.hall.addresses() if way == HUB_WAY]
    host, port = _host_and_port(address, listening[0][1] if listening else config.hub.port)
    notes = list(_doubts(config, [bound for bound, _ in listening], host))
    if any(member.tag == tag and not member.shut_out for member in await members.listed()):
        notes.append(f"The earlier invitation of {tag} no longer works.")
    if players := await members.players_of(tag):
        notes.append(
            f"Whoever has this invitation speaks for {tag}'s {counted(players, 'player')}."
        )
    certificate = (await asyncio.to_thread(certificate_in, data)).fingerprint
    secret = secrets.token_hex(invitation.SECRET_BYTES)
    await members.invite(tag, secret, certificate)
    if callers := _hang_up_on(gate, tag, "The hub's sysop has replaced your board's invitation."):
        notes.append(f"Hung up on {counted(callers, 'caller')} of {tag}, whose games are kept.")
    log.info("sysop: Invited %s.", tag)
    made = invitation.HubInvitation(tag, secret, host, port, certificate)
    return {"invitation": made.line, "notes": notes}


async def uninvite(gate: Gate, tag: str) -> str:
    members, tag = gate.hall.players.members, tag_in(tag)
    member = next((member for member in await members.listed() if member.tag == tag), None)
    if not member:
        raise Refused(
            f"{tag} has not been invited; `doorserver admin boards` lists those that have"
        )
    await members.shut_out(member)
    _hang_up_on(gate, tag, "The hub's sysop has shut your board out, so this call is over.")
    players = counted(await members.players_of(tag), "player")
    return f"Shut {tag} out, and kept its {players}. A new invitation would let it back."


async def boards(gate: Gate, data: Path) -> list[dict[str, object]]:
    from doorserver.link.tunnel import fingerprint_in

    members, certificate = gate.hall.players.members, ""
    with suppress(OSError):
        certificate = fingerprint_in(data / CERTIFICATE_NAME)
    return [
        {
            "tag": member.tag,
            "status": _status(member, gate.hall.config, certificate),
            "players": await members.players_of(member.tag),
            "callers": members.callers_of(member.tag),
            "invited": in_utc(member.invited),
            "last_call": None if member.last_call is None else in_utc(member.last_call),
        }
        for member in await members.listed()
    ]


def tag_warnings(
    config: Config, stranded: Mapping[str, int], invited: Sequence[Member]
) -> list[str]:
    """Warnings of `stranded` players, counted by tag, and of invited boards whose tag is taken."""
    return [
        f"the tag {tag} has {counted(players, 'player')}, and is not in the config. If their board"
        f" has a new tag, they call as strangers until you run `doorserver admin retag {tag} NEW`"
        f" (for the door's own board, NEW is {config.board.tag})"
        for tag, players in stranded.items()
    ] + [
        f"the config gives {member.tag} to a board, and so keeps out the invited board of that"
        f" tag; choose another, or run `doorserver admin uninvite {member.tag}`"
        for member in invited
        if member.tag in tags_of(config) and not member.shut_out
    ]


def _hang_up_on(gate: Gate, tag: str, farewell: str) -> int:
    """End the calls of a board's callers, and return how many there were."""
    theirs = [
        session
        for session in gate.sessions
        if (call := session.call).way == HUB_WAY and call.identity and call.identity.realm == tag
    ]
    for session in theirs:
        session.end(farewell)
    return len(theirs)


def _status(member: Member, config: Config, certificate: str) -> str:
    if member.shut_out:
        return "shut out"
    if member.tag in tags_of(config):
        return "tag taken"
    if member.certificate != certificate:
        return "old certificate"
    return "invited" if member.last_call is None else "joined"


def _host_and_port(address: str, usual_port: int) -> tuple[str, int]:
    text = address.strip().lower()
    is_bare_ipv6 = text.count(":") > 1 and not text.startswith("[")
    found = _ADDRESS.fullmatch(f"[{text}]" if is_bare_ipv6 else text)
    if not found or not _can_be_called(host := found[1].strip("[]")):
        raise UsageError(
            f"--address cannot be {quoted(address)}; give the name or address by which other"
            " boards reach this machine, such as bbs.example.org or bbs.example.org:5523"
        )
    if not 0 < (port := int(found[2] or usual_port)) < 65536:
        raise UsageError(f"--address needs a port from 1 to 65535, as in {found[1]}:5523")
    return host, port


def _can_be_called(host: str) -> bool:
    try:
        return not ip_address(host).is_unspecified
    except ValueError:
        return ":" not in host and ".." not in host and not host.replace(".", "").isdigit()


def _doubts(config: Config, listening: Sequence[str], host: str) -> Iterator[str]:
    """Why the invitation would not work yet. The hub is `listening` on those hosts just now."""
    if not (listening or config.hub.enabled):
        yield "warning: the hub is off. Under [hub], set enabled = true; then run `admin reload`."
    elif not listening:
        yield "warning: the hub is not listening. Nobody can join until `doorserver serve` runs."
    if all(map(is_loopback, listening or config.hub.hosts)) and not is_loopback(host):
        yield 'warning: only this machine can call the hub. Under [hub], set host = "0.0.0.0".'
