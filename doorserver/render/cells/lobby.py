"""The lobby. What a digit opens has its rows first, then news and talk, and the harbour last."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from doorserver.model.names import several, short
from doorserver.model.news import Remark
from doorserver.model.rows import OWN_NUMBERS, OpenTable, Overview
from doorserver.model.ships_log import Logbook
from doorserver.pages.actions import LEADERS, PLAY, SOLO_GAME, WHO, Join, Open
from doorserver.pages.bodies import (
    EMPTY_LOG,
    NUMBERED_GAMES,
    NUMBERED_TABLES,
    SHIPS_LOG,
    Headline,
    LobbyBody,
    MenuItem,
    OwnGame,
)
from doorserver.pages.keys import Keys
from doorserver.render import phrases
from doorserver.render.art import harbour
from doorserver.render.cells import parts
from doorserver.render.cells.boxes import (
    ALL,
    BLANK_ROW,
    NOTHING,
    Section,
    Want,
    apart,
    beside,
    cached,
    column,
    draw_each,
    fixed,
    flowed,
    heading,
    share,
    stack,
    text,
    top_of,
    versions,
    wrapped,
)
from doorserver.render.cells.stage import WIDE, Stage, has_fine_art, picture
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import COLUMNS, Box, recent
from doorserver.term.style import (
    BLUE,
    CYAN,
    GREEN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    WHITE,
    YELLOW,
    on,
)
from doorserver.text import width as width_of

# Priorities
_LAST_WORD, _MOTD, _NEWS, _TALK, _WINNERS, _WHOLE_TERMS, _LOG, _LISTS, _HARBOUR = range(1, 10)
_MORE_LOG, _GAPS, _MORE_TALK, _MORE = range(10, 14)
_FAIR_NEWS, _FAIR_TALK = 7, 3  # rows, with a heading
_ALL_KEYS = 30  # rows, from which more than a few are shown
_LEAST_NAME = 10  # columns
_GAP = fixed(BLANK_ROW, _GAPS)


class Common(NamedTuple):
    """The sections that a whole crowd has in common."""

    harbour: Section
    motd: Section
    tables: Section
    rest: list[Section]  # that follow a caller's own news
    side: list[Section]


def lobby(body: LobbyBody, stage: Stage, height: int) -> tuple[Box, list[int]]:
    """The lobby's body, and the items of news that it shows whole."""
    (main, side), first = stage.columns, len(body.games[:NUMBERED_GAMES])
    public = LobbyBody(body.motd, body.overview, (), (), body.wall, body.top, (), body.log)
    common = _common(public, first, stage.talk_back(body.wall, main), main, stage.caps)
    games = stage.memo(_games, body.games, main)
    news, ends = stage.memo(_news, body.news_heading, body.news, main)
    sections = [common.harbour, common.motd, *games, common.tables, news, *common.rest]
    heights = share(height, [section.wants for section in sections])
    scene, motd, *left = draw_each(sections, heights)
    below = stack(*left)
    if side:
        room = height - scene.height - motd.height
        below = beside(below.sized(main), column(common.side, room), gap=1)
    given = heights[sections.index(news)]
    told = [headline.item for headline, end in zip(body.news, ends, strict=True) if end <= given]
    return stack(scene, motd, below), told


@recent(64)
def _common(body: LobbyBody, first: int, back: int, width: int, caps: TerminalCaps) -> Common:
    """Draw what all callers share. The first `first` numbered entries are a caller's own games."""
    motd, overview, wall, top, log = body.motd, body.overview, body.wall, body.top, body.log
    side, boats = caps.columns - width - 1, min(overview.online_count, harbour.MOST_BOATS)
    scenes = [picture(harbour.small_picture, boats, caps.columns, caps.painted)]
    if has_fine_art(caps) and caps.columns >= COLUMNS:
        scenes.append(picture(harbour.picture, boats, caps.columns, caps.painted))
    hint = (Remark(phrases.NO_TALK),)

    def talk(height: int) -> Box:
        return parts.talk("Talk", wall or hint, back, (width, height), caps)

    def rows(remarks: Sequence[Remark]) -> int:
        return 1 + len(parts.last_rows(remarks or hint, width, caps.rows // 4))

    fair, latest = min(rows(wall), _FAIR_TALK), rows(wall[-1:])
    wants = [Want(_LAST_WORD, 2), Want(_TALK, fair, 2), Want(_LOG, latest, 2)]
    wants += Want(_MORE_TALK, rows(wall), 2), Want(ALL, ALL, 2)
    rest, aside = [_log(log, width), _GAP, Section(talk, wants)], []
    if side > 0:
        scores = parts.top_scores(top, side, Want(2, ALL), click=LEADERS)
        aside = [
            scores,
            fixed(BLANK_ROW, 3),
            parts.online(overview, side, Want(1, 3), Want(4, ALL)),
        ]
    else:
        lists = parts.scores_and_callers(top, overview, width, Want(_LISTS, 3), Want(_MORE, ALL))
        rest[2:2] = lists, _GAP
    pictures = versions(*((_HARBOUR, scene) for scene in scenes))
    return Common(
        pictures,
        cached(parts.motd(motd, caps.columns, _MOTD)),
        _tables(overview, first, width),
        list(map(cached, rest)),
        list(map(cached, aside)),
    )


def foot(menu: Sequence[MenuItem], keys: Keys, caps: TerminalCaps) -> Box:
    """A tile for each of the few things to do now, over the other keys."""
    margin = int(caps.columns >= WIDE)
    across = len(menu) if margin else 1
    tiles = [_tile(item, (caps.columns + 1) // across - 1, caps) for item in menu]
    bars = [keys.few] if caps.rows < _ALL_KEYS else keys.beside_a_line[1:]
    return stack(flowed(tiles, caps.columns, 1), parts.key_bars(bars, margin, caps))


def _tile(item: MenuItem, width: int, caps: TerminalCaps) -> Box:
    """One item of the menu. Without colour, an edge marks where it begins."""
    key, state, inviting, _ = item
    if caps.columns < WIDE:
        label = (YELLOW, key.shown, WHITE, f" {key.label:16}")
        return text(*label, LIGHT_GREEN if inviting else CYAN, state, width=width, click=key.action)
    paper, edge = on(GREEN if inviting else BLUE), " " if caps.colour else "│"
    return stack(
        text(YELLOW | paper, edge, key.shown, WHITE | paper, f" {key.label}", width=width),
        text((YELLOW if inviting else LIGHT_CYAN) | paper, edge, state, width=width),
        click=key.action,
    )


def _games(games: Sequence[OwnGame], width: int) -> list[Section]:
    if not games:
        return []
    rows = []
    for place, game in enumerate(games[:NUMBERED_GAMES]):
        wants = f": {game.wants}" if game.wants else ""
        words = (GREY, short(game.about, width - 3 - len(wants)), LIGHT_GREEN, wants)
        rows.append(text(YELLOW, f" {OWN_NUMBERS[place]} ", *words, width=width, click=Open(place)))
    title = phrases.list_heading("Your games", len(rows), len(games), "G")
    return [fixed(stack(heading(title, width), *rows)), _GAP]


def _tables(overview: Overview, first: int, width: int) -> Section:
    """The open tables. Those beyond the first few are listed if there is room."""
    if not overview.tables:
        play = text(GREY, " Type P to play another caller,", click=PLAY)
        advice = flowed([play, text(GREY, " or S for solo.", click=SOLO_GAME)], width, 0)
        return versions((_LOG, stack(heading("Tables", width), advice)))
    numbered = overview.tables[:NUMBERED_TABLES]
    top = heading(phrases.list_heading("Tables", len(numbered), overview.table_count, "W"), width)
    brief, whole = (
        stack(top, *(_table(table, at, width, roomy) for at, table in enumerate(numbered, first)))
        for roomy in (False, True)
    )
    offered = [(0, brief), (_WHOLE_TERMS, whole), (_GAPS, stack(whole, BLANK_ROW))]
    for table in overview.tables[NUMBERED_TABLES:]:
        whole = stack(whole, _table(table, None, width, True))
        offered.append((_MORE, whole))  # it replaces the gap, if it is as tall
    return versions(*offered)


def _table(table: OpenTable, place: int | None, width: int, roomy: bool) -> Box:
    """One table's entry. Nobody takes a seat without having seen its terms, so they come first.

    An event's page has its terms, and one who sees them there can still leave.
    """
    is_binding = table.waiting and not table.terms.mode.in_rounds
    terms = f" {table.terms.rules.id}" + (f" {table.terms.in_brief}" if is_binding else "")
    progress = (LIGHT_GREEN if table.waiting else GREY, f" {table.progress}")
    about, below = text(CYAN, terms, *progress), NOTHING
    number = f"{table.number:2} "
    if width - len(number) - about.width < min(_LEAST_NAME, width_of(", ".join(table.names))):
        about = text(CYAN, terms) if is_binding else text(*progress)
        if roomy and is_binding:
            about, below = text(*progress), text(CYAN, f"  {terms}")
    names = text(YELLOW, number, WHITE, several(table.names, width - len(number) - about.width))
    click = Join(str(table.number)) if place is None else Open(place)
    return stack(apart(names, about, width), below, click=click)


def _news(title: str, news: Sequence[Headline], width: int) -> tuple[Section, list[int]]:
    """The news, and the row at which each headline ends. Its heading is there even if none fits."""
    boxes = [
        wrapped(LIGHT_GREEN if action else GREY, words, width=width - 1, click=action).indented(1)
        for words, action, _ in news
    ]
    ends = list(accumulate((box.height for box in boxes), initial=1))

    def draw(height: int) -> Box:
        shown = boxes[: sum(end <= height for end in ends) - 1]
        more = f"{title}, more under W" if shown else "There is news, under W"
        top = heading(title, width) if len(shown) == len(boxes) else heading(more, width, click=WHO)
        return stack(top, *shown).sized(width, height)

    wants = [Want(_NEWS if end <= _FAIR_NEWS else _MORE_LOG, end) for end in ends]
    return Section(draw, [*wants, Want(_GAPS, ends[-1] + 1)] if news else []), ends[1:]


def _log(log: Logbook, width: int) -> Section:
    """The ship's log, in whole entries, the winners first."""
    entries = [(_WINNERS, YELLOW, winner) for winner in log.winners]
    for place, sentence in enumerate(log.latest or ([] if entries else [EMPTY_LOG])):
        entries.append((_LOG if not place else _MORE_LOG if place < 2 else _MORE, GREY, sentence))
    boxes = [wrapped(ink, words, width=width - 1).indented(1) for _, ink, words in entries]
    whole = stack(heading("Ship's log", width), *boxes, click=SHIPS_LOG)
    ends = accumulate(box.height for box in boxes)
    wants = (Want(priority, 1 + end) for (priority, _, _), end in zip(entries, ends, strict=True))
    return top_of(whole, *wants)
