import pytest

from tools.wine.bbs import Bbs


@pytest.fixture
async def bbs(tmp_path):
    board = Bbs(tmp_path)
    yield board
    await board.close()
    assert "Traceback" not in board.log and "fault:" not in board.log, board.log
