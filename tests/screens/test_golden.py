"""Every screen, as text. After a change that is meant, run with GOLDEN=write and read the diff."""

import asyncio
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from doorserver.model.players import UTF8
from doorserver.pages.page import Notices
from doorserver.render.cells.window import CellRendering
from doorserver.screens.widgets.scenes import progress_page
from doorserver.term.caps import TerminalCaps
from tests.harness.bbs import door
from tests.harness.gatherings import at_their_cards, join, play_rounds
from tests.harness.player import BACKSPACE, ENTER, TAB
from tests.harness.seeds import five_alike_at_once, fix_seed, keep_seat_order

GOLDEN = Path(__file__).parent / "golden"
_CHANGING = re.compile(r"(?<=Game   )[0-9a-f]{12}|\b\d\d?:\d\d\b")  # a game's id, and clocks


def masked(rows):
    return _CHANGING.sub(lambda found: "#" * len(found[0]), "\n".join(rows).rstrip()) + "\n"


async def golden(caller, name, *texts):
    await caller.see(*texts)
    path = GOLDEN / f"{name}.txt"
    if os.environ.get("GOLDEN") == "write":
        await asyncio.sleep(0.3)
        path.write_text(masked(caller.rows), "utf-8")
    expected = path.read_text("utf-8")
    await caller.until(lambda: masked(caller.rows) == expected, f"this:\n{expected}\nbut")
    assert {caller.screen.cells(y)[79] for y in range(24)} == {" "}


@pytest.fixture(autouse=True)
async def _same_every_time(board, cup, monkeypatch):
    keep_seat_order(monkeypatch)
    board.clock.set(datetime(2031, 5, 1, 12, tzinfo=UTC))
    board.configure(board={"motd": "|14Game night is Friday"})
    await board.start()


async def visit(caller, *stops):
    for keys, name, text in stops:
        caller.press(keys)
        await golden(caller, name, text)


async def test_the_screens_of_a_live_game(board):
    ann, bob = await board.call("Salty Dog"), await board.call("Bosun")
    await visit(
        ann,
        ("", "lobby-empty", "Online: 2"),
        ("N\r", "new-table", "Seats"),
        ("\r", "waiting", "Waiting"),
    )
    bob.press("P\r")
    await golden(ann, "instructions", "How to play")
    bob.press("?\rQ")
    await ann.play_turn()
    await bob.play_turn()
    await bob.ask("nice sixes\r", "<Bosun>")
    await visit(
        ann,
        (" 13C", "table", ">C"),
        ("\b\b\bQ\r", "forfeit", "forfeits"),
        ("N?\r", "help-keys", "Ctrl-L"),
        ("2", "help-rules", "joker"),
        ("3", "help-boxes", "three alike"),
        ("4", "help-dice", "rigged"),
    )
    await ann.ask("Q", "Your turn")
    await asyncio.gather(ann.play_out(), bob.play_out())
    await ann.see("Rank: Deckhand")
    await board.give_time_to_read(ann)
    await visit(
        ann,
        ("", "game-over", "Game over"),
        (BACKSPACE + ENTER, "sheet", "Same Names"),
        ("V\r", "review", "Costliest"),
        ("A", "replay", "Better"),
        ("QQQ\rL\r", "leaders", "Rank"),
        ("5", "leaders-skill", "given away"),
        ("6", "leaders-ratings", "Drawn"),
        ("QG\r", "my-games", "Result"),
        ("3", "profile", "Record"),
        ("QW\r", "who", "Last callers"),
        ("QQ\r", "quit", "Hang up?"),
    )
    await golden(await board.dial(), "title", "Handle:")


async def test_the_screens_of_a_private_table_and_an_event(board, monkeypatch):
    codes = iter(("K7M2QX", "A3C4DE"))
    monkeypatch.setattr("doorserver.hall.matchmaking.gatherings.new_code", lambda: next(codes))
    ann, bob = await board.call("Salty Dog"), await board.call("Bosun")
    await visit(
        ann,
        ("F\r", "private-table", "Code:"),
        ("C\r", "private-terms", "Seats, live"),
        ("QQ\rE\r", "new-event", "Who may join"),
        ("\r", "event", "Code: A3C4DE"),
    )
    await join("A3C4DE", bob)
    ann.press("start\r")
    await at_their_cards(ann, bob)
    await ann.play_turn("A")
    await golden(ann, "event-card", "Waiting for the others")
    await bob.play_turn()
    await play_rounds(12, ann, bob)
    await ann.see("Rank: Deckhand")
    await golden(ann, "podium", "Game over")


async def test_the_screens_of_a_quiet_board(board):
    ann, bob = await board.call("Salty Dog"), await board.call("Bosun")
    await ann.ask("D\r", "Round 1")
    await ann.play_out()
    await ann.see("Rank: Deckhand")
    await board.give_time_to_read(ann)
    await visit(
        ann,
        (BACKSPACE + ENTER, "daily", "By skill"),
        ("QO\r", "options", "Controls"),
        ("QB\r", "bots", "Bot 1"),
        ("QC\r", "challenge-whom", "On now"),
        ("Bosun\rH", "challenge", "By post"),
    )
    await bob.ask("S\r?\rQQ\ranyone for a game?\r", "<Bosun>")
    await ann.ask("\rP\r", "Waiting")
    await golden(bob, "lobby", "Press Tab", "waiting")
    await visit(bob, (TAB, "invitation", "accept"))


async def test_the_fullest_table_and_its_hint(board):
    ann = await board.call("Ann")
    await visit(
        ann,
        ("H\rZoë\r漢字\r", "hot-seat", "Player 3:"),
        ("\r1222RRR\r X\r", "hint", "best"),
    )


async def test_the_cheer_for_five_alike(board, monkeypatch):
    fix_seed(monkeypatch, five_alike_at_once)
    await visit(await board.call("Ann"), ("S\r \b", "five-alike", "(50)"))


async def test_a_charset_on_trial_can_be_read_on_the_wrong_terminal(board):
    caller = door(board)
    await caller.see("Lobby")
    await visit(caller, ("O\rS", "charset", "put it back"))


def test_the_solvers_progress():
    frame = CellRendering(TerminalCaps.of(UTF8)).draw(progress_page(0.4, ""), Notices())
    text = masked([line.text.rstrip() for line in frame.box.lines])
    if os.environ.get("GOLDEN") == "write":
        (GOLDEN / "solving.txt").write_text(text, "utf-8")
    assert text == (GOLDEN / "solving.txt").read_text("utf-8")


async def test_the_screens_of_the_sysops_menu(board, admin):
    ann, bob = await board.call("Salty Dog"), await board.solo("Bosun")
    await board.call("Boson")
    await bob.play_out()
    await bob.see("Rank: Deckhand")
    await ann.ask("buy rum at the quay\r", "<Salty Dog>")
    await admin("grant", "Salty Dog")
    await ann.see("% Sysop")
    await visit(
        ann,
        ("%\r", "sysop", "back up"),
        ("W", "sysop-callers", "Everyone"),
        ("QF", "sysop-whom", "Find:"),
        ("bos\r", "sysop-found", "choose"),
        ("+\r", "sysop-player", "Account"),
        ("B", "sysop-ban", "Ban Bosun?"),
        ("NS", "sysop-scores", "remove"),
        ("QMBoson\r", "sysop-merge", "merge them"),
        ("QQL", "sysop-wall", "newest"),
    )
