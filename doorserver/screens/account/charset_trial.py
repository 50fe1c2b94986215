"""A charset on trial, for a caller who sees no title screen at which to undo a wrong one."""

import asyncio
from contextlib import suppress

from attrs import evolve

from doorserver.model.charsets import CHOICES
from doorserver.model.cues import cue
from doorserver.pages.actions import Action
from doorserver.pages.blocks import Blocks, Paragraph, Tone
from doorserver.pages.keys import Keys, key
from doorserver.pages.page import Page
from doorserver.screens.widgets.form import Setting
from doorserver.session import Session

TRIAL_SECONDS = 10
_KEEP, _NEXT = key("Y", "keep it"), key("S", "try the next")
_KEYS = Keys.of(_KEEP, _NEXT, key("N", "put it back"))


async def try_charset(session: Session, setting: Setting[str]) -> str:
    """Put the setting back unless its value is readable or confirmed. Returns a note."""
    display, options = session.display, session.player.options
    while not display.can_show(setting.value):
        display.prefer(evolve(options, charset=setting.value))
        try:
            action = await _answer(session, CHOICES[setting.value])
        finally:  # an invitation may take the caller straight to a table
            display.prefer(options)
        match action:
            case _KEEP.action if session.call.voucher:
                return "It lasts for this call. Your board decides at the next."
            case _KEEP.action:
                return ""
            case _NEXT.action:
                setting.change()
            case _:
                setting.value = options.charset
                return "The charset is as it was."
    return ""


async def _answer(session: Session, charset: str) -> Action | None:
    """All but the sample is ASCII, which can be read whatever has gone wrong."""
    blocks = (
        Paragraph(f"This is {charset}. Are these four blocks, a line and a word?", Tone.LEAD),
        Paragraph("░ ▒ ▓ █   ─────   café", Tone.SAMPLE),
        Paragraph(f"If they are, {cue('press Y to ')}keep it."),
        Paragraph(f"If not, wait {TRIAL_SECONDS} seconds and it will be as it was."),
    )
    with suppress(TimeoutError):
        async with asyncio.timeout(TRIAL_SECONDS):
            return await session.ask(lambda: Page("Charset", Blocks(blocks), _KEYS))
    return None
