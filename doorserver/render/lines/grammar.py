"""What a typed line means. A whole word wins, and any other line is keys, if it can be."""

import re

from doorserver.errors import Refused
from doorserver.pages.actions import CONFIRM, OTHER_KEY, SEE_INVITATION, Choose, Open, Pick, Typed
from doorserver.pages.bodies import FormBody, MenuBody, SeatsBody
from doorserver.pages.keys import Key, Keys
from doorserver.pages.lists import ListBody
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.presses import ENTER
from doorserver.pages.results import ReviewBody
from doorserver.pages.table import Play, Puzzle, TableBody
from doorserver.render.lines import bodies, puzzle, results, table_words
from doorserver.render.lines.meaning import Meaning
from doorserver.render.lines.said import key_bar, listed, sentence
from doorserver.render.words import SHORT_WORDS, action_of
from doorserver.text import quoted

# Holds and rolls, which spaces only part; then one key, or one whose screen reads the rest.
_MOVES = re.compile(r"([\d ,R+-]*)(T.*|[ZX?#].{0,2}|Q(?!U).{0,2}|.?) *", re.IGNORECASE)
_PARTING = re.compile(r"(?<=[1-6])[ ,]+(?=[1-6])|[ ,]+(?=R)|(?<=R) +", re.IGNORECASE)
_LOOKS_LIKE_WORDS = re.compile(rf"(?=.*[AEIOU]).*[A-Z]{{3}}.*|{SHORT_WORDS}", re.IGNORECASE)
_LEAVING = ("leave", "quit", "back", "exit")
_NOT_T_AND_TALK = ("thanks", "thank", "thx", "ty", "take", "tell", "that", "this", "time", "turn")
# What the lobby leads to by a tab of another screen, or by another word.
_FROM_THE_LOBBY = {
    "profile": "G3",
    "rank": "G3",
    "badges": "G5",
    "news": "W5",
    "log": "W7",
    "drills": "X",
}
_SHORTEST_PART = 3  # letters of a word that names a key, if it is not the label's first


def as_words(line: str, page: Page, notices: Notices) -> Meaning | None:
    """None if it is no command. Raises Refused, with what would work, if it is a wrong one."""
    word, _, rest = " ".join(line.split()).partition(" ")
    word, keys, body = word.lower(), page.active_keys, None if page.question else page.body
    if len(word) < 2:
        return None
    if isinstance(body, TableBody) and (meant := table_words.at_table(word, rest, page, body)):
        return meant
    if isinstance(body, ListBody) and (meant := _in_list(word, rest, body)):
        return meant
    match word, rest:
        case (("again" | "look" | "repeat"), ""):
            return Meaning(again=True)
        case "help", _:
            return Meaning(answer=_help(page))
        case (("answer" | "accept" | "yes"), "") if not page.question and notices.invited:
            return Meaning([SEE_INVITATION])
        case (("open" | "join" | "watch"), _) if isinstance(body, LobbyBody):
            if not re.fullmatch("[1-9]", rest):
                raise Refused("Type the number of a game or a table. again reads them.")
            return Meaning([rest])
        case _, "" if isinstance(body, LobbyBody) and word in _FROM_THE_LOBBY:
            return Meaning([*_FROM_THE_LOBBY[word]])
        case (("go" | "start" | "ok"), "") if isinstance(body, FormBody):
            return Meaning([ENTER])
        case (("hash" | "seed"), "") if isinstance(body, ReviewBody):
            return Meaning(answer=results.seal_of_review(body))
        case (("yes" | "no"), "") if page.question:
            return Meaning([word[0]])
    if (key := _named(f"{word} {rest}", page)) and key.action:
        return Meaning([key.action])
    key = _named(word, page) or (_named("talk", page) if word == "say" else None)
    if key and key.action and key.takes_text:
        return Meaning([key.action, Typed(rest), CONFIRM] if rest else [key.action])
    if word in _LEAVING and not rest and keys.action_for("Q") is not OTHER_KEY:
        return Meaning(["Q"])
    if word in (*table_words.TABLE_WORDS, "say") and not page.question:
        raise Refused(f"{word} does nothing here. {what_works(page)}")
    if word in _NOT_T_AND_TALK and keys.action_for("T") is not OTHER_KEY:
        raise Refused(f"{not_understood(line, page)} To talk, begin with say.")
    return None


def as_keys(line: str, page: Page) -> Meaning | None:
    """The Enter that ends a line is a key only by itself, or after a box's letter."""
    keys = page.active_keys
    if not line:
        return Meaning([ENTER])
    if keys.in_a_game:
        if not (found := _MOVES.fullmatch(line)):
            return None
        line = _PARTING.sub("", found[1]) + found[2]
        scores = len(found[2]) == 1 and isinstance(action_of(found[2], page), Pick)
        meant = Meaning([*line, ENTER] if scores else [*line])
    else:
        line = line.strip() or " "
        opens_prompt = any(key.takes_text and line[0].upper() in key.actions for key in keys.every)
        if _LOOKS_LIKE_WORDS.fullmatch(line) and not opens_prompt:
            return None
        meant = Meaning([*line])
    any_key_works = any(key.action is OTHER_KEY for bar in keys.bars for key in bar)
    return meant if any_key_works or action_of(line[0], page) is not OTHER_KEY else None


def not_understood(line: str, page: Page) -> str:
    return f"{quoted(line.strip()[:20])} is not a command here. {what_works(page)}"


def what_works(page: Page) -> str:
    body = None if page.question else page.body
    if isinstance(body, TableBody) and isinstance(body.beside, Play):
        return table_words.what_works(page, body.beside)
    if isinstance(body, TableBody) and isinstance(body.beside, Puzzle) and body.your_turn:
        return puzzle.what_answers(body.beside)
    if isinstance(body, MenuBody):
        return f"Try {key_bar(Keys.of(*page.keys.every))}"
    setting = "a setting's key or name by itself, " if isinstance(body, FormBody) else ""
    return f"Try {setting}{key_bar(page.active_keys)}"


def _in_list(word: str, rest: str, body: ListBody) -> Meaning | None:
    typed = _parts(f"{word} {rest}")
    tabs = [place for place, label in enumerate(body.tabs) if _parts(label)[: len(typed)] == typed]
    if len(tabs) == 1:
        return Meaning([Choose(tabs[0])])
    if word not in ("open", "review", "profile", "join", "watch") or not rest:
        return None
    if body.picked is None or not body.items:
        raise Refused("This list has nothing to open.")
    numbers = [str(body.start.item + row + 1) for row in range(len(body.items))]
    if rest not in numbers:
        raise Refused(f"This page has numbers {numbers[0]} to {numbers[-1]}.")
    return Meaning([Open(numbers.index(rest))])


def _named(text: str, page: Page) -> Key | None:
    """The key with that label, or the only one whose label has all these words."""
    typed = _parts(text)
    labelled = [(key, _parts(key.label)) for key in _offered(page) if key.action]
    found = [key for key, label in labelled if "".join(typed) == "".join(label)]
    found = found or [key for key, label in labelled if typed == label[:1]]
    if not found and len(text.strip()) >= _SHORTEST_PART:
        found = [key for key, label in labelled if set(typed) <= set(label)]
    return found[0] if typed and len({key.action for key in found}) == 1 else None


def _offered(page: Page) -> list[Key]:
    """The word that brought a question must not also answer it."""
    keys, body = page.active_keys, page.body
    shown = [key for bar in keys.bars for key in bar]
    if page.question:
        return shown
    options = body.options if isinstance(body, SeatsBody) else ()
    return [*keys.every, *shown, *(it.key for it in options)]


def _parts(label: str) -> list[str]:
    return re.findall(r"\w+", label.lower())


def _help(page: Page) -> list[str]:
    keys = page.active_keys
    if keys.in_a_game:
        if isinstance(page.body, TableBody) and isinstance(page.body.beside, Puzzle):
            return [*table_words.MOVES, key_bar(keys)]
        return list(table_words.HELP)
    about = bodies.about_form(page.body) if isinstance(page.body, FormBody) else []
    if isinstance(page.body, MenuBody) and not page.question:
        about = bodies.about_menu(page.body)
    return [*about, key_bar(keys), *_unlisted(keys), "Type a key or its word. again repeats."]


def _unlisted(keys: Keys) -> list[str]:
    shown = {key for bar in keys.bars for key in bar}
    others = [it for it in keys.every if it.help and it.action and it not in shown]
    return [sentence(f"Also {listed(f'{it.shown} {it.label}' for it in others)}")] if others else []
