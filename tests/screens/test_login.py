import pytest

from doorserver.pages.actions import LEADERS
from doorserver.screens.lobby import lobby
from tests.harness.player import ENTER, ESCAPE, PASSWORD


async def test_a_handle_in_any_case_or_spacing_is_the_same_account(board):
    (await board.call("Salty Dog")).drop()
    again = await board.dial()
    await again.ask("  SALTYdog\u200b" + ENTER, "Password:")
    assert "New password:" not in again.text
    again.press(PASSWORD, ENTER)
    await again.see("Lobby", "Salty Dog", row=0)


async def test_a_whole_login_and_the_first_keys_can_be_typed_ahead(board):
    ann = await board.dial()
    await ann.ask("Ann\rmizzen\rmizzen\rs\r ", "Roll 1 of 3")


async def test_passwords_are_masked_and_stored_as_argon2(board):
    ann = await board.dial()
    await ann.ask("Ann\rseagull", "New password: *******")
    await ann.ask("\rseagull\r", "Lobby")
    stored = (await board.hall.players.accounts.find("ann")).password
    assert stored.startswith("$argon2id$")
    assert b"seagull" not in ann.raw


async def test_two_different_new_passwords_are_asked_for_again(board):
    ann = await board.dial()
    await ann.ask("Ann\rone way\ranother\r", "differ", "New password:")
    assert await board.hall.players.accounts.find("Ann") is None


async def test_escape_at_the_second_password_goes_back_and_is_not_a_mismatch(board):
    ann = await board.dial()
    await ann.ask("Ann\rone way\r", "Again:")
    await ann.ask(ESCAPE, "Handle:", "New here?")


async def test_three_wrong_passwords_end_the_call_but_not_the_owners(board):
    ann = await board.call("Ann")
    thief = await board.dial()
    await thief.ask("Ann\ra\r", "Wrong password (1 of 3)")
    thief.press("b\rc\r")
    assert "Too many wrong passwords" in await thief.goodbye()
    await ann.ask("S\r", "Your turn")


@pytest.mark.parametrize(
    ("handle", "reason"),
    [
        ("x" * 31, "at most 30"),
        ("Guest 7", "given out by the board"),
        ("Admiral [bot]", "given out by the board"),
        ("Bosun[HBR]", "given out by the board"),
        ("\u200b\u3164", "visible character"),
    ],
)
async def test_a_handle_that_cannot_be_had_is_refused_with_the_reason(board, handle, reason):
    await (await board.dial()).ask(handle + ENTER, reason)


async def test_an_overlong_password_is_refused_not_cut(board):
    await (await board.dial()).ask("Ann\r" + ("p" * 129 + ENTER) * 2, "6 to 128 characters")


async def test_two_callers_cannot_both_register_one_handle(board):
    first, second = await board.dial(), await board.dial()
    await first.ask("Ann\rthe first\r", "Again:")
    await second.ask("ANN\rsecond\rsecond\r", "Lobby")
    await first.ask("the first\r", "That handle is taken")


async def test_a_guest_plays_outside_the_high_scores(board):
    guest = await board.solo("")
    await guest.play_out()
    assert "NEW" not in guest.text
    assert board.hall.records.top["yachtzee"] == ()


async def test_a_board_without_guests_says_so(board):
    board.configure(game={"guests": False})
    await (await board.dial()).ask(ENTER, "takes no guests")


async def test_a_second_login_takes_the_seat_and_is_listed_once(board):
    first = await board.solo("Ann")
    dice = await first.roll_dice()
    second = await board.call("Ann")
    await second.see("Roll 1 of 3")
    assert second.dice == dice
    assert "called in again" in await first.goodbye()
    bob = await board.call("Bob")
    await bob.see("Online: 2")
    assert bob.text.count("Ann") == 1


async def test_a_fault_ends_only_its_own_session(board, monkeypatch, caplog):
    async def broken(session):
        raise ZeroDivisionError

    board.faults_expected = True
    monkeypatch.setitem(lobby.SCREENS, LEADERS, broken)
    ann, bob = await board.call("Ann"), await board.solo("Bob")
    ann.press("L\r")
    assert "Sorry" in await ann.goodbye()
    assert "ZeroDivisionError" in caplog.text
    await bob.play_turn()


async def test_options_stay_with_the_account(board):
    ann = await board.call("Ann")
    await ann.ask("O\rCRRRRBML", "Quick", "yatzy")
    await ann.ask("P" + PASSWORD + "\rmizzen\rmizzen\r", "has been changed")
    await board.restart()
    ann = await board.call("Ann", "mizzen")
    await ann.ask("O\r", "Quick", "yatzy")
    assert [row.split()[-1] for row in ann.rows[4:7]] == ["no", "no", "no"]
    await ann.ask("QS\r", "yatzy rules", "Round 1 of 15")


async def test_the_password_changes_only_for_whoever_knows_the_old_one(board):
    ann = await board.call("Ann")
    await ann.ask("O\rPguess\r", "Wrong password")
