"""Choosing a handle and a password, and what a guest keeps by doing so."""

from doorserver.errors import Refused
from doorserver.hall.players.accounts import PASSWORD_LIMIT, check_new_password
from doorserver.model import names
from doorserver.model.cues import HOW_TO_GO_BACK, cue
from doorserver.model.games import Person, Setup
from doorserver.model.modes import Ladder
from doorserver.pages.actions import LoginField
from doorserver.pages.page import Prompt
from doorserver.rules.game import Game
from doorserver.screens.widgets.asking import ask_name, ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View
from doorserver.text import counted

# Each field takes more than is allowed, so that too long an answer is refused, and not cut.
HANDLE = Prompt("Handle:", names.HANDLE_LIMIT + 10, field=LoginField.HANDLE)
PASSWORD = Prompt("Password:", PASSWORD_LIMIT + 10, secret=True)
_PLACES = 10  # of a list of high scores, that are worth naming
_TAKE = cue("Type A to take", "Take")
_PERIODS = {"all": "on this board", "month": "this month"}


async def new_password(
    session: Session, backdrop: View, handle: str = "", note: str = ""
) -> str | None:
    """Ask for a password twice; None if the caller backs out. Raises Refused if the two differ.

    It is part of a login if it is for a new account, which is to have this `handle`.
    """

    async def ask(label: str, field: LoginField, note: str) -> str | None:
        prompt = PASSWORD._replace(
            label=label, is_new=True, field=field if handle else None, handle=handle
        )
        return await ask_text(session, backdrop, prompt, note=note)

    complaint = ""
    while password := await ask("New password:", LoginField.PASSWORD, complaint or note):
        try:
            check_new_password(password)
            break
        except Refused as refusal:
            complaint = str(refusal)
    if not password or (again := await ask("Again:", LoginField.AGAIN, note)) is None:
        return None
    if password != again:
        raise Refused("The two passwords differ.")
    return password


async def choose_password(session: Session, backdrop: View, handle: str) -> str | None:
    """Ask for a new account's password until the two agree. None if the caller backs out."""
    way_back = cue(", or Enter to go back")
    note = f"{names.short(handle, 24)} is new here. Choose a password{way_back}."
    while True:
        try:
            return await new_password(session, backdrop, handle, note)
        except Refused as refusal:
            note = f"{refusal} Try again."


async def take_handle(session: Session, backdrop: View) -> None:
    """As `sign_on`, with the welcome in a banner."""
    if welcome := await sign_on(session, backdrop):
        session.tell(welcome, "reply")


async def sign_on(session: Session, backdrop: View) -> str:
    """Give a guest a handle and a password. Returns a welcome, or nothing if they back out."""
    hall, caller = session.hall, session.caller
    if not caller.player.guest:
        name = names.short(caller.player.name, 24)
        raise Refused(f"You have a handle already, {name}, and your games are kept.")
    games = await hall.players.guests.games_of(caller.player)
    note = f"Pick a handle, and all that you play is kept.{HOW_TO_GO_BACK}"
    while handle := await ask_name(session, backdrop, HANDLE._replace(is_new=True), note):
        try:
            handle = await hall.players.accounts.free_handle(handle)
            if password := await choose_password(session, backdrop, handle):
                await hall.players.guests.enrol(caller, handle, password)
                break
        except Refused as refusal:
            note = str(refusal)
    if caller.player.guest:
        return ""
    if keeper := session.call.keeper:
        await hall.players.accounts.remember(keeper, session.player)
    kept = f" You keep {counted(games, 'game')}." if games else ""
    return f"Welcome aboard, {names.short(session.player.name, 20)}.{kept}"


async def what_a_handle_keeps(session: Session, setup: Setup, game: Game) -> str:
    """What a guest who played in this game would keep by taking a handle; empty for others."""
    me = session.player
    seats = [place for place, seat in enumerate(setup.seats) if seat.player == me.id]
    if not (me.guest and seats):
        return ""
    seat, card = seats[0], game.cards[seats[0]]
    counts = setup.terms.mode.ladder is not Ladder.NONE and seat not in game.hinted
    if not (counts and card.complete and isinstance(setup.seats[seat], Person)):
        return f"{_TAKE} a handle, and keep your games."
    if rank := await _rank(session, setup, card.total):
        return f"{card.total} would be {rank}! {_TAKE} a handle, and keep it."
    return f"{_TAKE} a handle, and keep your {card.total}."


async def _rank(session: Session, setup: Setup, total: int) -> str:
    for period, where in _PERIODS.items():
        try:
            best = await session.hall.records.high_scores(setup.ladder, period, 0, _PLACES)
        except Refused:
            break  # the result must be shown, though the records cannot be read
        ahead = sum(1 for entry in best if entry.score >= total)
        if ahead < _PLACES:
            return f"number {ahead + 1} {where}" if ahead else f"the best {where}"
    return ""
