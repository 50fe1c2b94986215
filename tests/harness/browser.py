"""Headless Chromium at the page, with a mouse or a finger."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.harness.player import PATIENCE
from tests.harness.process import program

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_TOUCH = {"device_scale_factor": 3, "is_mobile": True, "has_touch": True}
PORTRAIT = {"viewport": {"width": 390, "height": 664}, **_TOUCH}
LANDSCAPE = {"viewport": {"width": 844, "height": 340}, **_TOUCH}
SMALL = {"viewport": {"width": 320, "height": 520}, **_TOUCH}
TERMINAL = {**DESKTOP, "layout": "screen"}  # a desktop whose owner has chosen that
HEADLESS_SHELL = "chromium-headless-shell"  # starts sooner than the whole, but cannot notify
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

expect.set_options(timeout=PATIENCE * 1000)


@asynccontextmanager
async def chromium(name=HEADLESS_SHELL):
    """Gives a way to open pages. An error in any of them, or a breach of its policy, fails."""
    path, errors = program(name), []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_QUIET)

        async def visit(port, device=TERMINAL, path="/"):
            device, origin = dict(device), f"http://127.0.0.1:{port}"
            chosen = [{"name": f"doorserver layout {path}", "value": device.pop("layout", "")}]
            kept = {"origins": [{"origin": origin, "localStorage": chosen}]}
            page = await (await browser.new_context(storage_state=kept, **device)).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.on("pageerror", errors.append)
            page.on("console", lambda it: "Security Policy" in it.text and errors.append(it.text))
            await page.goto(origin + path)
            return Visitor(page)

        yield visit
        await browser.close()
    assert not errors


class Visitor:
    def __init__(self, page):
        self.page = page
        self.screen = page.locator("#screen")
        self.lines = page.locator("#screen .text > div")
        self.notice = page.locator("#notice")

    async def rows(self):
        return await self.lines.all_text_contents()

    async def see(self, text, row=None):
        await expect(self.screen if row is None else self.lines.nth(row)).to_contain_text(text)

    async def told(self, text):
        await expect(self.notice).to_be_visible()
        await expect(self.notice).to_contain_text(text)

    async def click(self, text):
        """On the screen itself."""
        await self.see(text)
        y, row = next((y, row) for y, row in enumerate(await self.rows()) if text in row)
        await self.click_at(row.index(text), y)

    async def click_at(self, x, y):
        box = await self.screen.bounding_box()
        await self.page.mouse.click(
            box["x"] + (x + 0.5) * box["width"] / 79, box["y"] + (y + 0.5) * box["height"] / 24
        )

    async def as_guest(self):
        await self.click("Play as a guest")
        await self.see("Lobby")
        return self

    async def play_out_by_clicks(self):
        """One roll a turn, into the first box that takes it. Returns every player's total."""
        while True:
            await self.see(re.compile("Your turn|Game over"), row=22)
            rows = await self.rows()
            if "Game over" in rows[22]:
                total = next(row for row in rows if "Total" in row[:15])
                return [int(cell) for cell in total[:39].split("│")[1:]]
            await self.click("[ ROLL #1 ]")
            await self.see("Roll 1 of 3", row=22)
            rows = await self.rows()
            y = next(y for y in range(2, 22) if re.search(r"\(\d+\)", rows[y][:39]))
            await self.click_at(3, y)
            if "(0)" in rows[y][:39]:
                await self.click("[ Score 0")
                await self.click("Y yes")
            await expect(self.lines.nth(22)).not_to_contain_text(re.compile("Your turn.*Roll"))


async def compose(page, spelling, result):
    """Type through an input method."""
    devtools = await page.context.new_cdp_session(page)
    for end in range(1, len(spelling) + 1):
        step = {"text": spelling[:end], "selectionStart": end, "selectionEnd": end}
        await devtools.send("Input.imeSetComposition", step)
    await devtools.send("Input.insertText", {"text": result})
