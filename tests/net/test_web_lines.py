"""The page on a line that is slow, stalls or falls silent, through a relay."""

import pytest
from playwright.async_api import expect

from tests.harness.browser import PORTRAIT
from tests.harness.calling import eventually
from tests.harness.phone import rolled

# What the page looks like in the frame that follows a tap.
NEXT_FRAME = """(button, [shows, property]) => new Promise((resolve) => {
    const look = () => getComputedStyle(document.querySelector(shows))[property];
    const before = look();
    button.click();
    requestAnimationFrame(() => resolve([before, look()]));
})"""


@pytest.mark.parametrize(
    ("event", "seconds"), [("online", 0), ("tab", 2), ("tap", 5.5), ("nothing", 12.5)]
)
async def test_a_silent_line_is_redialled(board, phone, network, event, seconds):
    """The seconds are those of the page's own clock, which the test moves."""
    ann = await phone(PORTRAIT, network.port)
    await ann.page.clock.install()
    await ann.page.reload()
    await ann.log_in("Ann")
    await ann.tap("Solo")
    await ann.sit_down()
    [session] = board.app.gate.sessions
    old = session.terminal.socket
    await ann.page.clock.pause_at(await ann.page.evaluate("Date.now() / 1000 + 1"))
    network.fall_silent()
    match event:
        case "online":
            await ann.page.evaluate("dispatchEvent(new Event('online'))")
        case "tab":
            await ann.hide(False)
        case "tap":
            await ann.button("ROLL #1").evaluate("it => it.click()")
    await ann.page.clock.run_for(int(seconds * 1000))
    await eventually(lambda: session.terminal.socket not in (None, old))
    await expect(ann.notice).to_be_hidden()
    await ann.page.clock.resume()
    await ann.roll()


async def test_a_tab_that_comes_back_to_a_good_line_keeps_it(board, phone):
    ann, sockets = await rolled(phone), []
    ann.page.on("websocket", lambda it: sockets.append(it))
    await ann.hide(False)
    await ann.roll(2)
    assert not sockets


async def test_a_cut_line_comes_back_with_the_dice_as_they_were_held(board, phone, network):
    ann = await rolled(phone, port=network.port)
    await ann.tap("Die 2")
    [table] = board.tables.by_id.values()
    await eventually(lambda: table.held == {1})
    async with ann.page.expect_websocket():
        network.cut()
    await expect(ann.notice).to_be_hidden()
    await expect(ann.button("Die 2")).to_have_attribute("aria-pressed", "true")
    await ann.roll(2)


@pytest.mark.parametrize(
    ("button", "shows", "style"),
    [
        ("Die 1", ".face", "backgroundColor"),
        ("All dice", ".box:has([data-box=chance])", "backgroundColor"),
        ("ROLL #2", ".face", "animationName"),
        ("Help", "[data-tap='Command help']", "outlineStyle"),
    ],
)
async def test_a_tap_shows_in_the_next_frame_before_any_answer(
    phone, network, button, shows, style
):
    ann = await rolled(phone, port=network.port)
    network.delay = 0.15
    network.stall()
    before, after = await ann.button(button).evaluate(NEXT_FRAME, [shows, style])
    assert before != after


async def test_a_first_visit_takes_under_100_kb_and_a_second_far_less(phone, network):
    ann = await rolled(phone, port=network.port)
    first = len(network.carried)
    await ann.page.goto(ann.page.url)
    await ann.see("Roll 1 of 3")
    assert first < 100_000
    assert network.carried[first:].count(b"HTTP/1.1 200") == 1
