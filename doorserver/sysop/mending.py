"""Mending who is who, when a board has renamed, renumbered or changed its tag."""

import sqlite3

from attrs import evolve

from doorserver.config import kinds
from doorserver.config.settings import Config
from doorserver.errors import UsageError
from doorserver.hall.hall import BANNED
from doorserver.net.gate import Gate
from doorserver.store import merging, realms, roster
from doorserver.sysop import people
from doorserver.text import counted, quoted


async def merge(gate: Gate, gone_name: str, kept_name: str) -> str:
    hall = gate.hall
    gone, kept = await people.named(hall, gone_name), await people.named(hall, kept_name)
    async with hall.tables.paused(gone.id, kept.id):
        done = await hall.db.write(merging.merge, gone.id, kept.id)
        people.hang_up(hall, gone, f"The sysop has passed your games and scores to {kept.name}.")
        if done.gone.banned:
            people.hang_up(hall, kept, BANNED)
        hall.tables.hand_over(gone.id, kept.id, {(it.game, it.player) for it in done.vacated})
        hall.tables.rename(kept.id, gone.name, kept.name)
    if caller := hall.online.get(kept.id):
        caller.player = evolve(caller.player, rating=done.rated_as.rating)
        await hall.load_for(caller)
    await hall.reread_names()
    return "\n".join([f"Merged {gone.name} into {kept.name}.", *done.terms()])


async def retag(gate: Gate, old: str, new: str) -> str:
    hall, old, new = gate.hall, _tag(old), _tag(new)
    if old == new:
        raise UsageError("those are the same tag; name two")
    remote = [board.tag for board in hall.config.rlogin.boards]
    # A tag that is not in the config yet is about to be the same board's.
    bare = new == hall.config.board.tag or (new not in remote and old == hall.config.board.tag)
    moved = await hall.db.write(realms.retag, old, new, bare=bare)
    for before, after in moved:
        hall.show_as(before, after)
    await hall.reread_names()
    said = f"Moved {counted(len(moved), 'player')} from {old} to {new}."
    return " ".join([said, *unknown_tag(hall.config, new)])


def unknown_tag(config: Config, tag: str) -> list[str]:
    """A warning, unless some board has it."""
    if _tag(tag) in _tags(config):
        return []
    return [f"No board has the tag {_tag(tag)} yet: the config has {', '.join(_tags(config))}."]


async def forget_numbers(gate: Gate, tag: str = "") -> str:
    realm = _tag(tag) if tag else gate.hall.config.board.tag
    players, unknown = await gate.hall.db.write(realms.forget_numbers, realm)
    said = f"No number is kept now for the {counted(players, 'player')} of {realm}."
    if unknown:
        said += (
            " These share an alias, so each will call as a new player, into whom you can merge"
            f" them: {', '.join(unknown)}."
        )
    return said


def stranded(db: sqlite3.Connection, config: Config) -> list[str]:
    """A warning for each tag that has players, and is not in the config."""
    return [
        f"the tag {tag} has {counted(players, 'player')}, and is not in the config. If their board"
        f" has a new tag, they call as strangers until you run `doorserver admin retag {tag} NEW`"
        f" (for the door's own board, NEW is {config.board.tag})"
        for tag, players in roster.stranded(db, _tags(config)).items()
    ]


def _tags(config: Config) -> list[str]:
    return [config.board.tag, *(board.tag for board in config.rlogin.boards)]


def _tag(text: str) -> str:
    try:
        return str(kinds.TAG.parse(text.strip().removeprefix("[").removesuffix("]")))
    except kinds.Unfit as unfit:
        fix = unfit.fix or f"a tag is {kinds.TAG.takes}"
        raise UsageError(f"{quoted(text)} cannot be a tag; {fix}") from None
