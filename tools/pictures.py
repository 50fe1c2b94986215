"""`python -m tools.pictures [DIRECTORY]` plays on a real server and saves the README's pictures."""

import asyncio
import io
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from doorserver.pages.table import BOX_LETTERS
from doorserver.solver.bots import decide
from tests.harness.board import Board
from tests.harness.browser import PORTRAIT, chromium
from tests.harness.phone import Phone
from tests.harness.player import BACKSPACE, ENTER
from tools.png import picture

DOCS = Path(__file__).parent.parent / "docs"
_TONIGHT = datetime(2031, 5, 1, 19, tzinfo=UTC)
_TABLE_WINDOW = {"columns": 100, "rows": 33}
_LOBBY_WINDOW = {"columns": 120, "rows": 38}
_PHONE = PORTRAIT | {"device_scale_factor": 1}  # about as tall as the table's window
_GAP = 16  # pixels between two windows
# The bot whose moves each regular makes, so that their scores are those of people who can play.
_REGULARS = {
    "Halyard": "perfect",
    "Tiller": "perfect",
    "Mizzen": "medium",
    "Rudder": "medium",
    "Capstan": "medium",
    "Marlin": "easy",
}
_LOBBY_TALK = (
    ("Rudder", "evening, all"),
    ("Tiller", "today's dice are cruel. Not one straight"),
    ("Halyard", "no spoilers! I haven't sailed yet"),
    ("Capstan", "who's coming on Friday?"),
    ("Rudder", "me, if the modem holds out"),
    ("Mizzen", "anyone for a game before supper?"),
)
_TABLE_TALK = (
    ("still on the ferry?", "yes, ten minutes to port"),
    ("time enough to lose, then", "fair winds to you too. Roll!"),
)


async def take_pictures(board, directory, past_days="DDS", rounds=7):
    """`past_days` has the lobby key of each day's game, and `rounds` are played at the table."""
    board.configure(
        board={"motd": "|14Games night is |12Friday|14 at eight. Bring a friend."},
        web={"enabled": True, "port": 0},
    )
    await _play_past_days(board, past_days)
    regulars = {handle: await board.call(handle) for handle in _REGULARS}
    for handle, remark in _LOBBY_TALK:
        await _say(regulars[handle], remark)
    await _start_other_tables(board, regulars)
    async with chromium() as visit:
        await _picture_a_game(board, visit, rounds, directory / "table.png")
        await regulars["Mizzen"].ask("P" + ENTER, "Waiting")

        visitor = await board.dial()
        await visitor.see("Handle:", "Online:")
        _save(picture(visitor.screen), directory / "title.png")

        newcomer = await board.call("Skipper", **_LOBBY_WINDOW)
        await newcomer.see("Mizzen waits", "won yesterday's game", "Regatta")
        _save(picture(newcomer.screen), directory / "lobby.png")


async def _play_past_days(board, keys):
    """The regulars play a game a day, up to the first of a month, so that a Regatta is won."""
    for day, key in enumerate(keys, 1 - len(keys)):
        await board.stop()
        board.clock.set(_TONIGHT + timedelta(days=day))
        await board.start()
        await asyncio.gather(*(_play_alone(board, handle, key) for handle in _REGULARS))
        await board.idle()
    await board.restart()


async def _play_alone(board, handle, key):
    caller = await board.call(handle)
    await caller.ask(key + ENTER, "Round 1 of")
    await caller.past_instructions("Round 1 of")
    await _play_rounds(board, {handle: caller}, 13)
    await caller.see("Game over")


async def _start_other_tables(board, regulars):
    pair = {handle: regulars[handle] for handle in ("Tiller", "Capstan")}
    await pair["Tiller"].ask("P" + ENTER, "Waiting")
    await pair["Capstan"].ask("P" + ENTER, "Round 1 of")
    for caller in pair.values():
        await caller.see("Round 1 of")
        await caller.past_instructions("Round 1 of")
    await _play_rounds(board, pair, 3)
    await regulars["Halyard"].ask("D" + ENTER, "Round 1 of")
    await regulars["Marlin"].start_solo()


async def _picture_a_game(board, visit, rounds, path):
    """Salty Dog, at a terminal, has held some dice. Bosun sees that on a phone."""
    salty = await board.call("Salty Dog", **_TABLE_WINDOW)
    bosun = await (await Phone.at(visit, board.ports["web"], _PHONE)).log_in("Bosun")
    await salty.ask("P" + ENTER, "Waiting")
    await bosun.tap("Play someone")
    await bosun.sit_down()
    await salty.see("Round 1 of")
    await salty.past_instructions("Round 1 of")
    await _play_rounds(board, {"Salty Dog": salty, "Bosun": bosun}, rounds)
    if _mover(board, "Bosun") == "Bosun":
        await _tap_turn(board, "Bosun", bosun)
    for asked, answered in _TABLE_TALK:
        await _say(salty, asked)
        await bosun.tap("Talk", "Say:")
        await bosun.answer("Say:", answered)
        await salty.see(answered)

    await salty.ask("roll" + ENTER, "Roll 1 of 3")
    dice = _table(board, "Bosun").state.game.dice
    commonest = max(sorted(dice, reverse=True), key=dice.count)
    await salty.ask(f"keep {str(commonest) * min(dice.count(commonest), 4)}{ENTER}", "Roll 2 of 3")
    await bosun.see("Roll 2 of 3")
    on_phone = Image.open(io.BytesIO(await bosun.page.screenshot(animations="disabled")))
    _save(_side_by_side(picture(salty.screen), on_phone), path)


async def _say(caller, remark):
    await caller.ask(f"say {remark}{ENTER}", f"> {remark[:12]}")
    await caller.answered()


async def _play_rounds(board, callers, rounds):
    """`callers` are all the players of one table, by handle."""
    for _ in range(rounds * len(callers)):
        handle = _mover(board, next(iter(callers)))
        play = _tap_turn if isinstance(callers[handle], Phone) else _type_turn
        await play(board, handle, callers[handle])


async def _type_turn(board, handle, caller):
    await caller.see("Your turn")
    command = "roll"
    for roll in (1, 2, 3):
        await caller.ask(command + ENTER + BACKSPACE, f"Roll {roll} of 3")  # a key ends the tumble
        game, choice = await _choose(board, handle)
        if choice.box:
            break
        command = "keep " + ("".join(map(str, choice.keep)) or "none")
    caller.press(BOX_LETTERS[game.rules.index[choice.box]], ENTER)
    if game.rolls_left and not game.options[choice.box]:
        await caller.see("Score 0 in")
        caller.press("Y")
    await caller.miss(f"Roll {roll} of 3")


async def _tap_turn(board, handle, phone):
    for roll in (1, 2, 3):
        await phone.roll(roll)
        game, choice = await _choose(board, handle)
        if choice.box:
            break
        for slot in choice.held(game.dice) ^ game.held:
            await phone.tap(f"Die {slot + 1}")
    box = phone.button(game.rules.boxes[game.rules.index[choice.box]].label)
    await phone.touch(box)
    await expect(box).to_have_attribute("aria-pressed", "true")
    await phone.tap("Score ")
    if game.rolls_left and not game.options[choice.box]:
        await phone.tap("Yes")
    await expect(phone.status).not_to_contain_text("Your turn")


async def _choose(board, handle):
    """The game as it stands, and what this player does with their dice."""
    game = _table(board, handle).state.game
    values = await board.hall.coach.when_ready(game.rules)
    return game, decide(_REGULARS.get(handle, "perfect"), values, game)


def _table(board, handle):
    tables = board.tables.by_id.values()
    return next(it for it in tables if handle in [seat.name for seat in it.state.setup.seats])


def _mover(board, handle):
    """Whose turn it is at this player's table."""
    state = _table(board, handle).state
    return state.setup.seats[state.game.seat].name


def _side_by_side(left, right):
    size = left.width + _GAP + right.width, max(left.height, right.height)
    both = Image.new("RGB", size, "grey")
    both.paste(left, (0, (both.height - left.height) // 2))
    both.paste(right, (left.width + _GAP, (both.height - right.height) // 2))
    return both


def _save(image, path):
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


async def main(directory):
    with tempfile.TemporaryDirectory() as data:
        board = Board(Path(data))
        try:
            await take_pictures(board, directory)
        finally:
            await board.stop()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else DOCS))
