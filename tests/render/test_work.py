"""A key costs about the same in every rendering. Work is counted in calls, and not timed."""

import sys

import pytest

from doorserver.model.players import CP437, UTF8
from doorserver.pages.page import Notices
from doorserver.render.display import rendering_for
from doorserver.term.caps import COMMODORE, TerminalCaps
from doorserver.term.frame import Frame
from doorserver.term.painter import paint
from tests.render.drawing import BROWSER
from tests.render.samples import SAMPLES

WIDE = TerminalCaps.of(UTF8)
OTHERS = {
    "40 columns": TerminalCaps.of(CP437).within(40, 24),
    "big": WIDE.within(200, 60),
    "petscii": COMMODORE,
    "phone": BROWSER,
}


def calls(work):
    count = 0

    def note(_frame, event, _argument):
        nonlocal count
        count += event == "call"

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


def cost(caps, pages):
    """Of showing the last page, once all have been seen."""
    rendering, shown = rendering_for(caps), None

    def show(page):
        nonlocal shown
        old, shown = shown, rendering.draw(page, Notices())
        if isinstance(shown, Frame):
            paint(old, shown, caps)

    for page in (*pages, *pages[:-1]):
        show(page)
    return calls(lambda: show(pages[-1]))


def holding():
    page = SAMPLES["table"][0]
    return page, page._replace(body=page.body._replace(held=page.body.held ^ {0}))


@pytest.mark.parametrize("caps", OTHERS.values(), ids=OTHERS)
def test_a_hold_takes_about_the_work_of_a_wide_one(caps):
    assert 10 < cost(caps, holding()) < 1.5 * cost(WIDE, holding()) < 250
