"""What lines do with a line that is no whole command: answer it, make it out, or give help."""

import re

from doorserver.errors import Refused
from doorserver.model.names import fold
from doorserver.pages import actions
from doorserver.pages.actions import Action, Answer, Choose, Open, Say
from doorserver.pages.blocks import Blocks, Choices, Facts, ListBody
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.keys import Key, Keys
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import Cards, GameOver, Play, Puzzle, TableBody
from doorserver.render.grammar import exactly_named, offered
from doorserver.render.lines import blocks, table
from doorserver.render.lines.blocks import key_bar, listed, sentence
from doorserver.render.lines.table import time_left, what_answers, what_to_type
from doorserver.render.phrases import SEED_COMES_LATER, one_of
from doorserver.text import quoted

_LEAVING = ("leave", "quit", "back", "exit")
_SHORTEST_PART = 3  # letters of a word that names a key, if it is not the label's first
_TABLE_WORDS = ("roll", "keep", "hold", "score", "card", "totals", "dice", "hint")
_MOVES = (
    "roll rolls the dice that are not held.",
    "keep 555 keeps those faces and rolls the rest. keep none rolls all five.",
    "score twos fills that box.",
    "card reads your card, and card with a name another's.",
    "totals, dice and again say how things stand.",
)
_ALSO = (
    "Also hint, say hello, tell and a name, resign, leave and hash. ? gives the keys and the rules."
)


def answer_to(line: str, page: Page) -> list[str]:
    """Empty unless the line is a question that the page itself can answer."""
    word, rest = _split(line)
    body = None if page.question else page.body
    if word == "help":
        return _help(page)
    if isinstance(body, TableBody):
        return _answer_at_table(word, rest, page, body)
    if isinstance(body, Blocks) and not rest and not _named(word, page):
        facts = (it.facts for it in body.every if isinstance(it, Facts) and it.on_request)
        if any(word == fact.term.lower() for listed in facts for fact in listed):
            return list(blocks.on_request(body))
    return []


def best_guess(line: str, page: Page, notices: Notices) -> tuple[Action, ...]:
    """Part of a command will do, as no line here is talk. Raises Refused, with what would work."""
    word, rest = _split(line)
    keys, body = page.active_keys, None if page.question else page.body
    if isinstance(body, TableBody):
        _refuse_misuse(word, rest, page, body)
    if isinstance(body, ListBody) and (action := _in_list(word, rest, body)):
        return (action,)
    if isinstance(body, LobbyBody) and (
        number := re.fullmatch(r"(?:\w+ )?([0-9]{1,5})", line.strip())
    ):
        raise Refused(f"Nothing here has the number {number[1]}.")
    match word, rest:
        case (("answer" | "accept" | "yes"), "") if not page.question and notices.invited:
            return (actions.SEE_INVITATION,)
        case (("go" | "start" | "ok"), "") if any(it.are_settings for it in _choices(page)):
            return (actions.CONFIRM,)
        case (("yes" | "no"), "") if page.question:
            return (keys.action_for(word[0].upper()),)
    if (key := _named(f"{word} {rest}", page)) and key.action:
        return (key.action,)
    key = _named("talk" if word == "say" else word, page)
    if key and key.action and key.takes_text:
        if key.action == actions.TALK and rest:
            return (Say(rest),)
        return (key.action, Answer(rest)) if rest else (key.action,)
    if word in _LEAVING and not rest and keys.action_for("Q") is not actions.OTHER_KEY:
        return (keys.action_for("Q"),)
    if word in (*_TABLE_WORDS, "say") and not page.question:
        raise Refused(f"{word} does nothing here. {what_works(page)}")
    talk = " To talk, begin with say." if keys.talks else ""
    raise Refused(f"{quoted(line.strip()[:20])} is not a command here. {what_works(page)}{talk}")


def _split(line: str) -> tuple[str, str]:
    word, _, rest = " ".join(line.split()).partition(" ")
    return word.lower(), rest


def what_works(page: Page) -> str:
    body = None if page.question else page.body
    if isinstance(body, TableBody) and isinstance(body.beside, Play):
        return _what_works_in_play(page, body.beside)
    if isinstance(body, TableBody) and isinstance(body.beside, Puzzle) and body.your_turn:
        return what_answers(body.beside)
    choices = _choices(page)
    if any(block.are_settings for block in choices):
        return f"Try a setting's key or name by itself, {key_bar(page.keys)}"
    is_menu = choices and not page.keys.has_line
    return f"Try {key_bar(Keys.of(*page.keys.every) if is_menu else page.active_keys)}"


def _choices(page: Page) -> list[Choices]:
    return list(page.body.choices) if isinstance(page.body, Blocks) and not page.question else []


def _in_list(word: str, rest: str, body: ListBody) -> Action | None:
    typed = _parts(f"{word} {rest}")
    tabs = [place for place, label in enumerate(body.tabs) if _parts(label)[: len(typed)] == typed]
    if typed and len(tabs) == 1:
        return Choose(tabs[0])
    if word not in ("open", "review", "profile", "join", "watch") or not rest:
        return None
    if body.picked is None or not body.items:
        raise Refused("This list has nothing to open.")
    numbers = [str(body.start.item + row + 1) for row in range(len(body.items))]
    if rest not in numbers:
        raise Refused(f"This page has numbers {numbers[0]} to {numbers[-1]}.")
    return Open(numbers.index(rest))


def _named(text: str, page: Page) -> Key | None:
    """The key with that label, or the only one whose label has all these words."""
    typed = _parts(text)
    keys = [*offered(page), *(it.key for block in _choices(page) for it in block.options)]
    labelled = [(key, _parts(key.label)) for key in keys if key.action]
    found = [key for key, label in labelled if "".join(typed) == "".join(label)]
    found = found or [key for key, label in labelled if typed == label[:1]]
    if not found and len(text.strip()) >= _SHORTEST_PART:
        found = [key for key, label in labelled if set(typed) <= set(label)]
    return found[0] if typed and len({key.action for key in found}) == 1 else None


def _parts(label: str) -> list[str]:
    return re.findall(r"\w+", label.lower())


def _help(page: Page) -> list[str]:
    keys = page.active_keys
    body = None if page.question else page.body
    if isinstance(body, TableBody) and isinstance(body.beside, Play):
        return [*_MOVES, _ALSO]
    if isinstance(body, TableBody) and body.your_turn:
        return [*_MOVES, key_bar(keys)]
    about = blocks.on_request(body) if isinstance(body, Blocks) else ()
    return [*about, key_bar(keys), *_unlisted(keys), "Type a key or its word. again repeats."]


def _unlisted(keys: Keys) -> list[str]:
    shown = {key for bar in keys.bars for key in bar}
    others = [it for it in keys.every if it.help and it.action and it not in shown]
    return [sentence(f"Also {listed(f'{it.shown} {it.label}' for it in others)}")] if others else []


def _answer_at_table(word: str, rest: str, page: Page, body: TableBody) -> list[str]:
    """Empty if it is not one of the words that only ask."""
    match word:
        case "card" | "cards":
            return list(table.card(body.cards, _seat(rest, body.cards)))
        case "totals" | "standings" if isinstance(body.beside, Play) and body.beside.field:
            return [table.standings(body.beside.field), time_left(body)]
        case "totals" | "total" | "scores" if not rest:
            return [f"{table.totals(body.cards)} {time_left(body)}"]
        case "dice" if not rest:
            return [page.status, table.still_held(body)]
        case "hash" | "seed" if not (rest or isinstance(body.beside, Puzzle)):
            return [_seal(body)]
    return []


def _refuse_misuse(word: str, rest: str, page: Page, body: TableBody) -> None:
    """Raises Refused if a line that is no command was meant as a move."""
    game, beside = body.cards.game, body.beside
    if not body.your_turn:
        if word not in ("roll", "keep", "hold", "score", "hint"):
            return
        if isinstance(beside, Play):
            raise Refused(_what_works_in_play(page, beside))
        over = "It is answered" if isinstance(beside, Puzzle) else "The game is over"
        raise Refused(f"{over}. Enter goes on.")
    if word in ("hold", "roll", "reroll"):
        raise Refused("Nothing was done. keep 555 keeps those faces, and rolls the rest.")
    if word == "score":
        best = table.best_boxes(game) if game.dice else ""
        raise Refused(f"Name the box, as in score twos. {best}")
    if word.isalpha() and (named := exactly_named(f"{word} {rest}", game.rules)):
        raise Refused(f"To fill that box, type: score {named[0].label}")


def _what_works_in_play(page: Page, play: Play) -> str:
    if play.your_turn:
        return "Try roll, keep 555, score twos, card, say hello or help."
    return f"It is not your turn. {what_to_type(page, play)}"


def _seat(name: str, cards: Cards) -> int:
    if not name:
        return cards.game.seat if cards.own is None else cards.own
    wanted, names = fold(name), [fold(it) for it in cards.names]
    seats = [seat for seat, it in enumerate(names) if it == wanted]
    seats = seats or [seat for seat, it in enumerate(names) if it.startswith(wanted)]
    if len(seats) != 1:
        raise Refused(f"Whose card: {one_of(cards.names)}?")
    return seats[0]


def _seal(body: TableBody) -> str:
    match body.beside:
        case Play(hash=digest):
            return f"The dice are sealed with the hash {digest}."
        case GameOver(seed=seed, hash=digest):
            told = f"The seed was {seed}." if seed else SEED_COMES_LATER
            return f"The hash is {digest}. {told}"
    return "The review has the seed and the hash. Q goes back to it."
