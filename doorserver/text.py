"""Text for a screen: what is kept of it, how wide it is, and how it is broken."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from wcwidth import wcwidth

# Letters that draw nothing, although Unicode gives them a width.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_FLAG_HALVES = range(0x1F1E6, 0x1F200)


@lru_cache(maxsize=4096)
def columns(char: str) -> int:
    """1 or 2 for a character that every terminal gives that many cells, otherwise 0."""
    if unicodedata.category(char)[0] in "CM" or char in _BLANKS or ord(char) in _FLAG_HALVES:
        return 0
    return max(0, wcwidth(char))


def visible(text: str) -> str:
    """`text` with accents composed, any white space a space, and nothing that draws nothing."""
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if c.isspace() else c for c in composed if c.isspace() or columns(c))


def clean(text: str) -> str:
    """`visible` text, trimmed, with single spaces."""
    return " ".join(visible(text).split())


def width(text: str) -> int:
    text = visible(text)
    return len(text) if text.isascii() else sum(map(columns, text))


def cut(text: str, limit: int) -> str:
    """The longest start of `text` that fits in `limit` cells."""
    text = visible(text)[: max(0, limit)]
    while width(text) > limit > 0:
        text = text[:-1]
    return text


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
