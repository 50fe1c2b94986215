"""What callers see and type, through a whole server."""

import asyncio
import threading

import pytest
from attrs import evolve

from doorserver.model.players import CP437
from tests.harness.ansi import unsafe
from tests.harness.emulator import MuteEmulator
from tests.harness.player import ENTER, PASSWORD, PATIENCE, TAB
from tests.harness.profiles import NetRunner, SyncTerm
from tests.harness.telnet import TelnetCaller


class Vt100(TelnetCaller):
    terminal_type = b"VT100"

    def __init__(self):
        super().__init__("ascii", MuteEmulator)


async def at_the_title(board, **terminal):
    caller = await board.dial(**terminal)
    await caller.see("Handle:")
    return caller


@pytest.mark.parametrize("rest", ["\0", "\n"])
async def test_the_rest_of_an_enter_in_a_later_packet_is_not_a_second_one(board, rest):
    bob = await at_the_title(board)
    await bob.ask("bob\r", "New password:")
    await bob.ask(rest + "abc", "New password: ***")


@pytest.mark.parametrize("erase", ["\x7f", "\x08"])
async def test_both_erase_keys_erase(board, erase):
    bob = await at_the_title(board)
    await bob.ask(f"bx{erase}ob\r", " bob is new here")


async def test_mouse_and_late_cursor_reports_are_not_typed_into_a_field(board):
    bob = await at_the_title(board)
    await bob.ask("\x1b[<0;17;8M\x1b[<0;17;8m\x1b[M 1(\x1b[24;80Rbob", "Handle: bob")


@pytest.mark.parametrize("size", [(0, 0), (65535, 65535), (0, 24), (3, 3)])
async def test_an_odd_size_still_plays_at_80_by_24(board, size):
    class Odd(TelnetCaller):
        def naws(self, *_):
            return super().naws(*size)

    ann = await board.solo(kind=Odd)
    assert len(await ann.roll_dice()) == 5


async def test_six_bytes_of_size_are_read_as_four(board):
    ann = await board.call("Ann", kind=NetRunner)
    ann.send(ann.naws(60, 25))
    await ann.until(lambda: max(map(len, ann.rows)) < 60 and "Lobby" in ann.text, "60 columns")


async def test_a_small_window_has_lines_until_it_grows(board):
    ann = await board.dial(columns=40, rows=12)
    await ann.see("New here?", "Handle:")
    ann.screen.resize(24, 80)
    ann.send(ann.naws(80, 24))
    await ann.log_in("Ann")
    await ann.see("─ Top 5")


async def test_a_table_grows_with_its_window_and_comes_back_the_same(board):
    ann = await board.solo()
    await ann.roll_dice()
    await ann.see("Q leave")
    before = ann.rows
    ann.screen.resize(40, 120)
    ann.send(ann.naws(120, 40))
    await ann.until(lambda: len(ann.rows[39]) == 119 and "─ moves" in ann.text, "a bigger table")
    ann.screen.resize(24, 80)
    ann.send(ann.naws(80, 24))
    await ann.until(lambda: ann.rows == before, "the same table")


async def test_tab_at_the_title_goes_round_the_charsets_and_the_account_remembers(board):
    ann = await at_the_title(board)
    for name in ("CP437", "ASCII"):
        await ann.ask(TAB, f"Tab changes from {name}")
    ann.press(TAB)
    await ann.miss("Top 5")
    for name in ("UTF-8", "CP437", "ASCII"):
        await ann.ask(TAB, f"Tab changes from {name}")
    await ann.log_in("Ann")
    await ann.ask("Q\rY", "Thanks")

    ann = await at_the_title(board)
    assert "─ Top 5" in ann.text
    await ann.ask(f"Ann{ENTER}{PASSWORD}{ENTER}", "Lobby", "- Top 5")


async def test_a_caller_who_rings_straight_back_on_a_slow_disk_has_the_options_they_left(board):
    ann = await board.call("Ann")
    disk = threading.Event()
    held_up = board.db.write(lambda _: disk.wait(PATIENCE))
    caller = next(iter(board.hall.online.values()))
    board.hall.players.accounts.set_options_quietly(
        caller, evolve(caller.player.options, charset=CP437)
    )
    ann.drop()

    ann = await at_the_title(board)
    ann.press(f"Ann{ENTER}{PASSWORD}{ENTER}")
    await board.until(
        lambda: board.hall.online.get(1, caller) is not caller, board.hall.lobby.topic
    )
    disk.set()
    await held_up
    await ann.see("Lobby")
    assert board.hall.online[caller.player.id].player.options.charset == CP437


async def test_a_cp437_caller_types_the_same_handle_as_a_utf8_one(board):
    await board.call("Zoë")
    zoe = await at_the_title(board, kind=SyncTerm)
    await zoe.ask("zoë\r", "Welcome back, Zoë")


@pytest.mark.parametrize(
    ("kind", "border", "names", "said"),
    [
        (TelnetCaller, "│", ("Zoë", "漢字"), "é漢 |04 ab"),
        (SyncTerm, "│", ("Zoë", "????"), "é?? |04 ab"),
        (Vt100, "|", ("Zoe", "????"), "e?? |04 ab"),
    ],
)
async def test_odd_handles_and_talk_leave_every_border_in_place(board, kind, border, names, said):
    players = await board.match("\u202eZoe\u0308|04", "漢字漢字漢字漢字漢字")
    viewer = await board.call("Viewer", kind=kind)
    await viewer.until(lambda: names[0] in "".join(row[:40] for row in viewer.rows), "the table")
    await viewer.ask("1\r", "Round 1 of")
    start = len(viewer.raw)
    for player in players:
        player.press("é漢 \x1b[2J|04 \u202ea\x07\x9bb " + "字" * 15, ENTER)
    await viewer.until(lambda: viewer.text.count(said) == 2, "both remarks")
    await asyncio.gather(viewer.see(*names, row=1), viewer.see("|04", row=1))

    for y in range(1, 10):
        assert [viewer.screen.cells(y)[x] for x in (15, 27)] == [border, border]
    assert {viewer.screen.cells(y)[79] for y in range(24)} == {" "}
    assert unsafe(viewer.raw[start:]) == []
    assert viewer.screen.bells == 0
