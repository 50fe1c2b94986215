import pytest

from tools.wine.bbs import Bbs


@pytest.fixture
async def bbs(tmp_path):
    board = Bbs(tmp_path)
    yield board
    await board.close()
    for path in board.home.rglob("*.log"):
        text = path.read_text(errors="replace")
        assert "Traceback" not in text and "fault:" not in text, text
