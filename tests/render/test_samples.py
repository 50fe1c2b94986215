"""The samples that every rendering is tested on."""

from typing import get_args

import pytest

from doorserver.model.charsets import UTF8
from doorserver.pages.page import Body
from doorserver.pages.table import Annotation, GameOver, Play, Puzzle, TableBody
from doorserver.render.grid.grid import Grid
from doorserver.term.look import Look
from tests.render.goldens import check_golden
from tests.render.samples import SAMPLES


def test_there_is_a_sample_of_every_body():
    bodies = [page.body for page, _ in SAMPLES.values()]
    assert set(map(type, bodies)) == {*get_args(Body), type(None)}
    beside = {type(it.beside) for it in bodies if isinstance(it, TableBody)}
    assert beside == {Play, GameOver, Annotation, Puzzle}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_on_the_wide_screen(name):
    frame = Grid(Look.of(UTF8)).draw(*SAMPLES[name])
    check_golden("wide", f"{name}.txt", "".join(f"{it.text.rstrip()}\n" for it in frame.lines))


def test_a_card_is_drawn_once_for_everyone_at_its_table():
    page, notices = next(it for it in SAMPLES.values() if isinstance(it[0].body, TableBody))
    watched = page._replace(body=page.body._replace(cards=page.body.cards._replace(own=None)))
    player, watcher = (
        [pane for pane in Grid(look).draw(it, notices).every_pane if len(pane.lines) > 15]
        for it, look in ((page, Look.of(UTF8)), (watched, Look.of(UTF8, colour=False)))
    )
    assert len(player) == 1 + len(page.body.cards.names)
    assert all(mine is theirs for mine, theirs in zip(player, watcher, strict=True))
