"""A board on Windows that has joined a hub elsewhere."""

import os

import pytest

from tests.harness.player import ENTER
from tools.wine.bbs import OnPipes, OnSocket

INVITATION = os.environ.get("HUB_INVITATION")
pytestmark = pytest.mark.skipif(not INVITATION, reason="$HUB_INVITATION names no hub")


async def test_joined_doors_meet_on_the_hub_play_there_and_bring_its_bulletins_back(bbs):
    bbs.config.write_text("[bulletins]\ndirectory = 'text'")
    assert "Joined" in await bbs.run("join", INVITATION)
    ann, bob = OnSocket(bbs, "Ann"), OnPipes(bbs, "Bob")
    for caller in (ann, bob):
        await caller.see("Lobby")
    await bob.ask("ahoy" + ENTER, "ahoy")
    await ann.see("Bob [WIN]", "ahoy")
    bob.hang_up()
    assert await bob.exit_status() == 0

    [total] = await (await ann.sit_alone()).play_out()
    ann.hang_up()
    assert await ann.exit_status() == 0
    scores = (bbs.home / "text" / "yachtzee-top.asc").read_text()
    assert "Ann [WIN]" in scores and str(total) in scores
    assert not (bbs.data / "doorserver.db").exists()
    assert "Left the hub" in await bbs.run("join", "--leave")
