"""What a table answers in lines: to words that only ask, and to moves that are misused."""

from doorserver.errors import Refused
from doorserver.names import fold
from doorserver.pages.page import Page
from doorserver.pages.table import Cards, GameOver, Play, Puzzle, TableBody
from doorserver.render.input import boxes
from doorserver.render.lines import cards
from doorserver.render.lines.table import time_left, what_to_type
from doorserver.render.lines.turn import still_held
from doorserver.render.phrases import SEED_COMES_LATER, one_of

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


def answer_to(word: str, rest: str, page: Page, body: TableBody) -> list[str]:
    """Empty if it is not one of the words that only ask."""
    match word:
        case "card" | "cards":
            return list(cards.card(body.cards, _seat(rest, body.cards)))
        case "totals" | "total" | "scores" if not rest:
            return [f"{cards.totals(body.cards)} {time_left(body)}"]
        case "dice" if not rest:
            return [page.status, still_held(body)]
        case "hash" | "seed" if not (rest or isinstance(body.beside, Puzzle)):
            return [_seal(body)]
    return []


def refuse_misuse(word: str, rest: str, page: Page, body: TableBody) -> None:
    """Raises Refused if a line that is no command was meant as a move."""
    game, beside = body.cards.game, body.beside
    if not body.your_turn:
        if word not in ("roll", "keep", "hold", "score", "hint"):
            return
        if isinstance(beside, Play):
            raise Refused(what_works(page, beside))
        over = "It is answered" if isinstance(beside, Puzzle) else "The game is over"
        raise Refused(f"{over}. Enter goes on.")
    if word in ("hold", "roll", "reroll"):
        raise Refused("Nothing was done. keep 555 keeps those faces, and rolls the rest.")
    if word == "score":
        best = cards.best_boxes(game) if game.dice else ""
        raise Refused(f"Name the box, as in score twos. {best}")
    if word.isalpha() and (named := boxes.exactly_named(f"{word} {rest}", game.rules)):
        raise Refused(f"To fill that box, type: score {named[0].label}")


def what_works(page: Page, play: Play) -> str:
    if play.your_turn:
        return "Try roll, keep 555, score twos, card, say hello or help."
    return f"It is not your turn. {what_to_type(page, play)}"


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
