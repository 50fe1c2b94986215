"""The portraits and the scenes: that each is whole, and that none is in the way of a game."""

import re

import pytest

from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.pages.actions import Choose
from doorserver.pages.page import Notices
from doorserver.pages.table import NEW_RECORD, Finale
from doorserver.render.art.endings import SCENES, SKETCHES, SMALL_SCENES
from doorserver.render.art.portraits import PORTRAITS, SMALL_PORTRAITS, portrait
from doorserver.render.display import rendering_for
from doorserver.rules.game import Rolled
from doorserver.solver.levels import LEVELS
from doorserver.term.caps import COMMODORE, TerminalCaps
from doorserver.term.keys import Click
from doorserver.term.painter import paint
from tests.render.drawing import BROWSER, drawn, parsed, text_of
from tests.render.table_samples import TABLE_PAGES

WIDE = [TerminalCaps.of(UTF8), TerminalCaps.of(CP437, colour=False), TerminalCaps.of(ASCII)]
SCREENS = [*WIDE, *(it.within(40, 24) for it in WIDE), WIDE[0].within(40, 22), COMMODORE]
ENDINGS = [name for name in TABLE_PAGES if name.startswith("game-")]


@pytest.mark.parametrize("caps", WIDE)
def test_every_bot_has_a_portrait_of_its_own(caps):
    assert len({tuple(portrait(level, caps)) for level in LEVELS}) == len(LEVELS)


def test_every_picture_is_a_rectangle_and_every_finale_has_each_form():
    assert {*SCENES} == {*SMALL_SCENES} == {*SKETCHES} == {*Finale}
    assert {len(row) for it in PORTRAITS.values() for row in it} == {16}
    assert {len(row) for it in SMALL_PORTRAITS.values() for row in it.splitlines()} == {9}
    scenes = (*SCENES.values(), *SMALL_SCENES.values())
    assert {len(row) for it in scenes for row in it.splitlines()} == {39}
    assert max(len(row) for it in SKETCHES.values() for row in it.splitlines()) <= 39


def test_no_cell_of_a_small_picture_has_two_colours():
    for picture in (*SMALL_PORTRAITS.values(), *SMALL_SCENES.values()):
        rows = picture.splitlines()
        cells = zip("".join(rows[::2]), "".join(rows[1::2]), strict=True)
        assert all(len({*it} - {"."}) <= 1 for it in cells), picture


@pytest.mark.parametrize("caps", SCREENS)
@pytest.mark.parametrize("name", ENDINGS)
def test_a_scene_hides_nothing_of_the_result(caps, name):
    page = TABLE_PAGES[name]
    over, text = page.body.beside, text_of(page, caps)
    assert all(re.search(rf"{it.place} +{re.escape(it.name)}", text) for it in over.standings)
    assert all(it in text for it in ("Game over", over.seed, *page.note.split()))


@pytest.mark.parametrize("name", ENDINGS)
def test_a_record_alone_is_told_to_one_who_cannot_see_its_scene(name):
    page = TABLE_PAGES[name]
    in_lines = [it.text for it in drawn(page, TerminalCaps()).lines]
    announced = parsed(drawn(page, BROWSER))["say"][1]
    is_record = page.body.beside.finale is Finale.RECORD
    assert (NEW_RECORD in in_lines, NEW_RECORD in announced) == (is_record, is_record)


@pytest.mark.parametrize("caps", WIDE)
def test_a_portrait_adds_no_byte_to_a_roll(caps):
    def cost(bots):
        page = TABLE_PAGES["table-bot"]
        cards = page.body.cards._replace(bots=bots)
        rolled = cards._replace(game=cards.game.apply(Rolled(1, (1, 1, 2, 4, 4))))
        pages = (page._replace(body=page.body._replace(cards=it)) for it in (cards, rolled))
        return len(paint(*(drawn(it, caps) for it in pages), caps))

    assert cost((None, "medium")) == cost(())


@pytest.mark.parametrize("caps", SCREENS)
def test_the_lobbys_talk_and_every_bot_fit_beside_four_seats(caps):
    text = text_of(TABLE_PAGES["seats-talk"], caps)
    assert all(it in text for it in ("Seat 4", "game C", "game D", "game E"))
    assert all(it.name in text for it in LEVELS.values())


@pytest.mark.parametrize(("caps", "x"), [(WIDE[0], 68), (COMMODORE, 34)])
def test_a_click_on_a_portrait_seats_that_bot(caps, x):
    page = TABLE_PAGES["seats-portraits"]
    assert rendering_for(caps).action_at(Click(x, 9), page, Notices()) == Choose(3)
