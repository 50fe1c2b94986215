"""Text for a screen: what is kept of it, how wide it is, and how it is broken."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from wcwidth import wcwidth

# Letters that draw nothing, although Unicode gives them a width.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_FLAG_HALVES = range(0x1F1E6, 0x1F200)
_MARKS_ON_A_LETTER = 5  # more than any script needs, and too few to spill over other rows


@lru_cache(maxsize=4096)
def columns(char: str) -> int:
    """1 or 2 for a character that every terminal gives that many cells, otherwise 0."""
    if unicodedata.category(char)[0] in "CM" or char in _BLANKS or ord(char) in _FLAG_HALVES:
        return 0
    return max(0, wcwidth(char))


def visible(text: str) -> str:
    """`text` with accents composed, any white space a space, and nothing that draws nothing.

    A mark that composes with nothing stays only on a letter of its own script, as Thai's vowels do.
    """
    if text.isascii() and text.isprintable():
        return text
    kept, letter, marks = [], " ", 0
    for char in unicodedata.normalize("NFC", text):
        if char.isspace() or columns(char):
            letter, marks = " " if char.isspace() else char, 0
            kept.append(letter)
        elif marks < _MARKS_ON_A_LETTER and _is_mark_of(letter, char):
            marks += 1
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept))


def _is_mark_of(letter: str, char: str) -> bool:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return unicodedata.category(char)[0] == "M" and unicodedata.name(char).startswith(f"{script} ")


def without_marks(text: str) -> str:
    """`visible` text with only what fills a cell, as terminals disagree on the width of a mark."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if c.isspace() else c for c in composed if c.isspace() or columns(c))


def clean(text: str) -> str:
    """`visible` text, trimmed, with single spaces."""
    return " ".join(visible(text).split())


def width(text: str) -> int:
    text = without_marks(text)
    return len(text) if text.isascii() else sum(map(columns, text))


def cut(text: str, limit: int) -> str:
    """The longest start of `text` that fits in `limit` cells."""
    text = visible(text)
    if text.isascii():
        return text[: max(0, limit)]
    return text[: sum(end <= limit for end in accumulate(map(columns, text)))]


def wrap(text: str, limit: int) -> list[str]:
    """Lines of at most `limit` cells, broken at spaces where there are any."""
    lines, rest = [], clean(text)
    while width(rest) > limit and len(rest) > 1:
        head = cut(rest, limit + 1).rpartition(" ")[0] or cut(rest, limit) or rest[0]
        lines.append(head)
        rest = rest[len(head) :].lstrip()
    return [*lines, rest]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    """Somebody's text, fit for a one-line message."""
    return f'"{clean(text)[:80]}"'


def ordinal(place: int) -> str:
    endings = {} if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(dice: Iterable[int]) -> str:
    """Dice with spaces between them, as speech would read 555 as one number."""
    return " ".join(map(str, dice))
