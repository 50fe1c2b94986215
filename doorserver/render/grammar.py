"""What a typed line means, on a screen and in lines alike.

A line is a command only if the whole of it is one. A screen says any other line to whoever is
there, and lines answer it with help.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.gatherings import code_in, is_a_code
from doorserver.model.names import short
from doorserver.model.rows import OpenTable
from doorserver.pages import actions
from doorserver.pages.actions import (
    Action,
    Answer,
    Choose,
    Fill,
    Join,
    Marks,
    Open,
    Pick,
    Refusal,
    Say,
    Tell,
)
from doorserver.pages.blocks import WaitingTable
from doorserver.pages.bodies import LobbyBody, OwnGame
from doorserver.pages.keys import Key, Keys
from doorserver.pages.page import Page
from doorserver.pages.presses import AS_DIGITS, ENTER
from doorserver.pages.table import (
    BOX_LETTERS,
    Cards,
    TableBody,
    check_holding,
    held_after,
    keeping,
    marks_after,
)
from doorserver.render.phrases import one_of, scoring
from doorserver.rules.rulesets import DICE, FIVE_KIND, Box, Ruleset
from doorserver.text import quoted

# Digits, and perhaps one key. Only a roll may stand apart from them, as "2 m" is talk.
_DIGITS_AND_KEY = re.compile(r"(0?(?:[ ,]*[1-6]){0,6})(?:[ ,]+(?=[Rr]))?([A-Za-z?#]?)")
_FACES = re.compile(f"[1-6]{{1,{DICE}}}")
_PLACES = tuple(range(1, DICE + 1))
_NO_DICE = ("none", "nothing")
_EVERY_DIE = ("all", "all five", "all 5")
_NAME_CELLS = 24
_TELL = ("tell", "/tell")
_OWN_GRAMMAR = (actions.TALK, actions.JOIN)  # not every line that begins with these is a command
# What the lobby leads to by another word: a key, and perhaps a tab of that key's screen.
_FROM_THE_LOBBY = {
    "profile": ("G", 2),
    "rank": ("G", 2),
    "badges": ("G", 4),
    "news": ("W", 4),
    "log": ("W", 6),
    "drills": ("X", None),
}
_SPELLED = dict(zip("123456", ("one", "two", "three", "four", "five", "six"), strict=True))
_SPELLED |= {f"{digit}s": f"{word}s" for digit, word in _SPELLED.items()} | {"6s": "sixes"}
_FILLERS = ("of", "a", "in", "the", "for", "0")
_ALSO = {FIVE_KIND: ("yacht", "yacht zee", "yachtzee", "yahtzee", "yatzy", "five alike")}

Steps = tuple[Action, ...]


class Meaning(NamedTuple):
    """What a command asks for."""

    does: str = ""  # such as "score 12 in Fours"; empty if the steps will be refused
    steps: Steps = ()
    marks: Marks | None = None  # what a screen shows of a move before its Enter
    refusal: str = ""  # the reason, if it is known already
    one_key: bool = False  # it ends in a command's letter, which with hot keys needs no Enter
    only_dice: bool = False  # it is nothing but digits that name dice


def meaning_of(typed: str, page: Page, start: Marks | None = None) -> Meaning | None:
    """The command that a typed line is, or None.

    Raises Refused, with what would work, if it only begins as one. `start` is the marks from which
    the line began, if the page already shows what it made of them.
    """
    text, body = " ".join(typed.split()), page.active_body
    if isinstance(body, TableBody) and body.your_turn:
        keyed = text or ("R" if typed else "")
        if move := _move(keyed, page.keys, body.cards, start or body.marks):
            return move
    word, rest = first_word(text)
    if isinstance(body, LobbyBody) and (meant := _in_the_lobby(text, page, body)):
        return meant
    if len(text) <= 1:
        action = page.active_keys.action_for(text or (" " if typed else ENTER))
        return None if action is actions.OTHER_KEY else meaning_of_entry(action, page)
    if page.active_keys.talks and (meant := private_message(text)):
        return meant
    if isinstance(body, WaitingTable) and word == "join" and is_a_code(code_in(rest)):
        return _joining(text)
    for key in offered(page):
        if key.action and text.lower() in (key.label.lower(), key.brief):
            return Meaning(key.label, (key.action,))
        if key.action == actions.TALK and word == "say" and rest:
            return Meaning("say the rest", (Say(rest),))
        if key.action and key.action not in _OWN_GRAMMAR and key.takes_text and word == key.label:
            return Meaning(f"{word} {short(rest, _NAME_CELLS)}", (key.action, Answer(rest)))
    return None


def meaning_of_entry(action: Action, page: Page) -> Meaning | None:
    """The meaning of one of the page's keys or numbered entries, or None if it has no such."""
    if isinstance(action, Open) and isinstance(page.body, LobbyBody):
        labels = list(map(_opening, page.body.numbered[action.row : action.row + 1]))
    elif isinstance(action, Choose) and isinstance(page.body, WaitingTable):
        bots = (option.key for choices in page.body.choices for option in choices.options)
        labels = [f"play {key.label}" for key in bots if key.action == action]
    else:
        labels = [key.label for key in offered(page) if action in key.actions.values()]
    return Meaning(labels[0], (action,), one_key=True) if labels else None


def offered(page: Page) -> Sequence[Key]:
    """The keys that a word may name. The word that brought a question must not also answer it."""
    keys = page.active_keys
    return keys.on_bars if page.question else keys.on_bars + keys.every


def first_word(typed: str) -> tuple[str, str]:
    """The first word in lower case, and the rest with single spaces."""
    word, _, rest = " ".join(typed.split()).partition(" ")
    return word.lower(), rest


def private_message(text: str) -> Meaning | None:
    word, _, rest = text.strip().partition(" ")
    return Meaning("send it privately", (Tell(rest),)) if word.lower() in _TELL else None


def _opening(entry: OwnGame | OpenTable) -> str:
    if isinstance(entry, OwnGame):
        return f"open {short(entry.about, _NAME_CELLS)}"
    return f"{'join' if entry.waiting else 'watch'} {short(entry.names[0], _NAME_CELLS)}"


def _by_number(number: str, body: LobbyBody) -> Meaning | None:
    """Open what has this number. It is one key, unless another number begins with it."""
    listed: dict[str, Meaning] = {
        str(table.number): Meaning(_opening(table), (Join(str(table.number)),))
        for table in body.overview.tables
    }
    for row, entry in enumerate(body.numbered):
        listed[str(body.number_of(row))] = Meaning(_opening(entry), (Open(row),))
    if number not in listed:
        return None
    return listed[number]._replace(one_key=sum(other.startswith(number) for other in listed) == 1)


def _joining(text: str) -> Meaning | None:
    """Join by a code. Whatever may be one is taken for one, lest it be said to strangers."""
    word, _, rest = text.lower().partition(" ")
    if word in ("say", "challenge", *_TELL):
        return None
    if word == "join" and rest and (" " not in rest or is_a_code(code_in(rest))):
        return Meaning(f"join {short(code_in(rest), _NAME_CELLS)}", (Join(rest),))
    code = next(filter(is_a_code, map(code_in, text.split())), "")
    return Meaning(f"join {code}", (Join(code),)) if code else None


def _in_the_lobby(text: str, page: Page, body: LobbyBody) -> Meaning | None:
    word, _, rest = text.lower().partition(" ")
    if (number := text.translate(AS_DIGITS)).isdigit():
        return _by_number(number, body)
    if word in ("open", "join", "watch") and rest.isdigit():
        meant = _by_number(rest, body) or Meaning(f"join table {rest[:8]}", (Join(rest),))
        return meant._replace(one_key=False)
    if joining := _joining(text):
        return joining
    if word in ("open", "watch"):
        raise Refused("Type the number of a game or a table. again reads them.")
    if word not in _FROM_THE_LOBBY or rest:
        return None
    press, tab = _FROM_THE_LOBBY[word]
    opens = page.keys.action_for(press)
    return Meaning(word, (opens,) if tab is None else (opens, Choose(tab)))


def _move(text: str, keys: Keys, cards: Cards, start: Marks) -> Meaning | None:
    """What the line means to the player whose turn it is, if it is about dice or a box."""
    if not text and cards.tumbling:
        return Meaning("stop", (actions.ROLL,))
    if not text:
        return _score(cards, start) if start.pick else _roll(cards, start, start)
    if found := _DIGITS_AND_KEY.fullmatch(text.translate(AS_DIGITS)):
        return _by_keys(found[1].replace(" ", "").replace(",", ""), found[2], keys, cards, start)
    word, _, rest = text.lower().partition(" ")
    match word:
        case "roll" if rest in ("", "again"):
            return _roll(cards, start, start)
        case "roll" if rest in _EVERY_DIE:
            return _roll(cards, start, Marks())
        case "keep":
            return _roll(cards, start, keeping(cards.game, _faces(rest)))
        case "score" if rest:
            return _pick(cards, start, Pick(place_of(rest, cards.game.rules)))
        case "score" if start.pick:
            return _score(cards, start)
    return None


def _by_keys(digits: str, letter: str, keys: Keys, cards: Cards, start: Marks) -> Meaning | None:
    """What digits and one key's letter mean. Either may be missing."""
    game, last = cards.game, keys.action_for(letter) if letter else actions.ROLL
    names_places = "6" not in digits and len(set(digits)) == len(digits)
    if last is actions.OTHER_KEY or not (cards.by_face or names_places):
        return None
    if not game.dice and (digits or isinstance(last, Pick)):
        raise Refused("Roll first.")
    marks = start
    try:
        if digits and (game.rolls_left or last is actions.ROLL):
            check_holding(game)
            marks = Marks(held_after(digits, start.held, game.dice if cards.by_face else _PLACES))
    except Refused as refusal:
        return Meaning("", (Refusal(str(refusal)),), start, str(refusal), only_dice=not letter)
    if last is actions.ROLL:
        return _roll(cards, start, marks, one_key=bool(letter), only_dice=not letter)
    if isinstance(last, Pick):
        return _pick(cards, marks, last)
    label = next(key.label for key in keys.every if key.action == last)
    return Meaning(label, (marks, last), marks, one_key=True) if digits else None


def _roll(
    cards: Cards, start: Marks, marks: Marks, one_key: bool = False, only_dice: bool = False
) -> Meaning:
    steps = (actions.ROLL,) if marks.held == start.held else (marks, actions.ROLL)
    return Meaning("roll" if cards.game.rolls_left else "", steps, marks, "", one_key, only_dice)


def _pick(cards: Cards, marks: Marks, pick: Pick) -> Meaning:
    try:
        return _score(cards, marks_after(cards.game, marks, pick))
    except Refused as refusal:
        return Meaning("", (pick,), Marks(marks.held), str(refusal))


def _score(cards: Cards, marks: Marks) -> Meaning:
    return Meaning(scoring(cards.game, marks.pick), (Fill(marks.pick),), marks)


def _faces(text: str) -> tuple[int, ...]:
    if text in _NO_DICE:
        return ()
    if text in _EVERY_DIE:
        raise Refused("To keep all five, score them, as in score twos.")
    if not _FACES.fullmatch(digits := re.sub("[ ,]", "", text)):
        raise Refused("Name each die to keep by its face, as in keep 555, or keep none.")
    return tuple(map(int, digits))


def place_of(text: str, rules: Ruleset) -> int:
    """The place of the box with this letter or name. Raises Refused unless there is just one."""
    letters = list(BOX_LETTERS[: len(rules.boxes)])
    if text.upper() in letters:
        return letters.index(text.upper())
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
    words = _words(text)
    return exactly_named(text, rules) or [
        box for box in rules.boxes if words and any(_fits(words, name) for name in _names(box))
    ]


def _names(box: Box) -> list[list[str]]:
    return [_words(name) for name in (box.label, box.on_card, box.id, *_ALSO.get(box.id, ()))]


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text.lower())
    return [_SPELLED.get(word, word) for word in words if word not in _FILLERS]


def _fits(words: list[str], name: list[str]) -> bool:
    return all(any(word.startswith(start) for word in name) for start in words)
