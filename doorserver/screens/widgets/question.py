"""Asking a question, over whatever the caller was looking at."""

from doorserver.hall.topics import Topic
from doorserver.pages.actions import NO, YES, Action
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Question
from doorserver.session import Session
from doorserver.showing import Until, View

YES_KEY, NO_KEY = key("Y", "yes", YES), key("N", "no", NO)
_YES_OR_NO = Keys.of(YES_KEY, NO_KEY)


async def ask_question(
    session: Session,
    backdrop: View,
    text: str,
    keys: Keys = _YES_OR_NO,
    watching: Topic | None = None,
    until: Until = None,
) -> Action | None:
    """Any key ends it."""
    question = Question(text, keys)
    return await session.ask(lambda: backdrop()._replace(question=question), watching, until)
