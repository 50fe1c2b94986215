"""What the lobby says. Of what changes there, only what concerns the caller is announced."""

from collections.abc import Hashable

from doorserver.model.rows import OpenTable
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, LobbyBody, OwnGame
from doorserver.render.lines.bodies import message_of_the_day
from doorserver.render.lines.said import Said, Script, listed
from doorserver.term.style import GREY, LIGHT_GREEN

_NAMES_READ, _LOG_READ = 5, 2


def lobby(body: LobbyBody) -> Script:
    overview = body.overview
    yield Said(message_of_the_day(body.motd), once=True)
    for text, action, item in body.news:
        yield Said(text, LIGHT_GREEN if action else GREY, topic=(text, item), once=bool(item))
    for sentence in (*body.log.winners, *body.log.latest[:_LOG_READ]):
        yield Said(sentence, background=True, once=True)
    for row, entry in enumerate(body.numbered):
        yield _numbered(row, entry)
    if len(body.games) > NUMBERED_GAMES:
        yield Said(f"G lists all {len(body.games)} of your games.", background=True)
    if overview.table_count > NUMBERED_TABLES:
        yield Said(f"W lists all {overview.table_count} tables.", background=True)
    yield Said(_online(body), background=True)
    yield from body.wall
    for choice in body.menu:
        yield Said(choice.sentence, background=True, once=True)


def numbering(row: int, entry: OwnGame | OpenTable) -> Hashable:
    """What a caller must have heard before that number opens anything."""
    return row, entry.target if isinstance(entry, OwnGame) else (entry.id, entry.waiting)


def _numbered(row: int, entry: OwnGame | OpenTable) -> Said:
    topic = numbering(row, entry)
    if isinstance(entry, OwnGame):
        text = f"{row + 1} opens your game: {listed((entry.about, entry.wants))}."
        return Said(text, LIGHT_GREEN if entry.wants else GREY, topic, background=True)
    names, rules = listed(entry.names), f"{entry.terms.rules.id} rules"
    if entry.waiting:
        text = f"{row + 1} joins {names}: {rules}, {entry.terms.in_words}."
        return Said(text, LIGHT_GREEN, topic)
    return Said(f"{row + 1} watches {names}: {entry.progress}.", GREY, topic, background=True)


def _online(body: LobbyBody) -> str:
    count = body.overview.online_count
    if count <= 1:
        return "Nobody else is on."
    names = listed(name for name, _ in body.overview.online[:_NAMES_READ])
    return f"{count} are on: {names}{', and others' if count > _NAMES_READ else ''}."
