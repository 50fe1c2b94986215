"""Every sample page in Chromium: its text and buttons, what fits, and who can use it."""

import asyncio
import io
import json
import os
import re
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.async_api import expect

from doorserver.render.display import rendering_for
from doorserver.rules.rulesets import YATZY
from tests.harness.browser import DESKTOP, LANDSCAPE, PORTRAIT, SMALL
from tests.render.drawing import BROWSER, parsed
from tests.render.samples import SAMPLES

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
SERIOUS = """async () => {
    for (const it of document.getAnimations()) it.cancel();
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 90)}`);
}"""
NEVER_REDIAL = """
    const later = setTimeout;
    window.setTimeout = (work, wait) => (wait > 10_000 ? 0 : later(work, wait));
"""
ROWS_OF = """it => {
    const range = new Range();
    range.selectNodeContents(it);
    return range.getClientRects().length;
}"""


@pytest.fixture
def showing(phone):
    """Gives a visitor, and a way to show them any page in the server's stead."""

    async def showing(device):
        visitor, sockets = await phone(device), asyncio.Queue()
        await visitor.page.add_init_script(NEVER_REDIAL)
        await visitor.page.route_web_socket("**/socket", lambda it: sockets.put_nowait(it))
        await visitor.page.reload()
        socket = await sockets.get()

        async def show(name, sample=None):
            document = rendering_for(BROWSER).draw(*(sample or SAMPLES[name]))
            socket.send(json.dumps(parsed(document) | {"token": name, "board": name}))
            await expect(visitor.page).to_have_title(name)

        return visitor, show

    return showing


async def check_each(show, look):
    faults = {}
    for name in SAMPLES:
        await show(name)
        faults[name] = await look(name)
    listed = [f"{name}: {it}" for name, found in faults.items() for it in found]
    assert not listed, "\n".join(listed)


@pytest.mark.parametrize(
    "device", [PORTRAIT, SMALL, LANDSCAPE, DESKTOP], ids=["usual", "small", "wide", "desktop"]
)
async def test_every_sample_can_be_read_and_tapped(showing, device):
    visitor, show = await showing(device)

    async def look(name):
        must_fit = device in (PORTRAIT, DESKTOP) and name.startswith("table")
        return await visitor.faults() + ["it scrolls"] * (must_fit and await visitor.scrolls())

    await check_each(show, look)


@pytest.mark.parametrize("device", [PORTRAIT, DESKTOP], ids=["phone", "desktop"])
async def test_with_text_at_200_per_cent_nothing_is_cut_off(showing, device):
    visitor, show = await showing(device)
    await visitor.page.evaluate("document.documentElement.style.fontSize = '200%'")
    await check_each(show, lambda _: visitor.faults())
    await expect(visitor.view.locator(".label").first).to_have_css(
        "font-size", re.compile("28px|32px")
    )


@pytest.mark.parametrize("device", [PORTRAIT, DESKTOP], ids=["phone", "desktop"])
async def test_axe_finds_nothing_serious(showing, device):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed")
    visitor, show = await showing(device)
    page = visitor.page
    await page.evaluate(AXE.read_text("utf-8"))
    await check_each(show, lambda _: page.evaluate(SERIOUS))
    await page.goto(f"{page.url}scores")
    await page.evaluate(AXE.read_text("utf-8"))
    assert not await page.evaluate(SERIOUS)


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_in_forced_colours_every_face_and_hold_looks_different(showing, scheme):
    forced = {"forced_colors": "active", "color_scheme": scheme, "reduced_motion": "reduce"}
    visitor, show = await showing(PORTRAIT | forced)
    await show("table")
    face, pictures = visitor.view.locator(".face").first, []
    for held in ("false", "true"):
        await visitor.view.locator(".die").first.evaluate("(it, to) => it.ariaPressed = to", held)
        for pips in range(1, 7):
            await face.evaluate("(it, to) => it.dataset.face = to", pips)
            pictures.append(Image.open(io.BytesIO(await face.screenshot())).convert("L"))
    for at, picture in enumerate(pictures):
        for other in pictures[:at]:
            assert ImageChops.difference(picture, other).getextrema()[1] > 200


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_a_roll_and_a_score_move_unless_motion_is_reduced(showing, motion, moves):
    visitor, show = await showing(PORTRAIT | {"reduced_motion": motion})
    await show("table")
    for part in (".face", ".last"):
        name = await visitor.view.locator(part).first.evaluate(
            "it => getComputedStyle(it).animationName"
        )
        assert (name != "none") is moves


async def test_of_four_under_yatzy_you_see_your_whole_card_and_a_tap_shows_another(showing):
    visitor, show = await showing(PORTRAIT)
    page, notices = SAMPLES["table-fullest"]
    await show(
        "four", (page._replace(status=f"Your turn, {'W' * 14}. Roll 2 of 3: 6 6 5 5 6"), notices)
    )
    cards = page.body.cards.game.cards
    assert cards[0].rules is YATZY and not await visitor.scrolls()
    assert await visitor.status.locator(".whole").evaluate(ROWS_OF) == 1
    tiles = visitor.view.locator(".players button")
    for seat in (0, 3, 1):
        await expect(tiles.nth(seat)).to_contain_text(str(cards[seat].total))
        if seat:
            await tiles.nth(seat).tap()
        shown = visitor.view.locator("button.box i > :visible:not(.pays)")
        filled = [str(points) for points in cards[seat].points if points is not None]
        assert [it for it in await shown.all_text_contents() if it] == filled


async def test_a_desktop_has_the_card_the_dice_and_the_talk_side_by_side(showing):
    visitor, show = await showing(DESKTOP)
    await show("table")
    card, dice, talk = [
        await visitor.view.locator(it).bounding_box() for it in (".card", ".dice", ".feed")
    ]
    assert card["x"] + card["width"] < dice["x"] < dice["x"] + dice["width"] < talk["x"]
    assert talk["x"] + talk["width"] - card["x"] > 0.9 * DESKTOP["viewport"]["width"]
