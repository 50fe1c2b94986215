"""`doorserver admin`, run in this process on the board's data."""

import asyncio

import pytest

from doorserver.cli import main


@pytest.fixture
def admin(board, capsys):
    """Returns what was printed, on standard error if the command is to fail."""

    async def run(*words, status=0):
        argv = ["admin", *map(str, words), "--data", str(board.data)]
        assert await asyncio.to_thread(main, argv) == status, capsys.readouterr().err
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


@pytest.fixture(params=["live", "with no server"])
def either(request, board, admin):
    """The same, for commands that must work both ways. The board is running afterwards."""

    async def run(*words, **expected):
        if request.param == "live":
            return await admin(*words, **expected)
        await board.stop()
        printed = await admin(*words, **expected)
        await board.start()
        return printed

    return run
