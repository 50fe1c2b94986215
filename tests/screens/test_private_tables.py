"""A table that only the holders of its code can find."""

import asyncio
import json

import pytest

from doorserver.hall.matchmaking import gatherings
from doorserver.model.games import DAY_SECONDS
from doorserver.model.gatherings import code_in, is_a_code, new_code
from tests.harness.gatherings import at_their_cards, code_on, join, open_table, says
from tests.harness.process import doorserver
from tests.harness.ssh import call_by_ssh
from tests.harness.typist import RawCaller


def test_a_code_has_no_look_alikes_and_is_never_a_word_or_a_number():
    codes = [new_code() for _ in range(2000)]
    assert not set("".join(codes)) & set("01589BGILOSUVZ") - {"9"}
    assert all(is_a_code(it) and not it.isalpha() and not it.isdigit() for it in codes)
    assert len(set(codes)) > 1990


@pytest.mark.parametrize(
    "typed",
    [
        *("K7M2QX", "k7m2qx", " K7M 2QX ", "k7m-2qx", '"K7M2QX".', "Code: K7M2QX"),
        *("https://bbs.example.org/dice/?join=K7M2QX&from=chat", "ssh -p 22 join-k7m2qx@host"),
    ],
)
def test_a_code_is_read_as_people_pass_it_on(typed):
    assert code_in(typed) == "K7M2QX"


async def test_three_friends_play_and_a_stranger_sees_nothing_of_it(board):
    ann, bob, cat, eve = [await board.call(it) for it in ("Ann", "Bob", "Cat", "Eve")]
    code = await open_table(ann)
    await bob.ask(f"join {code.lower()}\r", "Seat 2   Bob")
    await cat.ask(f"{code}\r", "Seat 3   Cat", "Waiting for Ann to start")
    await bob.ask("ready when you are\r", "<Bob> ready")
    await ann.see("<Bob> ready", "Cat has joined.")
    await eve.ask("join 1\r", "No table has the number 1.")
    await eve.ask("P\r", "Waiting for 1 more player")
    await eve.ask("Q\r", "Lobby")
    ann.press("start\r")
    await at_their_cards(ann, bob, cat)
    await cat.see("<Bob> ready")
    await eve.ask("join 1\r", "No table has the number 1.")
    assert not list(board.hall.lobby.open_tables())

    totals = await asyncio.gather(*(it.play_out() for it in (ann, bob, cat)))
    assert totals[0] == totals[1] == totals[2] and len(totals[0]) == 3
    await board.idle(after=1)
    assert not [it for it in await board.hall.records.ships_log.entries(0, 50) if it.rival]
    assert code not in eve.raw.decode() and "ready" not in eve.raw.decode()
    eve.press(f"join {code}\r")
    await says(eve, "The game at that table has ended.")


async def test_a_latecomer_with_the_code_watches_and_talks(board):
    ann, bob, cat = [await board.call(it) for it in ("Ann", "Bob", "Cat")]
    await join(code := await open_table(ann), bob)
    ann.press("start\r")
    await at_their_cards(ann, bob)
    await cat.ask(f"join {code}\r", "Round 1 of", "to play")
    cat.press("sorry, late\r")
    await ann.see("<Cat> sorry, late", "1 watching")


async def test_only_the_host_starts_it_and_not_alone(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    code = await open_table(ann)
    await ann.ask("start\r", "Nobody else is here to play yet.")
    await join(code, bob)
    await bob.ask("start\r", "Only the host can do that.")
    assert not board.tables.by_id


async def test_the_host_changes_its_terms_and_it_starts_when_it_is_full(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    code = await open_table(ann)
    await ann.ask("C\r", "Terms")
    await ann.ask("SA\r", "A table for 2: 90 seconds a turn, rated", f"Code: {code}")
    bob.press(f"join {code}\r")
    await at_their_cards(ann, bob)
    (table,) = board.tables.by_id.values()
    assert table.state.setup.terms.rated and not table.state.setup.terms.public


async def test_it_keeps_a_seat_for_each_who_has_come(board):
    ann, *friends = [await board.call(it) for it in ("Ann", "Bob", "Cat")]
    await join(await open_table(ann), *friends)
    await ann.ask("C\r", "Terms")
    await ann.ask("S\r", "3 have come, so it needs as many seats.")


async def test_a_host_who_plays_meanwhile_is_called_back_and_loses_no_key(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    code = await open_table(ann)
    await (await ann.start_solo()).roll_dice()
    await join(code, bob)
    await ann.see("Private table", "Bob is here. Any game you left is kept.")
    ann.press("x\ry")  # which were meant for the solo game
    await ann.see("Type start")
    assert len(board.hall.matchmaking.gatherings.of(board.hall.online[2])[0].members) == 2
    await ann.ask("S\r", "Roll 1 of 3")


async def test_it_waits_through_a_hang_up_and_a_restart_and_its_host_is_told(board):
    code = await open_table(await board.call("Ann"))
    await board.restart(downtime=DAY_SECONDS - 600)
    bob = await board.call("Bob")
    await bob.ask(f"join {code}\r", "Ann is not on", "Seat 2   Bob")
    ann = await board.dial()
    await ann.see("Handle:")
    await ann.ask("Ann\rmainsail\r", f"Code: {code}", "Bob came to your private table.")
    ann.press("start\r")
    await at_their_cards(ann, bob)


async def test_after_a_day_it_closes_and_says_so(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await join(code := await open_table(ann), bob)
    await ann.ask("Q\r", f"private table {code}")
    await board.idle(after=DAY_SECONDS + 1)
    await says(bob, "That private table has closed. Its time has run out.")
    await ann.see("Your private table has closed, as it did not start")
    bob.press(f"join {code}\r")
    await says(bob, f'No table or event has the code "{code}". It is mistyped, or has expired')


async def test_a_second_f_leads_back_to_the_code_that_was_sent(board):
    ann = await board.call("Ann")
    code = await open_table(ann)
    await ann.ask("Q\r", "Lobby")
    assert await open_table(ann) == code
    await ann.ask("Q\r", "Lobby")
    await ann.ask("6\r", f"Code: {code}")


async def test_the_next_to_come_is_the_host_and_the_last_to_go_closes_it(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await join(code := await open_table(ann), bob)
    await ann.ask("X\r", "Give up your seat?")
    await ann.ask("Y", "Lobby")
    await bob.see("Ann has left.", "Seat 1   Bob", "G start")
    await bob.ask("X\r", "Its code will stop working")
    await bob.ask("Y", "Lobby")
    await ann.ask(f"join {code}\r", "No table or event has the code")


async def test_by_post_it_starts_without_its_host_once_the_friend_has_a_handle(board):
    ann = await board.call("Ann")
    code = await open_table(ann)
    await ann.ask("C\r", "Terms")
    await ann.ask("H\r", "A table for 2: 3 days a turn", "by post")
    await board.hang_up(ann)
    friend = await board.call("")
    await friend.ask(f"join {code}\r", "both players need a handle")
    await friend.ask("A\r", "Handle:")
    await friend.ask("Bob\rmainsail\rmainsail\r", "Round 1 of 13, by post")
    await (await board.call("Ann")).see("against Bob, by post", "came to your private table")


async def test_somebody_whom_a_player_ignores_gets_no_seat(board):
    ann, eve = await board.call("Ann"), await board.call("Eve")
    await board.hall.ignore(board.hall.online[1], 2, True)
    await eve.ask(f"join {await open_table(ann)}\r", "That private table is not open to you.")


async def test_a_seat_at_an_open_table_is_given_up_when_the_private_game_starts(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await join(await open_table(ann), bob)
    await bob.ask("Q\r", "Lobby")
    await bob.ask("P\r", "Waiting for 1 more")
    ann.press("start\r")
    await at_their_cards(ann, bob)
    assert not list(board.hall.matchmaking.offers)


async def test_guessing_is_limited_by_address_and_then_even_the_right_code_is_refused(board):
    board.configure(limits={"exempt": (), "wrong_passwords": 3})
    code = await open_table(await board.call("Ann"))
    for guess in ("AAAAA2", "AAAAA3", "AAAAA4"):
        eve = await board.call("", source="127.0.0.9")
        await eve.ask(f"join {guess}\r", f'has the code "{guess}"')
    await eve.ask(f"join {code}\r", "Too many wrong codes. Try again in ten minutes.")
    await join(code, await board.call("Bob"))
    await board.idle(after=601)
    await join(code, eve)


async def test_a_caller_who_has_no_address_of_their_own_is_limited_too(board):
    board.configure(limits={"wrong_passwords": 1})
    eve = await board.call("Eve")
    await eve.ask("join AAAAA2\r", "has the code")
    await eve.ask("join AAAAA3\r", "Too many wrong codes")


async def test_a_mistyped_code_is_never_said_to_the_lobby_but_a_sentence_is(board):
    ann = await board.call("Ann")
    await ann.ask("join K7M2Q\r", 'has the code "K7M2Q"')
    await ann.ask("k7m2qx\r", 'has the code "K7M2QX"')
    await ann.ask("jion A3C4DE please\r", 'has the code "A3C4DE"')
    await ann.ask("join us at eight\r", "<Ann> join us at eight")
    assert len(board.hall.inbox.wall.latest) == 1


async def test_a_friend_who_has_pressed_f_or_is_at_the_login_still_gets_in(board):
    code = await open_table(await board.call("Ann"))
    await open_table(bob := await board.call("Bob"))
    await join(code, bob)
    cat = await board.dial()
    await cat.see("Handle:")
    await cat.ask(f"join {code}\r", "You are invited")
    await cat.ask("\r", "Seat 3   Guest 1")


async def test_a_code_at_the_lobbys_prompt_for_talk_joins_and_is_not_said(board):
    code, bob = await open_table(await board.call("Ann")), await board.call("Bob")
    await bob.ask("T\rhad 247\r", "<Bob> had 247")
    await bob.ask(f"T\rjoin {code}\r", "Seat 2   Bob")
    assert len(board.hall.inbox.wall.latest) == 1


async def test_the_board_has_only_so_many(board, monkeypatch):
    monkeypatch.setattr(gatherings, "MOST_OPEN", 1)
    await open_table(await board.call("Ann"))
    await (await board.call("Bob")).ask("F\r", "private tables and events, its limit.")


async def test_a_guest_host_who_hangs_up_leaves_no_table_behind(board):
    guest = await board.call("")
    code = await open_table(guest)
    await guest.see("A guest's seat is kept only until they hang up.")
    await board.hang_up(guest)
    await (await board.call("Bob")).ask(f"join {code}\r", "No table or event has the code")


async def test_a_member_is_followed_through_a_rename_a_merge_and_a_ban(board, admin):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await board.hang_up(await board.call("Rob"))
    await join(await open_table(ann), bob)
    await admin("rename", "Bob", "Bobby")
    await ann.see("Seat 2   Bobby")
    await admin("merge", "Bobby", "Rob", "--yes")
    await ann.see("Seat 2   Rob is not on")
    await admin("ban", "Rob")
    await ann.see("Seat 2   an empty seat")
    await admin("unban", "Rob")
    await join(code_on(ann), await board.call("Cat"), await board.call("Rob"))
    await ann.see("Seat 2   Cat", "Seat 3   Rob")


@pytest.mark.parametrize(
    ("web", "ssh", "shown"),
    [
        ({}, {}, ["http://127.0.0.1:{web}/?join={code}", "ssh -p {ssh} join-{code}@127.0.0.1"]),
        (
            {"url": "https://bbs.example.org/dice/"},
            {},
            ["https://bbs.example.org/dice/?join={code}", "join-{code}@bbs.example.org"],
        ),
        ({"proxies": ("127.0.0.1",)}, {}, ["the game's web address, with ?join={code}"]),
    ],
)
async def test_it_shows_each_way_that_is_open(board, web, ssh, shown):
    on = {"enabled": True, "port": 0}
    board.configure(web=on | web, ssh=on | ssh)
    ann = await board.call("Ann")
    code = await open_table(ann)
    await ann.see(*(it.format(code=code, **board.ports) for it in shown))


async def test_it_shows_no_way_that_is_shut(board):
    ann = await board.call("Ann")
    await ann.see(f"Friends type join {await open_table(ann)} in the lobby.")
    assert "http" not in ann.text and "ssh" not in ann.text


async def test_an_ssh_line_leads_to_the_seat_and_its_code_is_not_logged(board, caplog):
    caplog.set_level("DEBUG", "doorserver")
    board.configure(ssh={"enabled": True, "port": 0})
    code = await open_table(ann := await board.call("Ann"))
    friend = call_by_ssh(board, user=f"join-{code.lower()}")
    await friend.see("You are invited")
    await friend.ask("\r", f"Code: {code}")
    await ann.see("Seat 2   Guest 1")
    lost = call_by_ssh(board, user="join-AAAAA2")
    await lost.see("Handle:")
    await lost.ask("\r", "Lobby", "No table or event has the code")
    assert code not in caplog.text.upper()


async def test_it_is_hosted_and_played_in_lines(board):
    ann, bob = [await board.call(it, kind=RawCaller) for it in ("Ann", "Bob")]
    await ann.say("friends", r"(?s)Code: \w{6}.*> ")
    await bob.say(f"join {code_on(ann)}", "Waiting for Ann")
    await ann.hear("Bob has joined")
    heard = await ann.say("start", "Round 1")
    await asyncio.gather(ann.play_by_words(heard), bob.play_by_words())
    await board.idle()
    exported = await doorserver("export", "--data", board.data)
    assert json.loads(exported.stdout)["kind"] == "live"
