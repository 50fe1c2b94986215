"""What a web game does outside its page: the tab, the home screen, sharing and sounds."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.harness.browser import DESKTOP, PORTRAIT
from tests.harness.calling import eventually
from tests.harness.phone import rolled
from tests.harness.seeds import keep_seat_order

ALLOWED = {**PORTRAIT, "permissions": ["notifications", "clipboard-read", "clipboard-write"]}
NOTIFICATIONS = """async () => {
    const worker = await navigator.serviceWorker.getRegistration("static/");
    return (await worker?.getNotifications() ?? []).map((it) => it.title);
}"""
COUNT_TONES = """() => {
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...when) { tones++; start.apply(this, when); };
}"""


@pytest.fixture
def browser():
    return "chromium"


async def tab_shows(visitor, title, icon):
    await expect(visitor.page).to_have_title(re.compile(title))
    await expect(visitor.page.locator("link[rel=icon]")).to_have_attribute("href", icon)


async def notified(visitor, *titles):
    for _ in range(200):
        if (shown := await visitor.page.evaluate(NOTIFICATIONS)) == list(titles):
            return
        await visitor.page.wait_for_timeout(100)
    assert shown == list(titles)


async def switch_on(visitor, name):
    await visitor.tap("Options")
    switch = visitor.view.get_by_role("switch", name=name)
    await expect(switch).not_to_be_checked()
    await switch.check()
    await visitor.tap("Back")


async def test_a_hidden_tab_says_whose_turn_it_is_and_notifies_only_if_asked(
    board, phone, monkeypatch
):
    keep_seat_order(monkeypatch)
    bob, ann = await board.call("Bob"), await (await phone(ALLOWED)).log_in("Ann")
    name = board.hall.config.board.name
    await bob.ask("P\r", "Waiting")
    await ann.tap("Play someone")
    await ann.sit_down()
    await ann.hide()
    await tab_shows(ann, f"^{name}$", "static/icon.svg")
    await bob.past_instructions("Round 1 of")
    await bob.play_turn()
    await tab_shows(ann, f"^Your turn - {name}$", "static/icon-wanted.svg")
    await ann.hide(False)
    await tab_shows(ann, f"^{name}$", "static/icon.svg")
    assert not await ann.page.evaluate("navigator.serviceWorker.getRegistrations()")


async def test_a_challenge_or_a_message_notifies_even_with_the_bell_off(board, phone):
    bob, ann = await board.call("Bob"), await (await phone(ALLOWED)).log_in("Ann")
    await switch_on(ann, "Notify me")
    await ann.tap("Options")
    await ann.view.get_by_role("switch", name="Bell").uncheck()
    await ann.tap("Back")
    await ann.hide()
    bob.press("tell Ann ahoy\r")
    await tab_shows(ann, "^Somebody wants you", "static/icon-wanted.svg")
    await ann.hide(False)
    await ann.hide()
    await bob.ask("C\rAnn\r", "Enter go")
    bob.press("\r")
    await notified(ann, "Bob challenges you to a game.")
    await ann.hide(False)
    await notified(ann)


async def test_a_browser_that_blocks_notifications_says_so(phone):
    ann = await phone({**DESKTOP, "permissions": []})
    await ann.page.get_by_role("switch", name="Notifications").click()
    await expect(ann.page.locator("#toast")).to_contain_text("blocks")
    await expect(ann.page.get_by_role("switch", name="Notifications")).not_to_be_checked()


async def test_a_roll_and_a_score_sound_only_once_that_is_switched_on(phone):
    ann = await rolled(phone)
    await ann.page.evaluate(COUNT_TONES)
    await ann.play_turn()
    await ann.roll()
    assert await ann.page.evaluate("tones") == 0
    await ann.tap("Leave")
    await switch_on(ann, "Sounds")
    await ann.tap("Solo", "Round 2")
    await ann.play_turn()
    scored = await ann.page.evaluate("tones")
    await ann.roll()
    assert 0 < scored < await ann.page.evaluate("tones")


async def test_it_can_be_added_to_a_home_screen(phone):
    ann = await phone()
    devtools = await ann.page.context.new_cdp_session(ann.page)
    manifest = await devtools.send("Page.getAppManifest")
    assert not manifest["errors"] and manifest["manifest"]["startUrl"] == ann.page.url
    for icon in json.loads(manifest["data"])["icons"]:
        answer = await ann.page.request.get(f"{ann.page.url}static/{icon['src']}")
        assert "{}x{}".format(*Image.open(io.BytesIO(await answer.body())).size) == icon["sizes"]


async def test_an_invitation_is_copied_and_shared_under_the_address_that_the_host_used(
    phone, network
):
    ann = await phone(ALLOWED, network.port)
    await ann.page.add_init_script("navigator.share = async (it) => { window.shared = it; }")
    await ann.page.reload()
    await ann.log_in("Ann")
    await ann.tap("Friends", "Code: ")
    code = re.search("Code: (.{6})", await ann.view.text_content())[1]
    link = f"http://127.0.0.1:{network.port}/?join={code}"
    await ann.tap("Share")
    assert await ann.page.evaluate("shared") == {"url": link}
    await ann.tap("Copy")
    await expect(ann.page.locator("#toast")).to_have_text("Copied")
    assert await ann.page.evaluate("navigator.clipboard.readText()") == link


async def test_a_daily_result_is_the_same_text_on_a_terminal_and_is_copied_on_plain_http(
    board, phone
):
    board.configure(web={"url": "https://bbs.example.org/dice/"})
    await board.restart()
    terminal = await board.call("Ann")
    await terminal.ask("D\r", "Round 1 of")
    [total] = await terminal.play_out()
    await board.idle(after=1)
    await terminal.ask("\r", "Yacht-Zee! daily game")
    first = next(y for y, row in enumerate(terminal.rows) if "Yacht-Zee! daily game" in row)
    lines = [row.strip() for row in terminal.rows[first : first + 3]]
    assert re.fullmatch(
        rf"Yacht-Zee! daily game, {board.hall.today}: scored {total}, \w+ of \d\n"
        r"Accuracy \d+%: [#+ox]{13} \(# best, \+ fine, o slip, x blunder\)\n"
        r"https://bbs.example.org/dice/",
        "\n".join(lines),
    )

    ann = await (await phone(ALLOWED)).log_in("Ann")
    await ann.page.evaluate("() => { window.real = navigator.clipboard; }")
    await ann.page.evaluate("delete Navigator.prototype.clipboard")
    await ann.tap("Daily")
    await ann.tap("My race")
    await ann.tap("Copy")
    await expect(ann.page.locator("#toast")).to_have_text("Copied")
    copied = await ann.page.evaluate("real.readText()")
    assert copied.strip().split("\n") == lines


async def test_options_are_selects_and_switches_and_only_those_that_apply(board, phone):
    ann = await (await phone()).log_in("Ann")
    await ann.tap("Options", "Bell")
    for terminals_own in ("Charset", "Width", "Lines", "Mouse"):
        await expect(ann.view).not_to_contain_text(terminals_own)
    await ann.choose("Controls", "Amiga")
    await ann.choose("Controls", "Quick")
    await ann.view.get_by_role("switch", name="Bell").uncheck()
    [session] = board.app.gate.sessions
    await eventually(lambda: not session.player.options.bell)
    assert session.player.options.controls == "quick"

    await ann.page.keyboard.press("b")
    await expect(ann.view.get_by_role("switch", name="Bell")).to_be_checked()
    await ann.page.keyboard.press("c")
    await expect(ann.view.get_by_role("combobox", name="Controls")).to_have_value("Amiga")


async def test_a_browser_that_is_too_old_is_told_which_will_do(phone):
    async def as_if_unknown(route):
        answer = await route.fetch()
        await route.fulfill(response=answer, body=(await answer.text()).replace(":has(", ":hath("))

    ann = await phone()
    await expect(ann.page.locator("#too-old")).to_be_hidden()
    await ann.page.route("**/game.css", as_if_unknown)
    await ann.page.reload()
    await expect(ann.page.get_by_text("needs Safari 15.4")).to_be_visible()
