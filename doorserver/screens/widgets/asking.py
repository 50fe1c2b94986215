"""Asking a question, or for a line of text, over whatever the caller was looking at."""

from collections.abc import Callable

from doorserver.hall.topics import Topic
from doorserver.pages import actions
from doorserver.pages.actions import NO, YES, Action, Answer, Typed
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page, Prompt, Question
from doorserver.pages.presses import ESCAPE, edited
from doorserver.session import HangUp, Session
from doorserver.session.redrawer import Until, View

_YES_KEY = key("Y", "yes", YES)
YES_OR_NO_KEYS = Keys.of(_YES_KEY, key("N", "no", NO))
_ONLY_YES_OR_NO = Keys.of(_YES_KEY, key("N", "no", NO, also=["Q", ESCAPE]))


async def ask_text(
    session: Session,
    backdrop: View,
    prompt: Prompt,
    watching: Topic | None = None,
    on_tab: Callable[[], None] | None = None,
    note: str = "",
) -> str | None:
    """Ask for text; None for Escape. A `note` is shown in place of the backdrop's own."""
    text = ""

    def page() -> Page:
        behind = backdrop()
        return behind._replace(prompt=prompt, note=note or behind.note)

    while True:
        prompt = prompt._replace(text="*" * len(text) if prompt.secret else text)
        match await session.ask(page, watching):
            case Typed(press):
                after = edited(text, press, prompt.limit)
                text = text if after is None else after
            case actions.CONFIRM:
                return text
            case Answer(whole):
                return whole[: prompt.limit]
            case actions.BACK:
                return None
            case actions.HANG_UP if not session.logged_in:
                raise HangUp
            case actions.NEXT_CHOICE if on_tab:
                on_tab()


async def ask_name(session: Session, backdrop: View, prompt: Prompt, note: str = "") -> str:
    """Ask for text, and strip the spaces around it. Escape gives an empty answer."""
    return (await ask_text(session, backdrop, prompt, note=note) or "").strip()


async def ask_question(
    session: Session,
    backdrop: View,
    text: str,
    keys: Keys = YES_OR_NO_KEYS,
    watching: Topic | None = None,
    until: Until = None,
) -> Action | None:
    """Ask a question, which any key ends."""
    question = Question(text, keys)
    return await session.ask(lambda: backdrop()._replace(question=question), watching, until)


async def is_sure(
    session: Session, backdrop: View, text: str, watching: Topic | None = None, until: Until = None
) -> bool:
    """Confirm what cannot be undone. No stray key answers, nor a yes sent before it was shown."""
    question = Question(text, _ONLY_YES_OR_NO, grave=True)
    while True:
        answer = await session.ask(lambda: backdrop()._replace(question=question), watching, until)
        if answer in (YES, NO, None):
            return answer == YES
