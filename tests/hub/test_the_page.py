"""Two sysops follow `docs/hub.md`, with loopback and free ports in place of the example's."""

import asyncio
import re
import shlex
from pathlib import Path

from tests.harness.bbs import Node
from tests.harness.process import free_port

DOCS = Path(__file__).parents[2] / "docs"
PAGE, GUIDE = ((DOCS / name).read_text("utf-8") for name in ("hub.md", "sysop.md"))


class Sysop:
    """On a machine of their own, with no flag to say where anything is."""

    def __init__(self, board):
        self.board, self.home = board, board.data.parent
        board.data = board.data.rename(self.home / "doorserver")
        self.config = self.home / "config" / "doorserver" / "doorserver.toml"

    def types(self, command):
        homes = {"XDG_CONFIG_HOME": str(self.home / "config"), "XDG_DATA_HOME": str(self.home)}
        self.board.callers.append(window := Node(charset="utf-8"))
        return window.start(*shlex.split(command)[1:], env=homes | {"TERM": "xterm"})


async def test_the_page_takes_two_sysops_from_nothing_to_a_shared_game(new_board):
    steps = (
        PAGE.partition("### 2.")[2].partition("\n## ")[0].replace("bbs.example.org", "localhost")
    )
    [init] = re.findall(r"(?m)^doorserver config .*", GUIDE.partition("## 2.")[0])
    keys, serve, invite, join, play = re.findall(r"```\w+\n(.*?)\n```", steps, re.DOTALL)
    hub, member = Sysop(new_board()), Sysop(new_board())

    assert await hub.types(init).exit_status() == 0
    before, section, after = hub.config.read_text().partition("[hub]\n")
    for line in keys.replace("0.0.0.0", "127.0.0.1").splitlines()[1:]:
        after = re.sub(rf"(?m)^{line.split()[0]} = .*", line, after, count=1)
    edited = before + section + after
    hub.config.write_text(
        re.sub(r"(?m)^port = (2323|5523)", lambda _: f"port = {free_port()}", edited)
    )
    await hub.types(serve).see("hub listening on")

    inviting = hub.types(invite)
    line = await inviting.until(lambda: re.search(rb"doorserver://\S+\s", inviting.raw))
    assert b"warning" not in inviting.raw
    joining = member.types(join)
    await joining.see("Invitation:")
    await joining.ask(line[0].decode(), "Joined")

    callers = [hub.types(play), member.types(play)]
    for caller in callers:
        await caller.see("Lobby", "Online: 2", "Skipper [HBR]")
    for caller in callers:
        caller.press("P\r")
    await asyncio.gather(*(caller.see("Round 1 of") for caller in callers))
