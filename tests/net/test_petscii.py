"""Commodores that call their own port, or come by RLogin."""

import json

import pytest
from attrs import evolve

from doorserver.model.players import CP437
from doorserver.net.meter import FLOOD_BYTES
from doorserver.term.petscii.terminal import PetsciiTerminal
from tests.harness.bbs import HARBOUR
from tests.harness.commodore import CommodoreCaller, typed
from tests.harness.player import BACKSPACE, ENTER, ESCAPE, TAB
from tests.harness.process import free_port
from tests.harness.profiles import Bridge, WifiModem
from tests.harness.telnet import TelnetCaller
from tests.harness.typist import MudCaller

PROXY, STRANGER = "127.0.0.3", "127.0.0.2"
HEADER = b"PROXY TCP4 192.0.2.7 127.0.0.1 40000 6400\r\n"
CLR, F1 = "\x93", "\x85"


@pytest.fixture
def board(board):
    board.configure(
        petscii={"enabled": True, "port": 0, "proxies": (PROXY,)},
        rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)},
    )
    return board


async def on_the_port(board, handle="Ann", **line):
    return await (await CommodoreCaller.dial(board, **line)).log_in(handle)


async def by_rlogin(board, terminal_type="PETSCII/1200"):
    ann = await CommodoreCaller.dial_by_rlogin(board, HARBOUR.secret, "Ann", terminal_type)
    await ann.see("Lobby")
    return ann


def only_caller(board):
    [caller] = board.hall.online.values()
    return caller


async def cost(caller, keys, *texts):
    """The cursor goes back to the line at the end of a frame."""
    start = len(caller.raw)
    await caller.ask(keys, *texts)
    await caller.until(lambda: caller.raw[start:] and caller.screen.cursor[1] == 22, "a frame")
    return len(caller.raw) - start


@pytest.mark.parametrize("arrive", [on_the_port, by_rlogin])
async def test_a_whole_game_is_played_with_no_scroll_and_no_stray_byte(board, arrive):
    ann = await arrive(board)
    await ann.ask("s\r", "How to play")
    await ann.ask(F1, "Help")
    await ann.ask(ESCAPE, "Your turn")
    [total] = await ann.play_out()
    assert total > 0
    await board.app.gate.close("The server is stopping.")
    assert (await ann.goodbye()).startswith("The server is stopping.")
    assert ann.screen.unharmed
    assert not {0x1B, 0xFF} & set(ann.raw)


async def test_the_fullest_table_is_at_most_1200_bytes(board):
    board.configure(game={"rules": "yatzy"})
    ann = await on_the_port(board)
    names = [letter + "w" * 29 for letter in "ABCD"]
    await ann.ask("h\r" + "".join(f"\x15{name}{ENTER}" for name in names) + ENTER, "Round 1 of 15")
    tables, holds, rolls = [], [], []
    for turn in range(4 * 15):
        if turn in (1, 30, 59):
            board.clock.advance(60)  # talk is rationed
            ann.press(*(f"{'w' * 200}{ENTER}" for _ in range(2)), "!\r")
            await ann.see("> !", "type to talk")
            rolls.append(await cost(ann, " ", "Roll 1 of 3"))
            holds += [await cost(ann, key) for key in "15" + BACKSPACE * 2]
            tables.append(await cost(ann, CLR))
        await ann.play_turn()
    await ann.see("Game over")
    tables.append(await cost(ann, CLR))
    print(f"petscii: tables cost {tables} bytes, rolls {rolls}, and holds at most {max(holds)}")
    assert max(tables) <= 1200
    assert max(holds) <= 120
    assert ann.screen.unharmed


async def test_with_amiga_controls_the_dice_are_seen_to_tumble_until_they_are_stopped(board):
    ann = await on_the_port(board)
    await ann.ask("o\rcc", "Amiga")
    await ann.ask("qs\r ", "STOP ROLL")
    await ann.ask(" ", "Roll 1 of 3")


@pytest.mark.parametrize("terminal_type", ["petscii", "Petscii/115200"])
async def test_rlogins_type_is_known_in_any_case_and_at_any_speed(board, terminal_type):
    assert (await by_rlogin(board, terminal_type)).screen.mixed_case


async def test_rlogin_refuses_a_commodore_in_petscii(board):
    ann = await CommodoreCaller.dial_by_rlogin(board, "wrong", "Ann")
    assert (await ann.goodbye()).startswith("Your board sent the wrong secret")


async def test_telnet_from_a_modem_is_neither_typed_nor_answered(board):
    offers = b"\xff\xfd\x03\xff\xfb\x18\xff\xfa\x18\0PETSCII\xff\xf0\xff\xfa\x1f\0(\0\x19\xff\xf0"
    ann = await CommodoreCaller.dial(board, opening=offers)
    ann.send(typed("An") + b"\xff\xf1" + typed("n") + b"\r\n")
    await ann.see("Ann is new here", "New password:")
    assert 0xFF not in ann.raw


async def test_return_alone_as_the_first_key_plays_as_a_guest(board):
    await on_the_port(board, "")


async def test_the_cursor_waits_after_what_has_been_typed_and_del_takes_it_back(board):
    ann = await CommodoreCaller.dial(board)
    await ann.ask("Anx\bn", "Handle: Ann")
    row = ann.screen.row(ann.screen.cursor.y)
    assert row[: ann.screen.cursor.x].endswith("Handle: Ann")


async def test_the_up_arrow_answers_an_invitation_and_the_banner_says_so(board):
    ann, bob = await on_the_port(board), await board.call("Bob")
    await bob.ask("C\r", "Challenge:")
    bob.press("Ann", ENTER, ENTER)
    await ann.see("Tab is the ↑ key")
    await ann.ask(TAB, "accept")
    await ann.ask("y", "Round 1 of")


async def test_talk_from_a_pc_cannot_steer_a_commodore(board):
    ann, bob = await on_the_port(board), await board.call("Bob")
    bob.press('"\x93ÿ“ {o_o} 漢', ENTER)
    await ann.see("<Bob> 'y' (o▁o) ??")
    assert ann.screen.unharmed


@pytest.mark.parametrize("arrive", [on_the_port, by_rlogin])
async def test_a_stored_charset_is_ignored_and_kept_and_colour_off_is_followed(board, arrive):
    ann = await arrive(board)
    caller = only_caller(board)
    options = evolve(caller.player.options, charset=CP437, colour=False)
    board.hall.players.accounts.set_options_quietly(caller, options)
    ann.drop()
    await board.until(lambda: not board.app.gate.sessions)
    ann = await arrive(board)
    caller = only_caller(board)
    assert caller.player.options == options
    assert {spot.ink for row in ann.screen.spots for spot in row} == {"", "light grey"}


async def test_a_full_board_says_so_in_petscii_until_a_line_is_free(board):
    board.configure(limits={"callers": 1})
    ann = await on_the_port(board)
    assert "The board is full." in await (await CommodoreCaller.dial(board)).goodbye()
    ann.drop()
    await board.until(lambda: not board.app.gate.sessions)
    await on_the_port(board)


async def test_a_listed_proxy_names_the_caller(board):
    await on_the_port(board, source=PROXY, opening=HEADER)
    caller = only_caller(board)
    assert (caller.way, caller.address) == ("petscii", "192.0.2.7")


@pytest.mark.parametrize(
    "opening",
    [HEADER, b"GET / HTTP/1.1\r\n\r\n", b"SSH-2.0-scan\r\n", b"\x90" * 2 * FLOOD_BYTES],
    ids=["header", "http", "ssh", "flood"],
)
async def test_what_is_no_caller_is_hung_up_on(board, opening):
    await (await CommodoreCaller.dial(board, source=STRANGER, opening=opening)).goodbye()
    await board.until(lambda: not board.app.gate.sessions)


async def test_the_port_is_off_until_the_config_opens_it_and_a_reload_can_close_it(server):
    shown = json.loads((await server.run("config", "show")).stdout)["petscii"]
    assert shown == {"enabled": False, "host": "127.0.0.1", "port": 6400, "proxies": []}
    server.config.write_text("[petscii]\nenabled = true\nport = 0\n")
    server.ways = 2
    ann = await on_the_port(server)
    server.config.write_text("")
    assert (await server.run("admin", "reload")).returncode == 0
    with pytest.raises(ConnectionRefusedError):
        await CommodoreCaller.dial(server)
    await ann.ask("s\r", "Your turn")


async def test_config_check_names_a_port_that_two_ways_want(server):
    server.config.write_text("[petscii]\nenabled = true\nport = 2323\n")
    checked = await server.run("config", "check")
    assert checked.returncode == 2 and "[petscii]" in checked.stderr


async def test_a_commodore_can_choose_lines_and_go_back(board):
    ann = await on_the_port(board)
    await ann.ask("\x12", "Nobody else is on.")
    await ann.ask("sx", "> sx")
    await ann.ask("\bolo\r", "> solo\n", "Your turn.")
    await ann.ask("roll\r", "Roll 1 of 3", "Pays most:")
    await ann.ask("\x12", "ROLL #2", "A Ones")
    assert not (ann.screen.wraps or ann.screen.strays)


async def test_rlogin_gives_a_commodore_the_size_of_the_boards_window(board, monkeypatch):
    sizes = []
    monkeypatch.setattr(PetsciiTerminal, "resize", lambda _, *size: sizes.append(size))
    ann = await by_rlogin(board)
    ann.send(b"\xff\xffss\0\x19\0\x50\0\0\0\0")
    await ann.ask("ahoy", "> ahoy")
    assert sizes == [(80, 25)]


async def on_the_telnet_port(board, opening=b"", mixed_case=False):
    """It shows what it can of text that was not made for it."""
    ann = await CommodoreCaller.dial(board, "telnet", opening=opening)
    ann.screen.mixed_case = mixed_case
    await ann.until(lambda: b"Handle" in ann.raw)
    return ann


def telnet_type(name):
    return b"\xff\xfb\x18\xff\xfa\x18\0%s\xff\xf0" % name


@pytest.mark.parametrize("opening", [b"", telnet_type(b"Zimodem")], ids=["raw", "modem"])
@pytest.mark.parametrize("mixed_case", [False, True])
async def test_del_on_the_telnet_port_erases_and_names_the_right_port_once(
    board, mixed_case, opening
):
    board.configure(petscii={"port": (port := free_port())})
    ann = await on_the_telnet_port(board, opening, mixed_case)
    ann.press("12\b")
    await ann.until(lambda: f"FOR PETSCII CALL PORT {port}." in ann.text.upper())
    await ann.ask("34", ": 134")
    ann.press("\b\b5")
    await ann.until(lambda: ann.text.rstrip().endswith(": 15"))
    assert ann.raw.count(b"COMMODORE?") == 1


@pytest.mark.parametrize("name", [b"PETSCII", b"c64"])
async def test_a_telnet_type_that_names_a_commodore_is_told_the_port_unasked(board, name):
    board.configure(petscii={"port": (port := free_port())})
    ann = await on_the_telnet_port(board, telnet_type(name))
    await ann.see(f"FOR PETSCII CALL PORT {port}.")


async def test_a_terminal_that_answers_is_no_commodore_whatever_its_type(board):
    board.configure(petscii={"port": free_port()})
    ann = await board.dial(WifiModem)
    ann.send(telnet_type(b"c128"))
    await ann.log_in("Ann")
    await ann.see("─ Top 5, yachtzee ─")
    await ann.ask("\x12", "Lines are on")
    assert b"PORT" not in ann.raw


async def test_with_no_petscii_port_del_erases_and_none_is_named(board):
    board.configure(petscii={"enabled": False, "port": 6400})
    ann = await on_the_telnet_port(board)
    await ann.ask("12", ": 12")
    await ann.ask("\b3", ": 13\n")
    assert b"PORT" not in ann.raw


@pytest.mark.parametrize("kind", [TelnetCaller, WifiModem, Bridge, MudCaller])
async def test_ctrl_t_on_another_terminal_erases_and_names_no_port(board, kind):
    board.configure(petscii={"port": free_port()})
    ann = await board.dial(kind)
    await ann.until(lambda: b"Handle:" in ann.raw)
    ann.send(b"Anx\x14n\r\n")
    await ann.until(lambda: b"Ann is new here" in ann.raw)
    assert b"PORT" not in ann.raw
