"""Small things that several bodies have."""

import re
from collections.abc import Iterable, Sequence
from json import JSONEncoder
from typing import NamedTuple

from attrs import astuple

from doorserver.model.cues import Hands, worded
from doorserver.model.news import Remark
from doorserver.model.rows import Overview
from doorserver.pages.actions import Action
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import Key
from doorserver.render import phrases
from doorserver.term.frame import TAIL, recent
from doorserver.term.pipes import coloured
from doorserver.term.style import foreground
from doorserver.text import capitalised, visible

Attribute = str | int | bool | None  # one that is None is left out
as_json = JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Node(NamedTuple):
    json: str  # `[tag, attributes, *children]`, or `{"part": name}`
    parts: tuple[tuple[str, str], ...] = ()  # the name and JSON of each, within it
    taps: tuple[tuple[str, Action], ...] = ()  # what the browser calls each button, and its action


Child = Node | str | None


def el(
    kind: str, *children: Child, tap: Action | None = None, part: str = "", **given: Attribute
) -> Node:
    """`kind` is a tag and its classes, as in "p.note". Children that are empty are left out.

    A `part` is sent by itself, and only when it changes. A browser keeps an element from one
    document to the next for as long as its `key` stays. A button with no `tap` is disabled, but
    can still have the focus, unless `data_does` names something that the page does by itself.
    """
    tag, _, classes = kind.partition(".")
    attributes = {"class": classes.replace(".", " ")} if classes else {}
    for name, value in given.items():
        if value is not None:
            text = str(value).lower() if isinstance(value, bool) else visible(str(value))
            attributes[name.rstrip("_").replace("_", "-")] = text
    parts: tuple[tuple[str, str], ...] = ()
    taps: tuple[tuple[str, Action], ...] = ()
    if tap:
        attributes["data-tap"] = target = _target(tap, attributes)
        taps = ((target, tap),)
    elif tag == "button" and "data-does" not in attributes:
        attributes["aria-disabled"] = "true"
    pairs = ",".join([f'"{name}":{as_json(text)}' for name, text in attributes.items()])
    pieces = [f'["{tag}",{{{pairs}}}']
    for child in children:
        if isinstance(child, Node):
            pieces.append(child.json)
            parts += child.parts
            taps += child.taps
        elif child:
            pieces.append(as_json(visible(child)))
    whole = ",".join(pieces) + "]"
    if part:
        return Node(place_of(part).json, (*parts, (f"#{part}", whole)), taps)
    return Node(whole, parts, taps)


def place_of(part: str) -> Node:
    """Stands for a part that is made elsewhere."""
    return Node(f'{{"part":{as_json(part)}}}')


def with_parts(node: Node, others: Iterable[Node]) -> Node:
    """A node that has the places of these parts, and now brings them with it."""
    json, parts, taps = node
    for other in others:
        parts += other.parts
        taps += other.taps
    return Node(json, parts, taps)


def _target(action: Action, attributes: dict[str, str]) -> str:
    """Its key, or else its action in words.

    A switch is named with what it sets, so that a second tap on a stalled line undoes nothing.
    """
    name = attributes.get("key") or " ".join(
        map(str, (type(action).__name__, *astuple(action)[:1]))
    )
    return f"{name} {attributes['data-sets']}" if "data-sets" in attributes else name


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
    """Side by side where there is room, and otherwise one below the other."""
    return Sections((el("div.column", *first), el("div.column", *second)), kind="columns")


def name(text: str) -> Node:
    return el("bdi", text)


def names(several: Sequence[str]) -> Node:
    return el("span.names", *[it for each in several for it in (", ", name(each))][1:])


def unseen(text: str) -> Node:
    """For a screen reader alone."""
    return el("span.unseen", text)


def for_buttons(text: str) -> str:
    return worded(text, Hands.BUTTONS)


def label_of(key: Key) -> str:
    return key.button or capitalised(key.label)


def button(key: Key, kind: str = "") -> Node:
    types = "" if key.takes_text else None  # so that a phone can open its keyboard in the tap
    return el(
        f"button.{kind}".rstrip("."),
        label_of(key),
        tap=key.action,
        data_key=letter(key),
        data_types=types,
    )


def letter(key: Key) -> str | None:
    """What is shown to those who have a keyboard."""
    return key.shown if len(key.shown) == 1 else None


def section(heading: str, *children: Child, part: str = "") -> Node:
    return el("section", el("h2", heading), *children, part=part)


def sentence(kind: str, text: str, part: str = "") -> Node | None:
    """Its rows never break among five dice."""
    if not (words := for_buttons(text)):
        return None
    pieces = _FACES.split(words)
    kept = (el("span.whole", it) if at % 2 else it for at, it in enumerate(pieces))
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
def remark(it: Remark) -> Node:
    if it.name:
        return el("p.remark", el("b", name(it.name), ":"), " ", name(it.text))
    return el("p.commentary", it.text)


def talk(remarks: Sequence[Remark], heading: str = "Talk") -> Node | None:
    return section(heading, *map(remark, remarks), part="talk") if remarks else None


def motd(text: str) -> Node | None:
    """In the bright twin of each of the sysop's colours, as the dim ones are too dark here."""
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
