"""Challenging one player: live, by post, or against the ghost of their best game."""

from collections.abc import Sequence

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.offers import Offer
from doorserver.hall.table import Table
from doorserver.model.games import Terms
from doorserver.model.modes import GHOST, LIVE, POST
from doorserver.model.players import Player
from doorserver.names import column
from doorserver.rules.rulesets import RULESETS
from doorserver.screens.navigation import Destination
from doorserver.screens.starting import DAY, clock_words, rules_setting
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting, go_or_back
from doorserver.screens.widgets.parts import heading, note_line
from doorserver.screens.widgets.prompt import Prompt, ask, typed_by_click
from doorserver.session import Session
from doorserver.store import players, scores
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.style import GREY, WHITE

_SHOWN = 16
_POST_CLOCKS = (DAY, 3 * DAY, 7 * DAY, 14 * DAY)
_ABOUT = [
    (WHITE, "Live     ", GREY, "They are asked now, wherever they are on the board."),
    (WHITE, "By post  ", GREY, "They answer when they next call, and you move when you like."),
    (WHITE, "Ghost    ", GREY, "Play at once, on the dice of their best game. It is for fun:"),
    (GREY, "         the dice are known, so it counts for no score or rating."),
]


def whom_view(online: Sequence[str], lately: Sequence[str], note: str) -> Frame:
    page = Canvas(0, 2, COLUMNS, 20)
    for x, title, listed in ((0, "On now", online), (40, "Last callers", lately)):
        page.put(x, 0, *heading(title, 39))
        for y, name in enumerate(listed[:_SHOWN], 1):
            page.put(x + 2, y, GREY, column(name, 36), key=typed_by_click(name))
    note = note or "Type any player's name, on line or not. Enter alone goes back."
    return Frame("Whom", (bar.title("Challenge"), page.pane(), note_line(22, note)))


async def whom(session: Session, label: str) -> Player | None:
    hall, me, note = session.hall, session.player.id, ""
    online = [caller.player.name for id, caller in hall.online.items() if id != me][-_SHOWN:]
    lately = await hall.db.read(players.last_callers, 0, 2 * _SHOWN)
    away = [player.name for player in lately if player.id not in hall.online]

    def view() -> Frame:
        return whom_view(online, away, note)

    while name := await ask(session, view, Prompt(label, 80)):
        if player := await hall.db.read(players.called, name):
            return player
        guests = (caller.player for id, caller in hall.online.items() if id < 0)
        if player := next((it for it in guests if names.fold(it.name) == names.fold(name)), None):
            return player
        note = f"Nobody here is called {names.short(name, 40)}."
    return None


async def challenge(session: Session, rival: Player | None = None) -> Destination:
    if not (rival := rival or await whom(session, "Challenge:")):
        return None
    hall, me = session.hall, session.player
    other, accounts = rival.id != me.id, not rival.guest and not me.guest
    clock = hall.config.game.turn_seconds
    possible = {
        (LIVE, f"live, {clock_words(clock)}"): other and rival.id in hall.online,
        (POST, "by post"): other and accounts,
        (GHOST, "against their ghost"): True,
    }
    ways = dict(way for way, works in possible.items() if works)
    how, rules = Setting("H", "How", ways, next(iter(ways))), rules_setting(session)
    days = Setting("C", "Clock, by post", {it: clock_words(it) for it in _POST_CLOCKS}, 3 * DAY)
    rated = Setting("A", "Rated, if no ghost", YES_OR_NO, accounts)
    settings = (how, rules, days, rated) if POST in ways else (how, rules)
    form = Form(f"Challenge {names.short(rival.name, 30)}", settings, go_or_back("go"), _ABOUT)
    while await form.filled(session):
        live = how.value is LIVE
        seconds = clock if live else days.value
        terms = Terms(how.value, RULESETS[rules.value], seconds, live, rated.value)
        try:
            return await send(session, rival, terms)
        except Refused as refusal:
            form.note = str(refusal)
    return None


async def send(session: Session, rival: Player, terms: Terms) -> Destination:
    hall = session.hall
    if terms.mode is LIVE:
        return await hall.offers.open(session.caller, Offer(terms, 2, [], [], invited=(rival,)))
    if terms.mode is GHOST:
        return await _best_ghost(session, rival, terms.rules.id)
    await hall.mail.challenge(session.caller, rival, terms)
    session.tell(f"Your challenge is in the post to {names.short(rival.name, 20)}.")
    return None


async def _best_ghost(session: Session, rival: Player, rules: str) -> Table:
    for it in await session.hall.db.read(scores.bests_of, rival.id):
        if it.ladder == rules:
            return await session.hall.known_dice.ghost(session.caller, it.best.game, it.best.seat)
    raise Refused(f"{names.short(rival.name, 20)} has no score under {rules} rules yet.")
