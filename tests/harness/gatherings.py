"""Opening private tables and events, and getting callers to them."""

import re


def code_on(caller):
    return re.search(r"Code: (\w{6})", caller.text)[1]


async def open_table(host):
    await host.ask("F\r", "Private table", "Code:")
    return code_on(host)


async def open_event(host, settings=""):
    """`settings` are the keys that are pressed in its form."""
    await host.ask("E\r", "New event")
    await host.ask(f"{settings}\r", "Code:")
    return code_on(host)


async def join(code, *callers):
    for caller in callers:
        await caller.ask(f"join {code}\r", f"Code: {code}")


async def at_their_cards(*callers):
    for caller in callers:
        await caller.see("Round 1 of")
        await caller.past_instructions("Round 1 of")


async def started_event(board, *handles, settings=""):
    """Its code, and then its players, who are at their cards. The first is the host."""
    host, *others = [await board.call(handle) for handle in handles]
    code = await open_event(host, settings)
    await join(code, *others)
    host.press("start\r")
    await at_their_cards(host, *others)
    return code, host, *others


async def play_rounds(count, *callers):
    for _ in range(count):
        for caller in callers:
            await caller.play_turn()


async def says(caller, words):
    """Wait for these words, however the screen has wrapped them."""
    await caller.until(lambda: words in " ".join(caller.text.split()), repr(words))
