"""What one key does by itself: to the text that is being typed, or among a page's keys."""

from doorserver.pages.actions import OTHER_KEY, Action
from doorserver.pages.keys import Keys
from doorserver.pages.presses import BACKSPACE, ERASE_LINE, ERASE_WORD, ESCAPE
from doorserver.term.keys import Pasted, Press

# What an AZERTY keyboard sends for each digit without Shift.
AS_DIGITS = str.maketrans("&é\"'(-è_çàÉÈÇÀ", "12345678902790")


def edited(text: str, press: Press, limit: int) -> str | None:
    """The text after this key; or None if the key neither types nor erases."""
    if isinstance(press, Pasted):
        return (text + press.text.strip("\n").replace("\n", " "))[:limit]
    if isinstance(press, str) and len(press) == 1:
        return (text + press)[:limit]
    if not text:
        return None
    if press == BACKSPACE:
        return text[:-1]
    if press == ERASE_WORD:
        return text[: text.rstrip().rfind(" ") + 1]
    return "" if press in (ERASE_LINE, ESCAPE) else None


def action_of(press: str, keys: Keys) -> Action:
    action = keys.action_for(press.upper() if len(press) == 1 and press.isascii() else press)
    return keys.action_for(press.translate(AS_DIGITS)) if action is OTHER_KEY else action
