"""The sysop's menu in a narrow window, on a Commodore, in lines, and by mouse and touch."""

import pytest

from tests.harness.browser import PORTRAIT, SMALL, chromium
from tests.harness.commodore import CommodoreCaller
from tests.harness.narrow import NarrowCaller
from tests.harness.phone import Phone
from tests.harness.typist import RawCaller

LONG_NAME = "Bob of the Long Ocean Road XXX"
# Each step is a button, and what is then on show.
WALK = """
    Sysop:Copy the database | Who is on:Everyone | Bob:this server's own | Scores:no high scores |
    Back:Account | Merge:Merge into | Cat:pass to Cat | Back:Nothing was changed |
    Ban:Ban Bob? | Yes:Banned Bob. | Back:Everyone | Back:Sysop | Unban:Addresses |
    Bob:Lift the ban on Bob? | Yes:No player is banned | Back:Sysop | Wall:<b>rum |
    Bob:Remove this line | Yes:Removed a line | Back:Sysop | Kick:On now | Cat:Hang up on Cat? |
    Yes:Hung up on Cat. | Back up:backups? | Yes:Wrote backups/
"""


@pytest.fixture
def board(board):
    listener = {"enabled": True, "port": 0}
    board.configure(petscii=listener, web=listener)
    return board


async def company(board, name="Bob"):
    bob = await board.call(name)
    await bob.ask("<b>rum\r", "<b>rum")
    await board.call("Cat")


@pytest.mark.parametrize("kind", [NarrowCaller, CommodoreCaller])
async def test_every_screen_works_in_forty_columns(board, admin, kind):
    await company(board, LONG_NAME)
    ann = await (board.dial(kind) if kind is NarrowCaller else kind.dial(board))
    await ann.log_in("Ann")
    await admin("grant", "Ann")
    await ann.see("% Sysop")
    for keys, *texts in (
        ("%\r", "back up"),
        ("w", "127.0.0.1"),
        ("\r", "Account", LONG_NAME),
        ("mCat\r", "pass to Cat", "M merge them"),
        ("qs", "no high scores"),
        ("qb", "Y yes"),
        ("y", "Banned Bob"),
        ("qqu\r", "Lift the ban"),
        ("y", "No player is banned."),
        ("ql\r", "<b>rum", "Y yes"),
        ("y", "Removed a line"),
        ("qc", "Y yes"),
        ("y", "backups/doorserver-"),
    ):
        await ann.ask(keys, *texts)


async def test_in_lines_every_deed_has_its_word(board, admin):
    await company(board)
    ann = await board.call("Ann", kind=RawCaller)
    await ann.say("sysop", "not a command")
    await admin("grant", "Ann")
    for line, answer in (
        ("sysop", "W who is on, F find, K kick"),
        ("help", "L wall: Remove a line of talk."),
        ("delete", "not a command here. Try .*K kick"),
        ("who", "1: Bob, lobby, 0 min, telnet 127.0.0.1."),
        ("open 2", "Name: Cat."),
        ("rename Kit", r"Rename Cat to Kit\?"),
        ("rename", "Try Y yes, N no."),
        ("yes", "Cat is now Kit."),
        ("back", "On now"),
        ("back", "Sysop."),
        ("ban bob", r"Ban Bob\?"),
        ("yes", "Banned Bob."),
        ("unban", "1: Bob, banned"),
        ("open 1", "Lift the ban"),
        ("yes", "Bob may call again."),
        ("back", "Sysop."),
        ("password Bob", "New password: "),
        ("spinnaker", "Again: "),
        ("spinnaker", "this password"),
        ("yes", "Set the password of Bob."),
        ("wall", "1: Bob says: <b>rum"),
        ("open 1", "Remove this line"),
        ("no", "Nothing was changed."),
        ("back", "Sysop."),
        ("scores Bob", "no high scores"),
        ("back", "Sysop."),
        ("merge Bob", "Merge into: "),
        ("Kit", "pass to Kit"),
        ("merge", "Only a restore"),
        ("yes", "Merged Bob into Kit."),
        ("say Closing at ten", "Tell every caller"),
        ("yes", "Told 2 callers."),
        ("back up", "Copy the database to"),
        ("no", "Nothing was changed."),
        ("backup", "Copy the database to"),
        ("yes", "Wrote backups/"),
        ("kick kit", r"Hang up on Kit\?"),
        ("yes", "Hung up on Kit."),
        ("back", "Lobby"),
    ):
        await ann.say(line, answer)
    assert b"spinnaker" not in ann.raw


@pytest.mark.parametrize("device", [PORTRAIT, SMALL], ids=["usual", "small"])
async def test_a_finger_reaches_every_screen(board, admin, device):
    await company(board)
    async with chromium() as visit:
        ann = await (await Phone.at(visit, board.ports["web"], device)).log_in("Ann")
        await admin("grant", "Ann")
        await ann.see("Sysop")
        assert not await ann.faults()
        for step in WALK.split("|"):
            await ann.tap(*step.strip().split(":"))
            assert not await ann.faults(), step
        await ann.tap("Password", "Password of:")
        await ann.tap("Bob", "New password:")
        assert await ann.field.get_attribute("type") == "password"
        for label in ("New password:", "Again:"):
            await ann.answer(label, "spinnaker")
        await ann.tap("Yes", "Set the password of Bob.")
    await board.call("Bob", "spinnaker")


async def test_a_mouse_on_the_page_bans_a_player(board, admin):
    await company(board)
    async with chromium() as visit:
        ann = await visit(board.ports["web"])
        await ann.see("Handle:")
        await ann.page.keyboard.type("Ann\nmainsail\nmainsail\n")
        await ann.see("Lobby")
        await admin("grant", "Ann")
        for text in ("% Sysop", "Keep a player out", "Bob", "Y yes"):
            await ann.click(text)
        await ann.see("Banned Bob.")


@pytest.mark.parametrize("size", [(80, 24), (40, 22)])
async def test_the_widest_names_and_talk_leave_a_question_its_keys(board, admin, size):
    words = " ".join(["漢" * 12] * 15)
    bob = await board.call("漢" * 30)
    bob.press(f"{words}\r")
    await board.until(lambda: board.hall.inbox.wall.latest, board.hall.lobby.topic)
    await board.db.caught_up(5)
    ann = await board.call("Ann", kind=NarrowCaller, columns=size[0], rows=size[1])
    await admin("grant", "Ann")
    await ann.ask("%\rL\r", "Remove this line", "Y yes")
    await ann.ask("Y", "Nothing here yet.")
