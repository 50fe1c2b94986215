"""The elements of a document, and their JSON."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import astuple

from doorserver.pages.actions import Action
from doorserver.term.showable import Document
from doorserver.text import visible

Attribute = str | int | bool | None  # one that is None is left out


class Node(NamedTuple):
    tag: str
    attributes: dict[str, Attribute]
    children: tuple["Node | str", ...]
    action: Action | None  # what a tap on it asks for
    part: str  # if it has this name, it is sent by itself, and only when it changes

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            if isinstance(child, Node):
                yield from child.walk()

    @property
    def target(self) -> str:
        """What the browser calls it when it is tapped: its key, or else its action in words.

        A switch is named with what it sets, so that a second tap on a stalled line undoes nothing.
        """
        assert self.action
        words = " ".join(map(str, (type(self.action).__name__, *astuple(self.action)[:1])))
        name, sets = self.attributes.get("key") or words, self.attributes.get("data-sets")
        return str(name) if sets is None else f"{name} {_text(sets)}"


Child = Node | str | None


def el(
    kind: str, *children: Child, tap: Action | None = None, part: str = "", **given: Attribute
) -> Node:
    """`kind` is a tag and its classes, as in "p.note". Children that are empty are left out.

    A browser keeps an element from one document to the next for as long as its `key` stays.
    """
    tag, *classes = kind.split(".")
    named = {name.rstrip("_").replace("_", "-"): value for name, value in given.items()}
    attributes = {"class": " ".join(filter(None, classes)) or None, **named}
    return Node(tag, attributes, tuple(filter(None, children)), tap, part)


def as_json(root: Node, works: Callable[[Action], bool], lit: Action | None) -> Document:
    """Each element is `[tag, attributes, *children]`, and a part is `{"part": name}` in place.

    A button whose action does not work now is disabled, but can still have the focus. Those
    whose action is `lit` are marked as what Enter will do.
    """
    parts: dict[str, object] = {}

    def written(node: Node | str) -> object:
        if isinstance(node, str):
            return visible(node)
        attributes = {name: _text(it) for name, it in node.attributes.items() if it is not None}
        if node.action and works(node.action):
            attributes["data-tap"] = node.target
        elif node.action:
            attributes.setdefault("key", node.target)
        if lit and node.action == lit:
            attributes["data-lit"] = ""
        if node.tag == "button" and "data-tap" not in attributes:
            attributes["aria-disabled"] = "true"
        element = [node.tag, attributes, *map(written, node.children)]
        if not node.part:
            return element
        parts[f"#{node.part}"] = element
        return {"part": node.part}

    return {"view": written(root), **parts}


def _text(value: Attribute) -> str:
    return str(value).lower() if isinstance(value, bool) else visible(str(value))
