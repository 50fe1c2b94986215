"""The ways to start a game, and the questions that each one asks."""

from collections.abc import Iterable

from doorserver.errors import Refused
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.tables import Chair
from doorserver.model import names
from doorserver.model.cues import cue
from doorserver.model.games import Terms, clock_words
from doorserver.model.modes import BOTS, HOT_SEAT, LIVE, SOLO
from doorserver.pages.blocks import Blocks, Choices, Fact, Facts, Heading, Option, Paragraph, Tone
from doorserver.pages.keys import Key
from doorserver.pages.page import Page, Prompt
from doorserver.rules.game import MAX_SEATS
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.screens.starting.waiting import USUAL_BOT
from doorserver.screens.widgets.asking import ask_text
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting, go_or_back
from doorserver.screens.widgets.scenes import solver_ready
from doorserver.session import Session
from doorserver.solver.levels import LEVELS

RULES_CHOICES = {rules.id: f"{rules.id}: {rules.title}" for rules in RULESETS.values()}
SEAT_CHOICES = {seats: str(seats) for seats in range(2, MAX_SEATS + 1)}
_BOT_CHOICES = {level.id: f"{level.name} ({level.id})" for level in LEVELS.values()}
_ABOUT_BOTS = Choices(
    tuple(Option(Key("", level.name, {}), level.blurb) for level in LEVELS.values()),
    portraits=tuple(LEVELS),
)
_ABOUT_TABLES = Facts(
    (
        Fact("Seats", "The game starts when the seats are full. You can give any to bots."),
        Fact("Rated", "A rated game has no hints. One with a guest or a bot is never rated."),
    ),
    on_request=True,
)
_HOW_TO_NAME = cue(
    "Type each name, then Enter. Enter alone ends the list.",
    "Type each name, then tap OK. OK alone ends the list.",
)
CLOCKS = (30, 60, 90, 180, 600, 0)


def rules_setting(session: Session) -> Setting[str]:
    return Setting("R", "Rules", RULES_CHOICES, session.rules.id)


def clock_choices(clocks: Iterable[int], each: str = "turn") -> dict[int, str]:
    return {seconds: clock_words(seconds, each) for seconds in clocks}


def usual_terms(session: Session) -> Terms:
    seconds = session.hall.config.game.turn_seconds
    return Terms(LIVE, session.rules, seconds, public=True, rated=True)


async def quick_match(session: Session) -> Chair | Offer:
    hall, caller = session.hall, session.caller
    if chair := hall.tables.latest(caller, LIVE):
        return chair
    return await hall.matchmaking.offers.quick_match(caller, usual_terms(session))


async def solo(session: Session) -> Chair:
    hall, caller = session.hall, session.caller
    if chair := hall.tables.latest(caller, SOLO):
        return chair
    return await hall.matchmaking.alone(caller, Terms(SOLO, session.rules))


async def against_bots(session: Session) -> Chair | None:
    hall, caller = session.hall, session.caller
    if chair := hall.tables.latest(caller, BOTS):
        return chair
    await hall.matchmaking.check_allowance(caller)
    if not (chosen := await _bots_and_rules(session, "Bots", MAX_SEATS - 1, needed=True)):
        return None
    levels, rules = chosen
    return await hall.matchmaking.alone(caller, Terms(BOTS, rules), levels)


async def hot_seat(session: Session) -> Chair | None:
    hall, caller = session.hall, session.caller
    if chair := hall.tables.latest(caller, HOT_SEAT):
        return chair
    await hall.matchmaking.check_allowance(caller)
    if not (typed := await _ask_for_names(session)):
        return None
    if not (chosen := await _bots_and_rules(session, "Hot seat", MAX_SEATS - len(typed))):
        return None
    levels, rules = chosen
    return await hall.matchmaking.sharing(caller, Terms(HOT_SEAT, rules), typed, levels)


async def new_table(session: Session) -> Offer | None:
    usual = session.hall.config.game.turn_seconds
    rules = rules_setting(session)
    size = Setting("S", "Seats", SEAT_CHOICES, 2)
    clock = Setting("C", "Clock", clock_choices((*CLOCKS, usual)), usual)
    guests = Setting("J", "Who may join", {True: "anyone", False: "no guests"}, True)
    public = Setting("W", "Others may watch", YES_OR_NO, True)
    rated = Setting("A", "Rated", YES_OR_NO, True)
    settings = (rules, size, clock, guests, public, rated)
    form = Form("New table", settings, go_or_back("open it"), [_ABOUT_TABLES])
    if not await form.filled(session):
        return None
    terms = Terms(LIVE, RULESETS[rules.value], clock.value, public.value, rated.value)
    offer = Offer(terms, size.value, guests=guests.value)
    return await session.hall.matchmaking.offers.open(session.caller, offer)


async def _bots_and_rules(
    session: Session, title: str, places: int, needed: bool = False
) -> tuple[list[str], Ruleset] | None:
    """Ask for the bots' levels and the rules, and wait until the bots can play by them."""
    bots = [
        Setting(f"{n}", f"Bot {n}", {"": "none"} | _BOT_CHOICES, "") for n in range(1, places + 1)
    ]
    if needed:
        bots[0].choices, bots[0].value = _BOT_CHOICES, USUAL_BOT
    rules = rules_setting(session)
    form = Form(title, [*bots, rules], go_or_back("start"), [_ABOUT_BOTS] if bots else [])
    if not await form.filled(session):
        return None
    levels, ruleset = [bot.value for bot in bots if bot.value], RULESETS[rules.value]
    if levels:
        await solver_ready(session, ruleset)
    return levels, ruleset


async def _ask_for_names(session: Session) -> list[str]:
    typed: list[str] = []
    note = ""

    def page() -> Page:
        seats = (Fact(f"Player {seat}", name, Tone.LEAD) for seat, name in enumerate(typed, 1))
        heading = Heading("One to four players at this keyboard")
        body = Blocks((heading, Facts(tuple(seats)), Paragraph(_HOW_TO_NAME)))
        return Page("Hot seat", body, note=note)

    while len(typed) < MAX_SEATS:
        prompt = Prompt(f"Player {len(typed) + 1}:", names.HANDLE_LIMIT + 10)
        name = await ask_text(session, page, prompt)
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
