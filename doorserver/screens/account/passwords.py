"""Asking for a handle or a password."""

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.players.accounts import PASSWORD_LIMIT, check_new_password
from doorserver.model.cues import cue
from doorserver.pages.actions import LoginField
from doorserver.pages.page import Page, Prompt
from doorserver.screens.widgets.prompt import ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View

# Each field takes more than is allowed, so that too long an answer is refused, and not cut.
HANDLE = Prompt("Handle:", names.HANDLE_LIMIT + 10, field=LoginField.HANDLE)
PASSWORD = Prompt("Password:", PASSWORD_LIMIT + 10, secret=True)


async def new_password(session: Session, backdrop: View, handle: str = "") -> str | None:
    """None if the caller backs out. Raises Refused if the two do not agree.

    It is part of a login if it is for a new account, which is to have this `handle`.
    """
    complaint = ""

    def prompt(label: str, field: LoginField) -> Prompt:
        return PASSWORD._replace(
            label=label, is_new=True, field=field if handle else None, handle=handle
        )

    def page() -> Page:
        return backdrop()._replace(note=complaint) if complaint else backdrop()

    while password := await ask_text(session, page, prompt("New password:", LoginField.PASSWORD)):
        try:
            check_new_password(password)
            break
        except Refused as refusal:
            complaint = str(refusal)
    if not password:
        return None
    again = await ask_text(session, backdrop, prompt("Again:", LoginField.AGAIN))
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
            return await new_password(session, page, handle)
        except Refused as refusal:
            note = f"{refusal} Try again."
