"""A shelf of badges and a chart of scores, in every rendering."""

import re

import pytest

from doorserver.model.badges import BADGES, RANKS, Group
from doorserver.model.careers import Career, Progress
from doorserver.model.news import NewsItem, NewsKind
from doorserver.pages.blocks import Chart
from doorserver.pages.page import Notices
from doorserver.render.display import rendering_for
from doorserver.screens.records import profile
from tests.render.drawing import BROWSER, every_size, text_at
from tests.render.samples import list_page

PAR = 254.6
BESIDE_A_TITLE = 35  # cells, at a table that also shows the time left


def shelf_of(group):
    career = Career(dict.fromkeys(BADGES, Progress(1, "2031-05-01")), {}, {}, {})
    return profile._group(career, group)


def drawn(scores):
    text = text_at((80, 24), list_page((), [Chart(scores, PAR)], picked=None))
    return [row[2:].ljust(76) for row in text.splitlines()[4:13]]


@every_size
@pytest.mark.parametrize("group", Group)
def test_a_shelf_is_whole_on_one_page_of_any_narrow_window(size, group):
    shelf = shelf_of(group)
    text = text_at(size, list_page((), [shelf], picked=None))
    awards = [it for it in BADGES.values() if it.group is group]
    assert all(it.name in text and it.how in " ".join(text.split()) for it in awards)
    assert text.count("2031-05-01") == len(awards)


@pytest.mark.parametrize("scores", [(5,), (254, 255), (90, 254, 255, 400), (120, 300, 1575)])
def test_only_a_score_over_par_reaches_the_line_and_each_has_its_figure(scores):
    *rows, figures = drawn(scores)
    line = next(row for row in rows if row.startswith("par"))
    assert [line[5 + 5 * place] != "─" for place in range(len(scores))] == [
        score > PAR for score in scores
    ]
    assert re.findall(r"\d+", figures) == list(map(str, scores))
    assert len(re.findall("[▄█]+", rows[-1])) == len(scores)


def test_a_document_has_the_badges_and_says_the_scores():
    page = list_page((), [shelf_of(Group.LUCK), Chart((201, 302), PAR)], picked=None)
    sent = "".join(rendering_for(BROWSER).draw(page, Notices()).values())
    assert all(it in sent for it in ("Broadside", "Score five alike.", "201, 302", "Par is 255"))


@pytest.mark.parametrize("past", [False, True])
@pytest.mark.parametrize("rank", ["", max(RANKS.values(), key=len)])
@pytest.mark.parametrize("count", [1, 2, len(BADGES)])
def test_a_banner_of_badges_fits_beside_a_tables_title(past, rank, count):
    names = [max((it.name for it in BADGES.values()), key=len)] * count
    item = NewsItem(1, NewsKind.BADGES, "", {"names": names, "past": past, "rank": rank})
    assert len(f" {item.banner} ") <= BESIDE_A_TITLE
