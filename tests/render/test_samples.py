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
