"""Words that say what to press, which each kind of caller needs in another form.

A cue stands inside any sentence, and whatever shows the sentence chooses the form. It is marked
by control codes, which no key, name or remark can hold.
"""

import re
from enum import IntEnum

_CUE = re.compile("\x02(.*?)\x03(.*?)\x03(.*?)\x04")


class Hands(IntEnum):
    """What the caller acts with."""

    KEYS = 1
    BUTTONS = 2
    LINES = 3


def cue(keys: str, buttons: str = "", lines: str | None = None) -> str:
    return f"\x02{keys}\x03{buttons}\x03{keys if lines is None else lines}\x04"


def worded(text: str, hands: Hands) -> str:
    return _CUE.sub(lambda found: found[hands], text) if "\x02" in text else text


HOW_TO_GET_A_HANDLE = cue("A in the lobby takes a handle.", "You can take a handle in the lobby.")
HOW_TO_ANSWER = cue("Y in the lobby answers.", "Answer in the lobby.")
HOW_TO_GO_BACK = cue(" Enter alone goes back.")
