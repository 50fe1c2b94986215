"""What a board's caller types and sees, by the door and by RLogin."""

import re

import pytest

from doorserver.screens.account import options
from tests.harness.bbs import HARBOUR, RloginCaller, bbsdev, door, door32, door_on
from tests.harness.emulator import MuteEmulator
from tests.harness.player import ENTER, TAB

READABLE = ("Lobby", "─ Top 5, yachtzee ─")


@pytest.fixture
async def board(board):
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    await board.start()
    return board


def rlogin(board, terminal_type, **terminal):
    return RloginCaller.dial(board, HARBOUR.secret, "Bosun", terminal_type, **terminal)


@pytest.mark.parametrize("ansi", [1, 0])
@pytest.mark.parametrize("typed_in", ["utf-8", "cp437"])
async def test_typing_through_a_cp437_door_is_on_the_wall_as_typed(board, typed_in, ansi):
    reader, caller = await board.call("Ann"), door(board, ansi=ansi)
    await caller.see("Lobby")
    caller.send("say café £5 süß\r".encode(typed_in))
    await reader.see("<Salty> café £5 süß")


async def test_a_last_letter_that_could_start_utf_8_shows_without_another_key(board):
    caller = door(board)
    await caller.see("Lobby")
    await caller.ask("T\rFuß", "Say: Fuß")


@pytest.mark.parametrize("charset", ["utf-8", "cp437"])
@pytest.mark.parametrize("terminal_type", ["", "/", "ansi/9600", "xterm/38400"])
async def test_an_rlogin_caller_is_asked_whatever_their_type(board, terminal_type, charset):
    await (await rlogin(board, terminal_type, charset=charset)).see(*READABLE)


@pytest.mark.parametrize(("terminal_type", "charset"), [("", "cp437"), ("xterm", "utf-8")])
async def test_with_no_answer_rlogin_gets_cp437_unless_its_type_is_modern(
    board, terminal_type, charset
):
    caller = await rlogin(board, terminal_type, charset=charset, emulator=MuteEmulator)
    await caller.see(*READABLE)


@pytest.mark.parametrize("terminal_type", ["DUMB/38400", "dumb"])
async def test_a_dumb_terminal_gets_plain_text(board, terminal_type):
    caller = await rlogin(board, terminal_type)
    await caller.see("Lobby")
    assert b"\x1b" not in caller.raw


async def test_a_door_sends_utf_8_to_a_terminal_that_shows_it_takes_that(board):
    caller = door(board, charset="utf-8")
    await caller.see(*READABLE)
    assert b"press Tab" not in caller.raw


async def test_the_boards_word_is_not_overruled_by_a_measurement(board, tmp_path):
    caller = door_on(board, bbsdev(tmp_path, "Salty", "u1"), charset="utf-8")
    await caller.until(
        lambda: b"\xc4 Top 5, yachtzee \xc4" in re.sub(rb"\x1b\[[\d;]*m", b"", caller.raw)
    )
    assert "─".encode() not in caller.raw


@pytest.mark.parametrize("flags", [(), ("--charset", "cp437")])
async def test_a_small_window_through_the_door_has_lines_as_on_telnet(board, tmp_path, flags):
    caller = door_on(board, door32(tmp_path, "Salty"), *flags, columns=64, rows=20)
    await caller.see("Nobody else is on.")
    caller.screen.resize(24, 80)
    await caller.ask("\x0c", *READABLE)


async def on_trial(caller):
    await caller.see("Lobby")
    await caller.ask("O\r", "Charset")
    await caller.ask("S", "This is UTF-8", "press Y to keep it")
    return caller


@pytest.mark.parametrize("answer", ["", "N", "Q", ENTER])
async def test_a_charset_that_is_not_confirmed_is_undone(board, monkeypatch, answer):
    monkeypatch.setattr(options, "TRIAL_SECONDS", 3600 if answer else 1)
    caller = await on_trial(door(board))
    await caller.ask(answer, "as it was", "automatic")
    await caller.ask("Q", *READABLE)


async def test_a_charset_on_trial_is_undone_when_a_challenge_takes_the_caller_away(
    board, monkeypatch
):
    monkeypatch.setattr(options, "TRIAL_SECONDS", 3600)
    caller, ann = await on_trial(door(board)), await board.call("Ann")
    await ann.ask("C\rSalty\r\r", "Waiting")
    await caller.see("Tab")
    await caller.ask(TAB + "Y", "Round 1 of", "│")


async def test_a_confirmed_charset_lasts_for_the_call_and_then_the_boards_word_wins(board):
    caller = await on_trial(door(board))
    await caller.ask("Y", "lasts for this call")
    assert "─".encode() in caller.raw
    again = door(board)
    await again.see(*READABLE)
    await again.ask("O\r", "automatic")


async def test_ascii_can_be_reached_past_the_trial_and_stays_with_the_account(board):
    caller = await on_trial(door(board))
    await caller.ask("S", "Options", "CP437")
    await caller.ask("S", "ASCII")
    await caller.ask("Q", "Lobby")
    await door(board).see("Lobby", "- Top 5, yachtzee -")
    without_ansi = door(board, ansi=0)
    await without_ansi.see("Lobby")
    assert b"\x1b" not in without_ansi.raw


def sized(tmp_path, columns, rows, **drop):
    return door32(tmp_path, "Salty", terminal_ini=f"cols={columns}\nrows={rows}\n", **drop)


def look_of_the_only_caller(board):
    [session] = board.app.gate.sessions
    return session.terminal.caps


async def test_the_boards_size_is_used_if_the_terminal_never_answers(board, tmp_path):
    caller = door_on(board, sized(tmp_path, 40, 23), columns=40, rows=23, emulator=MuteEmulator)
    await caller.see("Lobby")
    caps = look_of_the_only_caller(board)
    assert (caps.columns, caps.rows) == (39, 23)


async def test_a_terminal_that_reports_less_than_the_boards_size_is_believed(board, tmp_path):
    await door_on(board, bbsdev(tmp_path, "Salty", "u1"), columns=40, rows=22).see("Lobby")
    caps = look_of_the_only_caller(board)
    assert (caps.columns, caps.rows) == (39, 22)


async def test_a_terminal_that_reports_more_than_the_boards_size_is_believed(board, tmp_path):
    await door_on(board, sized(tmp_path, 40, 20)).see(*READABLE)
    assert look_of_the_only_caller(board).columns == 79


async def test_plain_text_is_wrapped_to_the_boards_size_and_never_probed(board, tmp_path):
    caller = door_on(board, sized(tmp_path, 40, 24, ansi=0))
    await caller.see("Lobby")
    await caller.ask("\x0csay ahoy\r", "say ahoy")
    assert max(map(len, caller.rows)) < 40 and b"\x1b" not in caller.raw


async def test_a_synchronet_caller_without_cp437_gets_ascii(board):
    caller = door(board, terminal_ini="type=ANSI\nchars=US-ASCII\n")
    await caller.see("Lobby", "- Top 5, yachtzee -")


@pytest.mark.parametrize(
    "text", ["\0\xff", "cols=0\nrows=x", "cols=40", "cols=3\nrows=1", "type=PETSCII"], ids=ascii
)
async def test_a_terminal_ini_that_is_broken_or_contradicts_the_drop_file_is_ignored(
    board, tmp_path, text
):
    drop_file = door32(tmp_path, "Salty", terminal_ini=text)
    await door_on(board, drop_file, emulator=MuteEmulator).see(*READABLE)
