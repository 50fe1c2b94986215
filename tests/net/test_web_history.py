"""The browser's Back and Forward."""

import pytest
from playwright.async_api import expect

from tests.harness.browser import TERMINAL
from tests.harness.phone import rolled
from tests.harness.player import PASSWORD


async def step(visitor, way, depth, title):
    """From the `depth` at which the history has come to rest."""
    await at_depth(visitor, depth)
    await visitor.page.evaluate(f"history.{way}()")
    await expect(visitor.view.locator("h1")).to_have_text(title)


async def at_depth(visitor, depth):
    await visitor.page.wait_for_function("it => (history.state?.depth ?? 0) === it", arg=depth)


async def test_back_and_forward_go_between_help_the_table_and_the_lobby(board, phone):
    ann = await rolled(phone)
    [table] = board.tables.by_id.values()
    status = await ann.status.text_content()
    await ann.tap("Help", "five dice")
    await step(ann, "back", 3, "Yachtzee rules")
    await step(ann, "back", 2, "Lobby")
    await step(ann, "forward", 0, "Yachtzee rules")
    await ann.see(status)
    await step(ann, "forward", 2, "Help")
    assert table.state.seq == 1


async def test_the_pages_own_way_back_leaves_no_step_and_back_from_the_lobby_leaves(phone):
    ann = await (await phone()).log_in("Ann")
    await ann.tap("Leaders", "All time")
    await at_depth(ann, 1)
    await ann.tap("Back", "Lobby")
    await at_depth(ann, 0)
    await ann.page.go_back()
    assert ann.page.url == "about:blank"


async def test_back_closes_a_prompt_and_works_after_a_reload(phone):
    ann = await (await phone()).log_in("Ann")
    await ann.tap("Talk", "Say:")
    await step(ann, "back", 1, "Lobby")
    await expect(ann.field).to_be_hidden()
    await ann.tap("Options", "Bell")
    await at_depth(ann, 1)
    await ann.page.reload()
    await ann.see("Bell")
    await step(ann, "back", 1, "Lobby")


async def test_two_quick_backs_from_a_prompt_on_a_slow_line_end_in_the_lobby(phone, network):
    ann = await (await phone(port=network.port)).log_in("Ann")
    await ann.tap("Options")
    await ann.tap("Password", "Old password:")
    await at_depth(ann, 2)
    network.stall()
    for _ in range(2):
        await ann.page.go_back()
    network.resume()
    await ann.see("Lobby")
    await at_depth(ann, 0)


async def test_back_cancels_a_sign_up(phone):
    ann = await phone()
    await ann.fill_in({"Handle:": "Anm", "Password:": PASSWORD})
    await at_depth(ann, 1)
    await ann.page.go_back()
    await ann.see("Play as a guest")


async def test_back_at_a_live_table_asks_and_a_second_back_says_no(board, phone):
    bob, ann = await board.call("Bob"), await (await phone()).log_in("Ann")
    await ann.tap("Play someone", "Waiting")
    await bob.ask("P\r", "Any key goes on")
    await ann.sit_down()
    await at_depth(ann, 2)
    for dialogs in (1, 0, 1, 0, 1, 0):
        await ann.page.go_back()
        await expect(ann.dialog).to_have_count(dialogs)
        await ann.page.wait_for_function("() => history.state?.depth >= 2")
    [table] = board.tables.by_id.values()
    assert not table.state.game.gone


@pytest.mark.parametrize("way_in", [["Play someone"], ["New table", "Open it"]])
async def test_forward_takes_no_seat_that_back_has_given_up(board, phone, way_in):
    ann = await (await phone()).log_in("Ann")
    for button in way_in:
        await ann.tap(button)
    await ann.see("Waiting")
    await step(ann, "back", 1, "Lobby")
    await at_depth(ann, 0)
    await ann.page.go_forward()
    await at_depth(ann, 0)
    await expect(ann.view.locator("h1")).to_have_text("Lobby")
    assert not board.hall.lobby.overview.table_count


async def test_forward_returns_to_a_game_and_not_to_the_form_that_began_it(board, phone):
    ann = await (await phone()).log_in("Ann")
    await ann.tap("Bots")
    await ann.tap("Start", "Round 1")
    await step(ann, "back", 3, "Yachtzee rules")
    await expect(ann.dialog).to_be_hidden()
    await step(ann, "back", 2, "Lobby")
    await step(ann, "forward", 0, "Yachtzee rules")
    assert len(board.tables.by_id) == 1


async def test_they_work_on_the_terminal_screen_too(phone):
    ann = await phone(TERMINAL)
    await expect(ann.screen).to_contain_text("Handle:")
    await ann.page.keyboard.type(f"Ann\n{PASSWORD}\n{PASSWORD}\nl\n")
    for depth, way, title in ((1, "back", "Lobby"), (0, "forward", "Leaders")):
        await at_depth(ann, depth)
        await ann.page.evaluate(f"history.{way}()")
        await expect(ann.lines.first).to_contain_text(title)
