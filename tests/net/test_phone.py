"""The touch layout in headless Chromium, against a real board."""

import asyncio
from unittest.mock import Mock

import pytest
from playwright.async_api import expect

from tests.harness.browser import DESKTOP, LANDSCAPE, PORTRAIT, SMALL, compose
from tests.harness.calling import eventually
from tests.harness.phone import Phone, rolled
from tests.harness.player import PASSWORD
from tests.harness.seeds import fix_seed, never_five_alike

MARKUP = "<img src=x>&amp;"
# Each step is a button and what is then on show, or a setting and its new value.
WALK = """
    ROLL #2:Roll 2 | Hint:Take one? | Yes:expected total | Help:five dice | Keys:Roll (R |
    Boxes:Full house | Fair dice:rigged | Back:Your turn | Resign:Resign this | Yes:Game over |
    Review:Costliest | Replay:choice 1 | Next mistake:final cards | Back:Costliest |
    Back:Game over | Go on:Score sheet | Quit to lobby:Lobby | Score sheet:Rematch |
    Quit to lobby:Lobby | Bots:Start | Back:Lobby | Hot seat:Cancel |
    Cancel:Lobby | New table:Seats | Open it:Waiting | Leave:Lobby | Challenge:On now |
    Bob:Challenge Bob | How=by post | Go:unanswered | Who:Last callers | Bob:Record |
    Back:Last callers | News:Nothing here | Back:Lobby | Leaders:All time | Skill:Skill |
    Daily:Daily game | Back:Leaders | Back:Lobby | My games:Past games | Under way:unanswered |
    Back:Lobby | Options:Bell | Back:Lobby | Quit:Hang up? | Stay:Lobby | Daily:Round 1
"""


async def test_a_game_against_a_terminal_is_played_by_touch_alone(board, phone):
    bob, ann = await board.call(MARKUP), await (await phone()).log_in("Ann")
    await ann.tap("Play someone", "Waiting")
    await bob.ask("P\r", "Any key goes on")
    await bob.ask("?\r", "Help")
    await bob.ask(f"Q{MARKUP}\r", "Round 1 of")
    await (await ann.sit_down()).see(f"{MARKUP}: {MARKUP}")
    assert not await ann.scrolls() and not await ann.view.locator("img").count()
    totals = await asyncio.gather(ann.play_out(), bob.play_out())
    assert totals[0] == sorted(totals[1], reverse=True)
    spoken = " ".join(await ann.spoken())
    assert "Game over" in spoken and f"{MARKUP} took" in spoken and "Rolling" not in spoken


@pytest.mark.parametrize("device", [PORTRAIT, SMALL], ids=["usual", "small"])
async def test_a_finger_reaches_every_screen(board, phone, device):
    bob, ann = await board.call("Bob"), await rolled(phone, device)
    for step in WALK.split("|"):
        act, sign = (ann.choose, "=") if "=" in step else (ann.tap, ":")
        await act(*step.strip().split(sign))
        assert not await ann.faults(), step
    await ann.tap("Leave", "Lobby")
    await bob.ask("C\rAnn\r", "Enter go")
    bob.press("\r")
    await ann.tap("Bob challenges you to a game. Answer", "The rules are")
    await ann.tap("Accept", "Round 1")


@pytest.mark.parametrize("device", [PORTRAIT, LANDSCAPE], ids=["usual", "wide"])
async def test_a_phone_holds_scores_and_talks(board, phone, device):
    ann = await rolled(phone, device)
    await ann.tap("Die 2")
    await expect(ann.button("Die 2")).to_have_attribute("aria-pressed", "true")
    box = await ann.button("All dice").bounding_box()
    await ann.tap("All dice", "in All dice")
    assert not await ann.scrolls() and box == await ann.button("All dice").bounding_box()
    await ann.tap("Score ", "Round 2 of 13")

    await ann.tap("Talk", "Say:")
    await expect(ann.field).to_be_focused()
    await ann.field.fill("teh dice")
    await ann.field.fill("the dice ")  # as autocorrection does
    await compose(ann.page, "sai", "骰子")
    await ann.page.keyboard.press("Enter")
    await ann.see("Ann: the dice 骰子")


async def test_a_handle_is_not_corrected_and_nothing_happens_before_a_tap(board, phone):
    ann = await phone()
    await ann.see("Handle:")  # it has its token, so the reload comes back to the same call
    await ann.page.add_init_script("window.AudioContext = () => { throw 'too early'; }")
    await ann.page.reload()
    await ann.see("Handle:")
    handle = ann.view.get_by_label("Handle:")
    for name, value in {"autocorrect": "off", "autocapitalize": "none"}.items():
        await expect(handle).to_have_attribute(name, value)
    await expect(handle).to_have_attribute("spellcheck", "false")
    await expect(handle).not_to_be_focused()
    [session] = board.app.gate.sessions
    session.terminal.bell()
    session.end("Goodbye.")
    await ann.told("Goodbye.")


async def test_a_restart_needs_no_password_until_it_is_changed_or_the_player_quits(board, phone):
    ann = await (await phone()).log_in("Ann")

    async def restart(text):
        await board.stop()
        await ann.told("The server is stopping")
        await board.start()
        await ann.page.reload()
        await ann.see(text)

    await restart("Lobby")
    await ann.tap("Options")
    await ann.tap("Password")
    for label, text in (
        ("Old password:", PASSWORD),
        ("New password:", "mizzen"),
        ("Again:", "mizzen"),
    ):
        await ann.answer(label, text)
    await ann.see("has been changed")
    await restart("Handle:")
    await ann.log_in("Ann", "mizzen")
    await ann.tap("Quit")
    await ann.tap("Hang up")
    await ann.told("Thanks for calling")
    await ann.page.reload()
    await ann.see("Handle:")


async def test_a_tap_on_the_sign_that_there_is_more_scrolls_and_picks_no_box(board, phone):
    ann = await rolled(phone, SMALL)
    main = ann.view.locator("main")
    box = await main.bounding_box()
    await ann.page.touchscreen.tap(box["width"] * 0.6, box["y"] + box["height"] - 10)
    await expect(main).not_to_have_js_property("scrollTop", 0)
    [table] = board.tables.by_id.values()
    assert not table.pick


async def test_half_a_password_is_forgotten_with_its_call(board, phone):
    ann = await (await phone()).log_in("Ann")
    await ann.tap("Options")
    await ann.tap("Password", "Old password:")
    await expect(ann.field).to_have_attribute("type", "password")
    await ann.field.fill("half a password")
    await board.restart()
    await ann.see("Lobby")
    await ann.tap("Talk", "Say:")
    await expect(ann.field).to_be_empty()


async def test_taps_while_the_network_stalls_get_a_sign_and_spend_one_roll(
    board, phone, monkeypatch
):
    monkeypatch.setattr("doorserver.net.web.connection.BEAT_SECONDS", 600)  # a stall stops it too
    ann = await rolled(phone)
    [session], [table] = board.app.gate.sessions, board.tables.by_id.values()
    line = session.terminal.socket._transport
    line.pause_reading()
    for _ in range(3):
        await ann.tap("ROLL #2")
    await expect(ann.page.locator("#stalled")).to_be_visible()
    line.resume_reading()
    await ann.see("Roll 2 of 3")
    await expect(ann.page.locator("#stalled")).to_be_hidden()
    await ann.tap("Resign", "Resign this game?")
    assert table.state.seq == 2


@pytest.mark.parametrize("box", ["5 of a kind", "All dice"])
async def test_a_double_tap_on_a_box_only_picks_it(board, phone, monkeypatch, box):
    fix_seed(monkeypatch, never_five_alike)
    ann = await rolled(phone)
    [table] = board.tables.by_id.values()
    for _ in range(2):
        await ann.button(box).tap()
        await expect(ann.button("Score ")).to_contain_text(f"in {box}")
    await ann.tap("Help", "five dice")
    assert table.pick and table.state.seq == 1


@pytest.mark.parametrize("stalled", ["to the board", "from the board"])
async def test_two_taps_on_a_die_on_a_stalled_line_hold_it(board, phone, monkeypatch, stalled):
    ann = await rolled(phone)
    [session], [table] = board.app.gate.sessions, board.tables.by_id.values()
    socket, unsent = session.terminal.socket, []
    stalled_line = Mock(wraps=socket._transport, write=unsent.append)
    with monkeypatch.context() as patch:
        if stalled == "to the board":
            socket._transport.pause_reading()
        else:
            patch.setattr(socket, "_transport", stalled_line)
        for _ in range(2):
            await ann.tap("Die 2")
            await expect(ann.button("Die 2")).to_have_attribute("aria-pressed", "true")
            board.clock.advance(1.5)
    socket._transport.resume_reading()
    socket._transport.writelines(unsent)
    await ann.tap("Help", "five dice")
    assert table.held == {1}
    await ann.tap("Back")
    await expect(ann.button("Die 2")).to_have_attribute("aria-pressed", "true")
    await ann.tap("Die 2")
    await eventually(lambda: not table.held)


async def test_a_tap_where_roll_was_does_nothing_when_a_held_seat_is_called(board, phone):
    bob, ann = await board.call("Bob"), await (await phone()).log_in("Ann")
    await ann.tap("Play someone", "Waiting")
    await ann.tap("Solo")
    await (await ann.sit_down()).roll()
    box = await ann.button("ROLL #2").bounding_box()
    bob.press("P\r")
    await ann.see("Bob is here")
    await ann.page.touchscreen.tap(box["x"] + 5, box["y"] + box["height"] / 2)
    assert not await ann.view.locator("button").count()
    await bob.see("Round 1 of")


async def test_half_a_double_tap_misses_the_button_that_took_its_place(board, phone):
    ann = await (await phone()).log_in("Ann")
    await ann.tap("Options", "Bell")
    board.clock.stop()
    box = await ann.button("Back").bounding_box()
    spot = box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2
    await ann.page.touchscreen.tap(*spot)
    await ann.see("Lobby")
    under = "spot => document.elementFromPoint(...spot).textContent"
    assert await ann.page.evaluate(under, spot) == "Quit"
    await ann.page.touchscreen.tap(*spot)
    await ann.page.keyboard.type("s\n")
    await ann.see("Round 1")


async def test_a_desktop_switches_both_ways_and_plays_by_keyboard(board, phone):
    ann = await phone(DESKTOP)
    keyboard, switch = ann.page.keyboard, ann.page.get_by_role("button").first
    await expect(switch).to_have_text("Switch to the terminal screen")
    await switch.click()
    await ann.page.reload()
    await expect(ann.screen).to_contain_text("Handle:")
    await expect(switch).to_have_text("Switch to the web layout")
    await switch.press("Enter")
    await expect(ann.view.get_by_label("Handle:")).to_be_focused()
    await keyboard.type(f"Ann\n{PASSWORD}\n")
    await expect(ann.view.get_by_label("Again:")).to_be_focused()
    await keyboard.type(f"{PASSWORD}\n")
    await ann.see("Lobby")
    await keyboard.press("s")
    await ann.see("Enter: solo")
    await expect(ann.view.locator("[data-lit]")).to_contain_text("Solo")
    await keyboard.press("Enter")
    await expect(ann.button("Got it")).to_be_focused()
    await keyboard.press("Enter")
    await expect(ann.dialog).to_be_hidden()
    await expect(ann.status).to_have_text("Your turn.")
    await keyboard.type("r\n")
    await ann.see("Roll 1 of 3")

    [table] = board.tables.by_id.values()
    await ann.button("Die 1").focus()
    await keyboard.press("Tab")
    await keyboard.press("Space")
    await eventually(lambda: table.held == {1})
    await keyboard.type("hi all\n")
    await ann.see("Ann: hi all")
    assert table.held == {1}
    await keyboard.type("z\n")
    await expect(ann.dialog).to_be_focused()
    await keyboard.press("n")
    await expect(ann.button("Die 2")).to_be_focused()
    await ann.button("All dice").press("Enter")
    await ann.see("Enter: score")
    await keyboard.press("Enter")
    await ann.see("Round 2")
    await expect(ann.button("All dice")).to_be_focused()
    await keyboard.press("Space")
    await ann.see("Roll 1 of 3")

    await switch.click()
    await expect(ann.screen).to_contain_text("Round 2")
    await expect(ann.view).to_be_hidden()


async def test_a_guest_has_their_game_in_a_new_tab_after_a_restart(board, phone):
    guest = await (await phone()).log_in("")
    await guest.tap("Solo")
    await (await guest.sit_down()).roll()
    status, url, browser = await guest.status.text_content(), guest.page.url, guest.page.context
    await guest.page.close()
    await board.restart()
    guest = Phone(await browser.new_page())
    await guest.page.goto(url)
    await guest.see("Your games as Guest 1 are kept.")
    await guest.tap("Play as a guest", status)


async def test_somebody_is_ignored_by_touch_at_a_live_table(board, phone):
    mal, ann = await board.call("Mal"), await (await phone()).log_in("Ann")
    await ann.tap("Play someone", "Waiting")
    await mal.ask("P\r", "Any key goes on")
    await mal.past_instructions("Round 1 of")
    await ann.sit_down()
    await mal.ask("rubbish\r", "<Mal> rubbish")
    await ann.see("Mal: rubbish")
    await ann.tap("Ignore")
    await ann.answer("Ignore whom:", "m")
    await ann.see("You ignore Mal now.")
    await expect(ann.view).not_to_contain_text("rubbish")
