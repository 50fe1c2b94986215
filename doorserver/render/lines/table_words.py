"""The words of a table: those that make a move, and those that only ask."""

import re

from doorserver.errors import Refused
from doorserver.names import fold
from doorserver.pages.actions import Keep, Pick
from doorserver.pages.page import Page
from doorserver.pages.presses import ENTER
from doorserver.pages.table import BOX_LETTERS, Cards, GameOver, Play, Puzzle, TableBody
from doorserver.render.lines import boxes, cards
from doorserver.render.lines.meaning import Meaning
from doorserver.render.lines.said import one_of
from doorserver.render.lines.table import time_left, what_to_type
from doorserver.render.lines.turn import still_held
from doorserver.render.phrases import SEED_COMES_LATER
from doorserver.rules.rulesets import DICE, Ruleset
from doorserver.text import quoted

TABLE_WORDS = ("roll", "keep", "hold", "score", "card", "totals", "dice", "hint")
MOVES = (
    "roll rolls the dice that are not held.",
    "keep 555 keeps those faces and rolls the rest. keep none rolls all five.",
    "score twos fills that box.",
    "card reads your card, and card with a name another's.",
    "totals, dice and again say how things stand.",
)
HELP = (
    *MOVES,
    "Also hint, say hello, resign, leave and hash. ? gives the keys and the rules.",
)
_NO_DICE = ("none", "nothing")
_EVERY_DIE = ("all", "all five", "all 5")


def at_table(word: str, rest: str, page: Page, body: TableBody) -> Meaning | None:
    """None if it is not one of the table's own words. Raises Refused if it is misused."""
    game, playing = body.cards.game, isinstance(body.beside, Play) or body.your_turn
    drilling = isinstance(body.beside, Puzzle)
    match word:
        case "card" | "cards":
            return Meaning(answer=cards.card(body.cards, _seat(rest, body.cards)))
        case "totals" | "total" | "scores" if not rest:
            return Meaning(answer=[f"{cards.totals(body.cards)} {time_left(body)}"])
        case "dice" if not rest:
            return Meaning(answer=[page.status, still_held(body)])
        case "hash" | "seed" if not (rest or drilling):
            return Meaning(answer=[_seal(body)])
        case "roll" | "keep" | "hold" | "score" if not playing:
            raise Refused(f"{'It is answered' if drilling else 'The game is over'}. Enter goes on.")
        case "roll" if not rest or rest.lower() == "again":
            return Meaning(["R"])
        case "roll" if rest.lower() in _EVERY_DIE:
            return Meaning([Keep(())])
        case "keep" if rest.lower() in _EVERY_DIE:
            raise Refused("To keep all five, score them, as in score twos.")
        case "hold" | "roll" | "reroll":
            raise Refused("Nothing was done. keep 555 keeps those faces, and rolls the rest.")
        case "keep":
            return Meaning([Keep(_faces(rest))])
        case "score" if rest:
            return Meaning([Pick(_box(rest, game.rules)), ENTER])
        case "score" if not body.cards.pick:
            best = cards.best_boxes(game) if game.dice else ""
            raise Refused(f"Name the box, as in score twos. {best}")
    if playing and (named := boxes.exactly_named(f"{word} {rest}", game.rules)) and word.isalpha():
        raise Refused(f"To fill that box, type: score {named[0].label}")
    return None


def what_works(page: Page, play: Play) -> str:
    if play.your_turn:
        return "Try roll, keep 555, score twos, card, say hello or help."
    return f"It is not your turn. {what_to_type(page, play)}"


def _faces(text: str) -> tuple[int, ...]:
    if text.lower() in _NO_DICE:
        return ()
    digits = re.sub("[ ,]", "", text)
    if not re.fullmatch(f"[1-6]{{1,{DICE}}}", digits):
        raise Refused("Name each die to keep by its face, as in keep 555, or keep none.")
    return tuple(map(int, digits))


def _box(text: str, rules: Ruleset) -> int:
    if len(text) == 1 and text.upper() in BOX_LETTERS:
        return BOX_LETTERS.index(text.upper())
    found = boxes.named(text, rules)
    if not found:
        raise Refused(f"No box is called {quoted(text)}. card lists them.")
    if len(found) > 1:
        raise Refused(f"That could be {one_of([box.label for box in found])}.")
    return rules.index[found[0].id]


def _seat(name: str, table: Cards) -> int:
    if not name:
        return table.game.seat if table.own is None else table.own
    wanted, names = fold(name), [fold(it) for it in table.names]
    seats = [seat for seat, it in enumerate(names) if it == wanted]
    seats = seats or [seat for seat, it in enumerate(names) if it.startswith(wanted)]
    if len(seats) != 1:
        raise Refused(f"Whose card: {one_of(table.names)}?")
    return seats[0]


def _seal(body: TableBody) -> str:
    match body.beside:
        case Play(hash=digest):
            return f"The dice are sealed with the hash {digest}."
        case GameOver(seed=seed, hash=digest):
            told = f"The seed was {seed}." if seed else SEED_COMES_LATER
            return f"The hash is {digest}. {told}"
    return "The review has the seed and the hash. Q goes back to it."
