"""The lists that `doorserver admin` prints."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from doorserver.clock import in_utc
from doorserver.names import column
from doorserver.store.roster import Doubt, RosterEntry
from doorserver.text import clean, width


def callers(on: Sequence[Mapping[str, Any]]) -> str:
    widest = max((width(it["name"]) for it in on), default=0)
    lines = [
        f"{column(it['name'], widest)}  {it['way']:7} {it['doing']:9}"
        f"{it['minutes']:4} min  {it['address'] or ''}".rstrip()
        for it in on
    ]
    return "\n".join(lines) or "Nobody is on."


def players(found: Sequence[RosterEntry], doubts: Sequence[Doubt]) -> str:
    """A table, and then the doubts about anyone in it."""
    if not found:
        return "No players."
    rows = [["Name", "Tag", "Alias", "User", "Games", "Last call (UTC)"]]
    for it in found:
        called = _last_call(it)
        about = [it.name, it.realm, it.alias, it.user, str(it.games), called and called[:10]]
        rows.append([clean(cell or "-") for cell in about])
    names = {it.name for it in found}
    notes = [f"\n{doubt}" for doubt in doubts if names & {doubt.older, doubt.newer}]
    return "\n".join([*_aligned(rows), *notes])


def players_as_json(found: Sequence[RosterEntry]) -> str:
    listed = [it._asdict() | {"last_call": _last_call(it)} for it in found]
    return json.dumps(listed, indent=2)


def boards(invited: Sequence[Mapping[str, Any]]) -> str:
    if not invited:
        return "No board has been invited."
    rows = [["Tag", "Status", "Players", "On now", "Last call (UTC)"]]
    for it in invited:
        called = (it["last_call"] or "-")[:10]
        rows.append([it["tag"], it["status"], str(it["players"]), str(it["callers"]), called])
    return "\n".join(_aligned(rows))


def selftest(results: Sequence[Mapping[str, str]]) -> str:
    rows = [
        [it["way"], it["address"], f"FAILED: {it['fault']}" if it["fault"] else "ok"]
        for it in results
    ]
    return "\n".join(_aligned(rows))


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    return ["  ".join(map(column, row, widths)).rstrip() for row in rows]


def _last_call(player: RosterEntry) -> str | None:
    return None if player.last_call is None else in_utc(player.last_call)
