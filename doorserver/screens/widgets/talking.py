"""Talk: a remark that was typed on a page's line, or else at the prompt that T opens."""

from doorserver.errors import Refused
from doorserver.hall.tables import Chair
from doorserver.model.messages import TALK_LIMIT
from doorserver.pages import actions
from doorserver.pages.actions import Action, Say
from doorserver.pages.keys import key
from doorserver.pages.page import Prompt
from doorserver.screens.widgets.prompt import ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View

TALK = key(
    "T",
    "talk",
    actions.TALK,
    help="Just type to talk. T is for a remark that would be a command",
    takes_text=True,
)
_SAY = Prompt("Say:", TALK_LIMIT, prose=True)


def is_talk(action: Action | None) -> bool:
    return isinstance(action, Say) or action == actions.TALK


async def talk(
    session: Session, action: Action | None, backdrop: View, chair: Chair | None = None
) -> None:
    """To this table, or else to the lobby. Raises Refused, with the remark back on the line."""
    hall = session.hall
    if isinstance(action, Say):
        text = action.text
    else:
        topic = chair.topic if chair else hall.lobby.topic
        text = await ask_text(session, backdrop, _SAY, topic) or ""
    try:
        if chair:
            await chair.say(text)
        else:
            hall.inbox.wall.say(session.caller, text)
    except Refused:
        session.display.retype(text)
        raise
