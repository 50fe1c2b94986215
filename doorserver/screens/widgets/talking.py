"""Talk: a remark or a private message, typed on a page's line or at the prompt that T opens."""

import re

from doorserver.errors import Refused
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.tables import Chair
from doorserver.model.gatherings import code_alone
from doorserver.model.news import TALK_LIMIT
from doorserver.pages import actions
from doorserver.pages.actions import Action, Say, Tell
from doorserver.pages.keys import key
from doorserver.pages.page import Prompt
from doorserver.screens import GoTo
from doorserver.screens.widgets.asking import ask_text
from doorserver.session import Session
from doorserver.session.redrawer import View

TALK = key(
    "T",
    "talk",
    actions.TALK,
    help="Just type to talk, and tell NAME to be private. T is for what would be a command",
    takes_text=True,
)
_SAY = Prompt("Say:", TALK_LIMIT, prose=True)
_TELL = re.compile(r"\s*(say\s+)?(/?tell\s+(.*))", re.IGNORECASE)


def is_talk(action: Action | None) -> bool:
    return isinstance(action, Say | Tell) or action == actions.TALK


async def talk(
    session: Session, action: Action | None, backdrop: View, where: Chair | Gathering | None = None
) -> str:
    """Say something `where` the caller is, or in the lobby. Returns a private message's receipt.

    Raises Refused, with the text back on the line.
    """
    hall = session.hall
    if not isinstance(action, Say | Tell):
        topic = where.topic if where else hall.lobby.topic
        text = await ask_text(session, backdrop, _SAY, topic) or ""
        if where is None and (code := code_alone(text)):  # which the lobby must not hear
            raise GoTo(await hall.matchmaking.join(session.caller, code))
        action = _as_typed(text)
    try:
        if isinstance(action, Tell):
            return await hall.inbox.tell(session.caller, action.words)
        if isinstance(where, Chair):
            await where.say(action.text)
        elif remark := hall.inbox.wall.remark(session.caller, action.text):
            (where.room.add if where else hall.inbox.wall.post)(remark)
    except Refused:
        session.display.retype(action.text if isinstance(action, Say) else f"tell {action.words}")
        raise
    return ""


def _as_typed(text: str) -> Say | Tell:
    """What text at the prompt means. A phone has only the prompt, so `tell` must work there."""
    if found := _TELL.fullmatch(text):
        return Say(found[2]) if found[1] else Tell(found[3])
    return Say(text)
