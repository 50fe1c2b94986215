"""The one form of a login, as a person and as a password manager use it."""

from playwright.async_api import expect

from tests.harness.browser import DESKTOP
from tests.harness.phone import Phone
from tests.harness.player import PASSWORD

# As a manager does: it knows the fields only by what they say they are for, and presses no key.
FILL = """([handle, password]) => {
    const { form } = document.querySelector("[autocomplete=username]");
    form.querySelector("[autocomplete=username]").value = handle;
    form.querySelector("[type=password][autocomplete=current-password]").value = password;
    form.requestSubmit();
}"""


async def registered(board):
    await board.hang_up(await board.call("Ann"))


async def new_tab(visitor):
    tab = Phone(await visitor.page.context.new_page())
    await tab.page.goto(visitor.page.url)
    return tab


async def test_a_manager_fills_it_in_one_go(board, phone):
    await registered(board)
    ann = await phone()
    await ann.see("Handle:")
    await ann.page.evaluate(FILL, ["Ann", PASSWORD])
    await ann.see("Lobby")


async def test_a_new_account_stays_in_one_form_which_goes_only_when_it_is_made(phone):
    ann = await phone()
    form = await ann.view.locator("form").element_handle()
    await ann.fill_in({"Handle:": "Ann", "Password:": "short"})
    await ann.see("A password has 6 to")
    await expect(ann.view.locator("[autocomplete=new-password]")).to_have_count(2)
    await ann.fill_in({"New password:": PASSWORD, "Again:": "another"})
    await ann.see("The two passwords differ.")
    assert await form.evaluate("it => it.isConnected && it.elements.handle.value") == "Ann"
    await ann.fill_in({"Again:": PASSWORD})
    await ann.see("Lobby")
    assert not await form.evaluate("it => it.isConnected")


async def test_a_password_is_never_taken_for_a_handle(board, phone):
    ann = await phone()
    await ann.fill_in({"Handle:": "A" * 35, "Password:": "hunter22"})
    await ann.see("A handle")
    await expect(ann.view).not_to_contain_text("hunter22")
    await expect(ann.view.get_by_label("Handle:")).to_be_focused()


async def test_a_mistyped_handle_is_mended_in_place(board, phone):
    await registered(board)
    ann = await phone()
    await ann.fill_in({"Handle:": "Anm", "Password:": PASSWORD})
    await ann.see("Anm is new here.")
    await ann.fill_in({"Handle:": "Ann"})
    await ann.see("Lobby")
    assert not await board.hall.players.accounts.find("Anm")


async def test_a_double_enter_is_one_wrong_password_and_typing_replaces_it(board, phone):
    await registered(board)
    ann = await phone(DESKTOP)
    await ann.see("Handle:")
    board.clock.stop()
    await ann.page.keyboard.type("Ann\nmistaken\n\n\n")
    await ann.see("Wrong password (1 of 3)")
    await ann.page.keyboard.type(f"{PASSWORD}\n")
    await ann.see("Lobby")


async def test_enter_alone_plays_as_a_guest_who_takes_a_handle_in_the_same_form(phone):
    guest = await phone(DESKTOP)
    await guest.see("Handle:")
    await guest.page.keyboard.press("Enter")
    await guest.button("Take a handle").click()
    await expect(guest.view.get_by_label("Handle:")).to_be_focused()
    await guest.page.keyboard.type(f"Ann\n{PASSWORD}\n{PASSWORD}\n")
    await guest.see("Welcome aboard, Ann.")


async def test_a_login_outlasts_its_tab_only_if_that_was_ticked_and_only_until_quit(phone):
    ann = await phone()
    await expect(ann.view.get_by_label("Keep me logged in")).not_to_be_checked()
    await ann.log_in("Ann")
    second = await new_tab(ann)
    await second.view.get_by_label("Keep me logged in").check()
    await second.log_in("Ann")

    third = await new_tab(ann)
    await third.see("Lobby")
    await third.tap("Quit")
    await third.tap("Hang up")
    await third.told("Thanks for calling")
    await (await new_tab(ann)).see("Handle:")
    assert not await third.page.evaluate("Object.values(localStorage).join('')")
