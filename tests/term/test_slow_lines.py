"""A caller on a slow line is never more than a screen behind."""

import re

import pytest
from attrs import evolve

from doorserver.term.piped import BACKLOG_BYTES, BURST_SECONDS, FASTEST, SLOWEST, Backlog
from tests.harness.commodore import CommodoreCaller
from tests.harness.profiles import SlowLine
from tests.harness.typist import RawCaller

A_SCREEN = 3000  # bytes: the fullest lobby
REMARKS = 120


async def chatter(board, talker):
    for number in range(REMARKS):
        board.clock.advance(4)  # talk is rationed
        words = f"remark {number}, {'abcdefg'[number % 7] * (10 + number % 20)}"
        await talker.ask(f"{words}\r", f"> {words}", "type to talk")
    await board.idle()


async def test_a_busy_lobby_puts_at_most_a_screen_on_the_way_and_then_the_latest(board):
    ann, bob = await board.call("Ann", kind=SlowLine), await board.call("Bob")
    await ann.answered()
    ann.hold()
    await chatter(board, bob)
    assert len(ann.on_the_way) < A_SCREEN
    before = len(ann.raw) + len(ann.on_the_way)
    ann.release()
    await ann.see(f"remark {REMARKS - 1},")
    assert len(ann.raw) - before < A_SCREEN


async def test_a_commodore_which_confirms_nothing_is_sent_no_more_than_300_baud_carries(board):
    board.configure(petscii={"enabled": True, "port": 0})
    bob = await board.call("Bob")
    ann = await (await CommodoreCaller.dial(board)).log_in("Ann")
    before = len(ann.raw)
    await chatter(board, bob)
    assert len(ann.raw) - before < A_SCREEN
    await ann.ask("z", f"remark {REMARKS - 1},")


async def test_lines_sum_up_the_talk_that_was_missed(board):
    ann, bob = await board.call("Ann", kind=RawCaller), await board.call("Bob")
    await chatter(board, bob)
    assert len(ann.unread) < A_SCREEN
    heard = await ann.say("", f"remark {REMARKS - 1},")
    assert int(re.search(r"You missed at least (\d+) remarks, by Bob\.", heard)[1]) > 10


async def test_redrawing_again_and_again_sends_only_what_the_line_has_taken(board):
    ann = await board.solo(kind=SlowLine)
    await ann.answered()
    ann.hold()
    for _ in range(50):
        ann.press("\x0c")
        await board.idle()
    assert len(ann.on_the_way) < BACKLOG_BYTES + A_SCREEN


def test_a_line_that_confirms_everything_at_once_still_gets_only_so_many_screens_a_second():
    backlog, screens = Backlog(), 0
    for now in (step / 2048 for step in range(10 * 2048)):  # Ctrl-L, as fast as keys are read
        if backlog.wait(BACKLOG_BYTES, now) <= 0:
            backlog.add(A_SCREEN, now)
            backlog.clear()
            screens += 1
    assert screens == pytest.approx((10 + BURST_SECONDS) * FASTEST / A_SCREEN, abs=2)


@pytest.mark.parametrize(("baud", "is_slow"), [(300, True), (2400, True), (9600, False)])
@pytest.mark.parametrize("size", [200, 2500])
def test_a_line_is_slow_if_it_answers_later_than_9600_baud_would(baud, is_slow, size):
    backlog = Backlog()
    backlog.add(size, 0)
    backlog.asked(0, size)
    backlog.answered(0.1 + size / (baud / 10))
    assert (backlog.is_slow, backlog.size(100)) == (is_slow, 0)


def test_the_quick_answer_to_a_few_bytes_does_not_make_a_slow_line_quick():
    backlog = Backlog()
    for now, size in ((0, 2400), (20, 24)):
        backlog.add(size, now)
        backlog.asked(now, size)
        backlog.answered(now + size / 240)
    assert backlog.is_slow


def test_what_is_never_confirmed_drains_at_300_baud():
    backlog = Backlog()
    backlog.add(10 * SLOWEST, 0)
    assert [backlog.size(now) for now in (0, 4, 11)] == [10 * SLOWEST, 6 * SLOWEST, 0]


async def test_a_slow_line_waits_for_no_tumble(board):
    ann = await board.solo()
    [session] = board.app.gate.sessions
    await ann.ask("R\r", "Roll 1 of 3")
    assert b"Rolling" in ann.raw or b"ing..." in ann.raw
    await ann.answered()
    session.terminal._backlog.is_slow, before = True, len(ann.raw)
    await ann.ask("R\r", "Roll 2 of 3")
    assert b"ing..." not in ann.raw[before:]


async def test_lines_wait_for_no_amiga_tumble_on_a_slow_line_either(board):
    ann = await board.solo()
    [session] = board.app.gate.sessions
    await ann.answered()
    session.terminal._backlog.is_slow = True
    options = evolve(session.player.options, controls="amiga", lines=True)
    session.display.prefer(options)
    table = session.seen.body
    tumbling = table._replace(cards=table.cards._replace(tumbling=True))
    assert session.display.skips(session.seen._replace(body=tumbling))
    session.display.prefer(evolve(options, lines=False))
    assert not session.display.skips(session.seen._replace(body=tumbling))
