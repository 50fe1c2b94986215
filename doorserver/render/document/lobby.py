"""The lobby: the ways to play first, where nothing can push them about, and then what is on."""

from collections.abc import Iterator, Sequence

from doorserver.model.news import Challenge
from doorserver.model.rows import OWN_NUMBERS, OpenTable
from doorserver.model.ships_log import Logbook
from doorserver.pages.actions import NEXT_TURN, Open
from doorserver.pages.bodies import EMPTY_LOG, SHIPS_LOG, Headline, LobbyBody, MenuItem, OwnGame
from doorserver.pages.keys import Keys
from doorserver.render.document import parts
from doorserver.render.document.parts import Node, Sections, el, label_of, section
from doorserver.render.phrases import list_heading
from doorserver.render.rendering import Memo
from doorserver.text import capitalised

NEWS_ITEMS = 6
_LOG_ENTRIES, _MOST_BOATS = 4, 5


def lobby(body: LobbyBody, keys: Keys, kept: Memo) -> Sections:
    """The keys of the last bar are left for the foot of the page."""
    numbered = list(enumerate(body.numbered))
    games = [_game(row, it) for row, it in numbered if isinstance(it, OwnGame)]
    tables = [_table(row, it) for row, it in numbered if isinstance(it, OpenTable)]
    news = [_headline(it) for it in body.news[:NEWS_ITEMS]]
    to_do = (
        _harbour(body.overview.online_count),
        *kept(_menus, body.menu, keys),
        kept(parts.motd, body.motd),
        *_listed(body.news_heading, news, len(body.news), "Who"),
        *_listed("Your games", games, len(body.games), "My games"),
        *_listed("Tables", tables, body.overview.table_count, "Who"),
    )
    to_read = (
        kept(_log, body.log),
        parts.talk(body.wall),
        el("div.pair", kept(parts.top_scores, body.top), parts.online(body.overview)),
    )
    return parts.two_columns(to_do, to_read)


def _harbour(callers: int) -> Node:
    boats = [parts.picture("boat", "boat")] * min(callers, _MOST_BOATS)
    return el("div.harbour", *boats, aria_hidden=True, part="harbour")


def _menus(menu: Sequence[MenuItem], keys: Keys) -> tuple[Node, Node]:
    elsewhere = {*keys.bars[-1], *(it.key for it in menu)}
    others = (it for it in keys.every if it.action and it.label and it not in elsewhere)
    others = (it for it in others if it.action != NEXT_TURN)  # the menu has it when one waits
    return (
        el("nav.menu", *map(_menu_item, menu), aria_label="Play", part="menu"),
        el(
            "nav.other-games",
            *map(parts.button, others),
            aria_label="More ways to play",
            part="other games",
        ),
    )


def _menu_item(it: MenuItem) -> Node:
    words = label_of(it.key), " ", el("small", parts.name(it.state))
    kind = "button.primary" if it.inviting else "button"
    return el(kind, *words, tap=it.key.action, data_key=parts.letter(it.key))


def _log(book: Logbook) -> Node:
    entries = [el("li.news.new", parts.name(it)) for it in book.winners]
    entries += (el("li.news", parts.name(it)) for it in book.latest[:_LOG_ENTRIES])
    if not entries:
        return section("Ship's log", el("p.dim", EMPTY_LOG), part="log")
    whole = el("button.quiet", "The whole log", tap=SHIPS_LOG)
    return section("Ship's log", el("ul", *entries), whole, part="log")


def _listed(heading: str, items: list[Node], count: int, elsewhere: str) -> Iterator[Node]:
    if items:
        title = list_heading(heading, len(items), count, elsewhere)
        yield section(title, el("ul.choices", *items), part=heading)


def _headline(it: Headline) -> Node:
    if it.action:
        return el("li", el("button.inviting", parts.for_buttons(it.text), tap=it.action))
    return el("li.news", it.text)


def _game(row: int, it: OwnGame) -> Node:
    named = f"from {it.target.challenger}" if isinstance(it.target, Challenge) else it.target
    lead = el("span", capitalised(it.about))
    return _entry(row, OWN_NUMBERS[row], f"game {named}", lead, it.wants, bool(it.wants))


def _table(row: int, it: OpenTable) -> Node:
    """Nobody takes a seat without having seen its terms."""
    terms = f", {it.terms.in_brief}" if it.waiting else ""
    verb = "Join" if it.waiting else "Watch"
    about = f"{verb} table {it.number}: {it.terms.rules.id}{terms}, {it.progress}"
    return _entry(row, it.number, f"table {it.id}", parts.names(it.names), about, it.waiting)


def _entry(row: int, number: int, key: str, lead: Node, about: str, inviting: bool) -> Node:
    """It is tapped by its key and not by its row, which another may have taken meanwhile."""
    kind = "button.inviting" if inviting else "button"
    words = (lead, " ", el("b", about)) if about else (lead,)
    return el("li", el(kind, *words, tap=Open(row), key=key, data_key=number), key=key)
