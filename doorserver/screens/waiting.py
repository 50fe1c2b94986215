"""Waiting: for a table to fill, or for the solver to finish its tables."""

from doorserver.errors import Refused
from doorserver.hall.offers import Offer
from doorserver.hall.table import Table
from doorserver.names import column
from doorserver.rules.rulesets import Ruleset
from doorserver.screens.widgets.keybar import LEAVE, Key, key_bar
from doorserver.screens.widgets.parts import heading, note_line
from doorserver.session import Session
from doorserver.solver.levels import LEVELS
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import counted

USUAL_BOT = "medium"
_BAR = 50
_BOT_KEYS = dict(zip("1234", LEVELS, strict=True))


def waiting_view(offer: Offer) -> Frame:
    page = Canvas(0, 2, COLUMNS, 20)
    page.put(0, 0, *heading(f"A table for {offer.size}", COLUMNS))
    names = [player.name for player in offer.members] + [LEVELS[it].name for it in offer.bots]
    asked = [it.name for it in offer.invited if it.name not in names]
    seats = [(WHITE, column(name, 40)) for name in names]
    seats += [(DARK, f"{name} has been asked") for name in asked]
    seats += [(DARK, "an empty seat")] * (offer.size - len(seats))
    page.rows(3, 2, ((CYAN, f"Seat {n}  ", *seat) for n, seat in enumerate(seats, 1)))
    keys: tuple[Key, ...] = (Key("Q", "leave"),)
    if not offer.invited:
        keys = (Key("B", "take a bot"), Key("1-4", "choose the bot"), *keys)
        page.put(0, 7, *heading("Nobody about? A bot will sit down at once", COLUMNS))
        for y, (key, level) in enumerate(_BOT_KEYS.items(), 9):
            bot = LEVELS[level]
            page.put(3, y, YELLOW, key, WHITE, f"  {bot.name:11}", GREY, bot.blurb, key=key)
    missing = offer.size - offer.taken
    status = f"Waiting for {counted(missing, 'more player')}." if missing else "Casting off..."
    title = bar.title("Table", f"{offer.terms.rules.id} rules")
    return Frame("Waiting", (title, page.pane(), note_line(22, status), key_bar(keys)))


async def wait(session: Session, offer: Offer) -> Table | None:
    hall, caller = session.hall, session.caller
    hall.set_doing(caller, "waiting")
    waited = not offer.full
    try:
        # Once it is full no key is read: whatever was typed ahead is meant for the table.
        while key := await session.key(lambda: waiting_view(offer), offer.topic, offer.settled):
            if key in LEAVE:
                return None
            level = USUAL_BOT if key == "B" else _BOT_KEYS.get(key)
            if level and not offer.invited:
                hall.offers.add_bots(offer, [level])
        table = await offer.started()
    finally:
        hall.offers.leave(caller, offer)
    if waited and len(offer.members) > 1:
        session.ring()
    return table


def progress_view(fraction: float, trouble: str) -> Frame:
    page = Canvas(0, 8, COLUMNS, 6)
    page.centre(0, WHITE, "The bots are still charting every position of these rules.")
    page.centre(1, GREY, "This happens once, and takes a few seconds.")
    done = round(fraction * _BAR)
    page.centre(3, LIGHT_GREEN, "█" * done, BLUE, "░" * (_BAR - done), WHITE, f" {fraction:4.0%}")
    note = "The solver has failed, and will try again. The log says why." if trouble else ""
    panes = (bar.title("Solving"), page.pane(), note_line(22, note), key_bar((Key("Q", "back"),)))
    return Frame("Solving", panes)


async def solver_ready(session: Session, rules: Ruleset) -> None:
    """Show progress until the solver has these rules. Raises Refused if the caller gives up."""
    coach = session.hall.coach
    while key := await session.key(
        lambda: progress_view(coach.progress(rules), coach.trouble),
        coach.topic,
        lambda: coach.ready(rules),
    ):
        if key in LEAVE:
            raise Refused("The solver goes on working. Try again in a moment.")
