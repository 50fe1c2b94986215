"""A charset on trial, for a caller who sees no title screen at which to undo a wrong one."""

import asyncio
from contextlib import suppress

from doorserver.screens.widgets.form import Setting
from doorserver.screens.widgets.keybar import Key, key_bar
from doorserver.session import NO_KEY, Session
from doorserver.term import bar
from doorserver.term.charset import CHOICES
from doorserver.term.frame import COLUMNS, Canvas, Frame
from doorserver.term.style import GREY, LIGHT_CYAN, WHITE

TRIAL_SECONDS = 10
_KEEP, _NEXT = Key("Y", "keep it"), Key("S", "try the next")


async def try_charset(session: Session, setting: Setting[str]) -> str:
    """Put the setting back unless its value is readable or confirmed. Returns a note."""
    terminal, options = session.terminal, session.player.options
    while not terminal.can_show(setting.value):
        terminal.prefer(setting.value, options.colour, options.mouse)
        key = await _answer(session, CHOICES[setting.value])
        terminal.prefer(options.charset, options.colour, options.mouse)
        if key == _KEEP.shown:
            return (
                "It lasts for this call. Your board decides at the next."
                if session.call.voucher
                else ""
            )
        if key == _NEXT.shown:
            setting.step()
        else:
            setting.value = options.charset
            return "The charset is as it was."
    return ""


def trial_view(charset: str) -> Frame:
    """All but the sample is ASCII, which can be read whatever has gone wrong."""
    page = Canvas(0, 4, COLUMNS, 8)
    page.put(3, 0, WHITE, f"This is {charset}. Are these four blocks, a line and a word?")
    page.put(6, 2, LIGHT_CYAN, "░ ▒ ▓ █   ─────   café")
    page.put(3, 4, GREY, "If they are, press Y to keep it.")
    page.put(3, 5, GREY, f"If not, wait {TRIAL_SECONDS} seconds and it will be as it was.")
    keys = key_bar((_KEEP, _NEXT, Key("N", "put it back")))
    return Frame("Charset", (bar.title("Charset"), page.pane(), keys))


async def _answer(session: Session, charset: str) -> str:
    frame = trial_view(charset)
    with suppress(TimeoutError):
        async with asyncio.timeout(TRIAL_SECONDS):
            return await session.key(lambda: frame)
    return NO_KEY
