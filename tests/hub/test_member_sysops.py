"""A member board's sysop at the hub's menu."""

import pytest

from tests.harness.bbs import door
from tests.harness.hub import invite


async def test_a_members_sysop_kicks_and_bans_only_their_own_callers(hub, member, new_board):
    other = await new_board().join(await invite(hub, "COVE"))
    await hub.call("Local")
    rude, guest = door(member, "Rude"), door(other, "Visitor")
    sysop = member.play()
    await sysop.see("Lobby", "Online: 4")
    await sysop.ask("%\r", "For the callers of HBR", "Q back")
    assert not {"unban", "rename", "merge", "password", "say"} & set(sysop.text.split())
    await sysop.ask("W", "Callers", "Rude [HBR]", "Enter open")
    assert "Visitor" not in sysop.text and "Local" not in sysop.text
    await sysop.ask("QBVisitor [COVE]\r", "Nobody here is called Visitor")
    await sysop.ask("Rude [HBR]\r", "Ban Rude")
    await sysop.ask("Y", "Banned Rude")
    assert await rude.back_to_the_board("banned") == 0
    await guest.ask("S\r", "Your turn")


@pytest.mark.parametrize(
    "config, has_menu",
    [("", False), ("[door]\nsysop_level = 51", False), ('[Door]\nSysop-Level = "50"', True)],
)
async def test_a_level_is_judged_by_the_members_config_and_not_the_hubs(
    hub, member, config, has_menu
):
    hub.configure(door={"sysop_level": 1})
    await hub.restart()
    member.config.write_text(config)
    ann = door(member, "Ann")  # whose level is 50
    await ann.see("Lobby")
    await ann.ask("%\r", "For the callers of HBR" if has_menu else "<Ann [HBR]> %")


async def test_a_grant_gives_a_members_caller_no_more_than_their_own_board(hub, member, admin):
    await hub.call("Local")
    await door(member, "Ann").see("Lobby")
    await admin("grant", "Ann [HBR]")
    ann = door(member, "Ann")
    await ann.see("Lobby")
    await ann.ask("%\r", "For the callers of HBR")
    await ann.ask("W", "Ann [HBR]", "Enter open")
    assert "Local" not in ann.text


async def test_players_can_be_moved_to_a_members_tag(hub, member, admin):
    await door(hub, "Ann").see("Lobby")
    said = await admin("retag", "LOCAL", "HBR", "--yes")
    assert said == "Moved 1 player from LOCAL to HBR.\n"
    assert "Ann [HBR]" in await admin("players")
