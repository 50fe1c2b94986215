"""The script that makes the README's pictures."""

import os

import pytest
from PIL import Image, ImageFont

from tools.pictures import take_pictures
from tools.png import FONT


async def test_both_pictures_come_from_a_real_game_and_are_small(board, tmp_path):
    try:
        ImageFont.truetype(FONT)
    except OSError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{FONT} is not installed")
    await take_pictures(board, tmp_path)
    for path in (tmp_path / "table.png", tmp_path / "title.png"):
        with Image.open(path) as image:
            assert len(image.getcolors()) > 16
        assert path.stat().st_size < 40_000
