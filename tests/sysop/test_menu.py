"""What a sysop does from the menu, and the care that it takes."""

import asyncio
import json
import threading

import pytest

from doorserver.errors import Failure
from doorserver.store import backups, file, players, social
from tests.harness.bbs import HARBOUR, Node, RloginCaller
from tests.harness.player import ENTER, ESCAPE
from tests.harness.typist import RawCaller

ELSEWHERE = "127.0.7.9"


@pytest.fixture(autouse=True)
def _logged(caplog):
    caplog.set_level("DEBUG")


async def confirm(sysop, keys, question, outcome):
    await sysop.ask(keys, question, "Y yes")
    await sysop.ask("Y", outcome)


async def banned(admin):
    return (await admin("ban")).splitlines()


@pytest.fixture
def slow_copy(monkeypatch):
    """A backup waits, on its thread, until this is set."""
    go_on, real = threading.Event(), backups.back_up

    def back_up(source, target, *more):
        if target.name.startswith("doorserver-"):
            assert go_on.wait(20)
        real(source, target, *more)

    monkeypatch.setattr(backups, "back_up", back_up)
    yield go_on
    go_on.set()


async def test_who_is_on_leads_to_a_player_who_is_kicked_and_the_log_says_by_whom(
    board, sysop, caplog
):
    bob = await board.solo("Bob")
    await sysop.ask("W", "Bob", "playing, 0 min, telnet 127.0.0.1")
    await sysop.ask("+" + ENTER, "this server's own", "by telnet from 127.0.0.1")
    await confirm(sysop, "K", "Hang up on Bob?", "Hung up on Bob.")
    assert "The sysop has ended this call" in await bob.goodbye()
    assert "sysop 'Ann', by telnet 127.0.0.1: Hung up on Bob." in caplog.messages
    await sysop.see("Last on")
    await sysop.ask("QQKBob" + ENTER, "Bob is not on now.")
    await sysop.ask("KAnn" + ENTER, "That is you.")


async def test_a_ban_keeps_a_player_out_until_it_is_lifted(board, sysop, admin):
    bob = await board.call("Bob")
    await confirm(sysop, "Bbob" + ENTER, "Ban Bob?", "Banned Bob.")
    assert "banned" in await bob.goodbye()
    await sysop.ask("BBob" + ENTER, "Bob is banned already.")
    await sysop.ask("U", "banned, 20")
    await confirm(sysop, ENTER, "Lift the ban on Bob?", "No player is banned.")
    await board.call("Bob")


async def test_a_guest_is_banned_by_address_unless_it_is_the_sysops_own(board, admin):
    board.configure(limits={"exempt": ()})
    ann, _ = await board.call("Ann"), await board.call("")
    guest, at_the_title = await board.call("", source=ELSEWHERE), await board.dial(source=ELSEWHERE)
    await at_the_title.see("Handle:")
    await admin("grant", "Ann")
    await ann.ask("%\rBGuest 1" + ENTER, "Their address is yours too")
    await ann.ask("RGuest 1" + ENTER, "Guest 1 is a guest, and has no account.")
    await confirm(ann, "BGuest 2" + ENTER, f"{ELSEWHERE}?", f"Banned {ELSEWHERE}.")
    at_the_title.press(ENTER)
    for caller in (guest, at_the_title):
        assert "Your address is banned" in await caller.goodbye()
    await confirm(ann, "U2" + ENTER, f"Lift the ban on {ELSEWHERE}?", "No address is banned.")
    await board.call("", source=ELSEWHERE)


async def test_a_list_goes_back_a_page_when_its_last_page_is_emptied(board, sysop):
    for host in range(board.hall.online[1].connection.display.list_items + 1):
        await board.hall.admin.obey("ban", f"192.0.2.{10 + host}", None)
    await sysop.ask("U2N", "page 2")
    await confirm(sysop, ENTER, "Lift the ban on", "192.0.2.15")
    assert "No address is banned" not in sysop.text


async def test_an_exempt_address_is_not_offered_for_a_ban(board, sysop):
    await board.call("")
    await sysop.ask("BGuest 1" + ENTER, "[limits] exempt")


async def test_a_double_press_or_a_yes_that_was_sent_ahead_does_nothing(board, sysop, admin):
    bob = await board.call("Bob")
    await sysop.ask("FBob" + ENTER, "Account")
    await sysop.ask("bye", "Ban Bob?")
    await sysop.ask("BB\r\r " + "N", "Nothing was changed.")
    await sysop.ask("KY", "Hang up on Bob?")
    await sysop.ask(ESCAPE, "Nothing was changed.")
    assert await banned(admin) == ["Nobody is banned."] and not bob.closed


async def test_a_row_is_the_caller_who_was_seen_there_though_the_list_has_changed(board, sysop):
    bob, cat, dan = [await board.call(name) for name in ("Bob", "Cat", "Dan")]
    await sysop.ask("W", "Dan")
    bob.drop()
    await board.until(lambda: len(board.hall.online) == 3)
    await confirm(sysop, "++" + ENTER + "K", "Hang up on Cat?", "Hung up on Cat.")
    await cat.goodbye()
    assert not dan.closed


async def test_a_name_that_changes_hands_meanwhile_is_not_followed(board, sysop, admin):
    await board.call("Bob")
    await sysop.ask("B", "Ban:", "Bob")
    await admin("rename", "Bob", "Robert")
    await board.call("Cy")
    await admin("rename", "Cy", "Bob")
    sysop.click("Bob")
    await sysop.see("Ban Robert?")
    await admin("rename", "Robert", "Bert")
    await sysop.ask("Y", "Banned Bert.")
    await sysop.ask("BBob" + ENTER, "Ban Bob?")
    await admin("delete", "Bob", "--yes")
    newcomer = await board.call("Bob")
    await sysop.ask("Y", "Bob is no longer here.")
    assert await banned(admin) == ["Bert"] and not newcomer.closed


async def test_a_part_of_a_name_gets_a_list_and_a_stranger_gets_a_note(board, sysop):
    for name in ("Bobby", "Jim Bob", "100%"):
        await board.call(name)
    await sysop.ask("Fnobody" + ENTER, "Nobody here is called nobody.")
    await sysop.ask("%" + ENTER, "Found", "100%")
    assert "Bob" not in sysop.text
    await sysop.ask("QBbob" + ENTER, "Found", "Bobby", "Jim Bob")
    await sysop.ask(ENTER, "Ban Jim Bob?")


async def test_a_rename_keeps_a_boards_tag_and_says_why_it_is_refused(board, sysop):
    rude = await RloginCaller.dial(board, HARBOUR.secret, "Rude", "ansi")
    await rude.see("Lobby")
    await confirm(
        sysop, "RRude [HBR]\rPolite\r", "Rename Rude [HBR] to Polite [HBR]?", "is now Polite [HBR]."
    )
    await rude.see("changed your name to Polite [HBR]")
    await board.call("Bob")
    await sysop.ask("RBob\r" + "x" * 31 + ENTER, "A handle has at most 30 characters.")
    await sysop.ask("RBob\rANN\r", 'The name "ANN" is taken by "Ann"')
    await sysop.ask("PPolite [HBR]" + ENTER, "has no password here")


async def test_a_merge_shows_its_terms_and_then_asks(board, sysop, admin):
    bob = await board.solo("Bob")
    await bob.play_out()
    await board.call("Robert")
    await sysop.ask("MBob\rBob\r", "Those are the same player")
    await sysop.ask("MBob\rRobert\r", "Bob's 1 game, scores and record pass to Robert.")
    await confirm(sysop, "MM", "Merge Bob into Robert?", "Merged Bob into Robert.")
    await bob.goodbye()
    listed = json.loads(await admin("players", "--json"))
    assert {it["name"]: it["games"] for it in listed} == {"Ann": 0, "Robert": 1}


async def test_a_merge_whose_terms_change_under_its_question_is_asked_again(board, sysop, admin):
    for name in ("Old", "New"):
        await board.call(name)
    await sysop.ask("MOld\rNew\r", "pass to New.")
    await sysop.ask("M", "Merge Old into New?")
    await admin("ban", "Old")
    await sysop.ask("Y", "The terms have just changed", "Old's ban passes to New.")
    assert await admin("ban") == "Old\n"
    await confirm(sysop, "M", "Merge Old into New?", "Merged Old into New.")
    assert await admin("ban") == "New\n"


async def test_the_command_asks_again_too(board, admin):
    for name in ("Old", "New"):
        await board.call(name)
    board.callers.append(
        window := Node().start("admin", "merge", "Old", "New", "--data", board.data)
    )
    await window.see("Really merge")
    await admin("ban", "Old")
    await window.ask("y\r", "The terms have just changed", "Old's ban passes to New.", "undo it")
    await window.ask("n\r", "nothing was changed")
    assert await admin("ban") == "Old\n"


async def test_a_merge_that_ends_the_sysops_own_call_is_finished_and_logged(board, sysop, caplog):
    await board.call("Annika")
    await sysop.ask("MAnn\rAnnika\r", "grant of the sysop's menu does not pass")
    await sysop.ask("M", "Y yes")
    sysop.press("Y")
    assert "passed your games" in await sysop.goodbye()
    await board.idle()
    assert "telnet 127.0.0.1: Merged Ann into Annika." in caplog.text


async def test_a_password_is_asked_twice_and_is_neither_shown_nor_logged(board, sysop, caplog):
    await board.call("Bob")
    await sysop.ask("PBob\rspinnaker", "New password: *********")
    await sysop.ask("\rspinaker\r", "The two passwords differ.")
    await confirm(
        sysop, "PBob\rspinnaker\rspinnaker\r", "Give Bob this password?", "Set the password of Bob."
    )
    await board.call("Bob", "spinnaker")
    assert "Set the password of Bob." in caplog.text
    assert "spinn" not in caplog.text and b"spinn" not in sysop.raw


async def test_a_score_is_removed_once(board, sysop, admin):
    [total] = await (await board.solo("Bob")).play_out()
    [entry] = board.hall.records.top["yachtzee"]
    await sysop.ask("SBob" + ENTER, "yachtzee", str(total))
    await confirm(sysop, ENTER, f"Remove the {total} of Bob", f"Removed the {total} of Bob.")
    await sysop.see("They have no high scores.")
    assert not board.hall.records.top["yachtzee"]
    assert "no such score" in await admin("remove-score", entry.game, "--yes", status=1)


async def test_the_line_that_was_seen_leaves_the_wall_and_no_other_is_read_out_again(board, sysop):
    bob, listener = await board.call("Bob"), await board.call("Cat", kind=RawCaller)
    await bob.ask("spam\rahoy\rspam\r", "<Bob> ahoy")
    await board.db.caught_up(5)
    await sysop.ask("L", "<Bob> ahoy")
    await bob.ask("later\r", "<Bob> later")
    await listener.hear("later")
    await confirm(sysop, "++" + ENTER, 'line of Bob? "spam"', "Removed a line of Bob")
    stored = await board.db.read(social.wall, (), 0, 9)
    assert [it.text for it in stored] == ["later", "spam", "ahoy"]
    assert list(board.hall.inbox.wall.latest) == stored[::-1]
    await bob.until(lambda: bob.text.count("spam") == 1, "one line fewer")
    await confirm(sysop, "QTTen minutes\r", 'caller? "Ten minutes"', "Told 3 callers.")
    assert "Bob says" not in await listener.hear("Sysop: Ten minutes")


async def test_a_backup_goes_beside_the_daily_ones_while_play_goes_on(
    board, sysop, slow_copy, caplog
):
    await confirm(sysop, "C", "Copy the database", "Still at work.")
    await (await board.solo("Bob")).play_turn()
    await sysop.ask("Q", "That goes on")
    await confirm(sysop, "C", "Copy the database", "A backup is being made already.")
    slow_copy.set()
    await board.idle()
    assert "'Ann', by telnet 127.0.0.1: Wrote backups/doorserver-" in caplog.text
    [copy] = (board.data / "backups").glob("doorserver-*.db")
    await asyncio.to_thread(file.check, copy)
    assert copy.stat().st_mode & 0o777 == 0o600
    await confirm(sysop, "C", "Copy the database", "Wrote backups/doorserver-")


async def test_a_backup_that_fails_says_why(sysop, monkeypatch):
    def back_up(*_):
        raise Failure("too little room for a copy")

    monkeypatch.setattr(backups, "back_up", back_up)
    await confirm(sysop, "C", "Copy the database", "No backup was made: too little room")


async def test_a_handle_that_reads_as_an_address_is_banned_by_name(board, either):
    await board.call("192.0.2.7")
    assert "use --name" in await either("unban", "192.0.2.7", status=1)
    assert await either("ban", "--name", "192.0.2.7") == "Banned 192.0.2.7.\n"
    assert (
        await board.db.read(players.named, "192.0.2.7")
    ).banned and not board.hall.players.limits.banned
    assert "may call again" in await either("unban", "--name", "192.0.2.7")
    assert "use --name" in await either("ban", "192.0.2.7")
    assert "no player" in await either("ban", "--name", "", status=1)
    assert "not both" in await either("ban", "Ann", "--name", "Bob", status=2)
    assert "name a player" in await either("unban", status=2)
