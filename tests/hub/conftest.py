"""A hub in this process, and boards that can join it."""

import pytest

from tests.harness.bbs import end_started_server
from tests.harness.hub import MemberBoard, invite


@pytest.fixture
async def hub(board):
    board.configure(hub={"enabled": True, "port": 0}, board={"name": "Harbour Hub"})
    await board.start()
    board.configure(hub={"port": board.ports["hub"]})  # so that a restart keeps it
    return board


@pytest.fixture
async def new_board(tmp_path, solved):
    """Makes a board that has joined nothing."""
    made = []

    def make():
        made.append(MemberBoard(tmp_path / f"board{len(made)}", solved))
        return made[-1]

    yield make
    for board in made:
        await board.stop()
        await end_started_server(board)
        assert "Traceback" not in board.door_log and "fault" not in board.door_log


@pytest.fixture
async def member(hub, new_board):
    return await new_board().join(await invite(hub, "HBR"))
