"""Which tables the lobby lists, and which turns make it look again."""

from doorserver.hall.tables import loaded


async def test_a_table_is_listed_only_while_a_player_is_there(board):
    pair = await board.match("Ann", "Bob")
    cy = await board.call("Cy")
    await cy.see("round 1")
    for caller in pair:
        assert board.hall.lobby.overview.table_count == 1
        await board.hang_up(caller)
    await cy.miss("round 1")
    assert board.hall.lobby.overview.table_count == 0
    await (await board.dial()).ask("Ann\rmainsail\r", "Round 1 of")
    await cy.see("round 1")


async def test_the_lobby_follows_the_rounds_of_a_table_that_it_lists(board):
    pair = await board.match("Ann", "Bob")
    cy = await board.call("Cy")
    for caller in pair:
        await caller.play_turn()
    await cy.see("round 2")


async def test_a_turn_at_a_table_that_no_lobby_shows_leaves_the_lobby_alone(board, monkeypatch):
    monkeypatch.setattr(loaded, "OVERVIEW_ROWS", 0)
    mover, other = await board.match("Ann", "Bob")
    version = board.hall.lobby.topic.version
    await mover.play_turn()
    await other.see("Your turn")
    assert board.hall.lobby.topic.version == version
