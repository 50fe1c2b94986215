"""A guest in a browser is remembered for a day, with their games."""

import re

import pytest

from doorserver.hall.players.guests import KEPT_SECONDS, LOOK_SECONDS
from doorserver.store import games, identity
from tests.harness.player import PASSWORD
from tests.harness.web import PageSocket

ENDED = "Your games as a guest have ended: a guest is kept for a day at most."


@pytest.fixture
async def dial(board):
    board.configure(web={"enabled": True, "port": 0})
    await board.start()

    async def dial(token="", **hello):
        board.callers.append(await PageSocket.dial(board.ports["web"], token, hello=hello))
        return board.callers[-1]

    return dial


async def in_a_game(dial):
    """A guest's page, and the words that give their dice."""
    page = await (await (await dial()).see("Handle:")).log_in()
    await page.ask("S\n", "Your turn")
    await page.ask("R\n", "Roll 1 of 3")
    await page.until(lambda: re.search(r"of 3: [\d ]{9}", page.text))
    return page, re.search(r"of 3: [\d ]{9}", page.text)[0]


async def gone(board, page, seconds):
    page.drop()
    await board.until(
        lambda: all(it.away for it in board.hall.online.values()), board.context.lobby
    )
    await board.idle(after=125)
    await board.until(lambda: not board.hall.online)
    await board.idle(after=seconds - 125)


@pytest.mark.parametrize("seconds", [125, KEPT_SECONDS - 60])
@pytest.mark.parametrize("restart", [False, True])
async def test_the_same_tab_comes_back_to_the_game(board, dial, seconds, restart):
    page, dice = await in_a_game(dial)
    await gone(board, page, seconds)
    if restart:
        await board.restart()
    await (await dial(page.told["token"], login=page.told["login"])).see(dice)


async def test_a_restart_in_the_middle_of_a_game_keeps_it(board, dial):
    page, dice = await in_a_game(dial)
    await board.restart()
    await (await dial(page.told["token"], login=page.told["login"])).see(dice)
    await (await board.call("")).see("Guest 2", row=0)


async def test_a_new_tab_has_the_game_as_soon_as_it_plays_as_a_guest(board, dial):
    page, dice = await in_a_game(dial)
    await gone(board, page, 3600)
    other = await (await dial(guest=page.told["login"])).see("Your games as Guest 1 are kept.")
    await other.ask("\n", dice)


async def test_a_second_tab_takes_the_game_over_and_the_first_can_take_it_back(board, dial):
    page, dice = await in_a_game(dial)
    secret = page.told["login"]
    other = await (await dial(guest=secret)).see("Handle:")
    await other.ask("\n", dice)
    assert "called in again" in await page.farewell()
    await (await dial(login=secret, guest=secret)).see(dice)


@pytest.mark.parametrize("tab", ["login", "guest"])
async def test_after_a_day_the_game_is_resigned_and_the_guest_is_told_why(board, dial, tab):
    page, _ = await in_a_game(dial)
    await gone(board, page, KEPT_SECONDS + LOOK_SECONDS + 125)
    assert not await board.db.read(identity.guests)
    assert len(await board.db.read(lambda db: list(games.finished(db)))) == 1
    other = await (await dial(**{tab: page.told["login"]})).see(ENDED)
    assert (other.told["login"], other.told["guest"]) == ("", "")


async def test_a_guests_secret_does_not_open_the_account_that_they_make(board, dial):
    page = await (await (await dial()).see("Handle:")).log_in()
    await page.until(lambda: page.told.get("login"))
    secret = page.told["login"]
    await page.ask(f"A\nAnn\n{PASSWORD}\n{PASSWORD}\n", "Ann")
    await page.until(lambda: page.told["login"] != secret)
    await (await dial(login=secret)).see("Handle:")


async def test_a_guest_who_quits_is_forgotten(board, dial):
    page = await (await (await dial()).see("Handle:")).log_in()
    await page.send(text="Q\nY")
    await page.farewell()
    await board.until(lambda: not board.hall.online)
    await board.idle()
    assert not await board.db.read(identity.guests)


async def test_a_reload_at_a_waiting_table_keeps_the_seat(board, dial):
    page, bob = await (await (await dial()).see("Handle:")).log_in(), await board.call("Bob")
    await page.ask("P\n", "Waiting")
    page.drop()
    await bob.see("1 of 2, away")
    await bob.ask("1\r", "Guest 1 is away")
    await (await dial(page.told["token"], login=page.told["login"])).see("Round 1 of")
    await bob.see("Round 1 of", "1:30")


async def test_no_guest_is_kept_once_the_board_takes_none(board, dial):
    page, _ = await in_a_game(dial)
    await gone(board, page, 125)
    board.configure(game={"guests": False})
    await board.hall.reconfigure(board.config)
    await board.idle()
    assert not await board.db.read(identity.guests)
    await (await dial(guest=page.told["login"])).see("have ended: this board takes no guests.")
