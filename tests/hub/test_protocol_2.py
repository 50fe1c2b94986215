"""What protocol 2 adds to protocol 1, byte for byte. Never edit these bytes."""

from tests.harness.commodore import Commodore
from tests.harness.hub import HandLink, frame, invite

CALL = b'{"way": "door", "alias": "Ann", "charset": "petscii", "columns": 40, "rows": 25}'
QUIT = b"D\x00\x02\x51\r"


async def test_the_hub_serves_a_commodore_by_protocol_2(hub):
    link = await HandLink.greeted(hub, await invite(hub, "HBR"), protocol=2)
    assert link.answer["protocol"] == 2
    link.send(frame(b"C", CALL))
    await link.hear(b"\xcc\x4f\x42\x42\x59")  # Lobby
    link.send(QUIT)
    said, refusal = await link.until_end()
    assert Commodore().take(said).text.strip() == "Thanks for playing Yacht-Zee!" and not refusal
