"""A seat stays held while its caller plays or talks, and they are called back to it."""

from doorserver.hall.matchmaking.offers import FOR_A_RECALL, FOR_A_RECONNECTION
from doorserver.screens.lobby.waiting import QUIET_SECONDS
from doorserver.session.notices import EMPTY_PROMPT_SECONDS
from tests.harness.narrow import NarrowCaller
from tests.harness.player import ENTER, PASSWORD, TAB
from tests.harness.typist import RawCaller


async def holding(board, handle="Ann", opening="P\r"):
    """A caller in a solo game, past the instructions, who holds a seat."""
    caller = await board.solo(handle)
    await caller.ask("Q\r", "Lobby")
    await caller.ask(opening, "Waiting")
    await caller.ask("S\r", "Your turn", "Seat held")
    return caller


def live_games(board):
    return [it.state for it in board.tables.by_id.values() if it.state.mode.leaving_forfeits]


async def test_leaving_the_solo_game_goes_back_to_the_seat_and_the_game_is_kept(board, cup):
    ann = await holding(board)
    dice = await ann.roll_dice()
    await ann.ask("?\r", "Help", "Seat held")
    await ann.ask("Q", "Your turn")
    await ann.ask("Q\r", "Waiting for 1 more player")
    await ann.ask("S\r", f"Roll 1 of 3: {' '.join(dice)}")
    await ann.ask("Q\r", "Waiting")
    await ann.ask("Q\r", "Lobby")
    assert not list(board.hall.matchmaking.offers)


async def test_keys_meant_for_the_solo_game_never_reach_the_live_one(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    dice = await ann.roll_dice()
    await bob.ask("P\r", "Waiting for Ann, who is being called back")
    await ann.see("Bob is here")
    ann.press("13\r c\r q\rz\ry")
    for caller in (ann, bob):
        await caller.see("Round 1 of", "1:30")
    assert ann.screen.bells
    assert [it.seq for it in live_games(board)] == [0]
    await ann.ask("Q\rY", "Lobby")
    await ann.ask("S\r", f"Roll 1 of 3: {' '.join(dice)}")


async def test_a_remark_on_the_line_is_finished_before_its_caller_is_called_back(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    await ann.ask("what a ro", "> what a ro")
    await bob.ask("P\r", "Waiting for Ann")
    await ann.see("Bob is here. Finish your line")
    await ann.ask("ll\r", "Round 1 of", "Bob", "1:30")
    assert ann.line.startswith("type to talk")


async def test_a_caller_is_fetched_from_the_score_sheet_and_from_a_review(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    await ann.play_out()
    await ann.go_on("Seat held", "your seat")
    await ann.ask("V\r", "Review", "Seat held")
    bob.press("P\r")
    await ann.see("Bob is here")
    await ann.ask(TAB, "Round 1 of", "Bob")


async def test_the_daily_game_is_played_from_a_seat_and_kept(board, cup):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await ann.ask("D\r", "daily game", "Seat held")
    await ann.play_turn()
    bob.press("P\r")
    await ann.see("Bob is here")
    await ann.ask(TAB, "Round 1 of", "Bob")
    await ann.ask("Q\rY", "Lobby")
    await ann.ask("D\r", "Round 2 of")


async def test_talk_is_seen_both_ways_and_a_line_is_finished_before_the_game_starts(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    bob.press("one moment\r")
    await ann.see("one moment")
    await ann.ask("T\rany ta", "Say: any ta")
    await bob.ask("P\r", "Waiting for Ann")
    await ann.see("Bob is here. Finish your line")
    board.clock.advance(EMPTY_PROMPT_SECONDS + 1)
    await ann.ask("kers?\r", "Round 1 of")
    assert board.hall.inbox.wall.latest[-1].text == "any takers?"


async def test_a_caller_who_has_typed_nothing_is_fetched_from_the_prompt(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\rT\r", "Say:")
    await bob.ask("P\r", "Waiting for Ann")
    board.clock.advance(EMPTY_PROMPT_SECONDS)
    await ann.see("Round 1 of")


async def test_a_caller_who_does_not_come_loses_only_the_seat(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    await ann.ask("T\ra long sto", "a long sto")
    await bob.ask("P\r", "Waiting for Ann")
    board.clock.advance(FOR_A_RECALL.seconds)
    await bob.see("Waiting for 1 more player", "Ann did not come back in time")
    await ann.see("your seat was not kept")
    await ann.ask("ry\r", "<Ann> a long story")
    assert "Seat held" not in ann.text and not live_games(board)
    await ann.ask("Q\r", "Lobby")


async def test_a_hang_up_frees_the_seat_in_time_and_starts_no_game(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    await ann.ask("T\rhm", "Say: hm")
    await bob.ask("P\r", "Waiting for Ann")
    await board.hang_up(ann)
    await bob.see("Ann is away")
    await board.idle(after=FOR_A_RECONNECTION.seconds)
    await bob.see("Waiting for 1 more player")
    assert not live_games(board)


async def test_the_seat_is_still_held_if_the_newcomer_gives_up(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    await ann.ask("T\rhm", "Say: hm")
    await bob.ask("P\r", "Waiting for Ann")
    await ann.see("Bob is here")
    await bob.ask("Q\r", "Lobby")
    await ann.miss("Bob is here")
    await ann.see("Seat held")


async def test_a_caller_whose_line_goes_quiet_is_told_that_the_seat_has_gone(board, cup):
    ann = await holding(board)
    (caller,) = board.hall.online.values()
    board.hall.set_away(caller, True)
    await board.idle(after=FOR_A_RECONNECTION.seconds)
    board.hall.set_away(caller, False)
    await ann.see("your seat was not kept")
    await ann.ask("Q\r", "Lobby")


async def test_a_table_of_three_calls_back_both_who_are_elsewhere(board, cup):
    ann = await holding(board, "Ann", "N\rS\r")
    bob = await holding(board, "Bob", "1\r")
    cy = await board.call("Cy")
    await cy.ask("1\r", "Waiting for the others")
    for caller in (ann, bob, cy):
        await caller.see("Round 1 of", "Ann", "Bob", "Cy")


async def test_a_challenger_plays_on_and_hears_either_answer(board, cup):
    bob = await board.call("Bob")
    ann = await holding(board, "Ann", "C\rBob\r\r")
    bob.press(TAB, "N")
    await ann.see("Bob declined. Your seat is no longer held", "Your turn")
    await ann.ask("Q\r", "Lobby")
    await ann.ask("C\rBob\r\r", "Waiting")
    await ann.ask("S\r", "Seat held")
    bob.press(TAB, "Y")
    await ann.see("Round 1 of", "Bob", "1:30")


async def test_accepting_a_challenge_gives_the_held_seat_up(board, cup):
    ann, bob = await holding(board), await board.call("Bob")
    await bob.ask("C\rAnn\r\r", "Waiting")
    await ann.see("Bob challenges you")
    await ann.ask(TAB + "Y", "Round 1 of", "Bob")
    assert "Seat held" not in ann.text and not list(board.hall.matchmaking.offers)


async def test_the_days_last_game_is_kept_for_the_seat(board):
    board.configure(game={"games_per_day": 1})
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\rS\r", "one game left today")
    await bob.ask("P\r", "Round 1 of")


async def test_a_guest_takes_a_handle_and_keeps_the_seat(board, cup):
    guest, bob = await board.call(""), await board.call("Bob")
    await guest.ask("P\rD\r", "needs a handle. Type A")
    await guest.ask("A\rAnn\r", "New password:")
    await bob.ask("P\r", "Waiting for Guest 1")
    await guest.ask((PASSWORD + ENTER) * 2, "Round 1 of")
    await bob.see("Round 1 of", "Ann")
    assert live_games(board)[0].setup.terms.rated


async def test_in_forty_columns_and_in_lines(board, cup):
    narrow = await (await board.dial(NarrowCaller)).log_in("Ann")
    await narrow.ask("P\rS\r", "Your turn", "Seat held")
    await narrow.ask("Q\r", "Waiting")
    await narrow.ask("Q\r", "Lobby")
    typist = await (await board.dial(RawCaller)).log_in("Bob")
    await typist.say("play", r"(?s)Waiting.*> ")
    assert "Your seat is held" in await typist.say("solo", r"(?s)Your turn.*> ")
    narrow.press("P\r")
    await typist.hear("Ann is here")
    await typist.say("roll", "does nothing here")
    await typist.hear("Round 1")
    assert [it.seq for it in live_games(board)] == [0]


async def test_in_lines_the_game_starts_by_itself(board, cup):
    typist, bob = await (await board.dial(RawCaller)).log_in("Ann"), await board.call("Bob")
    await typist.say("play", r"(?s)Waiting.*> ")
    await typist.say("solo", r"(?s)Your turn.*> ")
    bob.press("P\r")
    await typist.hear("Bob is here")
    board.clock.advance(QUIET_SECONDS)
    await bob.see("Round 1 of")
