"""The samples that every rendering is tested on."""

from typing import get_args

from doorserver.pages.blocks import Block, Blocks, ListBody, OwnOptions, WaitingTable
from doorserver.pages.page import Body
from doorserver.pages.table import Annotation, GameOver, Play, Puzzle, TableBody
from tests.render.samples import SAMPLES


def test_there_is_a_sample_of_every_body():
    bodies = [page.body for page, _ in SAMPLES.values()]
    assert set(map(type, bodies)) == {*get_args(Body), OwnOptions, WaitingTable, type(None)}
    beside = {type(it.beside) for it in bodies if isinstance(it, TableBody)}
    assert beside == {Play, GameOver, Annotation, Puzzle}


def test_there_is_a_sample_of_every_block():
    bodies = [page.body for page, _ in SAMPLES.values()]
    blocks = [it for body in bodies if isinstance(body, Blocks) for it in body.every]
    blocks += [it for body in bodies if isinstance(body, ListBody) for it in body.items]
    assert set(map(type, blocks)) >= set(get_args(Block))
