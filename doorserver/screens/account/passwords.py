"""Asking for a password."""

from doorserver.errors import Refused
from doorserver.hall.accounts import PASSWORD_LIMIT
from doorserver.pages.page import Prompt
from doorserver.screens.widgets.prompt import ask_text
from doorserver.session import Session
from doorserver.showing import View


async def ask_password(session: Session, backdrop: View, label: str) -> str | None:
    # The field takes more than is allowed, so that too long a password is refused, and not cut.
    return await ask_text(session, backdrop, Prompt(label, PASSWORD_LIMIT + 10, secret=True))


async def new_password(session: Session, backdrop: View) -> str | None:
    """None if the caller backs out. Raises Refused if the two do not agree."""
    password = await ask_password(session, backdrop, "New password:")
    if not password:
        return None
    if password != await ask_password(session, backdrop, "Again:"):
        raise Refused("The two passwords differ.")
    return password
