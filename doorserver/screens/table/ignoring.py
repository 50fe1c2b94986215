"""Ignoring somebody without leaving the table."""

from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.names import fold, short
from doorserver.pages.page import Prompt
from doorserver.screens.widgets.prompt import ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View

_PROMPT = Prompt("Ignore whom:", 80)


async def ignore(session: Session, chair: Chair, backdrop: View) -> str:
    """Asks for a name, or its start. Returns a note."""
    typed = (await ask_text(session, backdrop, _PROMPT, chair.topic) or "").strip()
    if not typed:
        return ""
    names = chair.others
    found = [player for player, name in names.items() if fold(name) == fold(typed)]
    found = found or [it for it, name in names.items() if fold(name).startswith(fold(typed))]
    if not found:
        raise Refused(f'Nobody else here is called {short(typed, 16)}. To talk, begin with "say".')
    if len(found) > 1:
        raise Refused(f"That could be {' or '.join(short(names[it], 16) for it in found[:3])}.")
    await session.hall.ignore(session.caller, found[0], True)
    return f"You ignore {short(names[found[0]], 16)} now. You can undo that in their profile."
