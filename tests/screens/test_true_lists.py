"""News, lists and dates say what really happened."""

from doorserver.store import news
from tests.harness.seeds import keep_seat_order
from tests.harness.web import fetch
from tests.regatta.sailing import at, sail


async def test_the_second_of_four_to_resign_is_told_who_won(board, cup, monkeypatch):
    keep_seat_order(monkeypatch)
    ann, bob, cy, dee = callers = [await board.call(it) for it in ("Ann", "Bob", "Cy", "Dee")]
    await ann.ask("N\rSS\r", "Waiting for 3 more")
    for caller in callers[1:]:
        await caller.see(" of 4")
        await caller.ask("1\r", "rules")
    for caller in callers:
        await caller.play_turn()
    for caller in (ann, bob, cy):
        await caller.ask("Q\r", "Y yes")
        await caller.ask("Y", "Lobby")
    await dee.resign("Game over")
    await bob.see("Dee")
    await board.idle()
    latest, *_ = [it for it in await board.db.read(news.newest, 2, 0, 9) if it.kind == "result"]
    assert latest.name == "Dee" and "Dee" in latest.sentence
    await bob.see(latest.sentence[:40])


async def test_each_short_table_says_what_it_holds(board, cup):
    ann = await board.call("Ann")
    await ann.ask("D\r", "Round 1 of")
    await ann.play_out()
    await ann.see("Top 5, daily", "NEW")
    await ann.ask("Q\r", "Lobby", "Top 5, yachtzee", "No scores yet")


async def test_a_game_across_midnight_has_one_date(board, cup):
    at(board, 2031, 5, 1, 23, 58)
    ann = await board.solo()
    await ann.play_turn()
    at(board, 2031, 5, 2, 0, 3)
    await ann.play_out()
    await ann.ask("V\r", "Review", "2031-05-02")
    await ann.ask("QQ\r", "Lobby")
    await ann.ask("G\r", "My Games", "2031-05-02")
    await ann.ask("QL\r", "Leaders", "2031-05-02")


async def test_yesterdays_daily_game_says_at_once_whether_it_still_counts(board, cup):
    at(board, 2031, 5, 1, 23, 58)
    ann = await board.call("Ann")
    await ann.ask("D\r", "Round 1 of")
    await ann.play_turn()
    await board.hang_up(ann)
    at(board, 2031, 5, 2, 0, 50)
    ann = await board.call("Ann")
    await ann.see_aside("This is yesterday's game. It counts until an hour after midnight.")
    at(board, 2031, 5, 2, 1, 1)
    await ann.play_turn()
    await ann.see_aside("This day's game no longer counts")


async def test_the_scores_page_has_todays_daily_game_and_last_months_standings(board):
    board.configure(web={"enabled": True, "port": 0})
    at(board, 2031, 6, 1, 12)
    await sail(board, {"2031-05-30": {"Ann": 400, "Bob": 390}, "2031-06-01": {"Cy": 220}})
    page = (await fetch(board.ports["web"], "/scores")).text
    sections = dict(it.split("</h2>") for it in page.split("<h2>")[1:])
    assert "<bdi>Cy</bdi><td>220" in sections["Today's daily game"]
    assert "<bdi>Bob</bdi>" in sections["May's Regatta"]
