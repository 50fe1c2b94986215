"""What an announcement says. Each service has its own markup, so a name keeps none of any."""

import re
import unicodedata

from doorserver.clock import in_full
from doorserver.config.settings import Config
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.model.names import tagged
from doorserver.model.regatta import month_of, name_of_month
from doorserver.model.ships_log import LogEntry, LogKind
from doorserver.text import clean, counted, cut

NAME_CELLS = 40  # without the tag
NAMELESS = "Somebody"
_TAGGED = re.compile(r"(.*) \[([A-Za-z0-9]{1,8})\]")
_HARMLESS = "'’-.,"
_STOP_IN_A_WORD = re.compile(r"[.,](?=\S)")  # as a domain has


def defused(name: str) -> str:
    """A name with only its letters, digits, tag, and punctuation that no service acts on."""
    if found := _TAGGED.fullmatch(name):
        return tagged(_words_of(found[1]), found[2])
    return _words_of(name)


def of_table(offer: Offer, page: str) -> str:
    """The sentence for an open table. `page` is the game's web address, if it is known."""
    terms, free = offer.terms_so_far, counted(offer.size - offer.taken, "seat")
    return (
        f"{defused(offer.host.name)} wants a game for {offer.size}, with {free} free."
        f" The rules are {terms.rules.id}, {terms.in_words}. {page}"
    ).rstrip()


def of_event(event: Gathering, config: Config) -> str:
    plan, code, page = event.plan, event.entry.code, config.web.url
    host = defused(event.host.name) if event.host else NAMELESS
    what = "has opened an event"
    if plan.starts:
        what = f"hosts a games night on {in_full(plan.starts, config.board.timezone)}"
    way = f"Sign up at {page}?join={code}" if page else f"In the lobby, type: join {code}"
    return f"{host} {what}: {counted(plan.games, 'game')} of {plan.terms.rules.id}. {way}"


def of_entry(entry: LogEntry) -> str:
    """The sentence for a record or a win. It names the date, as it may be read long after."""
    name, facts = defused(entry.name), entry.facts
    month = name_of_month(month_of(entry.day))
    if entry.kind is LogKind.DAILY_WON:
        return f"{name} won the daily game of {int(entry.day[-2:])} {month} with {facts['score']}."
    if entry.kind is LogKind.REGATTA_WON:
        return f"{name} won {month}'s Regatta with {counted(facts['points'], 'point')}."
    record = "a new record" if facts["period"] == "all" else f"{month}'s best score"
    return f"{name} set {record} under the {facts['rules']} rules: {facts['score']}."


def signed(sentence: str, board: str) -> str:
    """Put the board first, so that no player's name is where a chat's bots look for commands."""
    return f"[{board}] {sentence}"


def _words_of(name: str) -> str:
    # A service may fold a wide or styled character into a plain one, so judge the plain one.
    plain = clean(unicodedata.normalize("NFKC", name))
    kept = "".join(char if _is_harmless(char) else " " for char in plain)
    words = cut(clean(_STOP_IN_A_WORD.sub(" ", kept)), NAME_CELLS).strip()
    return words if any(map(str.isalnum, words)) else NAMELESS


def _is_harmless(char: str) -> bool:
    is_mark = unicodedata.category(char).startswith("M")
    return char.isalpha() or char.isdecimal() or is_mark or char in _HARMLESS
