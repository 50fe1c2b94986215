"""The hash: one short line at the table, and the whole of it a key away."""

import pytest

from tests.harness.seeds import fix_seed


@pytest.fixture
def cup(monkeypatch):
    return fix_seed(monkeypatch)


async def test_the_whole_hash_waits_behind_its_key_before_the_first_roll(board, cup):
    ann = await board.solo()
    assert cup.hash[:8] not in ann.text
    await ann.ask("#\r", cup.hash, "The seed comes when the game ends.")
    await ann.ask(" ", "ROLL #1")
    assert cup.seed.hex().encode() not in ann.raw


async def test_the_seed_joins_the_hash_when_the_game_has_ended(board, cup):
    ann = await board.solo()
    await ann.play_out()
    await ann.ask("#\r", cup.hash, "The seed was:", cup.seed.hex())
    await ann.ask("Q", "Game over")


async def test_a_daily_game_keeps_its_seed_even_when_it_has_ended(board):
    ann = await board.call("Ann")
    await ann.ask("D\r", "Your turn")
    cup = board.hall.tables.of(board.hall.online[1])[0].state.setup.cup
    await ann.play_out()
    await ann.ask("#\r", cup.hash, "The seed comes when the day closes.")
    assert cup.seed.hex().encode() not in ann.raw


async def test_one_who_is_reading_the_hash_is_called_back_for_their_turn(board):
    mover, other = await board.match("Ann", "Bob")
    await other.ask("#\r", "sealed with this hash")
    await mover.play_turn()
    await other.see("It is your move now")
    await other.ask("Q", "Your turn")
