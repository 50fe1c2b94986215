"""Playing in lines: words, the old keys, what is announced, and what it costs."""

import asyncio
import re

import pytest

from tests.harness.bbs import door
from tests.harness.player import PASSWORD
from tests.harness.seeds import fix_seed, keep_seat_order
from tests.harness.typist import RawCaller, TerminalTypist

CTRL_R = "\x12"


def opens_with_35336(cup):
    return cup.faces(0, 1, 1) == (3, 5, 3, 3, 6)


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    keep_seat_order(monkeypatch)
    fix_seed(monkeypatch, opens_with_35336)


@pytest.fixture
async def ann(board):
    return await board.call("Ann", kind=RawCaller)


@pytest.fixture
async def rolled(ann):
    await ann.say("solo")
    await ann.say("roll")
    return ann


async def match(board):
    ann, bob = [await board.call(name, kind=RawCaller) for name in ("Ann", "Bob")]
    await ann.say("play", r"(?s)Waiting.*> ")
    await bob.say("play someone", "Ann to play")
    await ann.hear(r"(?s)Your turn.*> ")
    return ann, bob


def game_of(board):
    return board.hall.tables.of(board.hall.online[1])[0].state.game


async def test_the_title_and_each_roll_keep_to_their_bytes(board, monkeypatch):
    board.configure(board={"name": "N" * 40, "motd": "Ahoy there. " * 16})
    await board.call("W" * 30)
    ann = await board.dial(RawCaller)
    await ann.hear("Ahoy(?s:.*)Handle: ")
    title, rolls = len(ann.raw), []
    await ann.say("")
    await ann.say("solo")
    for _ in range(13):
        for line in ("roll", "13r", "r"):
            before = len(ann.raw)
            heard = await ann.say(line)
            rolls.append(len(ann.raw) - before)
        box = re.search(r"Pays most: (.+?) \d+[,.]|Open: (.+?)[,.]", heard)
        await ann.say(f"score {box[1] or box[2]}")
    print(f"\nlines: title {title} bytes, a roll {min(rolls)} to {max(rolls)}")
    assert title <= 700 and max(rolls) <= 200


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("keep 333", {0, 2, 3}),
        ("KEEP 6, 3", {0, 4}),
        ("keep none", set()),
        ("roll", set()),
        ("r", set()),
        (" ", set()),
        ("135r", {0, 2, 4}),
        ("1 3 5 r", {0, 2, 4}),
    ],
)
async def test_words_and_keys_roll_once(board, rolled, line, held):
    assert "Roll 2 of 3" in await rolled.say(line)
    assert (game_of(board).rolls, game_of(board).held) == (2, held)


@pytest.mark.parametrize("line", ["c", "score threes", "score c", "Score 3s"])
async def test_words_and_keys_score(rolled, line):
    assert await rolled.say(line) == "Ann took 9 in Threes.\nRound 2. You have 9. Your turn.\n> "


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("keep 55", "Only one die shows 5."),
        ("keep 4", "No die shows 4."),
        ("keep 33356", "All five are held"),
        ("keep", "as in keep 555"),
        ("keep 7", "as in keep 555"),
        ("score", "Pays most: 3 of a kind 20"),
        ("score sevens", 'No box is called "sevens". card lists them.'),
        ("score 3", "That could be Threes or 3 of a kind."),
        ("threes", "type: score Threes"),
        ("lol nice", "Try roll, keep 555, score twos"),
        ("thanks", "To talk, begin with say."),
        ("roll 1 2", "Nothing was done."),
        ("keep all", "To keep all five, score them"),
        ("gg", "Try roll, keep 555, score twos"),
        ("rol", "Try roll, keep 555, score twos"),
        ("card bob", "Whose card: Ann?"),
        ("card", "C Threes 9"),
        ("totals", "You have 0."),
        ("again", "Roll 1 of 3: 3 5 3 3 6"),
        ("help", "keep 555 keeps those faces"),
        ("", "Roll 1 of 3: 3 5 3 3 6"),
        ("thello", "To talk, begin with say."),
        ("say Roll again, I say", "Ann says: Roll again, I say"),
        ("say " + "ha" * 150, "Only the first 200 characters were taken."),
    ],
)
async def test_a_line_that_is_no_move_is_answered_each_time_and_costs_nothing(
    board, rolled, line, answer
):
    before = game_of(board)
    assert answer in " ".join((await rolled.say(line)).split())
    assert await rolled.say(line) != "> "
    assert game_of(board) == before


@pytest.mark.parametrize("before", ["", "\x1b[A", "hint\nyes\nhint\n"])
async def test_an_empty_line_neither_rerolls_nor_scores(board, rolled, before):
    await rolled.say(f"{before}\n\nhash", "sealed")
    assert (game_of(board).rolls, game_of(board).card.filled) == (1, 0)


async def test_a_script_sends_whole_turns_at_once(board):
    """As the changelog and the docs show it."""
    script = await board.dial(RawCaller)
    script.press("\nsolo\nroll\n13\nroll\nscore chance\nr\nr\nl\nyes\n")
    heard = await script.hear("Round 3")
    assert re.findall(r"Roll (\d) of 3", heard) == [*"12312"]
    assert re.findall(r"took \d+ in (.*)\.", heard) == ["All dice", "5 of a kind"]


async def test_a_word_sent_twice_does_not_answer_its_own_question(board, rolled):
    assert "Take one?" in await rolled.say("hint")
    assert "Try Y yes, N no." in await rolled.say("hint")
    assert not game_of(board).hinted


async def test_an_old_refusal_is_not_said_again(rolled):
    await rolled.say("keep 4")
    for line in ("", "resign", "no", "?", "q"):
        assert "No die shows" not in await rolled.say(line)


async def test_news_is_read_once_and_one_who_has_resigned_is_told_how_to_go(board, ann):
    await ann.say("bots\n2\ngo", "Round 1")
    await ann.say("roll\nresign\nyes", "You are out of this game. Type leave")
    await ann.say("hurry\nleave", "Lobby")
    while board.tables.by_id:
        await board.idle(after=60)
    await ann.hear("beat you")
    await ann.say("again", r"(?s)Lobby.*> ")
    assert ann.raw.count(b"beat you") == 1


async def test_the_hash_is_given_only_when_asked_for(board, rolled):
    digest = board.hall.tables.of(board.hall.online[1])[0].state.setup.cup.hash
    assert digest[:16].encode() not in rolled.raw
    assert digest in await rolled.say("hash")


async def test_lines_sent_together_are_each_answered(ann):
    heard = await ann.say("solo\nroll\nkeep 4\nkeep 333\nscore threes", r"Round 2.*\n> ")
    assert re.search(r"(?s)Roll 1 of 3.*No die shows 4.*Roll 2 of 3.*Ann took", heard)


@pytest.mark.parametrize("line", ["hello", "dance", "hi", "north", "card", "7"])
async def test_a_wrong_word_in_the_lobby_starts_nothing(ann, line):
    assert re.search("Try P play someone|Nothing here has", await ann.say(line))


async def test_every_screen_is_reached_by_words(board, ann):
    await board.call("Bob")
    await ann.play_by_words(await ann.say("solo"))
    for line, expected in (
        ("go on", "Score sheet"),
        ("review", "Costliest choices: Ann"),
        ("hash", "Seed: 30"),
        ("replay", "Choice 1 of"),
        ("next", "Choice 2 of"),
        ("back", "Review"),
        ("back", "Score sheet"),
        ("leave", "Lobby"),
        ("leaders", "1: Ann, score"),
        ("open 2", "This page has numbers 1 to 1."),
        ("open 1", "Review"),
        ("q", "Leaders"),
        ("ratings", "Ratings.\nNothing here yet."),
        ("q", "Lobby"),
        ("my games", "solo, yachtzee, total"),
        ("profile", "Record: 0 won"),
        ("q", "Lobby"),
        ("who", "2: Bob, lobby."),
        ("find bo", "Profile. Bob."),
        ("q\nq", "Lobby"),
        ("challenge Bob", "H How: live"),
        ("how", "H How: by post."),
        ("back", "Lobby"),
        ("options", "B Bell: yes."),
        ("bell", "B Bell: no."),
        ("q", "Lobby"),
        ("?", "Help"),
        ("boxes", "A: Ones, the sum of the ones."),
        ("q", "Lobby"),
        ("new table", "Seats: 2"),
        ("open it", "Waiting for 1 more player."),
        ("leave", "Lobby"),
        ("bots", "Bot 1: Gunner"),
        ("q", "Lobby"),
        ("daily", "daily game"),
        ("leave", "6 opens your game: the daily game"),
    ):
        # The game's badge comes at any time, with a prompt of its own.
        await ann.say(line, f"(?s){re.escape(expected)}.*> $")
    await ann.say("hot seat", "Player 1: ")
    await ann.say("Jo\nSam\n\nstart", "Jo has 0, Sam 0. Your turn, Jo.")


async def test_an_opponent_their_talk_and_the_clock_are_announced_briefly(board):
    ann, bob = await match(board)
    await ann.say("roll")
    await ann.say("keep 333")
    await ann.say("say good luck")
    await ann.say("score all dice", "Bob to play")
    heard = (await bob.hear("Your turn")).lstrip("> ").partition("Ann says")[2]
    assert re.fullmatch(
        r": good luck\nAnn took (\d+) in All dice.\n\a?Round 1. You have 0, Ann \1. Your turn.\n> ",
        heard.replace("\a", ""),
    )
    board.clock.advance(71)
    await bob.hear("20 seconds left on the clock")
    assert "It is not your turn." in await ann.say("ugh", r"leave\.")
    assert "It is not your turn." in await ann.say("roll", r"leave\.")
    bob.drop()
    await ann.hear("Bob is away.")


async def test_a_challenge_is_answered_without_a_tab_key(board, ann):
    bob = await board.call("Bob", kind=RawCaller)
    await bob.say("challenge ann\ngo", "Waiting")
    await ann.hear("Or type answer.")
    assert "Y accept" in await ann.say("answer")
    await ann.say("yes", "Round 1 of 13")


async def test_a_number_that_has_changed_unannounced_opens_nothing(board):
    ann, _ = await match(board)
    cy = await board.call("Cy", kind=RawCaller)
    assert "1 watches Ann, Bob" in await cy.say("again")
    await ann.say("resign\nyes", "Game over")
    await board.match("Di", "Ed")
    await cy.say("say ahoy", "Cy says")
    assert "The numbers have changed." in await cy.say("1")
    assert re.search("(Di|Ed) to play", await cy.say("1", "to play"))


async def test_nothing_acts_before_its_enter(board, rolled):
    ann = rolled
    await ann.say("r")
    for letter in "1 r":
        ann.press(letter)
    board.clock.advance(5)
    await asyncio.sleep(0.05)
    assert game_of(board).rolls == 2
    await ann.say("", "Roll 3")


async def test_a_terminal_chooses_lines_at_the_title_and_the_account_remembers(board):
    zoe = await board.dial(TerminalTypist)
    await zoe.see("Ctrl-R", "Handle:")
    zoe.press(CTRL_R)
    await zoe.miss("Top 5")
    await zoe.log_in("Zoë")
    for key in ("s", "o", "x", "\x7f", "l", "o"):
        before = len(zoe.raw)
        zoe.press(key)
        await zoe.until(lambda before=before: len(zoe.raw) > before, "the echo")
    await zoe.ask("\r", "Lobby. Zoë", "> solo\n", "Your turn.")
    assert PASSWORD not in zoe.text
    await zoe.say("leave\rquit\ryes", "Thanks")

    zoe = await board.dial()
    await zoe.see("Handle:")
    await zoe.ask(f"Zoë\r{PASSWORD}\r", "Type roll for ROLL #1")
    await zoe.ask(CTRL_R, "┼─", "Your turn")


async def test_what_is_half_typed_outlives_an_announcement(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("O\rN", "N Lines, for speech: always.")
    await ann.ask("q\rlead", "Lobby. Ann", "> lead")
    await bob.ask("ahoy\r", "<Bob> ahoy")
    await ann.see("Bob says: ahoy\n> lead")
    await ann.ask("ers\r", "Leaders. yachtzee rules.")


async def test_a_doors_caller_is_told_of_lines_and_has_them_at_the_next_call(board):
    await board.start()
    caller = door(board)
    await caller.see("Lobby", "press Ctrl-R for lines")
    await caller.ask(CTRL_R, "Nobody else is on.", "Ctrl-R goes back")
    await caller.ask("quit\ryes\r", "Thanks")
    await door(board).see("Nobody else is on.")


async def test_a_half_typed_line_is_not_played_when_the_window_grows(board):
    ann = await board.dial(TerminalTypist, columns=30, rows=10)
    await ann.log_in("Ann")
    await ann.say("solo\rroll", r"(?s)Roll 1.*> ")
    await ann.ask("13r", "> 13r")
    ann.screen.resize(24, 80)
    ann.send(ann.naws(80, 24))
    await ann.see("Q leave")
    await ann.see("> 13r", "Enter: roll")
    assert game_of(board).rolls == 1
