"""Windows of each size are used, and what they show is plain."""

import re

import pytest

from doorserver.model.names import headings, several, short
from tests.harness.commodore import CommodoreCaller
from tests.harness.player import BACKSPACE, ENTER, PASSWORD, TAB
from tests.harness.seeds import fix_seed, keep_seat_order, never_five_alike
from tests.harness.typist import RawCaller

PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
LONG_NAME = "Annabel of the Long Ocean Road"


def extent(caller):
    """The first and last columns, and rows, that have something in them."""
    used = [y for y, row in enumerate(caller.rows) if row.strip()]
    left = min(len(row) - len(row.lstrip()) for row in caller.rows if row.strip())
    return (left, max(map(len, caller.rows))), (used[0], used[-1])


async def test_a_big_window_has_whole_names_bigger_dice_and_moves_apart_from_talk(board):
    ann = await board.solo(LONG_NAME, columns=120, rows=40)
    await ann.ask("ahoy there\r", "> ahoy there")
    await ann.see(LONG_NAME, row=1)
    await ann.see("─ moves", "─ talk")
    assert len(re.search("└─+ held ─+┘", ann.text)[0]) > 60
    assert extent(ann) == ((0, 119), (0, 39))


async def test_a_window_that_is_bigger_than_any_page_has_it_in_the_middle(board):
    ann = await board.dial(columns=200, rows=60)
    await ann.see("Handle:")
    await ann.ask(ENTER, "Lobby", "Q quit")
    (left, right), (top, bottom) = extent(ann)
    assert right - left > 120
    assert abs(left - (200 - right)) <= 2
    assert abs(top - (59 - bottom)) <= 1


async def test_a_c128_changes_to_80_columns_at_the_title_and_keeps_them(board):
    board.configure(petscii={"enabled": True, "port": 0})
    ann = await CommodoreCaller.dial(board)
    await ann.see("changes to 80 columns")
    ann.screen.columns = 80
    await ann.ask(TAB, "changes to 40 columns")
    await ann.log_in("Ann")
    await ann.ask("s\r?\rq", "ROLL #1", "held")
    assert extent(ann)[0] == (0, 79)
    await board.idle()
    assert board.hall.online[1].player.options.c128


async def test_talk_outlasts_any_number_of_moves_and_scrolls(board, monkeypatch):
    fix_seed(monkeypatch, never_five_alike)
    ann, bob = await board.match()
    for number in range(8):
        board.clock.advance(5)
        await bob.ask(f"remark {number}\r", f"> remark {number}")
    for caller in (ann, bob) * 3:
        await caller.play_turn()
    await ann.see("remark 7", "PgUp", " took ")
    assert "remark 0" not in ann.text
    await ann.ask(PAGE_UP * 8, "remark 0", "PgDn newer")
    await ann.ask(PAGE_DOWN * 8, "remark 7")


@pytest.mark.parametrize(
    ("names", "cells", "shown"),
    [
        (["Marlowe", "Marlene"], 5, ["1Marl", "2Marl"]),
        (["Marlowe", "Marlene"], 11, ["Marlowe", "Marlene"]),
        (["Ann", "Marlowe", "Bosun [SYNC]", "Sal"], 3, ["Ann", "Mar", "Bos", "Sal"]),
    ],
)
def test_a_card_is_headed_by_the_starts_of_names_or_by_their_numbers(names, cells, shown):
    assert headings(names, cells) == (shown, shown[0][0] == "1")


def test_a_name_keeps_enough_letters_to_be_known_by():
    assert short("Bosun [SYNC]", 11) == "Bosun[SYNC]"
    assert short("Boatswain [SYNC]", 10) == "Boatswain~"
    assert several(["Gunner", "Salty Dog", "Marlowe"], 10) == "Gunner +2"


async def test_a_taken_handle_is_refused_by_the_field_after_a_game(board):
    await board.call("Bob")
    guest = await board.solo("")
    await guest.resign("Game over")
    await guest.ask("A\r", "Handle:")
    await guest.ask("Bob\r", "taken")
    [refusal], [field] = (
        [y for y, row in enumerate(guest.rows) if words in row] for words in ("taken", "Handle:")
    )
    assert refusal == field - 1


async def test_the_card_shows_the_pace_for_the_bonus_and_the_opponents_last_box(board, monkeypatch):
    fix_seed(monkeypatch, never_five_alike)
    keep_seat_order(monkeypatch)
    ann, bob = await board.match()
    ahead = (await ann.roll_dice()).count("6") * 6 - 18
    await ann.play_turn("F")
    await bob.see("Your turn", "<")
    pace = f"{abs(ahead)} {'ahead' if ahead > 0 else 'behind'}" if ahead else "on pace"
    assert bob.card("Bonus at 63")[0] == pace
    assert [row[1] for row in bob.rows[2:21] if "<" in row[:39]] == ["F"]
    assert "<" not in "".join(row[:39] for row in ann.rows[2:21])
    assert bob.card("Top sum")[0] == str(ahead + 18)


async def test_the_sheet_shows_who_is_still_there_for_a_rematch(board):
    ann, bob = await board.match("Ann", "Bob")
    for caller in (ann, bob):
        await caller.play_turn()
    await bob.resign()
    await ann.resign("Game over")
    for caller in (ann, bob):
        await caller.go_on("Score sheet")
    await ann.see("is still here")
    await bob.ask("Q\r", "Lobby")
    await ann.see("has left the table")


@pytest.mark.parametrize("handle", ["Ann", ""])
async def test_the_lobby_shows_at_most_ten_commands_and_help_has_the_rest(board, handle):
    ann = await board.call(handle)
    await ann.see("Q quit")
    shown = re.findall(r"(?:^| ) ?([A-Z?%]) [a-z]", "\n".join(ann.rows[-3:]), re.MULTILINE)
    assert 9 <= len(shown) <= 10
    await ann.ask("?\r", "Help", "Open a table", "Up to 100 play")
    await ann.ask("N", "Your games")


async def test_a_badge_is_told_once(board):
    ann = await board.solo()
    await ann.play_out()
    await ann.until(lambda: re.search("[Nn]ew badge", ann.text), "the badge")
    await board.give_time_to_read(ann)
    await ann.ask(BACKSPACE + "Q\r", "Lobby")
    await board.idle()
    await ann.answered()
    assert "Since your last call" not in ann.text
    assert not re.search("[Nn]ew badge", ann.text)


async def test_a_lone_board_has_no_list_of_boards(board):
    ann = await board.call("Ann")
    await ann.ask("L\r", "6 Ratings")
    assert "Boards" not in ann.text


async def test_figures_and_settings_are_in_plain_words(board):
    ann = await board.call("Ann")
    await ann.ask("O\r", "automatic")
    typist = await board.call("Bob", PASSWORD, kind=RawCaller)
    await typist.say("solo")
    assert "Pays most: " in await typist.say("roll")
