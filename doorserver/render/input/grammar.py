"""What a typed line means, on a screen and in lines alike.

A line is a command only if the whole of it is one. A screen says any other line to whoever is
there, and lines answer it with help.
"""

import re
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.rows import OpenTable
from doorserver.names import short
from doorserver.pages.actions import (
    OTHER_KEY,
    ROLL,
    TALK,
    Action,
    Answer,
    Choose,
    Fill,
    Marks,
    Open,
    Pick,
    Say,
)
from doorserver.pages.bodies import SeatsBody
from doorserver.pages.keys import Key, Keys
from doorserver.pages.lobby import LobbyBody, OwnGame
from doorserver.pages.marks import keeping, marked
from doorserver.pages.page import Page
from doorserver.pages.presses import ENTER
from doorserver.pages.table import Cards, TableBody
from doorserver.render.input.boxes import place_of
from doorserver.render.input.keyboard import AS_DIGITS, action_of
from doorserver.render.phrases import scoring
from doorserver.rules.rulesets import DICE

# Digits, and perhaps one key. Only a roll may stand apart from them, as "2 m" is talk.
_DIGITS_AND_KEY = re.compile(r"(0?(?:[ ,]*[1-6]){0,6})(?:[ ,]+(?=[Rr]))?([A-Za-z?#]?)")
_FACES = re.compile(f"[1-6]{{1,{DICE}}}")
_NO_DICE = ("none", "nothing")
EVERY_DIE = ("all", "all five", "all 5")
_NAME_CELLS = 24
# What the lobby leads to by another word: a key, and perhaps a tab of that key's screen.
_FROM_THE_LOBBY = {
    "profile": ("G", 2),
    "rank": ("G", 2),
    "badges": ("G", 4),
    "news": ("W", 4),
    "log": ("W", 6),
    "drills": ("X", None),
}


class Meaning(NamedTuple):
    does: str = ""  # such as "score 12 in Fours"; empty if the steps will be refused
    steps: tuple[Action, ...] = ()
    marks: Marks | None = None  # what a screen shows of a move before its Enter
    refusal: str = ""  # the reason, if it is known already
    one_key: bool = False  # it ends in a command's letter, which with hot keys needs no Enter
    only_dice: bool = False  # it is nothing but digits that name dice


def meaning_of(line: str, page: Page, start: Marks | None = None) -> Meaning | None:
    """None if it is no command. Raises Refused, with what would work, if it only begins as one.

    `start` is the marks from which the line began, if the page already shows what it made of them.
    """
    text, body = " ".join(line.split()), None if page.question else page.body
    if isinstance(body, TableBody) and body.your_turn:
        keyed = text or ("R" if line else "")
        if move := _move(keyed, page.keys, body.cards, start or body.marks):
            return move
    if len(text) <= 1:
        return _pressed(text or (" " if line else ENTER), page)
    word, _, rest = text.partition(" ")
    word = word.lower()
    if isinstance(body, LobbyBody) and (meant := _in_the_lobby(word, rest, page)):
        return meant
    for key in offered(page):
        if key.action and text.lower() in (key.label.lower(), key.brief):
            return Meaning(key.label, (key.action,))
        if key.action == TALK and word == "say" and rest:
            return Meaning("say the rest", (Say(rest),))
        if key.action and key.action != TALK and key.takes_text and word == key.label:
            return Meaning(f"{word} {short(rest, _NAME_CELLS)}", (key.action, Answer(rest)))
    return None


def meaning_of_entry(action: Action, page: Page) -> Meaning | None:
    """Of one of the page's keys or numbered entries. None if the page has no such thing."""
    if isinstance(action, Open) and isinstance(page.body, LobbyBody):
        labels = list(map(_opening, page.body.numbered[action.row : action.row + 1]))
    elif isinstance(action, Choose) and isinstance(page.body, SeatsBody):
        labels = [f"play {key.label}" for key, _ in page.body.options if key.action == action]
    else:
        labels = [key.label for key in offered(page) if action in key.actions.values()]
    return Meaning(labels[0], (action,), one_key=True) if labels else None


def offered(page: Page) -> list[Key]:
    """At a question, only its bar: the word that brought a question must not also answer it."""
    keys = page.active_keys
    shown = [key for bar in keys.bars for key in bar]
    return shown if page.question else [*shown, *keys.every]


def _pressed(press: str, page: Page) -> Meaning | None:
    action = action_of(press, page.active_keys)
    return None if action is OTHER_KEY else meaning_of_entry(action, page)


def _opening(entry: OwnGame | OpenTable) -> str:
    if isinstance(entry, OwnGame):
        return f"open {short(entry.about, _NAME_CELLS)}"
    return f"{'join' if entry.waiting else 'watch'} {short(entry.names[0], _NAME_CELLS)}"


def _in_the_lobby(word: str, rest: str, page: Page) -> Meaning | None:
    if word in ("open", "join", "watch"):
        if not re.fullmatch("[1-9]", rest):
            raise Refused("Type the number of a game or a table. again reads them.")
        meant = _pressed(rest, page)
        return meant._replace(one_key=False) if meant else None
    if word not in _FROM_THE_LOBBY or rest:
        return None
    press, tab = _FROM_THE_LOBBY[word]
    opens = page.keys.action_for(press)
    return Meaning(word, (opens,) if tab is None else (opens, Choose(tab)))


def _move(text: str, keys: Keys, cards: Cards, start: Marks) -> Meaning | None:
    """What the line means to the player whose turn it is, if it is about dice or a box."""
    if not text and cards.tumbling:
        return Meaning("stop", (ROLL,))
    if not text:
        return _score(cards, start) if start.pick else _roll(cards, start, start)
    if found := _DIGITS_AND_KEY.fullmatch(text.translate(AS_DIGITS)):
        return _by_keys(re.sub("[ ,]", "", found[1]), found[2], keys, cards, start)
    word, _, rest = text.lower().partition(" ")
    match word:
        case "roll" if rest in ("", "again"):
            return _roll(cards, start, start)
        case "roll" if rest in EVERY_DIE:
            return _roll(cards, start, Marks())
        case "keep":
            return _roll(cards, start, keeping(cards.game, _faces(rest)))
        case "score" if rest:
            return _pick(cards, start, Pick(place_of(rest, cards.game.rules)))
        case "score" if start.pick:
            return _score(cards, start)
    return None


def _by_keys(digits: str, letter: str, keys: Keys, cards: Cards, start: Marks) -> Meaning | None:
    game, holds = cards.game, [keys.action_for(digit) for digit in digits]
    last = action_of(letter, keys) if letter else ROLL
    names_one_twice = not cards.by_face and len(set(digits)) < len(digits)
    if names_one_twice or OTHER_KEY in holds or last is OTHER_KEY:
        return None
    if not game.dice and (holds or isinstance(last, Pick)):
        raise Refused("Roll first.")
    marks = start
    for hold in holds if game.rolls_left or last == ROLL else ():
        try:
            marks = marked(game, marks, hold)
        except Refused as refusal:
            return Meaning("", (hold,), start, str(refusal), only_dice=not letter)
    if isinstance(last, Pick):
        return _pick(cards, marks, last)
    if last == ROLL:
        return _roll(cards, start, marks)._replace(one_key=bool(letter), only_dice=not letter)
    label = next(key.label for key in keys.every if key.action == last)
    return Meaning(label, (marks, last), marks, one_key=True) if holds else None


def _roll(cards: Cards, start: Marks, marks: Marks) -> Meaning:
    does = "roll" if cards.game.rolls_left else ""
    return Meaning(does, (ROLL,) if marks.held == start.held else (marks, ROLL), marks)


def _pick(cards: Cards, marks: Marks, pick: Pick) -> Meaning:
    try:
        return _score(cards, marked(cards.game, marks, pick))
    except Refused as refusal:
        return Meaning("", (pick,), Marks(marks.held), str(refusal))


def _score(cards: Cards, marks: Marks) -> Meaning:
    return Meaning(scoring(cards.game, marks.pick), (Fill(marks.pick),), marks)


def _faces(text: str) -> tuple[int, ...]:
    if text in _NO_DICE:
        return ()
    if text in EVERY_DIE:
        raise Refused("To keep all five, score them, as in score twos.")
    if not _FACES.fullmatch(digits := re.sub("[ ,]", "", text)):
        raise Refused("Name each die to keep by its face, as in keep 555, or keep none.")
    return tuple(map(int, digits))
