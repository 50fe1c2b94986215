"""What several bodies have: names, buttons, sentences, talk, high scores and pictures."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.cues import Hands, worded
from doorserver.model.news import Remark
from doorserver.model.rows import Overview
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import Key
from doorserver.render import phrases
from doorserver.render.document.elements import Child, Node, el
from doorserver.term.frame import TAIL, recent
from doorserver.term.pipe_codes import coloured
from doorserver.term.style import foreground
from doorserver.text import capitalised

_MOTD_LINES, _MOTD_CELLS = 3, 240
_FACES = re.compile(r"\b([1-6](?: [1-6]){4})\b")


class Sections(NamedTuple):
    """A body's share of the window. Only `main` and `below` scroll."""

    main: Sequence[Child]
    above: Child = None
    below: Child = None
    dock: Sequence[Child] = ()  # under the thumb, and before the page's other keys
    corner: Sequence[Child] = ()  # beside the title
    place: str = ""  # `main` goes back to its top when this changes
    kind: str = "plain"  # the page's class, by which the style sheets lay it out


def two_columns(first: Sequence[Child], second: Sequence[Child]) -> Sections:
    """A body in two columns: side by side where there is room, and otherwise one below another."""
    return Sections((el("div.column", *first), el("div.column", *second)), kind="columns")


def name(text: str) -> Node:
    return el("bdi", text)


def names(several: Sequence[str]) -> Node:
    return el("span.names", *[child for each in several for child in (", ", name(each))][1:])


def unseen(text: str) -> Node:
    """Text for a screen reader alone."""
    return el("span.unseen", text)


def for_buttons(text: str) -> str:
    return worded(text, Hands.BUTTONS)


def label_of(key: Key) -> str:
    return key.button or capitalised(key.label)


def button(key: Key, kind: str = "") -> Node:
    types = "" if key.takes_text else None  # so that a phone can open its keyboard in the tap
    kind = f"button.{kind}" if kind else "button"
    return el(kind, label_of(key), tap=key.action, data_key=letter(key), data_types=types)


def letter(key: Key) -> str | None:
    """The key's letter, which is shown to those who have a keyboard."""
    return key.shown if len(key.shown) == 1 else None


def section(heading: str, *children: Child, part: str = "") -> Node:
    return el("section", el("h2", heading), *children, part=part)


def sentence(kind: str, text: str, part: str = "") -> Node | None:
    """A sentence, whose rows never break among five dice; or None if there are no words."""
    if not (words := for_buttons(text)):
        return None
    pieces = _FACES.split(words)
    kept = (el("span.whole", piece) if at % 2 else piece for at, piece in enumerate(pieces))
    return el(kind, *kept, key=kind, part=part)


def top_scores(top: TopScores) -> Node:
    rows = [
        el(
            "li.new" if entry.game == top.new_game else "li",
            el("span.rank", str(entry.rank)),
            name(entry.name),
            el("em", "new") if entry.game == top.new_game else None,
            el("b", str(entry.score)),
        )
        for entry in top.entries
    ]
    listed = el("ol.lines", *rows) if rows else el("p.dim", phrases.NO_SCORES)
    return section(top.title, listed, part="top")


def online(overview: Overview) -> Node:
    rows = [el("li", name(who), el("span.dim", doing)) for who, doing in overview.online]
    listed = el("ul.lines", *rows) if rows else el("p.dim", phrases.NOBODY_ON)
    return section(phrases.online_heading(overview), listed, part="online")


@recent(8192)
def remark(said: Remark) -> Node:
    if said.name:
        return el("p.remark", el("b", name(said.name), ":"), " ", name(said.text))
    return el("p.commentary", said.text)


def talk(remarks: Sequence[Remark], heading: str = "Talk") -> Node | None:
    return section(heading, *map(remark, remarks), part="talk") if remarks else None


def motd(text: str) -> Node | None:
    """The sysop's message, in the bright twin of each colour, as the dim ones are too dark here."""
    lines = []
    for line in coloured(text, _MOTD_CELLS)[:_MOTD_LINES]:
        spans = (
            el(f"span.ink-{foreground(style) % 8}", cells.replace(TAIL, ""))
            for cells, style in line.spans()
        )
        lines.append(el("p", *spans))
    return el("div.motd", *lines, part="motd") if lines else None


def picture(kind: str, name: str) -> Node:
    """One of the page's own files, which only adorns the words beside it."""
    return el(f"img.{kind}", src=f"static/{name}.svg", alt="")


def portrait(level: str | None) -> Node | None:
    return picture("portrait", f"bot-{level}") if level else None
