"""Ways to draw a page, for the tests of each rendering."""

import json

import pytest

from doorserver.model.players import UTF8
from doorserver.pages.page import Notices
from doorserver.render.cells.window import CellRendering
from doorserver.render.display import rendering_for
from doorserver.term.caps import Layout, TerminalCaps

BROWSER = TerminalCaps(UTF8, True, Layout.DOCUMENT)
SIZES = [(40, 22), (40, 24), (41, 23), (52, 22), (64, 22), (76, 22), (80, 23), (80, 24), (120, 40)]
every_size = pytest.mark.parametrize("size", SIZES, ids=str)


def drawn(page, caps):
    return rendering_for(caps).draw(page, Notices())


def text_of(page, caps):
    return "\n".join(it.text for it in drawn(page, caps).box.lines)


def parsed(document):
    return {name: json.loads(part) for name, part in document.items()}


def window(size, charset=UTF8, colour=True):
    return CellRendering(TerminalCaps.of(charset, colour).within(*size))


def as_text(frame):
    return "".join(line.text.rstrip() + "\n" for line in frame.box.lines)


def text_at(size, page, notices=None, **caps):
    return as_text(window(size, **caps).draw(page, notices or Notices()))


def scrolled(rendering, page, notices):
    """Each frame that PageDown leads to, from the first."""
    yield rendering.draw(page, notices)
    while to := rendering.scrolling(1, page, notices):
        rendering.scroll(to)
        yield rendering.draw(page, notices)


def all_text_at(size, page, notices=None):
    return "".join(map(as_text, scrolled(window(size), page, notices or Notices())))
