"""What the title and the lobby say. Of what changes there, only what concerns the caller is."""

from collections.abc import Hashable

from doorserver.pages.bodies import NUMBERED_GAMES, NUMBERED_TABLES, LobbyBody, OwnGame, TitleBody
from doorserver.render.lines.blocks import Said, Script, listed, sentence
from doorserver.term.pipe_codes import coloured
from doorserver.term.style import GREY, LIGHT_CYAN, LIGHT_GREEN
from doorserver.text import clean

_NAMES_READ, _LOG_READ = 5, 2
_GREETING_BYTES = 200  # of the sysop's message; a longer one waits for the lobby
_UNWRAPPED = 10_000  # cells


def title(body: TitleBody) -> Script:
    named = "Yacht-Zee" in body.board
    yield Said(sentence(body.board if named else f"Yacht-Zee! at {body.board}"), LIGHT_CYAN)
    if len((motd := _message_of_the_day(body.motd)).encode()) <= _GREETING_BYTES:
        yield Said(motd, once=True)
    for best in body.top.entries[:1]:
        yield Said(f"The best score is {best.score}, by {best.name}.", background=True)
    if count := body.overview.online_count:
        yield Said(f"Online: {count}.", background=True)


def _message_of_the_day(motd: str) -> str:
    """The sysop's message, without its colours, or any rule or drawing between its words."""
    words = " ".join(row.text for row in coloured(motd, _UNWRAPPED)).split()
    return clean(" ".join(word for word in words if len(word) == 1 or any(map(str.isalnum, word))))


def lobby(body: LobbyBody) -> Script:
    overview = body.overview
    yield Said(_message_of_the_day(body.motd), once=True)
    for text, action, item in body.news:
        yield Said(text, LIGHT_GREEN if action else GREY, topic=(text, item), once=bool(item))
    for entry in (*body.log.winners, *body.log.latest[:_LOG_READ]):
        yield Said(entry, background=True, once=True)
    yield from (_numbered(body, row) for row in range(len(body.numbered)))
    if len(body.games) > NUMBERED_GAMES:
        yield Said(f"G lists all {len(body.games)} of your games.", background=True)
    if overview.table_count > NUMBERED_TABLES:
        yield Said(f"W lists all {overview.table_count} tables.", background=True)
    yield Said(_online(body), background=True)
    yield from body.wall
    for choice in body.menu:
        yield Said(choice.sentence, background=True, once=True)


def numbering(body: LobbyBody, row: int) -> Hashable:
    """What a caller must have heard before that number opens anything."""
    entry, number = body.numbered[row], body.number_of(row)
    return number, entry.target if isinstance(entry, OwnGame) else (entry.id, entry.waiting)


def _numbered(body: LobbyBody, row: int) -> Said:
    entry, number, topic = body.numbered[row], body.number_of(row), numbering(body, row)
    if isinstance(entry, OwnGame):
        text = f"{number} opens your game: {listed((entry.about, entry.wants))}."
        return Said(text, LIGHT_GREEN if entry.wants else GREY, topic, background=True)
    names, rules = listed(entry.names), f"{entry.terms.rules.id} rules"
    if entry.waiting:
        when = f"{entry.progress}, " if entry.terms.mode.in_rounds else ""
        text = f"{number} joins {names}: {when}{rules}, {entry.terms.in_words}."
        return Said(text, LIGHT_GREEN, topic)
    return Said(f"{number} watches {names}: {entry.progress}.", GREY, topic, background=True)


def _online(body: LobbyBody) -> str:
    count = body.overview.online_count
    if count <= 1:
        return "Nobody else is on."
    names = listed(name for name, _ in body.overview.online[:_NAMES_READ])
    return f"{count} are on: {names}{', and others' if count > _NAMES_READ else ''}."
