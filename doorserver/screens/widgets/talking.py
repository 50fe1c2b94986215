"""Typing a line of talk."""

from doorserver.hall.chairs import Chair
from doorserver.model.messages import TALK_LIMIT
from doorserver.pages.keys import key
from doorserver.pages.page import Prompt
from doorserver.screens.widgets.prompt import ask_text
from doorserver.session import Session
from doorserver.showing import View

TALK = key("T", "talk", help="Say something to the table", takes_text=True)
_SAY = Prompt("Say:", TALK_LIMIT, prose=True)


async def talk_in_lobby(session: Session, backdrop: View) -> None:
    hall = session.hall
    if text := await ask_text(session, backdrop, _SAY, hall.lobby.topic):
        hall.talk.in_lobby(session.caller, text)


async def talk_at_table(session: Session, backdrop: View, chair: Chair) -> None:
    if text := await ask_text(session, backdrop, _SAY, chair.topic):
        await chair.say(text)
