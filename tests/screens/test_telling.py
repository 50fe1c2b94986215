"""Private messages; word that a player has left; and the number that a table has for everybody."""

import pytest

from doorserver.hall.players.limits import TALK_LINES, TALK_SECONDS
from doorserver.store import news
from tests.harness.gatherings import says
from tests.harness.typist import RawCaller


async def test_a_message_reaches_a_player_on_any_screen_and_nobody_else(board):
    ann, bob, cat = await board.call("Ann"), await board.solo("Bob"), await board.call("Cat")
    await ann.ask("tell bob dinner at six\r", "Told Bob.")
    await bob.see("Ann tells you: dinner at six")
    await bob.ask("TELL Ann, on my way\r", "Told Ann.")
    await ann.see("Bob tells you: on my way")
    await cat.answered()
    assert b"dinner" not in cat.raw and b"my way" not in cat.raw
    assert not board.hall.inbox.wall.latest


async def test_it_waits_as_news_even_from_a_guest_who_has_gone(board):
    await board.hang_up(await board.call("Bob"))
    guest = await board.call("")
    await guest.ask("tell Bob nice board\r", "Bob is told when they next call.")
    await board.hang_up(guest)
    await (await board.call("Bob")).see("Guest 1 tells you: nice board")


@pytest.mark.parametrize(
    ("typed", "reader", "text"),
    [
        ("Ann a joke", "Ann", "a joke"),
        ("ann marie hello", "Ann Marie", "hello"),
        ("AnnMarie: hello", "Ann Marie", "hello"),
        ("anna hi", "Anna", "hi"),
    ],
)
async def test_it_goes_to_the_whole_name_that_was_typed(board, typed, reader, text):
    callers = {it: await board.call(it) for it in ("Ann", "Anna", "Ann Marie", "Bob")}
    await callers["Bob"].ask(f"tell {typed}\r", f"Told {reader}.")
    await callers[reader].see(f"Bob tells you: {text}")


async def test_one_to_nobody_is_not_said_aloud_and_is_not_lost(board):
    ann = await board.call("Ann")
    await ann.ask("tell me more\r", "Nobody is called me.", "> tell me more")
    await ann.see("Enter: send it privately")
    await ann.ask("\r\x15tell nobody\r", "Nobody is called nobody.")
    assert not board.hall.inbox.wall.latest
    await ann.ask("\x15say tell me more\r", "<Ann> tell me more")


async def test_it_stays_private_at_the_prompt_for_talk(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("T\r", "Say:")
    await ann.ask("tell Bob psst\r", "Told Bob.")
    await bob.see("Ann tells you: psst")
    assert not board.hall.inbox.wall.latest


async def test_it_works_in_lines(board):
    ann, bob = [await board.call(it, kind=RawCaller) for it in ("Ann", "Bob")]
    await ann.say("tell Bob hello there", "Told Bob.")
    await bob.hear("Ann tells you: hello there")


async def test_one_who_is_ignored_is_not_heard_and_cannot_tell(board):
    eve, _ = await board.call("Eve"), await board.call("Bob")
    await board.hall.ignore(board.hall.online[2], 1, True)
    await eve.ask("tell Bob boo\r", "Told Bob.")
    await board.hall.ignore(board.hall.online[2], 1, False)
    assert not await board.db.read(news.newest, 2, 0, 9)


async def test_it_counts_as_talk_and_only_so_many_wait(board, monkeypatch):
    monkeypatch.setattr(news, "UNREAD_FROM_ONE", TALK_LINES)
    await board.hang_up(await board.call("Bob"))
    ann = await board.call("Ann")
    await ann.ask("tell Bob hi\r" * (TALK_LINES + 1), "Too much talk at once")
    await board.idle(after=TALK_SECONDS)
    ann.press("\x15tell Bob again\r")
    await says(ann, "Not sent: Bob has too many messages yet to read.")
    assert len(await board.db.read(news.newest, 1, 0, 99)) == TALK_LINES


async def test_players_are_told_when_another_leaves_the_table(board):
    ann, bob = await board.match()
    await ann.play_turn()
    await bob.play_turn()
    await board.hang_up(ann)
    await bob.see_aside("has left the table.")


@pytest.mark.parametrize("hangs_up", [True, False])
async def test_and_when_they_are_back_even_if_their_old_call_was_still_up(board, hangs_up):
    callers = await board.match()
    for caller in callers:
        await caller.play_turn()
    ann, bob = board.callers
    if hangs_up:
        await board.hang_up(ann)
    await board.call("Ann")
    await bob.see_aside("Ann has left the table. Ann is back at the table.")


async def test_and_when_another_leaves_a_table_that_is_filling(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("N\rS\r", "Waiting")
    await bob.see("1 of 3")
    await bob.ask("1\r", "Waiting")
    bob.press("Q\r")
    await ann.see("Bob has left.")


async def test_a_table_keeps_one_number_for_everybody_from_its_opening_through_a_restart(board):
    ann, bob, cat, dan = [await board.call(it) for it in ("Ann", "Bob", "Cat", "Dan")]
    await (await dan.start_solo()).ask("Q\r", " 6 solo, round 1")
    await ann.ask("N\rS\r", "Waiting")
    await bob.ask("N\r\r", "Waiting")
    for caller in (cat, dan):
        await caller.see(" 1 Ann", " 2 Bob")
    await ann.ask("Q\r", "Lobby")
    await dan.miss(" 1 Ann")
    await dan.see(" 2 Bob")
    await cat.ask("2\r", "Round 1 of")
    await dan.until(lambda: any(it.startswith(" 2 ") and "round 1" in it for it in dan.rows))
    await board.restart()
    _, dan = await board.call("Bob"), await board.call("Ann")
    await dan.ask("watch 2\r", "Round 1 of", "to play")


async def test_a_table_beyond_the_first_few_is_joined_by_its_number_too(board):
    for host in range(7):
        await (await board.call(f"Host{host}")).ask("N\r\r", "Waiting")
    assert [it.number for it in board.hall.lobby.open_tables()] == [1, 2, 3, 4, 5, 10, 11]
    ann, lobby = await board.call("Ann"), board.hall.lobby
    await board.until(lambda: lobby.overview.table_count == 7, lobby.topic)
    await ann.ask("11", "Enter: join Host6")
    await ann.ask("\r", "Round 1 of", "Host6")
