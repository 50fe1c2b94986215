"""The page's terminal screen, in headless Chromium."""

import asyncio
import io

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.harness.browser import TERMINAL, chromium, compose
from tests.harness.calling import eventually
from tests.harness.player import ENTER, PASSWORD
from tests.harness.ssh import call_by_ssh
from tests.harness.web import fetch


@pytest.fixture
async def visit(board):
    board.configure(web={"enabled": True, "port": 0}, ssh={"enabled": True, "port": 0})
    await board.start()
    async with chromium() as visit:
        yield lambda *device, port=None, **how: visit(port or board.ports["web"], *device, **how)


async def register(visitor, handle):
    await visitor.see("Handle:")
    await visitor.page.keyboard.type(f"{handle}\n{PASSWORD}\n{PASSWORD}\n")
    await visitor.see("Lobby")
    return visitor


async def test_openssh_chromium_and_telnet_finish_one_game(board, visit):
    tel = await board.call("Tel")
    await tel.ask("N\r", "Seats")
    seats = next(row for row in tel.rows if "Seats" in row).split()[0]
    tel.press(seats, ENTER)
    await tel.see("Waiting")

    sam = await call_by_ssh(board).log_in("Sam")
    await sam.see("1 of 3")
    await sam.ask("1\r", "Waiting")
    web = await (await visit()).as_guest()
    await web.click("2 of 3")

    await web.click("Any key goes on")
    for caller in (tel, sam):
        await caller.see("Any key goes on")
        await caller.ask("?\r", "Help")
        await caller.ask("Q", "Round 1 of")
    totals = await asyncio.gather(tel.play_out(), sam.play_out(), web.play_out_by_clicks())

    assert totals[0] == totals[1] == totals[2]
    assert len(totals[0]) == 3 and all(totals[0])
    assert '"Sam"' in (await fetch(board.ports["web"], "/scores.json")).text


async def test_talk_is_only_ever_text_and_wide_characters_keep_two_cells(visit):
    ann = await register(await visit(), "Ann")
    await ann.page.keyboard.type("<img src=x> ")
    await expect(ann.page.locator("#composer")).to_be_focused()
    await compose(ann.page, "sai", "骰子")
    await ann.page.keyboard.type("!\n")
    await ann.see("<Ann> <img src=x> 骰子!")
    assert await ann.page.locator("img").count() == 0

    cell = (await ann.screen.bounding_box())["width"] / 79
    talk = ann.lines.filter(has_text="骰")
    wide, after = [(await talk.get_by_text(char).bounding_box())["x"] for char in "骰!"]
    assert after - wide == pytest.approx(4 * cell, abs=0.1)


@pytest.mark.parametrize(("width", "height", "scale"), [(1013, 701, 1), (777, 555, 1.25)])
async def test_box_lines_have_no_gaps_at_any_size(visit, width, height, scale):
    size = {"viewport": {"width": width, "height": height}, "device_scale_factor": scale}
    ann = await (await visit(TERMINAL | size)).as_guest()
    await ann.click("S solo")
    await ann.click("Any key goes on")
    await expect(ann.screen).not_to_contain_text("Any key goes on")

    rows = await ann.rows()
    rule = next(y for y, row in enumerate(rows) if "┼" in row)
    image = Image.open(io.BytesIO(await ann.screen.screenshot())).convert("RGB")
    across, down = image.width / 79, image.height / 24
    x = rows[rule].index("┼")
    for strip, turn in (
        (image.crop((across, rule * down, 38 * across, (rule + 1) * down)), 0),
        (image.crop((x * across, 3 * down, (x + 1) * across, 19 * down)), 90),
    ):
        strip = strip.rotate(turn, expand=True)
        lines = [strip.crop((0, y, strip.width, y + 1)).getcolors() for y in range(strip.height)]
        assert any(len(line) == 1 and line[0][1] != (0, 0, 0) for line in lines)


async def test_a_drop_or_a_reload_comes_back_to_the_same_screen(board, visit):
    ann = await register(await visit(), "Ann")
    await ann.page.keyboard.type("half")
    await ann.see("half")
    [session] = board.app.gate.sessions
    dropped = session.terminal.socket
    dropped._transport.abort()
    await eventually(lambda: session.terminal.socket not in (None, dropped))

    await ann.page.reload()
    await ann.see("half")
    await ann.page.keyboard.type(" done\n")
    await ann.see("<Ann> half done")


async def test_after_a_second_login_the_page_stays_down_until_it_is_asked(board, visit):
    ann = await register(await visit(), "Ann")
    await ann.page.clock.install()
    sockets = []
    ann.page.on("websocket", lambda socket: sockets.append(socket))
    await board.call("Ann")
    await ann.told("called in again elsewhere")

    await ann.page.clock.run_for("05:00")
    await ann.page.evaluate("dispatchEvent(new Event('online'))")
    await ann.notice.get_by_text("Call again").click()
    await expect(ann.notice).to_be_hidden()
    assert len(sockets) == 1


async def test_the_page_works_under_a_prefix_behind_a_proxy(board, visit):
    strays = []

    async def carry(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def proxy(reader, writer):
        if request := await reader.readline():
            strays.extend([] if request.startswith(b"GET /dice/") else [request])
            inner, outer = await asyncio.open_connection("127.0.0.1", board.ports["web"])
            outer.write(request.replace(b"/dice/", b"/", 1))
            await asyncio.gather(carry(reader, outer), carry(inner, writer), return_exceptions=True)

    server = await asyncio.start_server(proxy, "127.0.0.1", 0)
    ann = await visit(port=server.sockets[0].getsockname()[1], path="/dice/")
    await ann.as_guest()
    for link in ("High scores", "yatzy", "Play"):
        await ann.page.get_by_role("link", name=link).click()
    await ann.see("Lobby")
    await ann.page.close()
    server.close()
    assert not strays


async def test_closing_the_tab_frees_a_waiting_seat(board, visit):
    ann, bob = await register(await visit(), "Ann"), await board.call("Bob")
    await ann.click("P play someone")
    await bob.see("1 of 2")
    await ann.page.close()
    await bob.see("Ann                  away")
    await bob.ask("P\r", "Waiting", "an empty seat")


async def test_a_paste_at_the_table_waits_on_the_line(board, visit):
    ann = await register(await visit(), "Ann")
    await ann.page.keyboard.type("s\n")
    await ann.see("Your turn")
    await ann.page.evaluate(
        """() => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "r\\n");
            document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    await ann.see("> r ")
    assert board.tables.of(1)[0].state.seq == 0


@pytest.mark.parametrize(("width", "height"), [(1366, 560), (820, 1100)])
async def test_the_screen_fills_a_window_of_any_shape_with_more_cells(visit, width, height):
    ann = await register(await visit(), "Ann")
    await ann.page.set_viewport_size({"width": width, "height": height})
    await expect(ann.screen).to_have_css("width", f"{width}px")
    await expect(ann.lines.last).to_contain_text("Q quit")
    rows = await ann.rows()
    assert (len(rows[0]) > 79, len(rows) > 24) == (width > height, width < height)
    assert await ann.screen.bounding_box() == await ann.page.locator("#terminal").bounding_box()
