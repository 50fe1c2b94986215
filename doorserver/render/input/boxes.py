"""The names by which a caller may type a box."""

import re

from doorserver.errors import Refused
from doorserver.pages.table import BOX_LETTERS
from doorserver.render.phrases import one_of
from doorserver.rules.rulesets import FIVE_KIND, Box, Ruleset
from doorserver.text import quoted

_SPELLED = dict(zip("123456", ("one", "two", "three", "four", "five", "six"), strict=True))
_SPELLED |= {f"{digit}s": f"{word}s" for digit, word in _SPELLED.items()} | {"6s": "sixes"}
_FILLERS = ("of", "a", "in", "the", "for", "0")
_ALSO = {FIVE_KIND: ("yacht", "yacht zee", "yachtzee", "yahtzee", "yatzy", "five alike")}


def place_of(text: str, rules: Ruleset) -> int:
    """On the card, of the box with this letter or name. Raises Refused unless there is just one."""
    if len(text) == 1 and text.upper() in BOX_LETTERS:
        return BOX_LETTERS.index(text.upper())
    found = _named(text, rules)
    if not found:
        raise Refused(f"No box is called {quoted(text)}. card lists them.")
    if len(found) > 1:
        raise Refused(f"That could be {one_of([box.label for box in found])}.")
    return rules.index[found[0].id]


def exactly_named(text: str, rules: Ruleset) -> list[Box]:
    return [box for box in rules.boxes if _words(text) in _names(box)]


def _named(text: str, rules: Ruleset) -> list[Box]:
    """The box with that very name, or else all that have a word for each of those typed."""
    typed = _words(text)
    return exactly_named(text, rules) or [
        box for box in rules.boxes if typed and any(_fits(typed, name) for name in _names(box))
    ]


def _names(box: Box) -> list[list[str]]:
    return [_words(name) for name in (box.label, box.id, *_ALSO.get(box.id, ()))]


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text.lower())
    return [_SPELLED.get(word, word) for word in words if word not in _FILLERS]


def _fits(typed: list[str], name: list[str]) -> bool:
    return all(any(word.startswith(start) for word in name) for start in typed)
