"""Mending who is who, when a board has renamed, renumbered or changed its tag."""

from collections.abc import Mapping, Sequence

from doorserver.config import kinds
from doorserver.config.settings import Config
from doorserver.errors import UsageError
from doorserver.model.players import Player
from doorserver.net.gate import Gate
from doorserver.text import counted, quoted


async def merge(gate: Gate, gone_name: str, kept_name: str) -> str:
    hall = gate.hall
    gone, kept = await hall.admin.player(gone_name), await hall.admin.player(kept_name)
    return await hall.admin.merge(gone, kept)


async def retag(gate: Gate, old: str, new: str) -> str:
    hall, old, new = gate.hall, _tag(old), _tag(new)
    if old == new:
        raise UsageError("those are the same tag; name two")
    remote = [board.tag for board in hall.config.rlogin.boards]
    # A tag that is not in the config yet is about to be the same board's.
    bare = new == hall.config.board.tag or (new not in remote and old == hall.config.board.tag)
    moved = await hall.admin.retag(old, new, bare=bare)
    said = f"Moved {counted(len(moved), 'player')} from {old} to {new}."
    revoked = _revoked([player for player in moved if player.sysop])
    return " ".join([said, *revoked, *unknown_tag(hall.config, new)])


def unknown_tag(config: Config, tag: str) -> list[str]:
    """A warning, unless some board has it."""
    if _tag(tag) in tags(config):
        return []
    return [f"No board has the tag {_tag(tag)} yet: the config has {', '.join(tags(config))}."]


async def forget_numbers(gate: Gate, tag: str = "") -> str:
    realm = _tag(tag) if tag else gate.hall.config.board.tag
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


def tags(config: Config) -> list[str]:
    return [config.board.tag, *(board.tag for board in config.rlogin.boards)]


def _tag(text: str) -> str:
    try:
        return str(kinds.TAG.parse(text.strip().removeprefix("[").removesuffix("]")))
    except kinds.Unfit as unfit:
        fix = unfit.fix or f"a tag is {kinds.TAG.takes}"
        raise UsageError(f"{quoted(text)} cannot be a tag; {fix}") from None
