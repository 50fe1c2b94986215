"""The ways to start a game, and the questions that each one asks."""

from collections.abc import Sequence

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.offers import Offer
from doorserver.hall.table import Table
from doorserver.model.games import Terms
from doorserver.model.modes import BOTS, HOT_SEAT, LIVE, SOLO, Mode
from doorserver.model.seats import Bot, Seat
from doorserver.rules.game import MAX_SEATS
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.screens.waiting import USUAL_BOT, solver_ready
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting, go_or_back
from doorserver.screens.widgets.parts import heading, note_line
from doorserver.screens.widgets.prompt import Prompt, ask
from doorserver.session import Session
from doorserver.solver.levels import LEVELS
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.style import CYAN, GREY, WHITE
from doorserver.text import counted

RULES_CHOICES = {rules.id: f"{rules.id}: {rules.title}" for rules in RULESETS.values()}
_BOT_CHOICES = {level.id: f"{level.name} ({level.id})" for level in LEVELS.values()}
_BOT_BLURBS = [(WHITE, f"{level.name:11}", GREY, level.blurb) for level in LEVELS.values()]
_CLOCKS = (30, 60, 90, 180, 600, 0)
DAY = 24 * 3600


def clock_words(seconds: int) -> str:
    for size, unit in ((DAY, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        if seconds and not seconds % size:
            return f"{counted(seconds // size, unit)} a turn"
    return "no clock"


def rules_setting(session: Session) -> Setting[str]:
    return Setting("R", "Rules", RULES_CHOICES, session.rules.id)


async def quick_match(session: Session) -> Table | Offer:
    hall = session.hall
    terms = Terms(LIVE, session.rules, hall.config.game.turn_seconds, public=True, rated=True)
    return _under_way(session, LIVE) or await hall.offers.quick_match(session.caller, terms)


async def solo(session: Session) -> Table:
    seats = [seating.person(session.player)]
    return await alone(session, Terms(SOLO, session.rules), seats)


async def against_bots(session: Session) -> Table | None:
    if table := _under_way(session, BOTS):
        return table
    await session.hall.tables.check_allowance(session.caller)
    if not (chosen := await _bots_and_rules(session, "Bots", MAX_SEATS - 1, needed=True)):
        return None
    seats = seating.drawn([seating.person(session.player), *chosen[0]])
    return await alone(session, Terms(BOTS, chosen[1]), seats)


async def hot_seat(session: Session) -> Table | None:
    if table := _under_way(session, HOT_SEAT):
        return table
    await session.hall.tables.check_allowance(session.caller)
    typed = await _names(session)
    if not typed or not (
        chosen := await _bots_and_rules(session, "Hot seat", MAX_SEATS - len(typed))
    ):
        return None
    seats = [seating.local(session.player, name) for name in typed]
    return await alone(session, Terms(HOT_SEAT, chosen[1]), seats + chosen[0])


async def alone(session: Session, terms: Terms, seats: Sequence[Seat]) -> Table:
    """A game at the caller's own keyboard. Each caller has at most one of each kind."""
    if table := _under_way(session, terms.mode):
        return table
    await session.hall.tables.check_allowance(session.caller)
    if any(isinstance(seat, Bot) for seat in seats):
        await solver_ready(session, terms.rules)
    return await session.hall.tables.start(terms, seats)


async def new_table(session: Session) -> Offer | None:
    usual = session.hall.config.game.turn_seconds
    rules = rules_setting(session)
    size = Setting("S", "Seats", {n: str(n) for n in range(2, MAX_SEATS + 1)}, 2)
    clock = Setting("C", "Clock", {it: clock_words(it) for it in (*_CLOCKS, usual)}, usual)
    guests = Setting("J", "Who may join", {True: "anyone", False: "no guests"}, True)
    public = Setting("W", "Others may watch", YES_OR_NO, True)
    rated = Setting("A", "Rated", YES_OR_NO, True)
    about = [
        (GREY, "The game starts when the seats are full. You can give any to bots."),
        (GREY, "A rated game has no hints. One with a guest or a bot is never rated."),
    ]
    settings: list[Setting[str] | Setting[int] | Setting[bool]] = [
        rules,
        size,
        clock,
        guests,
        public,
        rated,
    ]
    if not await Form("New table", settings, go_or_back("open it"), about).filled(session):
        return None
    terms = Terms(LIVE, RULESETS[rules.value], clock.value, public.value, rated.value)
    return await session.hall.offers.open(
        session.caller, Offer(terms, size.value, [], [], guests.value)
    )


def _under_way(session: Session, mode: Mode) -> Table | None:
    return session.hall.tables.playing(session.player.id, mode)


async def _bots_and_rules(
    session: Session, title: str, places: int, needed: bool = False
) -> tuple[list[Seat], Ruleset] | None:
    bots = [
        Setting(f"{n}", f"Bot {n}", {"": "none"} | _BOT_CHOICES, "") for n in range(1, places + 1)
    ]
    if needed:
        bots[0].choices, bots[0].value = _BOT_CHOICES, USUAL_BOT
    rules = rules_setting(session)
    form = Form(title, [*bots, rules], go_or_back("start"), _BOT_BLURBS if bots else ())
    if not await form.filled(session):
        return None
    return seating.bots(bot.value for bot in bots if bot.value), RULESETS[rules.value]


def names_view(typed: Sequence[str], note: str) -> Frame:
    page = Canvas(0, 2, COLUMNS, 8)
    page.put(0, 0, *heading("One to four players at this keyboard", COLUMNS))
    page.rows(3, 2, ((CYAN, f"Player {n}  ", WHITE, name) for n, name in enumerate(typed, 1)))
    page.put(3, 7, GREY, "Type each name, then Enter. Enter alone ends the list.")
    return Frame("Names", (bar.title("Hot seat"), page.pane(), note_line(22, note)))


async def _names(session: Session) -> list[str]:
    typed: list[str] = []
    note = ""

    def view() -> Frame:
        return names_view(typed, note)

    while len(typed) < MAX_SEATS:
        name = await ask(
            session, view, Prompt(f"Player {len(typed) + 1}:", names.HANDLE_LIMIT + 10)
        )
        if name is None:
            return []
        if not name.strip():
            return typed or [session.player.name]
        try:
            if names.fold(name) in map(names.fold, typed):
                raise Refused("Each player needs a different name.")
            typed.append(names.checked(name))
            note = ""
        except Refused as refusal:
            note = str(refusal)
    return typed
