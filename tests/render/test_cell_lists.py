"""Lists in cells: any columns fit, and paging shows each item once."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.model.news import Remark
from doorserver.pages import columns
from doorserver.pages.actions import Choose
from doorserver.pages.blocks import Bookmark, Chart, Paragraph, Row, Rows, Sentence
from doorserver.pages.columns import Column, Content
from doorserver.pages.page import Notices
from tests.render.drawing import SIZES, all_text_at, every_size, text_at, window
from tests.render.samples import SAMPLES, list_page

EVERY_COLUMN = [it for it in vars(columns).values() if isinstance(it, Column)]
SHOWN = (columns.RANK, columns.PLAYER, columns.RESULT)
CELLS = {
    Content.RANK: 1234,
    Content.NAME: "Annabel",
    Content.NUMBER: "12345.6",
    Content.DATE: "2031-05-01",
    Content.KEY: "Ctrl-L",
    Content.TERM: "direct callers",
    Content.WORDS: "several words that cannot all stand in one row of any narrow window at all",
    Content.COMMENT: "so far",
}


def item(number, kind, words):
    """Each of its words is marked, and is unlike any other."""
    marks = [f"@{number}.{place}" for place in range(words)]
    text = " ".join(marks)
    return [
        Row((number, "Ann", text)),
        Sentence(text),
        Paragraph(text),
        Remark(text, "Ann"),
        Rows((columns.TEXT,), tuple(Row((it,)) for it in marks)),
    ][kind], marks


@given(
    st.sampled_from(SIZES),
    st.lists(st.tuples(st.integers(0, 4), st.sampled_from([1, 1, 9, 150])), max_size=40),
)
def test_paging_shows_every_word_of_every_item_exactly_once(size, shapes):
    made = [item(number, *shape) for number, shape in enumerate(shapes)]
    start, seen, most = Bookmark(), [], window(size).list_items
    while start is not None:
        items = [it for it, _ in made[start.item :][: most + 1]]
        following = window(size).next_page(items, SHOWN, start)
        if following and not following.part:
            items = items[: following.item - start.item]
            assert 0 < len(items) <= most
        seen += re.findall(r"@\d+\.\d+", text_at(size, list_page(SHOWN, items, start)))
        start = following
    assert seen == [mark for _, marks in made for mark in marks]


@given(st.sampled_from(SIZES), st.lists(st.sampled_from(EVERY_COLUMN), min_size=1, max_size=6))
def test_any_columns_show_all_that_they_hold(size, shown):
    shown = (*shown, Column("Never seen before", Content.NUMBER))
    row = Row(tuple(CELLS[it.content] for it in shown))
    page = list_page(shown, [row], picked=None)
    if window(size).next_page([row], shown, Bookmark()) is None:
        words = re.split(r"[\s:,]+", text_at(size, page))
        wanted = " ".join(map(str, row.cells)).split()
        assert all(words.count(it) >= wanted.count(it) for it in {*wanted, "before"})


@every_size
def test_every_tab_can_be_clicked_however_many_there_are(size):
    page = list_page(SHOWN, [], tabs=tuple(f"A long label, number {it}" for it in range(9)))
    clicks = {it.action for it in window(size).draw(page, Notices()).regions}
    assert {Choose(place) for place in range(9)} <= clicks


@every_size
def test_a_full_page_loses_no_item_to_a_note_or_a_banner(size):
    rows = [Row((number, "Ann", f"@{number}")) for number in range(window(size).list_items + 1)]
    count = window(size).next_page(rows, SHOWN, Bookmark()).item
    page = list_page(SHOWN, rows[:count])._replace(note="You have had today's game. Come tomorrow.")
    text = all_text_at(size, page, SAMPLES["lobby-invited"][1])
    assert len({*re.findall(r"@\d+", text)}) == count


@pytest.mark.parametrize(("words", "told"), [(5, (7,)), (500, ())])
def test_news_in_a_list_is_told_only_if_all_of_it_is_shown(words, told):
    page = list_page((), [Sentence("news " * words)])._replace(tells=(7,))
    assert window((40, 22)).news_shown(page, Notices()) == told


def test_a_chart_of_many_games_shows_the_latest():
    text = text_at((40, 24), list_page((), [Chart(tuple(range(1500, 1600)))], picked=None))
    assert "1599" in text
