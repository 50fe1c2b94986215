"""A new password ends all that the old one has earned."""

import pytest

from doorserver.errors import Refused
from doorserver.hall.players import accounts
from doorserver.store import players
from tests.harness.player import ENTER, PASSWORD
from tests.harness.process import doorserver
from tests.harness.ssh import call_by_ssh, new_key
from tests.harness.web import PageSocket


@pytest.fixture
async def board(board):
    board.configure(ssh={"enabled": True, "port": 0}, web={"enabled": True, "port": 0})
    await board.start()
    return board


@pytest.fixture
def key(tmp_path):
    return new_key(tmp_path / "key")


async def linked(board, key):
    """Ann, in Options, having linked this key."""
    ann = await call_by_ssh(board, keys=[key]).log_in("Ann")
    await ann.ask("O\r", "link this SSH key")
    await ann.ask("K", "lets you straight in")
    return ann


async def passwd(board, password="spinnaker"):
    return await doorserver("admin", "passwd", "Ann", "--data", board.data, stdin=password)


async def test_a_reset_ends_the_call_and_the_key(board, admin, key):
    thief = await linked(board, key)
    await admin("grant", "Ann")
    assert "Unlinked 1 SSH key. Ended their call." in (await passwd(board)).stdout
    assert "password of this account has been changed" in await thief.goodbye()
    await call_by_ssh(board, keys=[key]).see("Handle:")
    await (await board.call("Ann", "spinnaker")).see("% Sysop")


async def test_a_reset_ends_a_tab_that_is_being_reloaded(board):
    tab = await (await PageSocket.dial(board.ports["web"])).see("Handle:")
    await tab.log_in("Ann")
    await tab.until(lambda: tab.told["login"])
    tab.drop()
    await passwd(board)
    kept = {"hello": tab.told["token"], "login": tab.told["login"]}
    (await (await PageSocket.dial(board.ports["web"], hello=kept)).see("Handle:")).drop()


async def test_a_login_on_its_way_is_refused_and_leaves_the_owner_on(board):
    ann = await board.call("Ann")
    proves = board.hall.players.accounts.proves

    async def overtaken(*arguments):
        board.hall.players.accounts.proves = proves
        await ann.ask(f"O\rP{PASSWORD}\rspinnaker\rspinnaker\r", "has been changed")
        return await proves(*arguments)

    board.hall.players.accounts.proves = overtaken
    thief = await board.dial()
    await thief.see("Handle:")
    thief.press("Ann", ENTER, PASSWORD, ENTER)
    assert "has been changed" in await thief.goodbye()
    await ann.ask("Q", "Lobby")


async def test_a_call_that_a_reset_has_overtaken_can_change_nothing(board):
    await board.call("Ann")
    stale = await board.hall.players.accounts.find("Ann")
    await passwd(board)
    for change in (players.link_ssh_key, players.change_password):
        with pytest.raises(Refused, match="has been changed"):
            await board.db.write(change, stale, "the thief's")


@pytest.mark.parametrize(("answer", "next_call"), [("Y", "Handle:"), ("N", "Lobby")])
async def test_a_players_own_change_offers_to_unlink_keys(board, key, answer, next_call):
    ann = await linked(board, key)
    await ann.ask(f"P{PASSWORD}\rspinnaker\rspinnaker\r", "Unlink them?")
    await ann.ask(answer, "Your password has been changed")
    await call_by_ssh(board, keys=[key]).see(next_call)


async def test_a_new_password_has_six_characters_and_an_old_short_one_still_works(board):
    ann = await board.dial()
    await ann.see("Handle:")
    await ann.ask("Ann\rfive5\r", "A password has 6 to 128 characters.", "New password:")
    await ann.ask("sixsix\rsixsix\r", "Lobby")
    await ann.ask("O\rPsixsix\rx\r", "A password has 6 to 128 characters.")
    assert "A password has 6 to 128" in (await passwd(board, "x")).stderr

    player = await board.hall.players.accounts.find("Ann")
    await board.db.write(players.reset_password, player.id, accounts._HASHER.hash("x"))
    await board.call("Ann", "x")
