"""Challenging one player: live, by post, or against the ghost of their best game."""

from collections.abc import Sequence

from doorserver.errors import Refused
from doorserver.model.cues import HOW_TO_GO_BACK
from doorserver.model.games import DAY_SECONDS, Terms, clock_words
from doorserver.model.modes import GHOST, LIVE, POST
from doorserver.model.names import short
from doorserver.model.players import Player
from doorserver.pages import columns
from doorserver.pages.actions import Answer
from doorserver.pages.blocks import Block, Blocks, Fact, Facts, Heading, Paragraph, Row, Rows, Tone
from doorserver.pages.page import Page, Prompt
from doorserver.rules.rulesets import RULESETS
from doorserver.screens import Destination
from doorserver.screens.starting.new_games import clock_choices, rules_setting
from doorserver.screens.widgets.asking import ask_name
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting, go_or_back
from doorserver.session import Session

_SUGGESTED = 16  # names in each list
_NAMES_READ = 8  # of those, in speech
_ALIKE = 3  # that are named, if several start with what was typed
POST_CLOCKS = tuple(days * DAY_SECONDS for days in (1, 3, 7, 14))
_WAYS = (
    Fact("Live", "They are asked now, wherever they are on the board."),
    Fact("By post", "They answer when they next call, and you move when you like."),
    Fact(
        "Ghost",
        "Play at once, on the dice of their best game. It is for fun: the dice are known, so it"
        " counts for no score or rating.",
    ),
)
_ABOUT = [Facts(_WAYS, on_request=True)]


def names_to_pick(online: Sequence[str], lately: Sequence[str]) -> Blocks:
    """Two lists of players. Each name answers the page's prompt."""
    return Blocks(_names("On now", online), _names("Last callers", lately))


def _names(heading: str, names: Sequence[str]) -> tuple[Block, ...]:
    if not names:
        return Heading(heading), Paragraph("Nobody.", Tone.QUIET)
    rows = tuple(Row((name,), action=Answer(name)) for name in names)
    more = ", and others" if names[_NAMES_READ:] else ""
    return Heading(heading), Rows((columns.NAME,), rows, ", ".join(names[:_NAMES_READ]) + more)


async def ask_for_player(session: Session, verb: str) -> Player | None:
    """Ask for a player by name. None if the caller backs out."""
    hall, me = session.hall, session.player.id
    online = [caller.player.name for id, caller in hall.online.items() if id != me]
    lately = await hall.records.last_callers(0, 2 * _SUGGESTED)
    away = [player.name for player in lately if player.id not in hall.online]
    body = names_to_pick(online[-_SUGGESTED:], away[:_SUGGESTED])
    note = f"Type any player's name, or its start.{HOW_TO_GO_BACK}"
    while name := await ask_name(session, lambda: Page(verb, body), Prompt(f"{verb}:", 80), note):
        found = await hall.records.players_called(name, _ALIKE + 1)
        if len(found) == 1:
            return found[0]
        if found:
            more = " or others" if len(found) > _ALIKE else ""
            alike = ", ".join(short(player.name, 16) for player in found[:_ALIKE])
            note = f"That could be {alike}{more}."
        else:
            note = f"Nobody here is called {short(name, 40)}."
    return None


async def challenge(session: Session, rival: Player | None = None) -> Destination:
    if not (rival := rival or await ask_for_player(session, "Challenge")):
        return None
    hall, me = session.hall, session.player
    other, accounts = rival.id != me.id, not rival.guest and not me.guest
    clock = hall.config.game.turn_seconds
    ways = {}
    if other and rival.id in hall.online and not hall.online[rival.id].away:
        ways[LIVE] = f"live, {clock_words(clock)}"
    if by_post := other and accounts:
        ways[POST] = "by post"
    ways[GHOST] = "against their ghost"
    how, rules = Setting("H", "How", ways, next(iter(ways))), rules_setting(session)
    days = Setting("C", "Clock, by post", clock_choices(POST_CLOCKS), 3 * DAY_SECONDS)
    rated = Setting("A", "Rated, if no ghost", YES_OR_NO, accounts)
    settings = (how, rules, days, rated) if by_post else (how, rules)
    form = Form(f"Challenge {short(rival.name, 30)}", settings, go_or_back("go"), _ABOUT)
    while await form.filled(session):
        mode = how.value
        seconds = days.value if mode.turns_wait else clock
        terms = Terms(mode, RULESETS[rules.value], seconds, mode.may_be_watched, rated.value)
        try:
            return await hall.matchmaking.challenge(session.caller, rival, terms)
        except Refused as refusal:
            form.note = str(refusal)
    return None
