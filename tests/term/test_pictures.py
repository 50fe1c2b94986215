"""The script that makes the README's pictures."""

import os

import pytest
from PIL import Image, ImageFont

from tools.pictures import take_pictures
from tools.png import FONT


async def test_the_pictures_come_from_a_real_game_and_are_small(board, tmp_path):
    try:
        ImageFont.truetype(FONT)
    except OSError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{FONT} is not installed")
    await take_pictures(board, tmp_path, past_days="DS", rounds=1)
    for path in (tmp_path / f"{name}.png" for name in ("table", "title", "lobby")):
        with Image.open(path) as image:
            assert len(image.getcolors()) > 16
        assert path.stat().st_size < 60_000
