"""Typing a line of talk."""

from doorserver.hall.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.messages import TALK_LIMIT
from doorserver.screens.widgets.prompt import Prompt, ask
from doorserver.session import Session, View

_SAY = Prompt("Say:", TALK_LIMIT)


async def talk(
    session: Session, backdrop: View, watching: Topic, table: Table | None = None
) -> None:
    """To a table, or else to the lobby."""
    text = await ask(session, backdrop, _SAY, watching)
    await session.hall.say(session.caller, text or "", table)
