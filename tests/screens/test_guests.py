"""A guest takes a handle, and keeps this call's games."""

import asyncio
import sqlite3
import threading

from doorserver.model.ships_log import LogKind
from doorserver.store import games, identity, players, ratings, scores, ships_log, social
from tests.harness.calling import eventually
from tests.harness.narrow import NarrowCaller
from tests.harness.player import ENTER, PASSWORD, PATIENCE, TAB
from tests.harness.seeds import keep_seat_order
from tests.harness.typist import RawCaller
from tests.harness.web import PageSocket

TWICE = (PASSWORD + ENTER) * 2


async def sign_on(guest, handle):
    await guest.ask("A\r", "Handle:")
    await guest.ask(handle + ENTER, "New password:")
    await guest.ask(PASSWORD + ENTER, "Again:")
    await guest.ask(PASSWORD + ENTER, f"Welcome aboard, {handle}")


async def account(board, handle):
    return await board.db.read(players.by_handle, handle)


async def past_games(board, handle):
    return await board.db.read(games.of_player, (await account(board, handle)).id, 0, 9)


async def test_a_guest_is_told_what_a_score_is_worth_and_keeps_it(board, cup):
    guest = await board.solo("")
    (total,) = await guest.play_out()
    await guest.see(f"{total} would be the best", "A take a handle")
    day = board.hall.today
    board.clock.advance(24 * 3600)
    await sign_on(guest, "Ann")
    await guest.see("You keep 1 game", "Game over")
    assert "take a handle" not in guest.text and "Ann" in guest.rows[1]
    (entry,) = await board.db.read(scores.top, "yachtzee", "", 0, 9)
    assert (entry.name, entry.score, entry.day) == ("Ann", total, day)
    log = await board.db.read(ships_log.newest, 0, 9)
    assert {(it.kind, it.name) for it in log} >= {(LogKind.RECORD, "Ann"), (LogKind.RESULT, "Ann")}
    await guest.go_on("Ann")
    await guest.ask("S\r", "Round 1 of", "Ann")
    await board.restart()
    await (await board.call("Ann")).see("Round 1 of")
    assert [it.total for it in await past_games(board, "Ann")] == [total]


async def test_the_score_sheet_invites_too_and_follows_the_new_name(board, cup):
    guest = await board.solo("")
    (total,) = await guest.play_out()
    await guest.go_on(f"{total} would be the best", "A take a handle")
    await sign_on(guest, "Ann")
    await guest.miss("Guest")
    assert "take a handle" not in guest.text


async def test_a_game_under_way_goes_on_with_the_options_and_the_allowance(board, cup):
    board.configure(game={"games_per_day": 1})
    guest = await board.solo("")
    dice = await guest.roll_dice()
    await guest.ask("Q\r", "Lobby")
    await sign_on(guest, "Ann")
    await guest.ask("B\r", "had today's 1 game")
    await guest.ask("S\r", "Roll 1 of 3", "Ann")
    assert guest.dice == dice
    await guest.play_turn()
    guest.drop()
    await (await board.call("Ann")).see("Round 2 of")
    assert (await account(board, "Ann")).options.taught


async def test_a_live_game_counts_for_both_once_and_the_rematch_finds_the_new_name(board, cup):
    pair = await board.match("", "Bob")
    totals, _ = await asyncio.gather(*(it.play_out() for it in pair))
    guest, bob = sorted(pair, key=lambda it: "take a handle" not in it.text)
    await sign_on(guest, "Ann")
    await bob.see("Ann")
    for name in ("Ann", "Bob"):
        tally = await board.db.read(ratings.of_player, (await account(board, name)).id)
        assert (tally.won + tally.drawn + tally.lost, tally.rating.games) == (1, 0)
    top = await board.db.read(scores.top, "yachtzee", "", 0, 9)
    assert sorted(it.score for it in top) == sorted(totals)
    await bob.go_on()
    await bob.ask("S\r", "Ann has been asked")
    await guest.ask(TAB + "Y", "Round 1 of", "Bob")


async def test_a_live_game_goes_on_under_the_new_name_for_all_who_see_it(board, cup, monkeypatch):
    keep_seat_order(monkeypatch)
    guest, bob = await board.match("", "Bob")
    for _ in range(12):
        await guest.play_turn()
        await bob.play_turn()
    await guest.play_turn()
    watcher = await board.call("Cy")
    await watcher.ask("1\r", "Bob to play", "Guest 1")
    await guest.ask("Q\r", "Lobby")
    await sign_on(guest, "Ann")
    for caller in (bob, watcher):
        await caller.see("Ann", row=1)
    await bob.play_out()
    tally = await board.db.read(ratings.of_player, (await account(board, "Ann")).id)
    assert tally.won + tally.drawn + tally.lost == 1
    assert len(await board.db.read(scores.top, "yachtzee", "", 0, 9)) == 2


async def test_an_invitation_passes_to_the_new_name(board, cup):
    guest, bob = await board.call(""), await board.call("Bob")
    await bob.ask("C\rGuest 1\r\r", "Guest 1 has been asked")
    await guest.see("Bob challenges you")
    await sign_on(guest, "Ann")
    await bob.see("Ann has been asked")
    await guest.ask(TAB + "Y", "Round 1 of")
    await bob.see("Round 1 of", "Ann")


async def test_only_this_calls_games_are_taken(board, cup):
    earlier = await board.solo("")
    await earlier.play_out()
    await board.restart()
    guest, other = await board.call(""), await board.solo("")
    await guest.see("Guest 1")
    await other.play_out()
    await sign_on(guest, "Ann")
    assert await past_games(board, "Ann") == []


async def test_a_resigned_card_is_kept_but_enters_no_high_score(board, cup):
    guest = await board.solo("")
    await guest.play_turn()
    await guest.resign("Game over", "Type A to take a handle")
    await sign_on(guest, "Ann")
    assert len(await past_games(board, "Ann")) == 1
    assert await board.db.read(scores.top, "yachtzee", "", 0, 9) == []
    await board.idle()
    assert await board.db.read(scores.by_skill, "yachtzee", 0, 9)


async def test_ignoring_holds_in_both_directions(board):
    guest, _, _, _ = [await board.call(it) for it in ("", "Bob", "Cy", "")]
    me, bob, cy, stranger = board.hall.online.values()
    for caller, other in ((me, bob), (me, stranger), (cy, me)):
        await board.hall.ignore(caller, other.player.id, True)
    await sign_on(guest, "Ann")
    for caller, others in ((me, (bob, stranger)), (cy, (me,))):
        stored = await board.db.read(social.ignored_by, caller.player.id)
        assert caller.presence.ignored == stored == {it.player.id for it in others}


async def test_the_logins_rules_hold_and_backing_out_changes_nothing(board):
    board.configure(limits={"accounts_per_hour": 1, "exempt": ()})
    await board.call("Bob")
    guest = await board.call("")
    await guest.ask("A\rBOB\r", "That handle is taken")
    await guest.ask("Guest 7\r", "given out by the board")
    await guest.ask("Ann\rone way\ranother\r", "The two passwords differ", "New password:")
    await guest.ask(TWICE, "Too many new accounts", "Handle:")
    guest.press(ENTER)
    await guest.miss("Handle:")
    await guest.ask("D\r", "needs a handle. Type A")
    assert await account(board, "Ann") is None


async def test_a_failing_disk_leaves_a_guest_with_all_that_they_had(board, cup, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    guest = await board.solo("")
    await guest.play_out()
    with monkeypatch.context() as patch:
        patch.setattr(ships_log, "records", fail)
        await guest.ask("A\r", "Handle:")
        await guest.ask("Ann\r" + TWICE, "Not saved", "Handle:")
    assert await account(board, "Ann") is None
    assert await board.db.read(scores.top, "yachtzee", "", 0, 9) == []
    await guest.ask("Ann\r" + TWICE, "You keep 1 game")
    assert len(await past_games(board, "Ann")) == 1


async def test_a_hang_up_during_the_commit_resigns_nothing(board, cup, monkeypatch):
    begun, hung_up, enrol = threading.Event(), threading.Event(), identity.enrol

    def slowly(*args):
        begun.set()
        hung_up.wait(PATIENCE)
        return enrol(*args)

    monkeypatch.setattr(identity, "enrol", slowly)
    guest = await board.solo("")
    await guest.play_turn()
    await guest.ask("Q\r", "Lobby")
    guest.press("A\rAnn\r", TWICE)
    await eventually(begun.is_set)
    guest.drop()
    await board.until(lambda: not board.hall.online)
    hung_up.set()
    await board.idle()
    assert not board.tables.by_id
    assert not board.hall.online
    await (await board.call("Ann")).see("Round 2 of")


async def test_a_browser_remembers_the_new_account(board):
    board.configure(web={"enabled": True, "port": 0})
    await board.start()
    page = await PageSocket.dial(board.ports["web"], hello={"login": ""})
    board.callers.append(page)
    await page.log_in("")
    await page.ask("A\n", "Handle:")
    await page.ask(f"Ann\n{PASSWORD}\n{PASSWORD}\n", "Welcome aboard")
    again = await PageSocket.dial(board.ports["web"], hello={"login": page.told["login"]})
    board.callers.append(again)
    await again.see("Lobby")


async def test_in_forty_columns_and_in_lines(board, cup):
    narrow = await (await board.dial(NarrowCaller)).log_in("")
    await narrow.ask("S\r", "Your turn")
    await narrow.play_out()
    await narrow.see("would be the best", "take a handle")
    await sign_on(narrow, "Ann")
    typist = await (await board.dial(RawCaller)).log_in("")
    assert "Type A to take" in await typist.play_by_words(await typist.say("solo")) + typist.unread
    await typist.say("handle", "Handle: ")
    await typist.say("Bob", "New password: ")
    await typist.say(PASSWORD, "Again: ")
    await typist.say(PASSWORD, "Welcome aboard, Bob. You keep 1 game.")
