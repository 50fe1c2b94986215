"""A guest takes a handle, and keeps this call's games."""

from doorserver import names
from doorserver.errors import Refused
from doorserver.model.cues import HOW_TO_GO_BACK
from doorserver.pages.page import Page
from doorserver.screens.account.passwords import HANDLE, choose_password
from doorserver.screens.widgets.prompt import ask_name
from doorserver.session import Session
from doorserver.session.redrawer import View
from doorserver.text import counted


async def take_handle(session: Session, backdrop: View) -> None:
    """As `sign_on`, with the welcome in a banner."""
    if welcome := await sign_on(session, backdrop):
        session.tell(welcome, "reply")


async def sign_on(session: Session, backdrop: View) -> str:
    """Returns a welcome, or nothing if they back out. Raises Refused if they are no guest."""
    hall, caller = session.hall, session.caller
    if not caller.player.guest:
        name = names.short(caller.player.name, 24)
        raise Refused(f"You have a handle already, {name}, and your games are kept.")
    games = await hall.players.guests.games_of(caller.player)
    note = f"Pick a handle, and all that you play is kept.{HOW_TO_GO_BACK}"

    def page() -> Page:
        return backdrop()._replace(note=note)

    while handle := await ask_name(session, page, HANDLE._replace(is_new=True)):
        try:
            handle = await hall.players.accounts.free_handle(handle)
            if password := await choose_password(session, page, handle):
                await hall.players.guests.enrol(caller, handle, password)
                break
        except Refused as refusal:
            note = str(refusal)
    if caller.player.guest:
        return ""
    if keeper := session.call.keeper:
        await session.hall.players.accounts.remember(keeper, session.player)
    kept = f" You keep {counted(games, 'game')}." if games else ""
    return f"Welcome aboard, {names.short(session.player.name, 20)}.{kept}"
