"""Asking for a line of text."""

from collections.abc import Callable

from doorserver.hall.topics import Topic
from doorserver.pages import actions
from doorserver.pages.actions import Answer, Typed
from doorserver.pages.page import Page, Prompt
from doorserver.pages.presses import edited
from doorserver.session import HangUp, Session
from doorserver.session.redrawer import View


async def ask_text(
    session: Session,
    backdrop: View,
    prompt: Prompt,
    watching: Topic | None = None,
    on_tab: Callable[[], None] | None = None,
) -> str | None:
    """What was typed before Enter; None for Escape."""
    text = ""

    def page() -> Page:
        return backdrop()._replace(prompt=prompt)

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


async def ask_name(session: Session, backdrop: View, prompt: Prompt) -> str:
    """What was typed, without the spaces around it; nothing for Escape."""
    return (await ask_text(session, backdrop, prompt) or "").strip()
