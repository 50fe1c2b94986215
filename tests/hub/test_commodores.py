"""A Commodore that calls a member board."""

import pytest

from doorserver.term.petscii.terminal import PetsciiTerminal
from tests.harness.bbs import commodore_door, door


async def test_a_members_commodore_gets_petscii_at_the_boards_size(hub, member, monkeypatch):
    sizes = []
    monkeypatch.setattr(PetsciiTerminal, "resize", lambda _, *size: sizes.append(size))
    bob, ann = await hub.call("Bob"), commodore_door(member, synchronet=True)
    await ann.see("Lobby")
    ann.press("say Ahoy there\r")
    await bob.see("Ahoy there")
    ann.press("q\ry")
    assert await ann.back_to_the_board("Thanks for playing Yacht-Zee!") == 0
    assert ann.screen.unharmed and sizes == [(40, 24)]


async def test_a_hub_refuses_a_commodore_in_petscii(hub, member):
    hub.configure(hub={"per_board": 1})
    await hub.restart()
    await door(member, "Bob", user=8).see("Lobby")
    ann = commodore_door(member)
    await ann.see("Press a key")
    refusal = member.door_log.partition("turned a caller away: ")[2].strip()
    assert refusal and refusal in " ".join(ann.text.split())


@pytest.mark.parametrize("key", "qQ")
async def test_a_commodore_reads_that_the_hub_is_down_and_can_leave(hub, member, key):
    ann = commodore_door(member)
    await ann.see("Lobby")
    await hub.stop()
    await ann.see("The link to the hub is down.")
    assert "Lobby" not in ann.text and ann.screen.unharmed
    ann.press(key)
    assert await ann.exit_status() == 0
    assert await commodore_door(member).back_to_the_board("hub cannot be") == 1
