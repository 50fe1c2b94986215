"""The lobby: the ways to play first, where nothing can push them about, and then what is on."""

from collections.abc import Iterator

from doorserver.model.rows import OpenTable
from doorserver.pages.actions import PLAY, SOLO_GAME, Open
from doorserver.pages.keys import Keys
from doorserver.pages.lobby import Headline, LobbyBody, OwnGame
from doorserver.render.document import parts
from doorserver.render.document.nodes import Node, el
from doorserver.render.document.parts import Sections, section
from doorserver.render.document.touch import capitalised, for_touch

NEWS_ITEMS = 6


def lobby(body: LobbyBody, keys: Keys) -> Sections:
    """The keys of the last bar are left for the foot of the page."""
    menu = (
        parts.button(key, "primary" if key.action in (PLAY, SOLO_GAME) else "")
        for key in keys.every
        if key.action and key.label and key not in keys.bars[-1]
    )
    numbered = list(enumerate(body.numbered))
    games = [_game(row, it) for row, it in numbered if isinstance(it, OwnGame)]
    tables = [_table(row, it) for row, it in numbered if isinstance(it, OpenTable)]
    news = [_headline(it) for it in body.news[:NEWS_ITEMS]]
    return Sections(
        (
            el("nav.menu", *menu, aria_label="Play", part="menu"),
            parts.motd(body.motd),
            *_listed("Since your last call", news, len(body.news), "Who"),
            *_listed("Your games", games, len(body.games), "My games"),
            *_listed("Tables", tables, body.overview.table_count, "Who"),
            parts.talk(body.wall),
            el("div.pair", parts.top_scores(body.top), parts.online(body.overview)),
        )
    )


def _listed(heading: str, items: list[Node], count: int, elsewhere: str) -> Iterator[Node]:
    if items:
        more = f": {count}, all under {elsewhere}" if count > len(items) else ""
        yield section(heading + more, el("ul.choices.described", *items), part=heading)


def _headline(it: Headline) -> Node:
    if it.action:
        return el("li", el("button.inviting", for_touch(it.text), tap=it.action))
    return el("li.news", it.text)


def _game(row: int, it: OwnGame) -> Node:
    named = it.target if isinstance(it.target, str | int) else f"from {it.target.challenger}"
    return _entry(row, f"game {named}", el("span", capitalised(it.about)), it.wants, bool(it.wants))


def _table(row: int, it: OpenTable) -> Node:
    """Nobody takes a seat without having seen its terms."""
    terms = f", {it.terms.in_brief}" if it.waiting else ""
    about = f"{'Join' if it.waiting else 'Watch'}: {it.terms.rules.id}{terms}, {it.progress}"
    return _entry(row, f"table {it.id}", parts.names(it.names), about, it.waiting)


def _entry(row: int, key: str, lead: Node, about: str, inviting: bool) -> Node:
    """It is tapped by its key and not by its row, which another may have taken meanwhile."""
    kind = "button.inviting" if inviting else "button"
    words = (lead, " ", el("b", about)) if about else (lead,)
    return el("li", el(kind, *words, tap=Open(row), key=key, data_key=row + 1), key=key)
