"""What a screen is given when it asks the hall, or its caller."""

import pytest

from doorserver.errors import Refused
from doorserver.screens.lobby import lobby


async def test_a_fault_in_a_page_that_others_changed_ends_only_that_call(board, monkeypatch):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.see("Online: 2")
    own_games = lobby.own_games

    def broken_for_ann(session):
        assert session.player.name != "Ann"
        return own_games(session)

    board.faults_expected = True
    monkeypatch.setattr(lobby, "own_games", broken_for_ann)
    await bob.ask("ahoy\r", "<Bob> ahoy")
    assert "something went wrong" in await ann.goodbye()
    await bob.see("Online: 1")


async def test_no_chair_is_given_at_a_strangers_private_game(board):
    await board.solo()
    await board.call("Bob")
    (game,) = board.tables.by_id
    owner, stranger = board.hall.online.values()
    assert board.hall.tables.in_game(owner, game).seated
    with pytest.raises(Refused):
        board.hall.tables.in_game(stranger, game)


async def test_a_table_that_has_ended_since_it_was_listed_says_so(board):
    ann, bob, cy = [await board.call(name) for name in ("Ann", "Bob", "Cy")]
    await ann.ask("P\r", "Waiting")
    await bob.ask("P\r", "Round 1")
    await cy.ask("W\r2", "round 1")
    await ann.resign("Game over")
    await cy.ask("\r", "That game has ended.")


async def test_a_rename_reaches_the_seat_that_an_invitation_holds(board):
    ann, _ = await board.call("Ann"), await board.call("Bob")
    await ann.ask("C\rBob\r\r", "Bob has been asked")
    await board.app.obey("rename", ["Bob", "Robert"])
    await ann.see("Robert has been asked")
