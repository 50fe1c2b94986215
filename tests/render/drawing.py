"""Ways to draw a page, for the tests of each rendering."""

import pytest

from doorserver.model.charsets import UTF8
from doorserver.pages.page import Notices
from doorserver.render.display import rendering_for
from doorserver.render.narrow.narrow import Narrow
from doorserver.term.look import Layout, Look

BROWSER = Look(UTF8, True, Layout.DOCUMENT)
SIZES = [(40, 22), (40, 24), (41, 23), (52, 22), (63, 24), (64, 22), (74, 22), (79, 24), (80, 23)]
every_size = pytest.mark.parametrize("size", SIZES, ids=str)


def drawn(page, look):
    return rendering_for(look).draw(page, Notices())


def text_of(page, look):
    return "\n".join(it.text for it in drawn(page, look).lines)


def narrow(size, charset=UTF8, colour=True):
    columns, rows = size
    return Narrow(Look(charset, colour, Layout.NARROW, columns - 1, rows))


def narrow_text(size, page, notices=None, **look):
    frame = narrow(size, **look).draw(page, notices or Notices())
    return "".join(line.text.rstrip() + "\n" for line in frame.lines[: size[1]])
