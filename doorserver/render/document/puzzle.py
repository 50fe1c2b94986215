"""A drill's question, and then its answers."""

from collections.abc import Iterator

from doorserver.pages.table import Puzzle
from doorserver.render.document.nodes import Node, el


def puzzle(it: Puzzle) -> Iterator[Node]:
    yield el("p.dim", it.heading)
    yield el("p", it.story)
    if it.answers:
        heading = el("li.dim", el("span", "Answers"), "expected total")
        yield el("ol.lines.hint", heading, *(_answer(it, at) for at in range(len(it.answers))))


def _answer(it: Puzzle, place: int) -> Node:
    answer = it.answers[place]
    return el(
        "li",
        el("span", answer.choice),
        el("em", "yours") if place == it.own else None,
        el("small.dim", answer.against(it.answers[0])),
        el("b", f"{answer.expected:.1f}"),
    )
