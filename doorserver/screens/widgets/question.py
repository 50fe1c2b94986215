"""Asking a question, over whatever the caller was looking at."""

from doorserver.hall.topics import Topic
from doorserver.pages.actions import NO, YES, Action
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Question
from doorserver.pages.presses import ESCAPE
from doorserver.session import Session
from doorserver.session.redrawer import Until, View

YES_KEY = key("Y", "yes", YES)
YES_OR_NO_KEYS = Keys.of(YES_KEY, key("N", "no", NO))
_ONLY_YES_OR_NO = Keys.of(YES_KEY, key("N", "no", NO, also=["Q", ESCAPE]))


async def ask_question(
    session: Session,
    backdrop: View,
    text: str,
    keys: Keys = YES_OR_NO_KEYS,
    watching: Topic | None = None,
    until: Until = None,
) -> Action | None:
    """Any key ends it."""
    question = Question(text, keys)
    return await session.ask(lambda: backdrop()._replace(question=question), watching, until)


async def is_sure(
    session: Session, backdrop: View, text: str, watching: Topic | None = None, until: Until = None
) -> bool:
    """For what cannot be undone. No stray key answers it, nor a yes sent before it was shown."""
    question = Question(text, _ONLY_YES_OR_NO, grave=True)
    while True:
        answer = await session.ask(lambda: backdrop()._replace(question=question), watching, until)
        if answer in (YES, NO, None):
            return answer == YES
