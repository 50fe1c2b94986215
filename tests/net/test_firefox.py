"""A whole game in Debian's Firefox, which is driven by WebDriver BiDi."""

import asyncio
import json
import subprocess
from itertools import count

import pytest
from websockets.asyncio.client import connect

from tests.harness.player import PASSWORD, PATIENCE
from tests.harness.process import free_port, program

# Whatever Firefox would fetch by itself goes to a closed port. Loopback never uses a proxy.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}
CLICK = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []

    async def start(self, url):
        await self._ask("session.new", capabilities={})
        await self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = (await self._ask("browsingContext.create", type="tab"))["context"]
        await self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def find(self, selector):
        """Waits for an element, and gives its middle and its text."""
        script = f"""JSON.stringify([...document.querySelectorAll({selector!r})].map((it) => {{
            const {{ x, y, width, height }} = it.getBoundingClientRect();
            return [x + width / 2, y + height / 2, it.textContent];
        }}))"""
        how = {"expression": script, "target": {"context": self._tab}, "awaitPromise": False}
        async with asyncio.timeout(PATIENCE):
            while True:
                found = json.loads((await self._ask("script.evaluate", **how))["result"]["value"])
                if found:
                    return found[0]

    async def click(self, selector):
        x, y, _ = await self.find(selector)
        await self._act("pointer", [{"type": "pointerMove", "x": int(x), "y": int(y)}, *CLICK])

    async def type(self, text):
        keys = text.replace("\n", "\ue007")
        await self._act(
            "key", [{"type": it, "value": k} for k in keys for it in ("keyDown", "keyUp")]
        )

    async def go_back(self):
        await self._ask("browsingContext.traverseHistory", context=self._tab, delta=-1)

    async def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        await self._ask("input.performActions", context=self._tab, actions=[source])

    async def _ask(self, method, **params):
        await self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": params})
        )
        while (answer := json.loads(await self._socket.recv()))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]


@pytest.fixture
async def firefox(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    preferences = PREFERENCES | {"network.proxy.socks_port": free_port()}
    lines = (f"user_pref({json.dumps(it)[1:-1]});\n" for it in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    port = free_port()
    flags = ("--headless", "--profile", profile, f"--remote-debugging-port={port}")
    process = await asyncio.create_subprocess_exec(
        program("firefox-esr"), *flags, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    try:
        await asyncio.wait_for(process.stderr.readuntil(b"BiDi listening"), 3 * PATIENCE)
        async with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        await process.communicate()


async def test_a_new_player_signs_up_and_finishes_a_game(board, firefox):
    board.configure(web={"enabled": True, "port": 0})
    await board.start()
    await firefox.start(f"http://127.0.0.1:{board.ports['web']}/")
    await firefox.click("#handle")
    await firefox.type(f"Ann\n{PASSWORD}\n")
    await firefox.find("#again:focus")
    await firefox.type(f"{PASSWORD}\n")
    await firefox.click("[data-tap='Command solo']")
    await firefox.click("dialog button")
    for _ in range(13):
        for _ in range(3):
            await board.idle(after=1)  # so that no two clicks are a double click
            await firefox.click(".page:not([inert]) .rolls[data-tap]:not([data-tapped])")
            await firefox.find(".dice:not(:has(.tumbling)) ~ .controls:not(:has([data-tapped]))")
            await firefox.find(".box[data-tap]")
        await firefox.click(".box[data-tap]")
        await firefox.click(".score")
        await firefox.find(".face:not(:empty), .result")
    *_, total = await firefox.find(".result .figure")
    [best] = await board.hall.records.high_scores("yachtzee", "all", 0, 5)
    assert (best.name, str(best.score)) == ("Ann", total)
    await firefox.go_back()
    await firefox.find(".menu")
    assert not firefox.errors
