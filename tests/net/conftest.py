import pytest


@pytest.fixture
async def game(board):
    """Begun before each hazard; `await game()` plays a round, as does the end of the test."""
    players = await board.match()

    async def play_a_round():
        for player in players:
            await player.play_turn()

    yield play_a_round
    await play_a_round()
