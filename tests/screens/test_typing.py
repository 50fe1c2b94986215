"""What is typed goes on a line, which says what Enter will do, and only Enter does it."""

import random

import pytest

from doorserver.pages.blocks import Blocks, Talk
from tests.harness.bbs import sit_alone
from tests.harness.commodore import CommodoreCaller
from tests.harness.narrow import NarrowCaller
from tests.harness.player import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP
from tests.harness.seeds import keep_seat_order
from tests.harness.telnet import TelnetCaller
from tests.harness.ways import WITH_A_TITLE, only

pytestmark = pytest.mark.usefixtures("cup")

ERASE_LINE = "\x15"
WORDS = {
    "English": "gg ok hi no so be jk brb sup lol nice dang thanks quick question really? 1 sec 2",
    "French": "salut ça va à toi été où très déjà j'ai 3 dés c'est 6 allez zut",
    "German": "ja nö na gut schön Würfel 5 Minuten ach so weiß ich du",
    "Spanish": "sí no hola ¿qué tal? ¡bien! 4 años y tú ya a ver",
    "Russian": "да нет ы ну привет кости 1 сек я в",
    "Greek": "ναι όχι γεια ζάρια 2 λεπτά",
    "Japanese": "はい いいね 骰子 また 3 回",
}
COMMANDS = {"solo", "roll", "help", "who"}


def table_of(board):
    (table,) = board.tables.by_id.values()
    return table


async def in_the_lobby(board):
    return await board.call("Ann")


async def at_a_waiting_table(board):
    ann = await board.call("Ann")
    await ann.ask("P\r", "Waiting")
    return ann


async def to_move_with_dice(board):
    mover, _ = await board.match()
    await mover.roll_dice()
    return mover


async def after_a_game(board):
    mover, _ = await board.match()
    await mover.resign("Game over")
    return mover


async def on_the_score_sheet(board):
    mover = await after_a_game(board)
    await mover.go_on()
    return mover


def standing(board, caller):
    """All that a stray command could have changed."""
    tables = [(it.state.seq, it.held, it.pick) for it in board.tables.by_id.values()]
    return caller.rows[0].split()[1], tables, [it.taken for it in board.hall.matchmaking.offers]


def was_said(board, text):
    """Whether it is the last remark on somebody's page."""
    bodies = (it.seen.body for it in board.app.gate.sessions)
    return any(talk and talk[-1].text == text for talk in map(talk_of, bodies))


def talk_of(body):
    if isinstance(body, Blocks):
        return next(it.remarks for it in body.every if isinstance(it, Talk))
    return body.wall if hasattr(body, "wall") else body.beside.talk


@pytest.mark.parametrize(
    ("place", "remarks", "seconds"),
    [
        (
            to_move_with_dice,
            ("1 sec", "2 min", "brb", "jk", "be", "thanks", "quick question"),
            0.17,
        ),
        (to_move_with_dice, ("really?", "r u there", "me 2", "555", "1 2 3 go"), 0.42),
        (after_a_game, ("gg", "v good", "great game"), 0.17),
        (in_the_lobby, ("nice", "hi", "dang", "sup", "brb", "quit it"), 0.17),
        (at_a_waiting_table, ("hello anybody? 1 quick game", "brb", "so"), 0.17),
        (on_the_score_sheet, ("gg", "ok", "nice game, rematch?"), 0.17),
    ],
)
async def test_words_are_said_and_move_nothing(board, fingers, place, remarks, seconds):
    caller = await place(board)
    before = standing(board, caller)
    for remark in remarks:
        await fingers.type(caller, remark + ENTER, seconds)
        await caller.until(lambda it=remark: was_said(board, it) and "type to" in caller.line)
        assert standing(board, caller) == before


def chat(chance):
    """Some words of one language, or else two or three of its letters."""
    words = chance.choice(list(WORDS.values())).split()
    if chance.random() < 0.3:
        letters = [it for it in "".join(words) if it.isalpha()]
        return "".join(chance.choices(letters, k=chance.randint(2, 3)))
    text = " ".join(chance.choices(words, k=chance.randint(1, 4)))
    return text if sum(map(str.isalpha, text)) >= 2 else chance.choice(sorted(COMMANDS))


def in_packets(chance, text):
    cuts = sorted(chance.sample(range(1, len(text)), chance.randrange(len(text))))
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


@pytest.mark.parametrize(
    "place", [in_the_lobby, at_a_waiting_table, to_move_with_dice, on_the_score_sheet]
)
async def test_any_chat_at_any_pace_is_said_whole_unless_the_screen_named_a_command(
    board, fingers, place
):
    board.configure(game={"turn_seconds": 3600})
    caller, chance, named = await place(board), random.Random(place.__name__), set()
    before = standing(board, caller)
    for _ in range(60):
        text, seconds = chat(chance), chance.choice((0, 0.01, 0.17, 0.42, 1.5))
        await fingers.type(caller, in_packets(chance, text), seconds)
        await caller.until(lambda it=text: it.replace(" ", "") in caller.line.replace(" ", ""))
        is_talk = "Enter: say it" in caller.line
        await fingers.type(caller, ERASE_LINE, 2)
        await caller.until(lambda: "type to talk" in caller.line)
        if is_talk:
            await fingers.type(caller, in_packets(chance, text + ENTER), seconds)
            await caller.until(lambda: "type to talk" in caller.line)
            assert was_said(board, text)
        else:
            named.add(text)
        assert standing(board, caller) == before, text
    # On an AZERTY keyboard, é and à are digits.
    assert not [it for it in named - COMMANDS if it[0] not in "éà"]


@pytest.mark.parametrize(
    "kind", [TelnetCaller, NarrowCaller, CommodoreCaller], ids=["80", "40", "C64"]
)
async def test_a_turn_is_space_then_13_enter_then_c_enter(board, kind):
    board.configure(petscii={"enabled": True, "port": 0})
    ann = await (await (kind.dial(board) if kind is CommodoreCaller else board.dial(kind))).log_in(
        "Ann"
    )
    await ann.ask("s", "Enter: solo")
    await ann.ask(ENTER, "How to play", "Space/Enter: roll")
    await ann.ask(" ", "Roll 1 of 3: 3 2 6 6 4")
    await ann.ask("13", "> 13")
    assert table_of(board).held == {0, 2} and table_of(board).state.seq == 1
    await ann.ask(ENTER, "Roll 2 of 3: 3 ")
    await ann.ask("c", f"Enter: score {3 * ann.dice.count('3')} in Threes")
    await ann.ask(ENTER, "Round 2")


async def test_a_turn_and_a_remark_by_every_way_in(call):
    ann = await sit_alone(await call("Ann"))
    await ann.ask(" ", "Roll 1 of 3")
    await ann.ask("13\r", "Roll 2 of 3")
    await ann.ask("hi all\r", "> hi all", "type to talk")
    await ann.ask("m\r", "Round 2")


async def test_holds_and_picks_that_the_line_made_go_back(board):
    mover, _ = await board.match()
    table = table_of(board)
    await mover.roll_dice()
    mover.click_at(43 + 8 * 4, 3)
    await mover.ask("12m", "Enter: score")
    assert (table.held, table.pick) == ({0, 1, 4}, "chance")
    await mover.ask("i", "Enter: say it")
    assert (table.held, table.pick) == ({4}, "")
    await mover.ask(BACKSPACE * 3, "> 1 ", "Enter: roll")
    assert table.held == {0, 4}
    await mover.ask(ESCAPE, "type to talk")
    assert table.held == {4} and table.state.seq == 1


@pytest.mark.parametrize(
    ("typed", "held"),
    [("13", {0, 2}), ("135", {0, 2, 4}), ("5", {0, 2, 4}), ("3", {0}), ("05", {4}), ("0", set())],
)
async def test_dice_that_are_held_can_be_typed_again_added_to_or_released(board, typed, held):
    ann = await board.solo()
    await ann.roll_dice()
    await ann.ask("13\r", "Roll 2 of 3")
    await ann.ask(typed + ENTER, "Roll 3 of 3")
    assert table_of(board).state.game.held == held


async def test_space_after_digits_rolls_where_no_other_person_can_hear(board, monkeypatch):
    keep_seat_order(monkeypatch)
    ann = await board.solo()
    await ann.roll_dice()
    await ann.ask("1", "> 1", "Space/Enter: roll")
    await ann.ask(" ", "Roll 2 of 3")
    await ann.ask("Q\rB\r\r", "[bot]")
    await ann.see("Your turn")
    await ann.roll_dice()
    await ann.ask("1 ", "Roll 2 of 3")


async def test_the_commands_of_lines_work_on_a_screen(board):
    ann = await board.call("Ann")
    await ann.ask("solo\r", "Your turn")
    await ann.ask("roll\r", "3 2 6 6 4")
    await ann.ask("keep 66", "> keep 66")
    assert table_of(board).held == {2, 3}
    await ann.ask(ENTER, "Roll 2 of 3")
    await ann.ask("score sixes", ">F Sixes")
    await ann.ask(ENTER, "Round 2")
    await ann.ask("say roll\r", "<Ann> roll")
    await ann.ask("t\rm\r", "<Ann> m")


async def test_the_lobbys_menu_is_a_light_bar(board):
    ann = await board.call("Ann")

    def lit():
        cells = (ann.screen.buffer[y][x] for y in range(20, 24) for x in range(79))
        return " ".join("".join(it.data for it in cells if it.bg == "cyan").split())

    await ann.ask(ENTER + DOWN, "Enter: play someone")
    assert lit() == "P play someone meet a caller"
    await ann.ask(UP + LEFT + RIGHT, "Enter: quit")
    assert lit() == "Q quit"
    await ann.ask("l", "Enter: leaders")
    assert lit() == "L leaders"
    await ann.ask("o", "Enter: say it")
    assert lit() == ""
    await ann.ask(ERASE_LINE + DOWN + DOWN + ENTER, "Your turn")


async def test_a_tables_number_is_not_taken_for_the_table_that_has_come_to_have_it(board):
    ann, bob, cy = [await board.call(it) for it in ("Ann", "Bob", "Cy")]
    await bob.ask("N\r\r", "Waiting")
    await cy.ask("N\rS\r", "Waiting")
    await ann.see("Bob", "Cy", "2 ")
    await ann.ask("1", "Enter: join Bob")
    await bob.ask("Q\r", "Lobby")
    await ann.see("type to talk")
    await ann.ask(ENTER + "hi\r", "<Ann> hi", "Lobby")


async def test_a_remark_that_is_begun_at_a_waiting_table_is_finished_at_the_game(board):
    ann, bob = await at_a_waiting_table(board), await board.call("Bob")
    await ann.ask("is anyb", "> is anyb")
    await bob.ask("P\r", "Round 1 of")
    await ann.see("Round 1 of", "> is anyb")
    ann.press("ody there\r")
    await bob.see("<Ann> is anybody there")


async def test_a_letter_that_was_talk_does_not_become_a_box_when_the_turn_comes(board, monkeypatch):
    keep_seat_order(monkeypatch)
    ann, bob = await board.match()
    await bob.ask("k", "Enter: say it")
    await ann.play_turn()
    await bob.see("Your turn", "Enter: say it")
    await bob.ask(ENTER, "<Bob> k")


async def test_a_remark_that_comes_too_fast_stays_on_the_line(board):
    ann = await board.call("Ann")
    for number in range(8):
        await ann.ask(f"line {number}\r", f"<Ann> line {number}")
    ann.press("one more\r")
    await ann.see("Too much talk", "> one more")
    board.clock.advance(60)
    await ann.ask(ENTER, "<Ann> one more")


async def test_a_cyrillic_letter_shows_on_the_line(board):
    await (await board.call("Ann")).ask("ы", "> ы", "Enter: say it")


@only(*WITH_A_TITLE)
@pytest.mark.parametrize("asked", ["?", "help"])
async def test_asking_for_help_at_the_title_gives_the_rules(call, asked):
    caller = await call()
    await caller.see("Handle:")
    await caller.ask(asked + ENTER, "Roll five dice")
    await caller.ask("Q", "Handle:")


async def test_with_hot_keys_a_letter_acts_at_once_and_t_opens_talk(board, fingers):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("O\rH", "Hot keys", "on: no Enter")
    await ann.ask("Q", "Lobby", "T talks")
    await ann.ask("L", "Leaders")
    await ann.ask("QP", "Waiting")
    await bob.ask("P\r", "Round 1 of")
    await ann.see("Round 1 of")
    if "Your turn" in bob.status:
        await bob.play_turn()
    await ann.see("Your turn")
    await ann.ask("r", "Roll 1 of 3")
    fingers.rest()
    await ann.ask("13 ", "Roll 2 of 3")
    await ann.ask("Tgood luck\r", "<Ann> good luck")
    await ann.ask("m", "Enter: score")
    await ann.ask(ENTER, "Ann took")
