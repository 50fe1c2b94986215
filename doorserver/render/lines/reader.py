"""Takes a caller's input a line at a time. Nothing in a line acts before its Enter.

A line that is no whole command is answered from the page, or guessed at, or met with help.
"""

import re
from collections import deque

from doorserver.errors import Refused
from doorserver.model.names import fold
from doorserver.model.news import TALK_LIMIT
from doorserver.pages import actions
from doorserver.pages.actions import Action, Answer, Choose, Open, Say
from doorserver.pages.blocks import Blocks, Choices, Facts, ListBody
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.keys import Key, Keys
from doorserver.pages.page import Notices, Page
from doorserver.pages.presses import DOWN, ENTER, REDRAW, SWITCH_LINES, TAB, UP, edited
from doorserver.pages.table import Cards, GameOver, Play, Puzzle, TableBody
from doorserver.render.grammar import Steps, exactly_named, first_word, meaning_of, offered
from doorserver.render.lines import blocks, lobby, table
from doorserver.render.lines.blocks import key_bar, listed, sentence
from doorserver.render.lines.narrator import Narrator
from doorserver.render.phrases import SEED_COMES_LATER, one_of
from doorserver.term.terminal import Keystroke
from doorserver.text import quoted

_LINE_LIMIT = 256  # characters; the rest of a longer line is dropped
_RECALLING = (UP, DOWN)  # elsewhere they bring back the last line, so here they must not pick a box
_AGAIN = ("again", "look", "repeat")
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


def take(keys: deque[Keystroke], narrator: Narrator, page: Page, notices: Notices) -> Steps:
    """What the next whole line means, or the next key that types nothing."""
    while keys and (text := edited(narrator.typed, keys[0].press, _LINE_LIMIT)) is not None:
        narrator.typed = text
        keys.popleft()
    if not keys:
        return ()
    stroke = keys.popleft()
    press = stroke.press
    if press == ENTER:
        return _entered(narrator, page, notices)
    if not narrator.typed and keys and keys[0] == stroke._replace(press=ENTER):
        keys.popleft()  # netcat can send no key without one
    if press == SWITCH_LINES:
        return (actions.LINES_OR_SCREEN,)
    if press == REDRAW:
        narrator.start_again()
    elif press == TAB and notices.invited:
        return (actions.SEE_INVITATION,)
    elif isinstance(press, str) and press not in _RECALLING:
        return (page.active_keys.action_for(press),)
    return ()


def _entered(narrator: Narrator, page: Page, notices: Notices) -> Steps:
    typed, prompt = narrator.typed, None if page.question else page.prompt
    narrator.entered("" if prompt and prompt.secret else typed)
    if prompt:
        if typed and prompt.prose:
            _talked(narrator, typed, prompt.limit)
        return (Answer(typed),)
    try:
        steps = _steps_of(typed, narrator, page, notices)
    except Refused as refusal:
        narrator.answers.append(str(refusal))
        return ()
    match steps:
        case (Say(text),):
            _talked(narrator, text, TALK_LIMIT)
        case (Open(row),) if isinstance(page.body, LobbyBody):
            if not narrator.has_said(lobby.numbering(page.body, row)):
                narrator.answers.append("The numbers have changed.")
                narrator.start_again()
                return ()
    return steps


def _talked(narrator: Narrator, text: str, limit: int) -> None:
    narrator.was_talk = True
    if len(text) > limit:
        narrator.answers.append(f"Only the first {limit} characters were taken.")


def _steps_of(typed: str, narrator: Narrator, page: Page, notices: Notices) -> Steps:
    body = page.body
    if not typed and isinstance(body, TableBody) and body.your_turn and body.cards.game.dice:
        return ()  # here nothing has said what Enter will do
    if typed.strip().lower() in _AGAIN:
        narrator.start_again()
        return ()
    if answers := _answers_to(typed, page):
        narrator.answers += answers
        return ()
    if meant := meaning_of(typed, page):
        return meant.steps
    return _best_guess(typed, page, notices) if typed.strip() else (actions.OTHER_KEY,)


def _answers_to(typed: str, page: Page) -> list[str]:
    """The sentences that answer a line, if it is a question that the page itself can answer."""
    (word, rest), body = first_word(typed), page.active_body
    if word == "help":
        return _help(page)
    if isinstance(body, TableBody):
        return _answers_at_table(word, rest, page, body)
    if isinstance(body, Blocks) and not rest and not _named(word, page):
        unread = (block for block in body.every if isinstance(block, Facts) and block.on_request)
        if any(word == fact.term.lower() for block in unread for fact in block.facts):
            return list(blocks.on_request(body))
    return []


def _best_guess(typed: str, page: Page, notices: Notices) -> Steps:
    """What part of a command asks for. Raises Refused, with what would work, if it is unclear."""
    word, rest = first_word(typed)
    keys, body = page.active_keys, page.active_body
    if isinstance(body, TableBody):
        _refuse_misuse(word, rest, page, body)
    if isinstance(body, ListBody) and (action := _in_list(word, rest, body)):
        return (action,)
    number = re.fullmatch(r"(?:\w+ )?([0-9]{1,5})", typed.strip())
    if number and isinstance(body, LobbyBody):
        raise Refused(f"Nothing here has the number {number[1]}.")
    match word, rest:
        case (("answer" | "accept" | "yes"), "") if not page.question and notices.invited:
            return (actions.SEE_INVITATION,)
        case (("go" | "start" | "ok"), "") if _has_settings(page):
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
        raise Refused(f"{word} does nothing here. {_what_works(page)}")
    talk = " To talk, begin with say." if keys.talks else ""
    raise Refused(f"{quoted(typed.strip()[:20])} is not a command here. {_what_works(page)}{talk}")


def _what_works(page: Page) -> str:
    match page.active_body:
        case TableBody(beside=Play(your_turn=True)):
            return "Try roll, keep 555, score twos, card, say hello or help."
        case TableBody(beside=Play() as play):
            return f"It is not your turn. {table.what_to_type(page, play)}"
        case TableBody(beside=Puzzle(your_turn=True) as puzzle):
            return table.what_answers(puzzle)
    if _has_settings(page):
        return f"Try a setting's key or name by itself, {key_bar(page.keys)}"
    is_menu = _choices(page) and not page.keys.has_line
    return f"Try {key_bar(Keys.of(*page.keys.every) if is_menu else page.active_keys)}"


def _choices(page: Page) -> list[Choices]:
    return list(body.choices) if isinstance(body := page.active_body, Blocks) else []


def _has_settings(page: Page) -> bool:
    return any(block.are_settings for block in _choices(page))


def _in_list(word: str, rest: str, body: ListBody) -> Action | None:
    words = _words(f"{word} {rest}")
    tabs = [place for place, label in enumerate(body.tabs) if _words(label)[: len(words)] == words]
    if words and len(tabs) == 1:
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
    words = _words(text)
    keys = [*offered(page), *(option.key for block in _choices(page) for option in block.options)]
    labelled = [(key, _words(key.label)) for key in keys if key.action]
    found = [key for key, label in labelled if "".join(words) == "".join(label)]
    found = found or [key for key, label in labelled if words == label[:1]]
    if not found and len(text.strip()) >= _SHORTEST_PART:
        found = [key for key, label in labelled if set(words) <= set(label)]
    return found[0] if words and len({key.action for key in found}) == 1 else None


def _words(label: str) -> list[str]:
    return re.findall(r"\w+", label.lower())


def _help(page: Page) -> list[str]:
    keys, body = page.active_keys, page.active_body
    if isinstance(body, TableBody) and isinstance(body.beside, Play):
        return [*_MOVES, _ALSO]
    if isinstance(body, TableBody) and body.your_turn:
        return [*_MOVES, key_bar(keys)]
    about = blocks.on_request(body) if isinstance(body, Blocks) else ()
    others = (key for key in keys.every if key.help and key.action and key not in keys.on_bars)
    named = listed(f"{key.shown} {key.label}" for key in others)
    also = sentence(f"Also {named}") if named else ""
    return [*about, key_bar(keys), also, "Type a key or its word. again repeats."]


def _answers_at_table(word: str, rest: str, page: Page, body: TableBody) -> list[str]:
    match word:
        case "card" | "cards":
            return list(table.card(body.cards, _seat(rest, body.cards)))
        case "totals" | "standings" if isinstance(body.beside, Play) and body.beside.field:
            return [table.standings(body.beside.field), table.time_left(body)]
        case "totals" | "total" | "scores" if not rest:
            return [f"{table.totals(body.cards)} {table.time_left(body)}"]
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
            raise Refused(_what_works(page))
        over = "It is answered" if isinstance(beside, Puzzle) else "The game is over"
        raise Refused(f"{over}. Enter goes on.")
    if word in ("hold", "roll", "reroll"):
        raise Refused("Nothing was done. keep 555 keeps those faces, and rolls the rest.")
    if word == "score":
        best = table.best_boxes(game) if game.dice else ""
        raise Refused(f"Name the box, as in score twos. {best}")
    if word.isalpha() and (named := exactly_named(f"{word} {rest}", game.rules)):
        raise Refused(f"To fill that box, type: score {named[0].label}")


def _seat(name: str, cards: Cards) -> int:
    if not name:
        return cards.game.seat if cards.own is None else cards.own
    wanted, names = fold(name), list(map(fold, cards.names))
    seats = [seat for seat, folded in enumerate(names) if folded == wanted]
    seats = seats or [seat for seat, folded in enumerate(names) if folded.startswith(wanted)]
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
