"""No result that was not earned, and every message true for the one who reads it."""

import asyncio
import json
import re

import pytest

from doorserver.model.players import RATED_A_DAY
from doorserver.store import ratings, scores
from tests.harness.bbs import sit_alone
from tests.harness.player import ENTER, TAB
from tests.harness.process import doorserver
from tests.harness.seeds import keep_seat_order
from tests.harness.ways import WITH_A_TITLE, only

pytestmark = pytest.mark.usefixtures("cup")
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def _the_host_starts(monkeypatch):
    keep_seat_order(monkeypatch)


async def meet(ann, bob):
    await ann.ask("P\r", "Waiting")
    await bob.ask("P\r", "Round 1")
    await ann.see("Your turn")


async def table_for(size, host, *others, bots=""):
    await host.ask(f"N\r{'S' * (size - 2)}\r{bots and bots + ENTER}", "Waiting")
    for taken, caller in enumerate(others, 1 + len(bots)):
        await caller.see(f"{taken} of {size}")
        caller.press("1\r")
    await host.see("Your turn")


async def by_post(ann, bob):
    """Bob has challenged Ann, and she is at the table, to move."""
    await bob.ask("C\rAnn\rH\r", "in the post")
    await ann.see("Press Tab")
    await ann.ask(TAB + "Y", "Your turn")


async def tallies(board):
    return {it.name[:3]: it for it in await board.db.read(ratings.best, 0, 9)}


async def test_a_game_left_before_the_leaver_rolled_is_called_off(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await meet(ann, bob)
    await ann.ask(" 0", "Roll 1 of 3")
    await bob.ask("Z\r", "calls the game off")
    bob.press("Y")
    for caller in (ann, bob):
        await caller.see("Game over. Called off, with no winner.")
    await ann.go_on("Ann", "0 wins")
    assert "1 win" not in ann.text
    await ann.ask("Q\rG\r", "called off")
    await ann.ask("3", "0 won, 0 drawn, 0 lost")
    assert await tallies(board) == {}
    exported = (await doorserver("export", "--data", board.data)).stdout
    assert [it["void"] for it in json.loads(exported)["players"]] == ["called off"] * 2
    assert "1 verified" in (await doorserver("verify", "-", stdin=exported)).stdout


@only("telnet")
async def test_a_card_begun_in_a_game_that_is_called_off_can_still_score(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await meet(ann, bob)
    await ann.play_turn()
    await bob.ask("Q\rY", "Lobby")
    await ann.see("called off")
    total, _ = await ann.play_out()
    assert [it.score for it in board.hall.records.top["yachtzee"]] == [total]
    assert await tallies(board) == {}


async def test_only_three_games_a_day_between_a_pair_are_rated(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")

    async def throw_a_game(*texts):
        await meet(ann, bob)
        await ann.ask(" Q\rY", "Lobby")
        await bob.resign("Game over", *texts)
        await bob.ask("Q\r", "Lobby")

    for _ in range(RATED_A_DAY):
        await throw_a_game("(+")
    await throw_a_game("Not rated")
    await ann.see("by forfeit. Not rated")
    tally = (await tallies(board))["Bob"]
    assert (tally.rating.games, tally.won) == (RATED_A_DAY, RATED_A_DAY + 1)
    board.clock.advance(DAY)
    await throw_a_game("(+")


async def test_the_daily_seed_comes_when_the_day_closes(board, call, cup):
    ann = await call("Ann")
    await ann.ask("D\r", "Your turn")
    await ann.play_turns("ABCDEFGHIJKLM")
    await ann.see("when the day closes")
    await ann.ask("V\r", "Costliest", "secret until the day closes")
    assert cup.seed.hex().encode() not in ann.raw
    board.clock.advance(DAY + 3600)
    await ann.ask("QV\r", cup.seed.hex())


@pytest.mark.parametrize("ending", ["Z", "X"], ids=["resigned", "hinted"])
async def test_the_choices_on_a_card_with_no_score_count_for_skill(board, call, ending):
    ann = await sit_alone(await call("Ann"))
    await ann.play_turns("ABCDEFGHIJKL")
    await ann.ask(f" {ending}\r", "Resign this" if ending == "Z" else "Take one?")
    await ann.ask("Y", "Game over" if ending == "Z" else "expected total")
    await ann.play_out()
    await board.idle()
    (skill,) = await board.db.read(scores.by_skill, "yachtzee", 0, 9)
    assert skill.games == pytest.approx(12 / 13) and 100 < skill.given_away < 300
    await ann.ask("Q\rL\r5", f"{skill.given_away:.1f}       1   so far")
    assert board.hall.records.top["yachtzee"] == ()


@pytest.mark.parametrize("bot", ["", "1"])
async def test_resigning_in_hot_seat_abandons_the_game(call, bot):
    ann = await call("Ann")
    await ann.ask(f"H\rMum\rBob\r\r{bot}\r", "Your turn, Mum")
    await ann.play_turn("M")
    await ann.see("Your turn, Bob")
    await ann.ask("Z\r", "abandons the game", "no", "winner")
    await ann.ask("Y", "Game over. Abandoned, with no winner.")
    assert "wins" not in ann.text and "resigned" not in ann.text
    await ann.go_on("Mum, 0 wins", "Bob, 0 wins")
    await ann.ask("Q\rG\r", "abandoned")


@only("telnet")
async def test_each_of_four_is_shown_their_own_place_and_every_rating(board, call):
    callers = [await call(name) for name in ("Ann", "Bob", "Cyd", "Dee")]
    for caller in callers:
        await caller.ask("O\rL", "Options")  # with no colour, the verdict is in words
        await caller.ask("Q", "Lobby")
    await table_for(4, *callers)
    totals = (await asyncio.gather(*(caller.play_out() for caller in callers)))[0]
    assert totals.count(max(totals)) == 1 and totals.count(min(totals)) == 1
    verdicts = ("YOU WIN!", "2ND PLACE", "3RD PLACE", "4TH PLACE")
    for caller, total in zip(callers, totals, strict=True):
        await caller.see(verdicts[sorted(totals, reverse=True).index(total)], "NEW")
        assert "HIGH SCORE" not in caller.text
        assert len(re.findall(r" 1\d\d\d \([+-]\d+\)$", caller.text, re.MULTILINE)) == 4


@only("telnet")
async def test_the_list_and_the_profile_agree_when_a_bot_beats_two_people(board, call):
    ann, bob = await call("Ann"), await call("Bob")
    for caller in (ann, bob):
        await caller.ask("O\rTT", "Options")
        await caller.ask("Q", "Lobby")
    await table_for(3, ann, bob, bots="3")
    for box in "ABCDEFGHIJKLM":
        for caller in (ann, bob):
            await caller.see("Your turn", row=22)
            await caller.play_turn(box)
    await ann.see("Navigator [bot] wins")
    await bob.see("Game over")
    totals = [int(it) for it in ann.card("Total")]
    better, worse = (ann, bob) if totals[0] > totals[1] else (bob, ann)
    await better.ask("Q\rG\r", "beat ", "(2nd of 3)")
    await better.ask("3", "1 won, 0 drawn, 0 lost")
    await worse.ask("Q\rG\r", "lost to", "(3rd of 3)")
    await worse.ask("3", "0 won, 0 drawn, 1 lost")


@only("telnet")
async def test_one_who_never_played_is_not_placed_above_one_who_played_and_left(board, call):
    ann, bob, cyd = [await call(name) for name in ("Ann", "Bob", "Cyd")]
    await table_for(3, ann, bob, cyd)
    await ann.play_turn("M")
    await ann.ask("Q\r", "Y yes")
    await ann.ask("Y", "Lobby")
    for miss in (1, 2, 3):
        await bob.play_turn()
        await bob.see("Cyd to play")
        board.clock.advance(91)
        await bob.see(f"({miss} of 3)")
    await bob.resign("Game over. Bob wins")
    standings = re.findall(r"^ *(\d) +(\w+)", "\n".join(it[40:] for it in bob.rows), re.MULTILINE)
    assert standings[:2] == [("1", "Bob"), ("2", "Ann")]
    assert set(await tallies(board)) == {"Ann", "Bob"}
    exported = (await doorserver("export", "--data", board.data)).stdout
    assert [it["place"] for it in json.loads(exported)["players"]] == [2, 1, 3]
    # As an earlier release would have written it.
    earlier = exported.replace('"place": 2', '"place": X').replace('"place": 3', '"place": 2')
    both = exported + earlier.replace("X", "3")
    assert "2 verified" in (await doorserver("verify", "-", stdin=both)).stdout


async def test_both_players_hear_of_the_last_move_by_post_at_once(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await by_post(ann, bob)
    await bob.see("6 against Ann")
    bob.press("6\r")
    for _ in range(12):
        await ann.play_turn()
        await bob.play_turn()
    await ann.play_turn()
    await ann.ask("Q\rL\r", "Leaders")
    await bob.play_turn()
    await bob.see("Game over")
    await ann.see("Leaders", "Bob ", "You are rated")
    await bob.ask("Q\rW\r5", "You are rated")


async def test_a_resignation_and_a_claim_by_post_are_news_at_once(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await by_post(ann, bob)
    ann.press(" ")
    await ann.resign("resigned")
    await bob.see("resigned against you.")
    bob.press("6\r")
    await bob.resign("Game over")
    await ann.see("Game over")
    await ann.ask("Q\r", "Lobby")
    await bob.ask("Q\r", "Lobby")
    await by_post(ann, bob)
    await ann.ask(" Q\r", "Lobby")
    board.clock.advance(4 * DAY)
    await bob.see("6 against Ann")
    await bob.ask("6\r", "W claim")
    await bob.ask("W\r", "The win is yours")
    await ann.see("You forfeited against Bob, by being late or away.")


@only("telnet")
async def test_a_game_by_post_ends_when_its_winner_has_let_a_turn_pass(board, call):
    ann, bob = await call("Ann"), await call("Bob")
    await by_post(ann, bob)
    await bob.miss("in the post")
    ann.press(" ")
    await ann.resign()
    await ann.ask("Q\r", "Lobby")
    board.clock.advance(4 * DAY)
    await ann.see("Bob beat you by forfeit")
    await ann.ask("G\r", "lost to Bob by forfeit")


@only("telnet")
@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_game_that_everyone_has_deserted_is_called_off(board, call, comes_back):
    ann, bob = await call("Ann"), await call("Bob")
    await meet(ann, bob)
    for caller in (ann, bob):
        await caller.play_turn()
        caller.drop()
    (table,) = board.tables.by_id.values()

    async def time_out():
        seq = table.state.seq
        await board.idle(after=91)
        assert table.state.seq > seq

    while not table.state.game.gone:
        await time_out()
    if comes_back:
        await (await call("Bob")).play_turn()
    while not table.state.game.over:
        await time_out()
    await (await call("Ann")).see("Bob beat you" if comes_back else "was called off")
    assert bool(await tallies(board)) == comes_back


async def test_both_players_hear_of_a_challenge_that_expires(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await ann.ask("C\rBob\rH\r", "in the post")
    await board.idle(after=14 * DAY)
    await ann.see("Your challenge to Bob has expired.")
    await bob.see("The challenge from Ann", "has expired.")
    await ann.miss("unanswered")


async def test_talk_to_a_line_that_has_just_dropped_is_news_for_its_hearer_alone(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await by_post(ann, bob)
    await bob.see("6 against Ann")
    await bob.open("6\r", "to play")
    ann.drop()
    await bob.ask("still there?\r", "> still there?")
    await bob.ask("Q\rW\r5", "accepted your challenge")
    assert "said" not in bob.text
    await (await call("Ann")).see("Bob said: still there?")


async def test_a_turn_by_post_is_a_banner_at_another_table_on_arrival_and_at_login(board, call):
    ann, bob = await call("Ann"), await board.call("Bob")
    await by_post(ann, bob)
    await ann.play_turn("M")
    await ann.ask("Q\rS\r", "Your turn", "Round 1 of")
    await bob.see("1 turn by post")
    await bob.ask("Y\r", "Your turn")
    await bob.play_turn("M")
    await ann.see("Bob has moved: a turn by post", "Round 1 of", "ROLL #1")
    ann.drop()
    await (await call("Ann")).see("1 turn by post to play", "Round 1 of", "ROLL #1")


@only("telnet")
async def test_news_that_typing_ahead_passed_over_or_that_did_not_fit_is_kept(board, call):
    ann, bob = await call("Ann"), await call("Bob")
    await by_post(ann, bob)
    await bob.ask("Q\rQ", "Thanks")
    for number in range(8):
        await ann.ask(f"line {number}, {'and so on, ' * 5}\r", f"> line {number}")
    hasty = await call()
    await hasty.ask("Bob\rmainsail\rL\r", "Leaders")
    bob = await call("Bob")
    await bob.see("Ann said: line 7", "more under W")
    await board.give_time_to_read(bob)
    assert "line 0" not in bob.text
    bob = await call("Bob")
    await bob.see("Ann said: line 0")
    assert "line 7" not in bob.text


@only("telnet")
async def test_a_result_reaches_one_who_ignores_the_winner_and_a_guest_who_has_left(board, call):
    ann, bob = await call("Ann"), await call("Bob")
    await meet(ann, bob)
    await ann.ask(" Q\rYW\rFBob\rI", "no longer reach you")
    await bob.resign("Game over")
    await ann.ask("QQ", "Bob beat you by forfeit")
    guest = await call("")
    await bob.ask("Q\r", "Lobby")
    await meet(guest, bob)
    await guest.ask(" Q\rY", "Lobby")
    await bob.resign("Game over")
    await guest.see("Bob beat you by forfeit")


@only(*WITH_A_TITLE)
async def test_the_next_game_has_a_name_that_was_changed_at_the_sheet_or_the_challenge(board, call):
    ann, bob = await sit_alone(await call("Ann")), await board.call("Bob")
    await ann.resign()
    await ann.go_on()
    await board.app.obey("rename", ["Ann", "Anna"])
    await ann.ask("S\r", "Your turn")
    assert [it.name for it in board.tables.of(1)[0].state.setup.seats] == ["Anna"]
    await ann.ask("Q\rC\rBob\r\r", "Waiting")
    await board.app.obey("rename", ["Anna", "Hannah"])
    await bob.see("Press Tab")
    await bob.ask(TAB + "Y", "Round 1", "Hannah to play")


@only(*WITH_A_TITLE)
@pytest.mark.parametrize(("reader", "pest"), [("Ann", ""), ("", "Pest"), ("", "")])
async def test_ignoring_works_by_a_guest_and_of_one(board, call, reader, pest):
    reader, pest = await call(reader), await board.call(pest)
    mine, theirs = (it.player.name for it in board.hall.online.values())
    await pest.ask(f"boo\rC\r{mine}\r\r", "Waiting")
    await reader.ask("peace\r", "boo", "challenges you")
    await reader.ask(f"W\rF{theirs}\rI", "no longer reach you")
    await reader.miss("challenges you")
    await board.db.write(lambda db: None)  # and so the wall has been stored
    await reader.ask("Q4", "[4 Talk]", "peace")
    assert "boo" not in reader.text
    await reader.ask("6", "[6 Ignored]", theirs)


async def test_a_review_says_for_0_and_a_hinted_game_says_why_it_has_no_score(call):
    ann = await sit_alone(await call("Ann"))
    await ann.ask(" X\r", "Take one?")
    await ann.ask("Y", "expected total")
    await ann.play_turns("LABCDEFGHIJKM")
    await ann.see("Game over", "Not in the high scores: a hint")
    await ann.ask("V\r", "for 0", "Not in the high scores: a hint was taken.")
    await ann.ask("\r", "took 0 in 5 of a kind")


@only("telnet")
@pytest.mark.parametrize(
    "names",
    [
        ("Annabel", "Annabeth", "Cy", "Dee"),
        ("Annabel", "Annabeth", "Annabelle", "Annab"),
        ("Captain Hornblower", "Captain Hornblowers"),
    ],
)
async def test_names_that_start_alike_are_told_apart(call, names):
    ann = await call("Ann")
    await ann.ask("H\r" + "\r".join([*names, *[""] * (len(names) < 4), "", "?Q"]), "│")
    await ann.see("Total")
    headings = [cell.strip() for cell in ann.rows[1][:39].split("│")[1:]]
    assert len(set(headings)) == len(names), headings


async def test_the_start_of_a_name_finds_a_player_unless_it_could_be_two(board, call):
    ann = await call("Ann")
    for name in ("Skipper", "Skiff"):
        await board.call(name)
    await ann.ask("C\rski\r", "That could be Skiff, Skipper.")
    await ann.ask("skip\r", "Challenge Skipper")


@pytest.mark.parametrize("how", ["", "H"], ids=["live", "by post"])
async def test_two_crossed_challenges_are_one_game(board, call, how):
    ann, bob = await call("Ann"), await board.call("Bob")
    await bob.ask(f"C\rAnn\r{how}\r", "in the post" if how else "Waiting")
    await ann.see("Press Tab")
    await ann.ask(f"C\rBob\r{how}R\r", "on other terms")
    await ann.ask("RRR\r", "Round 1")
    await board.idle()
    assert len(board.tables.by_id) == 1
    for caller in board.hall.online.values():
        pending = board.hall.matchmaking.post.of(caller)
        assert not (pending.sent or pending.received or board.hall.matchmaking.invitations(caller))
