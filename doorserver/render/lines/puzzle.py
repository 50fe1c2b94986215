"""A drill in words: the question with the card that it is about, and then the answers."""

from doorserver.pages.page import Page
from doorserver.pages.table import Puzzle, TableBody
from doorserver.render.lines.cards import card, holds_and_pick
from doorserver.render.lines.said import Said, Script, sentence
from doorserver.term.style import GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE


def puzzle(page: Page, body: TableBody, it: Puzzle) -> Script:
    game = body.cards.game
    if it.answers:
        yield Said(it.story, WHITE)
        yield from _answers(it)
        return
    _, *boxes = card(body.cards, game.seat)
    question = [
        (sentence(it.heading), LIGHT_CYAN),
        (page.status, LIGHT_GREEN),
        *((text, GREY) for text in boxes),
        (it.story, WHITE),
        (what_answers(it) if it.roll else "", GREY),
    ]
    # Two drills running may share a sentence, and each must be heard whole.
    yield from (Said(text, style, (game, text)) for text, style in question)
    yield from holds_and_pick(body)


def what_answers(it: Puzzle) -> str:
    if it.roll:
        return "Type keep and the faces, or score and a box."
    return "Type score and a box."


def _answers(it: Puzzle) -> Script:
    best = it.answers[0]
    for place, answer in enumerate(it.answers):
        whose = ", your answer" if place == it.own else ""
        worth = f"{answer.choice}{whose}, expects {answer.expected:.1f}"
        if place:
            yield Said(f"Then {worth}, which is {best.expected - answer.expected:.1f} less.")
        else:
            yield Said(f"Best: {worth}.", LIGHT_GREEN)
