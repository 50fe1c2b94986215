"""The line that is being typed. It stays among the terminal's keys until it is finished."""

from collections import deque

from doorserver.pages.presses import BACKSPACE, ERASE_LINE, ERASE_WORD, ESCAPE
from doorserver.term.keys import Pasted
from doorserver.term.terminal import Keystroke

LINE_LIMIT = 256  # characters; the rest of a longer line is dropped
_ERASING = (BACKSPACE, ERASE_WORD, ERASE_LINE, ESCAPE)


def edited(keys: deque[Keystroke]) -> str:
    """The text at the front, once any erasing has been done to it."""
    text: list[Keystroke] = []
    while keys:
        press, packet = keys[0]
        if isinstance(press, Pasted):
            text += (Keystroke(char, packet) for char in press.text.replace("\n", " "))
        elif isinstance(press, str) and len(press) == 1:
            text.append(keys[0])
        elif press in _ERASING and text:
            del text[_left_by(str(press), "".join(str(it.press) for it in text)) :]
        else:
            break
        keys.popleft()
        del text[LINE_LIMIT:]
    keys.extendleft(reversed(text))
    return "".join(str(it.press) for it in text)


def _left_by(press: str, text: str) -> int:
    if press == BACKSPACE:
        return len(text) - 1
    return text.rstrip().rfind(" ") + 1 if press == ERASE_WORD else 0
