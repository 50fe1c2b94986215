"""Play by post."""

from attrs import evolve

from tests.harness.player import TAB
from tests.harness.process import doorserver
from tests.harness.seeds import keep_seat_order

DAY = 24 * 3600


async def register(board, *handles):
    for handle in handles:
        caller = await board.call(handle)
        caller.press("Q\rQ")
        await caller.goodbye()


async def challenged(board, monkeypatch):
    """Ann challenges Bob while he is off line; he calls, accepts and is to move."""
    keep_seat_order(monkeypatch)
    await register(board, "Bob")
    ann = await board.call("Ann")
    await ann.ask("C\rbob\r", "by post", "3 days a turn")
    await ann.ask("\r", "in the post")
    bob = await board.call("Bob")
    await bob.see("Since your last call", "Ann challenges you by post", "6 from Ann")
    await bob.ask("Y\rY", "Your turn", "3d 0h")
    return ann, bob


async def test_a_game_by_post_is_played_over_separate_calls(board, cup, monkeypatch):
    ann, bob = await challenged(board, monkeypatch)
    await bob.play_turn()
    await ann.see("against Bob, by post: your turn", "Bob accepted")
    ann.press("Q\rQ")
    await ann.goodbye()
    await bob.ask("over to you\r", "<Bob> over to you")
    await board.restart()
    ann = await board.call("Ann")
    await ann.see("Lobby", "1 turn by post to play", "Bob said: over to you")
    await ann.ask("Y\r", "Your turn")
    await ann.play_turn()
    await ann.ask("Y\r", "Lobby")


async def test_one_key_goes_from_each_waiting_turn_to_the_next(board, cup, monkeypatch):
    keep_seat_order(monkeypatch)
    ann = await board.call("Ann")
    for handle in ("Bob", "Cy"):
        await (await board.call(handle)).ask("C\rAnn\rH\r", "in the post")
        await ann.see(f"{handle} challenges you by post. Press Tab")
        await ann.ask(TAB + "Y", "Your turn", handle)
        await ann.ask("Q\r", "Lobby")
    await ann.see("2 turns by post")
    for handle in ("Bob", "Cy"):
        await ann.ask("Y\r", "Your turn", handle)
        await ann.play_turn()
    await ann.ask("Y\rY\r", "No game by post waits")


async def test_a_late_player_loses_only_if_the_opponent_claims(board, cup, monkeypatch):
    ann, bob = await challenged(board, monkeypatch)
    await ann.see("6 against Bob")
    await ann.ask("6\rW\r", "can be claimed")
    board.clock.advance(4 * DAY)
    await bob.play_turn()
    await ann.play_turn()
    board.clock.advance(4 * DAY)
    await bob.ask("W\r", "can be claimed")
    await bob.ask("Q\r", "Lobby")
    await ann.ask("Q\r", "they are late")
    await ann.ask("6\r", "W claim the win")
    await ann.ask("W\r", "Bob forfeited")
    await ann.resign("Game over. Ann wins", "rated 1532")
    await bob.see("Ann beat you by forfeit")


async def test_downtime_is_given_back_to_a_clock_by_post(board, cup, monkeypatch):
    await challenged(board, monkeypatch)
    board.clock.advance(DAY)
    await board.restart(downtime=5 * DAY)
    ann = await board.call("Ann")
    await ann.ask("6\rW\r", "can be claimed", "2d 0h")


def as_if_a_door_had_started(board, **open_ways):
    board.context.for_doors = True
    closed = evolve(board.config.telnet, enabled=False)
    board.context.config = evolve(board.config, telnet=closed, **open_ways)


async def test_no_time_counts_while_a_hub_that_a_door_started_is_off(board, cup, monkeypatch):
    await challenged(board, monkeypatch)
    as_if_a_door_had_started(board, hub=evolve(board.config.hub, enabled=True))
    await board.restart(downtime=5 * DAY)
    await (await board.call("Ann")).ask("6\rW\r", "can be claimed", "3d 0h")


async def test_no_time_counts_while_the_machine_of_a_doors_server_is_off(board, cup, monkeypatch):
    await challenged(board, monkeypatch)
    as_if_a_door_had_started(board)
    await board.stop()
    board.clock.advance(5 * DAY)
    board.clock.switch_on()
    board.clock.advance(DAY)
    await (await board.call("Ann")).ask("6\rW\r", "can be claimed", "2d 0h")


async def test_no_time_counts_while_the_doors_call_a_hub(board, cup, monkeypatch):
    await challenged(board, monkeypatch)
    as_if_a_door_had_started(board)
    await board.stop()
    (board.data / "invitation").touch()
    board.clock.advance(4 * DAY)
    assert "Left the hub" in (await doorserver("join", "--leave", "--data", board.data)).stdout
    await (await board.call("Ann")).ask("6\rW\r", "can be claimed", "3d 0h")

    as_if_a_door_had_started(board)
    await board.restart(downtime=4 * DAY)
    await (await board.call("Ann")).see("they are late")


async def test_no_time_counts_while_a_game_lies_in_a_backup(
    board, cup, monkeypatch, admin, tmp_path
):
    await challenged(board, monkeypatch)
    as_if_a_door_had_started(board)
    await board.stop()
    await admin("backup", tmp_path / "copy.db")
    board.clock.advance(4 * DAY)
    await admin("restore", tmp_path / "copy.db", "--yes")
    await (await board.call("Ann")).ask("6\rW\r", "can be claimed", "3d 0h")


async def test_time_counts_while_a_server_that_doors_start_is_not_running(board, cup, monkeypatch):
    await challenged(board, monkeypatch)
    as_if_a_door_had_started(board)
    await board.restart(downtime=5 * DAY)
    await (await board.call("Ann")).see("they are late")


async def test_a_challenge_can_be_declined_is_sent_once_and_expires(board):
    await register(board, "Bob", "Cy")
    ann = await board.call("Ann")
    await ann.ask("C\rNobody\r", "Nobody here is called Nobody")
    await ann.ask("Bob\r\rC\rCy\r\rC\rBob\r\r", "still waits for an answer")
    (await board.call("Bob")).press("6\rN")
    await ann.ask("Q", "Bob declined")
    board.clock.advance(15 * DAY)
    cy = await board.call("Cy")
    await cy.see("The challenge from Ann has expired.")
    await cy.ask("Y\r", "No game by post waits")


async def test_a_sent_challenge_is_listed_and_can_be_withdrawn(board):
    bob, ann = await board.call("Bob"), await board.call("Ann")
    await ann.ask("C\rBob\rH\r", "6 to Bob, by post, unanswered")
    await bob.see("Ann challenges you")
    ann.press("6\rY")
    await ann.miss("unanswered")
    await bob.miss("Ann challenges you")


async def test_talk_by_post_reaches_an_opponent_in_the_lobby(board, cup, monkeypatch):
    ann, bob = await challenged(board, monkeypatch)
    bob.press("ahoy\r")
    await ann.see("Bob said: ahoy")


async def test_a_resigned_game_ends_though_its_winner_never_plays_on(board, cup, monkeypatch):
    _, bob = await challenged(board, monkeypatch)
    bob.press(" ")
    await bob.resign("Ann has won, and may play on")
    await bob.ask("Q\r", "Lobby")
    assert "against Ann" not in bob.text
    await board.restart()
    board.clock.advance(4 * DAY)
    await (await board.call("Ann")).see("Bob lost to you by forfeit")
