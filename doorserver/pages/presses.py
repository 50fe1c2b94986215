"""What a keyboard can send: a character, one of these names, or a paste."""

from typing import NamedTuple

ENTER, BACKSPACE, TAB, ESCAPE = "<enter>", "<backspace>", "<tab>", "<escape>"
UP, DOWN, LEFT, RIGHT = "<up>", "<down>", "<left>", "<right>"
HOME, END, PAGE_UP, PAGE_DOWN = "<home>", "<end>", "<pgup>", "<pgdn>"
F1, REDRAW, ERASE_LINE = "<f1>", "<redraw>", "<erase>"
ERASE_WORD, INTERRUPT = "<erase word>", "<interrupt>"
SWITCH_LINES = "<lines>"
GO_BACK, GO_FORWARD = "<back>", "<forward>"  # a browser's own buttons
# What an AZERTY keyboard sends for each digit without Shift.
AS_DIGITS = str.maketrans("&é\"'(-è_çàÉÈÇÀ", "12345678902790")


class Pasted(NamedTuple):
    text: str


class Submitted(NamedTuple):
    """A browser's login form, with a field for each `LoginField`."""

    handle: str
    password: str
    again: str


def edited(text: str, press: object, limit: int) -> str | None:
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
