"""HTML elements as JSON, each with the parts that are sent apart and the actions of its buttons."""

from collections.abc import Iterable
from json import JSONEncoder
from typing import NamedTuple

from attrs import astuple

from doorserver.pages.actions import Action
from doorserver.text import visible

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
    """An element. `kind` is a tag and its classes, as in "p.note". Empty children are left out.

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
    """A node that stands for a part that is made elsewhere."""
    return Node(f'{{"part":{as_json(part)}}}')


def with_parts(node: Node, others: Iterable[Node]) -> Node:
    """A node that has the places of these parts, and now brings them with it."""
    json, parts, taps = node
    for other in others:
        parts += other.parts
        taps += other.taps
    return Node(json, parts, taps)


def _target(action: Action, attributes: dict[str, str]) -> str:
    """What the browser calls a button: its key, or else its action in words.

    A switch is named with what it sets, so that a second tap on a stalled line undoes nothing.
    """
    name = attributes.get("key")
    if not name:
        name = " ".join(map(str, (type(action).__name__, *astuple(action)[:1])))
    return f"{name} {attributes['data-sets']}" if "data-sets" in attributes else name
