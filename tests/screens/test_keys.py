"""One table of keys gives a screen's bar, help, clicks and actions, and no key is ever cut off."""

import importlib
import pkgutil

import pytest

from doorserver import screens
from doorserver.model.players import UTF8
from doorserver.pages.actions import BACK, OTHER_KEY
from doorserver.pages.keys import GO_BACK, Keys, key
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import BOX_LETTERS
from doorserver.render.cells.window import CellRendering
from doorserver.rules.game import MAX_SEATS
from doorserver.screens.account import options
from doorserver.screens.records import review
from doorserver.screens.table import keys as table_keys
from doorserver.screens.widgets.pager import Pager
from doorserver.term.caps import TerminalCaps
from tests.render.samples import SAMPLES, typed


def every_table_of_keys():
    yield pytest.param(review._keys(MAX_SEATS, has_sheet=True), id="review")
    account = (options._PASSWORD, options._LINK, options._UNLINK, options._DONE)
    yield pytest.param(Keys.of(*account), id="options")
    for found in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        for name, value in vars(importlib.import_module(found.name)).items():
            if isinstance(value, Keys):
                yield pytest.param(value, id=f"{found.name.partition('screens.')[2]}.{name}")


def drawn(page):
    return CellRendering(TerminalCaps.of(UTF8)).draw(page, Notices())


@pytest.mark.parametrize("keys", list(every_table_of_keys()))
def test_each_key_of_a_bar_is_shown_whole_and_a_click_on_it_is_that_key(keys):
    frame = drawn(Page("Any", None, keys))
    for y, bar in enumerate(keys.bars, 24 - len(keys.bars)):
        for it in bar:
            text = frame.box.lines[y].text
            label = it.label if f" {it.shown} {it.label}" in text else it.brief
            x = text.index(f" {it.shown} {label or it.label}") + 1
            assert frame.action_at(x, y) == it.action
            assert it.action == OTHER_KEY or all(
                keys.action_for(press) == action for press, action in it.actions.items()
            )


@pytest.mark.parametrize(
    "keys",
    [
        table_keys.to_move(len(BOX_LETTERS), True, table_keys.HINT, ()),
        table_keys.looking_on(False, (table_keys.CLAIM, table_keys.NEXT, table_keys.RESIGN), ()),
        table_keys.ended(guest=True, others=(table_keys.NEXT, table_keys.IGNORE)),
    ],
    ids=["to move", "by post", "ended"],
)
def test_all_of_a_tables_keys_fit_beside_its_empty_line(keys):
    page = typed(SAMPLES["table-theirs"][0]._replace(keys=keys))
    frame = drawn(page)
    for it in page.bars[0]:
        x = frame.box.lines[23].text.index(f" {it.shown} {it.worded(briefly=True)}") + 1
        assert frame.action_at(x, 23) == it.action


@pytest.mark.parametrize(
    ("way", "tabs"), [("L", 6), ("LD", 5), ("W", 7), ("G", 8), ("R", 5), ("?", 4), ("WFBob\r", 7)]
)
async def test_every_list_has_room_for_all_its_keys_at_once(board, monkeypatch, way, tabs):
    usual = Pager._keys

    def fullest(pager):
        keys = usual(pager)
        never = () if pager._tabs[pager._tab].open else ("Up/Down", "Enter")
        return Keys(
            keys.every, (tuple(it for it in keys.every if it.label and it.shown not in never),)
        )

    monkeypatch.setattr(Pager, "_keys", fullest)
    await board.call("Bob")
    ann = await board.call("Ann")
    ann.press(way[0], "\r", way[1:])
    for tab in range(1, tabs + 1):
        await ann.ask(str(tab), f"[{tab} ")
        await ann.see("N next", "P previous", "Q back", row=23)
    assert f" {tabs + 1} " not in ann.rows[1]


def test_a_bar_that_is_one_cell_too_long_takes_another_row():
    def bar(cells):
        return Keys.of(key("A", "a" * (cells - len(" A  Q back"))), GO_BACK)

    assert drawn(Page("Any", None, bar(79))).action_at(78, 23) == BACK
    assert drawn(Page("Any", None, bar(80))).action_at(1, 23) == BACK


def test_a_crowded_bar_takes_the_brief_labels():
    wordy = key("A", "a" * 40, brief="aye")
    assert "a" * 40 in drawn(Page("Any", None, Keys.of(wordy))).box.lines[23].text
    crowded = Keys.of(wordy, key("B", "b" * 40))
    assert f" A aye  B {'b' * 40}" in drawn(Page("Any", None, crowded)).box.lines[23].text


def test_two_keys_of_one_screen_cannot_share_a_press_or_a_command():
    with pytest.raises(ValueError, match="daily"):
        Keys.of(key("D", "daily"), key("J", "daily"))
    with pytest.raises(ValueError, match="Q"):
        Keys.of(key("Q", "quit"), GO_BACK)
