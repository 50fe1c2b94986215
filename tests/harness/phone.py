"""Somebody at a phone, who has only a finger and the phone's own keyboard."""

import re
from pathlib import Path

from playwright.async_api import expect

from tests.harness.browser import PORTRAIT, Visitor
from tests.harness.player import PASSWORD

_FAULTS = (Path(__file__).parent / "faults.js").read_text("utf-8")
_HIDE = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_INSET = 4  # pixels from a button's edge


class Phone(Visitor):
    def __init__(self, page):
        super().__init__(page)
        self.view = page.locator("#view")
        self.field = page.locator("#answer")
        self.status = page.locator(".status")
        self.dialog = page.get_by_role("dialog")
        self._spot = (0, 0)  # of the last tap

    @classmethod
    async def at(cls, visit, port, device=PORTRAIT):
        """`visit` is what `chromium()` gives."""
        return cls((await visit(port, device)).page)

    async def see(self, *texts):
        for text in texts:
            await expect(self.view).to_contain_text(text)

    async def spoken(self):
        return await self.page.locator("#voice p").all_text_contents()

    async def faults(self):
        return await self.page.evaluate(_FAULTS)

    async def scrolls(self):
        return await self.view.locator("main").evaluate("it => it.scrollHeight > it.clientHeight")

    def button(self, name):
        """By the start of its accessible name."""
        named = re.compile(f"^{re.escape(name)}".replace("/", r"\/"))
        return self.view.get_by_role("button", name=named).and_(
            self.view.locator("button:not([inert] *)")
        )

    async def tap(self, name, *texts):
        await self.touch(self.button(name).first)
        await self.see(*texts)

    async def touch(self, button):
        """Away from the last tap: a test is so quick that the two would make a double tap."""
        await expect(button).to_be_enabled()
        await button.scroll_into_view_if_needed()
        box = await button.bounding_box()
        spots = [(box["x"] + x, box["y"] + box["height"] / 2) for x in _ends(box["width"])]
        self._spot = max(spots, key=lambda it: abs(it[0] - self._spot[0]))
        await button.tap(position={"x": self._spot[0] - box["x"], "y": box["height"] / 2})

    async def answer(self, label, text):
        await expect(self.view.locator(".prompt label")).to_have_text(label)
        await self.field.tap()
        await self.page.keyboard.insert_text(text)
        await self.touch(self.view.locator("form .primary"))

    async def choose(self, setting, value):
        await self.view.get_by_role("combobox", name=setting).select_option(label=value)

    async def hide(self, hidden=True):
        """Playwright keeps every tab in view, so the page is only told that it is not."""
        await self.page.evaluate(_HIDE, hidden)

    async def fill_in(self, answers):
        """The login form, by its labels."""
        for label, text in answers.items():
            await self.view.get_by_label(label, exact=True).fill(text)
        await self.touch(self.view.locator("form .primary"))

    async def log_in(self, handle, password=PASSWORD):
        """As a guest, if the handle is empty."""
        if handle:
            await self.fill_in({"Handle:": handle, "Password:": password})
            again = self.view.get_by_label("Again:")
            await expect(again.or_(self.view.locator("header"))).to_be_visible()
            if await again.count():
                await self.fill_in({"Again:": password})
        else:
            await self.tap("Play as a guest")
        await expect(self.page.locator("header")).to_contain_text(re.compile("Lobby|rules"))
        return self

    async def sit_down(self):
        """Wait for a table, and get past any instructions."""
        await expect(self.view.locator(".card")).to_be_attached()
        if await self.dialog.count():
            await self.tap("Got it")
            await expect(self.dialog).to_be_hidden()
        return self

    async def roll(self, number=1):
        await self.tap(f"ROLL #{number}", f"Roll {number} of 3")

    async def play_turn(self):
        """Roll once if need be, and take the most points."""
        await self.sit_down()
        await expect(self.status).to_contain_text("Your turn")
        if "Roll" not in await self.status.text_content():
            await self.roll()
        offered = self.view.locator(".box[data-tap]")
        await expect(offered.first).to_be_attached()
        points = [int(it) for it in await offered.locator(".pays").all_text_contents()]
        status = await self.status.text_content()
        best = offered.nth(points.index(max(points)))
        await self.touch(best)
        await expect(best).to_have_attribute("aria-pressed", "true")
        await self.tap("Score ")
        if not max(points) and "Roll 3 of" not in status:
            await self.tap("Yes")
        await expect(self.status).not_to_contain_text(re.compile("Your turn.*Roll"))

    async def play_out(self):
        """Returns every player's total, the winner's first."""
        while True:
            await expect(self.status).to_contain_text(re.compile("Your turn|Game over"))
            if "Game over" in await self.status.text_content():
                return await self._totals()
            await self.play_turn()

    async def _totals(self):
        return list(map(int, await self.view.locator(".result .figure").all_inner_texts()))


async def rolled(phone, device=PORTRAIT, port=None):
    """`phone` is the fixture."""
    ann = await (await phone(device, port)).log_in("Ann")
    await ann.tap("Solo")
    await (await ann.sit_down()).roll()
    return ann


def _ends(width):
    return _INSET, width - _INSET
