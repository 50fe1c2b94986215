"""Hosting a private table or an event: opening it, its terms, and how friends can come."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from attrs import evolve

from doorserver.clock import in_full, local
from doorserver.errors import Refused
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.model.games import Terms
from doorserver.model.gatherings import AHEAD_SECONDS, EVENT_BOTS, EVENT_GAMES, EVENT_SEATS, Plan
from doorserver.model.modes import EVENT, LIVE, POST
from doorserver.pages.actions import BACK, CONFIRM, Choose
from doorserver.pages.blocks import Fact, Facts
from doorserver.pages.page import Prompt
from doorserver.rules.game import MAX_SEATS
from doorserver.rules.rulesets import RULESETS
from doorserver.screens.starting.challenge import POST_CLOCKS
from doorserver.screens.starting.new_games import CLOCKS, RULES_CHOICES, SEAT_CHOICES, clock_choices
from doorserver.screens.widgets.asking import ask_text
from doorserver.screens.widgets.form import YES_OR_NO, Form, Setting, go_or_back
from doorserver.session import Session
from doorserver.text import quoted

_ROUND_CLOCKS = (90, 180, 30, 60)
_EVENT_SIZES = (EVENT_SEATS, 2, 3, 4, 5, 6, 8, 12, 20, 50)
_BOTS = {0: "none", **{count: f"make up {count} players" for count in (2, 3, EVENT_BOTS + 1)}}
_ABOUT_EVENTS = Facts(
    (
        Fact("Play", "All play at once, on the same dice, for no rating or high score."),
        Fact("Starts", "Set a time up to a week ahead, and it is a games night."),
    ),
    on_request=True,
)
_WHEN = Prompt("Starts:", 40, skip="When I say")
_HOW_TO_SAY_WHEN = "Give a time, such as 20:30, tomorrow 8pm or Friday 19:00."
_EVERYWHERE = ("0.0.0.0", "::")
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SOON = re.compile(r"in +([1-9][0-9]?) *([mh])[a-z]*")
_TIME = re.compile(
    r"(?:([a-z]{3,}),? +)?(?:at +)?([0-9]{1,2})(?:[:.h]?([0-9]{2}))? *(?:([ap])\.?m?\.?)?"
)


async def private_table(session: Session) -> Gathering:
    """Open a private table, or go to the host's own, so that the code they sent stays good."""
    gatherings = session.hall.matchmaking.gatherings
    if hosted := gatherings.hosted_by(session.caller, events=False):
        return hosted[0]
    terms = Terms(LIVE, session.rules, session.hall.config.game.turn_seconds)
    return await gatherings.open(session.caller, Plan(terms, MAX_SEATS))


async def new_event(session: Session) -> Gathering | None:
    usual = Plan(Terms(EVENT, session.rules, _ROUND_CLOCKS[0], public=True), EVENT_SEATS)
    return await _event_form(session, "New event", "open it", usual)


async def change_terms(session: Session, gathering: Gathering) -> None:
    if gathering.plan.is_event:
        await _event_form(session, "Terms", "change them", gathering.plan, gathering)
    else:
        await _table_form(session, gathering)


async def _save(session: Session, plan: Plan, gathering: Gathering | None) -> Gathering:
    """Change a gathering to this plan, or open one if there is none."""
    gatherings = session.hall.matchmaking.gatherings
    if gathering is None:
        return await gatherings.open(session.caller, plan)
    if plan != gathering.plan:
        await gatherings.change(session.caller, gathering, plan)
    return gathering


def ways_in(session: Session, code: str) -> Iterator[str]:
    """The link and the SSH line, where those ways are open.

    The server knows its own name only from `[web] url`, from the host's own browser, or if it
    listens on just one address.
    """
    hall, page = session.hall, session.page_address
    web, ports = hall.config.web, {way: (host, port) for way, host, port in hall.addresses()}
    if "web" in ports:
        host, port = ports["web"]
        if page:
            yield f"{page}?join={code}"
        elif host in _EVERYWHERE or web.proxies or web.origins:
            yield f"the game's web address, with ?join={code}"
        else:
            yield f"http://{f'[{host}]' if ':' in host else host}:{port}/?join={code}"
    if "ssh" in ports:
        host, port = ports["ssh"]
        host = urlsplit(page).hostname or ("HOST" if host in _EVERYWHERE else host)
        yield f"ssh {'' if port == 22 else f'-p {port} '}join-{code}@{host}"


async def _table_form(session: Session, gathering: Gathering) -> None:
    plan = gathering.plan
    terms, usual = plan.terms, session.hall.config.game.turn_seconds
    is_post = terms.mode.turns_wait
    live_clock, post_clock = (usual, terms.clock) if is_post else (terms.clock, POST_CLOCKS[1])
    how = Setting("H", "How", {LIVE: "live", POST: "by post, for two"}, terms.mode)
    rules = Setting("R", "Rules", RULES_CHOICES, terms.rules.id)
    size = Setting("S", "Seats, live", SEAT_CHOICES, plan.size)
    clock = Setting("C", "Clock, live", clock_choices((*CLOCKS, live_clock)), live_clock)
    days = Setting("P", "Clock, by post", clock_choices(POST_CLOCKS), post_clock)
    rated = Setting("A", "Rated, if no guest", YES_OR_NO, terms.rated)
    form = Form("Terms", (how, rules, size, clock, days, rated), go_or_back("change them"))
    while await form.filled(session):
        seconds, seats = (days.value, 2) if how.value.turns_wait else (clock.value, size.value)
        chosen = Terms(how.value, RULESETS[rules.value], seconds, rated=rated.value)
        try:
            await _save(session, Plan(chosen, seats), gathering)
            return
        except Refused as refusal:
            form.note = str(refusal)


async def _event_form(
    session: Session, title: str, verb: str, plan: Plan, gathering: Gathering | None = None
) -> Gathering | None:
    terms = plan.terms
    public = Setting("J", "Who may join", {True: "anyone", False: "only by code"}, terms.public)
    starts = Setting("W", "Starts", {plan.starts: when_words(session, plan.starts)}, plan.starts)
    games = Setting("G", "Games", {n: str(n) for n in range(1, EVENT_GAMES + 1)}, plan.games)
    rules = Setting("R", "Rules", RULES_CHOICES, terms.rules.id)
    clock = Setting("C", "Clock", clock_choices(_ROUND_CLOCKS, "round"), terms.clock)
    size = Setting("S", "Seats", {n: f"up to {n}" for n in _EVENT_SIZES}, plan.size)
    bots = Setting("B", "Bots", _BOTS, plan.bots)
    settings = (public, starts, games, rules, clock, size, bots)
    form = Form(title, settings, go_or_back(verb), [_ABOUT_EVENTS])
    while (action := await form.ask(session)) != BACK:
        try:
            if action == Choose(settings.index(starts)):
                session.hall.matchmaking.gatherings.check_may_set_a_time(session.caller)
                starts.value = await _ask_when(session, form, starts.value)
                starts.choices = {starts.value: when_words(session, starts.value)}
            elif action == CONFIRM:
                chosen = evolve(
                    terms, rules=RULESETS[rules.value], clock=clock.value, public=public.value
                )
                plan = Plan(chosen, size.value, games.value, bots.value, starts.value)
                return await _save(session, plan, gathering)
        except Refused as refusal:
            form.note = str(refusal)
    return None


def when_words(session: Session, starts: float | None) -> str:
    return in_full(starts, session.hall.config.board.timezone) if starts else "when the host says"


async def _ask_when(session: Session, form: Form, before: float | None) -> float | None:
    clock, zone = session.hall.clock, session.hall.config.board.timezone
    note = f"{_HOW_TO_SAY_WHEN} Here it is {local(clock.now(), zone):%A %H:%M %Z}."
    while (typed := await ask_text(session, form.page, _WHEN, note=note)) is not None:
        try:
            return next_time(typed, local(clock.now(), zone))
        except Refused as refusal:
            note = str(refusal)
    return before


def next_time(typed: str, now: datetime) -> float | None:
    """The next moment that has this time, and any day that is named. None for no time."""
    if (typed := typed.strip().lower()) in ("", "now"):
        return None
    if soon := _SOON.fullmatch(typed):
        return now.timestamp() + int(soon[1]) * (3600 if soon[2] == "h" else 60)
    unclear = Refused(f"{quoted(typed[:20])} is no time. {_HOW_TO_SAY_WHEN}")
    if not (found := _TIME.fullmatch(typed)):
        raise unclear
    day, hour, minute, half = found[1], int(found[2]), int(found[3] or 0), found[4]
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise unclear
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    for ahead in range(8):
        when = now.replace(hour=hour, minute=minute, second=0, microsecond=0) + timedelta(ahead)
        names = (
            _DAYS[when.weekday()],
            *[("today", "tonight"), ("tomorrow", "tmrw"), ()][min(ahead, 2)],
        )
        is_named = not day or any(name.startswith(day) for name in names)
        if is_named and 0 < when.timestamp() - now.timestamp() <= AHEAD_SECONDS + 3600:
            return when.timestamp()
    raise Refused("That time has passed today.") if day in ("today", "tonight") else unclear
