import pytest

from tests.harness.browser import HEADLESS_SHELL, PORTRAIT, chromium
from tests.harness.network import Network
from tests.harness.phone import Phone


@pytest.fixture
async def game(board):
    """Begun before each hazard; `await game()` plays a round, as does the end of the test."""
    players = await board.match()

    async def play_a_round():
        for player in players:
            await player.play_turn()

    yield play_a_round
    await play_a_round()


@pytest.fixture
def browser():
    return HEADLESS_SHELL


@pytest.fixture
async def phone(board, browser):
    """Gives a way to open the web layout, each time in a new browser."""
    board.configure(web={"enabled": True, "port": 0})
    await board.start()
    board.configure(web={"port": board.ports["web"]})  # so that a restart keeps it
    async with chromium(browser) as visit:
        yield lambda device=PORTRAIT, port=None: Phone.at(visit, port or board.ports["web"], device)


@pytest.fixture
async def network(board, phone):
    """A relay in front of the web's way in."""
    relay = await Network(board.ports["web"]).start()
    yield relay
    relay.drop()
