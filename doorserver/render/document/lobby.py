"""The lobby: the ways to play first, where nothing can push them about, and then what is on."""

from collections.abc import Iterator, Sequence

from doorserver.model.news import Challenge
from doorserver.model.rows import OWN_NUMBERS, OpenTable
from doorserver.model.ships_log import Logbook
from doorserver.pages.actions import NEXT_TURN, Open
from doorserver.pages.bodies import EMPTY_LOG, SHIPS_LOG, Headline, LobbyBody, MenuItem, OwnGame
from doorserver.pages.keys import Keys
from doorserver.render.document import parts
from doorserver.render.document.elements import Node, el
from doorserver.render.document.parts import Sections, label_of, section
from doorserver.render.phrases import list_heading
from doorserver.render.rendering import Memo
from doorserver.text import capitalised

NEWS_ITEMS = 6
_LOG_ENTRIES, _MOST_BOATS = 4, 5


def lobby(body: LobbyBody, keys: Keys, memo: Memo) -> Sections:
    """The lobby's body. The keys of the last bar are left for the foot of the page."""
    numbered = list(enumerate(body.numbered))
    games = [_game(row, entry) for row, entry in numbered if isinstance(entry, OwnGame)]
    tables = [_table(row, entry) for row, entry in numbered if isinstance(entry, OpenTable)]
    news = [_headline(headline) for headline in body.news[:NEWS_ITEMS]]
    to_do = (
        _harbour(body.overview.online_count),
        *memo(_menus, body.menu, keys),
        memo(parts.motd, body.motd),
        *_listed(body.news_heading, news, len(body.news), "Who"),
        *_listed("Your games", games, len(body.games), "My games"),
        *_listed("Tables", tables, body.overview.table_count, "Who"),
    )
    to_read = (
        memo(_log, body.log),
        parts.talk(body.wall),
        el("div.pair", memo(parts.top_scores, body.top), parts.online(body.overview)),
    )
    return parts.two_columns(to_do, to_read)


def _harbour(callers: int) -> Node:
    boats = [parts.picture("boat", "boat")] * min(callers, _MOST_BOATS)
    return el("div.harbour", *boats, aria_hidden=True, part="harbour")


def _menus(menu: Sequence[MenuItem], keys: Keys) -> tuple[Node, Node]:
    elsewhere = {*keys.bars[-1], *(item.key for item in menu)}
    others = (key for key in keys.every if key.action and key.label and key not in elsewhere)
    # The menu has the next turn when one waits.
    buttons = (parts.button(key) for key in others if key.action != NEXT_TURN)
    return (
        el("nav.menu", *map(_menu_item, menu), aria_label="Play", part="menu"),
        el("nav.other-games", *buttons, aria_label="More ways to play", part="other games"),
    )


def _menu_item(item: MenuItem) -> Node:
    words = label_of(item.key), " ", el("small", parts.name(item.state))
    kind = "button.primary" if item.inviting else "button"
    return el(kind, *words, tap=item.key.action, data_key=parts.letter(item.key))


def _log(log: Logbook) -> Node:
    entries = [el("li.news.new", parts.name(entry)) for entry in log.winners]
    entries += (el("li.news", parts.name(entry)) for entry in log.latest[:_LOG_ENTRIES])
    if not entries:
        return section("Ship's log", el("p.dim", EMPTY_LOG), part="log")
    whole = el("button.quiet", "The whole log", tap=SHIPS_LOG)
    return section("Ship's log", el("ul", *entries), whole, part="log")


def _listed(heading: str, items: list[Node], count: int, elsewhere: str) -> Iterator[Node]:
    if items:
        title = list_heading(heading, len(items), count, elsewhere)
        yield section(title, el("ul.choices", *items), part=heading)


def _headline(headline: Headline) -> Node:
    if headline.action:
        return el(
            "li", el("button.inviting", parts.for_buttons(headline.text), tap=headline.action)
        )
    return el("li.news", headline.text)


def _game(row: int, game: OwnGame) -> Node:
    named = f"from {game.target.challenger}" if isinstance(game.target, Challenge) else game.target
    lead = el("span", capitalised(game.about))
    return _entry(row, OWN_NUMBERS[row], f"game {named}", lead, game.wants, bool(game.wants))


def _table(row: int, table: OpenTable) -> Node:
    """An open table's entry. Nobody takes a seat without having seen its terms."""
    terms = f", {table.terms.in_brief}" if table.waiting else ""
    verb, names = "Join" if table.waiting else "Watch", parts.names(table.names)
    about = f"{verb} table {table.number}: {table.terms.rules.id}{terms}, {table.progress}"
    return _entry(row, table.number, f"table {table.id}", names, about, table.waiting)


def _entry(row: int, number: int, key: str, lead: Node, about: str, inviting: bool) -> Node:
    """A numbered entry. It is tapped by its key, as another may have taken its row meanwhile."""
    kind = "button.inviting" if inviting else "button"
    words = (lead, " ", el("b", about)) if about else (lead,)
    return el("li", el(kind, *words, tap=Open(row), key=key, data_key=number), key=key)
