"""What is said under the dice or beside them: the players, a hint, and a choice in a replay."""

from collections.abc import Sequence

from doorserver.names import short_apart
from doorserver.pages.actions import HINT, OTHER_KEY, SEAL
from doorserver.pages.table import Annotation, Cards, Play, Suggestion
from doorserver.render import phrases
from doorserver.render.art import banner
from doorserver.render.grid.overlays import HOW_TO_PLAY
from doorserver.render.grid.table.seal import hash_key
from doorserver.render.narrow.overlays import boxed
from doorserver.render.narrow.parts import CARD_CELLS, choice_in, picture, rule
from doorserver.render.strips import (
    Strip,
    Strips,
    apart,
    centred,
    clickable,
    flowed,
    length,
    side_by_side,
    strip,
    strips,
    wrapped,
)
from doorserver.rules.game import Game
from doorserver.term.look import Look
from doorserver.term.style import CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW, Style


def players(cards: Cards, about: Sequence[str], cells: int) -> Strips:
    """Two to a row, each with a word about them and their total. Names have what is left."""
    for room in range(cells // 2, 2, -1):
        entries = [
            _player(cards.game, seat, name, about[seat])
            for seat, name in enumerate(short_apart(cards.names, room))
        ]
        left, right = entries[::2], entries[1::2]
        first, second = (max(map(length, it), default=0) for it in (left, right))
        if first + 1 + second <= cells:
            break
    return side_by_side(left, min(max(first + 1, cells // 2), cells - second), right)


def _player(game: Game, seat: int, name: str, word: str) -> Strip:
    mark = (WHITE, ">") if seat == game.seat and not game.over else (GREY, " ")
    return strip(
        *mark, name, CYAN, f" {word}" if word else "", YELLOW, f" {game.cards[seat].total}"
    )


def talk_heading(play: Play, cells: int) -> Strip:
    """It ends in the start of the hash."""
    seal = strip(" ", *hash_key(play.hash), click=SEAL)
    title = f"{play.watchers} watching" if play.watchers else "talk"
    return rule(title, cells - length(seal)) + seal


def hint(suggestions: Sequence[Suggestion], cells: int) -> Strips:
    best, *others = suggestions
    cells = min(cells, CARD_CELLS)
    takes = strip(YELLOW, "X", CYAN, " takes the best", click=HINT)
    rows = flowed([strip(LIGHT_CYAN, "Hint: expected total"), takes], cells, 3)
    rows.append(choice(best, best, LIGHT_GREEN, cells))
    return rows + [choice(it, best, WHITE, cells) for it in others]


def choice(it: Suggestion, best: Suggestion, style: Style, cells: int) -> Strip:
    figures = strip(GREY, f" {it.expected:.1f}", CYAN, f" {it.against(best):>5}")
    return apart(strip(style, choice_in(it.choice, cells - length(figures))), figures, cells)


def annotation(it: Annotation, cells: int) -> Strips:
    return [
        rule(it.heading, cells),
        *wrapped(WHITE, it.story, cells=cells),
        *wrapped(GREY, f"Expected total after it: {it.expected:.1f}", cells=cells),
        *wrapped(YELLOW if it.better else LIGHT_GREEN, phrases.what_was_better(it), cells=cells),
    ]


def cheer(words: str, colours: str, look: Look, cells: int, large: bool) -> Strips:
    rows = picture(banner.banner(words, colours, look))
    if large and max(map(length, rows)) <= cells:
        return centred(rows, cells)
    return centred([strip(YELLOW, f"* * {words} * *")], cells)


def instructions(cells: int) -> Strips:
    """They stand in the card's place, and are as tall as the tallest."""
    rows = [
        *wrapped(WHITE, phrases.AIM, cells=CARD_CELLS - 4),
        *strips((YELLOW, f"{key:9}", GREY, what) for key, what in HOW_TO_PLAY.items()),
        strip(WHITE, "A (number) is what a box would pay."),
        strip(CYAN, "Any key goes on. ? gives the rules."),
    ]
    box = boxed(rows, CARD_CELLS, " How to play ")
    return centred((clickable(row, OTHER_KEY) for row in box), cells)
