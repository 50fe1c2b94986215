"""Asking for a handle or a password."""

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.players.accounts import PASSWORD_LIMIT, check_new_password
from doorserver.model.cues import cue
from doorserver.pages.page import Page, Prompt
from doorserver.screens.widgets.prompt import ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View

# The field takes more than is allowed, so that too long a handle is refused, and not cut.
HANDLE = Prompt("Handle:", names.HANDLE_LIMIT + 10)


async def ask_password(session: Session, backdrop: View, label: str) -> str | None:
    # The field takes more than is allowed, so that too long a password is refused, and not cut.
    return await ask_text(session, backdrop, Prompt(label, PASSWORD_LIMIT + 10, secret=True))


async def new_password(session: Session, backdrop: View) -> str | None:
    """None if the caller backs out. Raises Refused if the two do not agree."""
    complaint = ""

    def page() -> Page:
        return backdrop()._replace(note=complaint) if complaint else backdrop()

    while password := await ask_password(session, page, "New password:"):
        try:
            check_new_password(password)
            break
        except Refused as refusal:
            complaint = str(refusal)
    if not password:
        return None
    again = await ask_password(session, backdrop, "Again:")
    if again is None:
        return None
    if password != again:
        raise Refused("The two passwords differ.")
    return password


async def choose_password(session: Session, backdrop: View, handle: str) -> str | None:
    """For a new account: it asks until the two agree. None if the caller backs out."""
    way_back = cue(", or Enter to go back")
    note = f"{names.short(handle, 24)} is new here. Choose a password{way_back}."

    def page() -> Page:
        return backdrop()._replace(note=note)

    while True:
        try:
            return await new_password(session, page)
        except Refused as refusal:
            note = f"{refusal} Try again."
