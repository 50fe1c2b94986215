"""Every sample page in Chromium: the sizes of its text and buttons, their names, and what fits."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from doorserver.render.display import rendering_for
from doorserver.term.look import Layout, Look
from tests.harness.browser import LANDSCAPE, PORTRAIT, SMALL, chromium
from tests.harness.phone import Phone
from tests.render.drawing import parsed
from tests.render.samples import SAMPLES


@pytest.mark.parametrize("device", [PORTRAIT, SMALL, LANDSCAPE], ids=["usual", "small", "wide"])
async def test_every_sample_can_be_read_and_tapped(board, device):
    board.configure(web={"enabled": True, "port": 0})
    await board.start()
    async with chromium() as visit:
        phone, sockets = await Phone.at(visit, board.ports["web"], device), asyncio.Queue()
        await phone.page.route_web_socket("**/socket", lambda it: sockets.put_nowait(it))
        await phone.page.reload()
        socket, faults = await sockets.get(), {}
        for name, sample in SAMPLES.items():
            document = rendering_for(Look("utf-8", True, Layout.DOCUMENT)).draw(*sample)
            socket.send(json.dumps(parsed(document) | {"token": name, "board": name}))
            await expect(phone.page).to_have_title(name)
            faults[name] = await phone.faults()
            if (
                device is PORTRAIT
                and name.startswith("table")
                and name not in ("table-fullest", "table-refusal")
            ):
                faults[name] += ["it scrolls"] if await phone.scrolls() else []
        assert not {name: found for name, found in faults.items() if found}
