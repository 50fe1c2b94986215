"""What a whole line means at the table, from a caller whose terminal sends nothing less."""

import re
from collections.abc import Sequence

from doorserver.pages.presses import WORDS

# Holds and rolls; then one more key, or one whose own screen reads the rest of the line.
_KEYS = re.compile(r"([\d ,R+-]*)([TQZX?].*|.?) *", re.IGNORECASE)
_PARTING = re.compile(r"(?<=[1-5]) +(?=[1-5])| +(?=R)|(?<=R) +", re.IGNORECASE)


def as_keys(line: str) -> Sequence[str]:
    """A slip must not cost a roll or a box: "1 3 r" is one roll, and "roll" scores no L."""
    keys = _KEYS.fullmatch(line)
    return _PARTING.sub("", keys[1]) + keys[2] if keys else [WORDS]
