"""Announcing public events and games nights, and never a private one."""

from datetime import UTC, datetime

from tests.announce.steps import all_told, open_table, wants
from tests.harness import gatherings


async def test_a_games_night_is_announced_with_its_link_once_and_again_if_it_moves(board, channel):
    board.configure(web={"url": "https://bbs.example.org/dice/"})
    board.clock.set(datetime(2031, 3, 3, 12, tzinfo=UTC))
    ann = await board.call("@Ann")
    await all_told(board, channel)
    code = await gatherings.open_event(ann, "GWfri 8pm\r")
    await channel.hears(1)
    await gatherings.join(code, await board.call("Bob"))
    await board.restart()
    ann = await board.call("@Ann")
    await ann.ask(f"join {code}\r", "Code:")
    await all_told(board, channel)
    await ann.ask("C\rWsat 7pm\r\r", "The host has changed the terms.")
    await channel.hears(2)
    assert await all_told(board, channel) == [
        f"[Yacht-Zee!] Ann hosts a games night on {when} UTC: 2 games of yachtzee."
        f" Sign up at https://bbs.example.org/dice/?join={code}"
        for when in ("Friday 7 March, 20:00", "Saturday 8 March, 19:00")
    ]


async def test_a_private_table_and_an_event_by_code_are_not(board, channel):
    await gatherings.open_table(await board.call("Ann"))
    await gatherings.open_event(await board.call("Bob"), "J")
    await all_told(board, channel)
    code = await gatherings.open_event(await board.call("Cy"))
    await channel.hears(1)
    assert await all_told(board, channel) == [
        f"[Yacht-Zee!] Cy has opened an event: 1 game of yachtzee. In the lobby, type: join {code}"
    ]


async def test_an_open_table_has_the_link_to_the_page(board, channel):
    board.configure(web={"url": "https://bbs.example.org/"})
    await open_table(board, await board.call("Ann"))
    assert await channel.hears(1) == [f"{wants('Ann')} https://bbs.example.org/"]
