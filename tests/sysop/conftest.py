import pytest

from tests.harness.bbs import HARBOUR


@pytest.fixture
async def sysop(board, admin):
    """Ann, who has been granted the menu and has it open. The board HBR may call by RLogin."""
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    ann = await board.call("Ann")
    await admin("grant", "Ann")
    await ann.see("% Sysop")
    await ann.ask("%\r", "back up")
    return ann
