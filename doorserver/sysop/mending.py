"""Mending who is who, when a board has renamed, renumbered or changed its tag."""

from collections.abc import Mapping, Sequence

from doorserver.config.settings import Config
from doorserver.config.tags import tag_in, tags_of
from doorserver.errors import UsageError
from doorserver.model.players import Player
from doorserver.net.gate import Gate
from doorserver.text import counted


async def merge(gate: Gate, gone_name: str, kept_name: str, *agreed: str) -> str:
    hall = gate.hall
    gone, kept = await hall.admin.player(gone_name), await hall.admin.player(kept_name)
    return await hall.admin.merge(gone, kept, agreed)


async def retag(gate: Gate, old: str, new: str) -> str:
    hall, old, new = gate.hall, tag_in(old), tag_in(new)
    if old == new:
        raise UsageError("those are the same tag; name two")
    home, invited = hall.config.board.tag, [it.tag for it in await hall.members.listed()]
    known = [*tags_of(hall.config), *invited]
    # A tag that no board has yet is about to be the same board's.
    bare = new == home or (new not in known and old == home)
    moved = await hall.admin.retag(old, new, bare=bare)
    said = f"Moved {counted(len(moved), 'player')} from {old} to {new}."
    revoked = _revoked([player for player in moved if player.sysop])
    return " ".join([said, *revoked, *unknown_tag(known, new)])


def unknown_tag(known: Sequence[str], tag: str) -> list[str]:
    """A warning, unless some board has it."""
    if tag_in(tag) in known:
        return []
    return [f"No board has the tag {tag_in(tag)} yet: the tags in use are {', '.join(known)}."]


async def forget_numbers(gate: Gate, tag: str = "") -> str:
    realm = tag_in(tag) if tag else gate.hall.config.board.tag
    players, unknown, revoked = await gate.hall.admin.forget_numbers(realm)
    said = f"No number is kept now for the {counted(players, 'player')} of {realm}."
    if unknown:
        said += (
            " These share an alias, so each will call as a new player, into whom you can merge"
            f" them: {', '.join(unknown)}."
        )
    return " ".join([said, *_revoked(revoked)])


def _revoked(players: Sequence[Player]) -> list[str]:
    if not players:
        return []
    return [f"The sysop's menu must be granted again to: {', '.join(it.name for it in players)}."]


def stranded_warnings(stranded: Mapping[str, int], config: Config) -> list[str]:
    """One for each tag that has this many players, and is not in the config."""
    return [
        f"the tag {tag} has {counted(players, 'player')}, and is not in the config. If their board"
        f" has a new tag, they call as strangers until you run `doorserver admin retag {tag} NEW`"
        f" (for the door's own board, NEW is {config.board.tag})"
        for tag, players in stranded.items()
    ]
