"""A member board's bulletins, which its doors bring from the hub."""

import pytest

from tests.harness.bbs import door, sit_alone
from tests.harness.calling import eventually
from tests.harness.hub import HandLink, frame, invite


def shows(directory, words):
    top = directory / "yachtzee-top.asc"
    return top.exists() and words in top.read_text()


@pytest.mark.parametrize("hangs_up", [False, True])
async def test_they_have_the_game_that_the_caller_has_just_played(hub, member, tmp_path, hangs_up):
    member.config.write_text('[Bulletins]\nDirectory = "text"\n')
    hub.configure(bulletins={"directory": tmp_path / "own"})
    await hub.restart()
    ann = await sit_alone(door(member, "Ann"))
    await ann.play_out()
    if hangs_up:
        ann.close_line()
    else:
        await ann.ask("Q\r", "Lobby")
        ann.press("Q\rY")
        await ann.back_to_the_board()
    assert await ann.exit_status() == 0
    theirs = member.config.with_name("text")
    assert shows(theirs, "Ann [HBR]")
    assert {it.stat().st_mode & 0o777 for it in theirs.iterdir()} == {0o644}
    await hub.stop()
    assert {it.name: it.read_bytes() for it in theirs.iterdir()} == {
        it.name: it.read_bytes() for it in (tmp_path / "own").iterdir()
    }


async def test_a_directory_that_cannot_be_written_costs_the_caller_nothing(member):
    member.config.write_text(f'[bulletins]\ndirectory = "{member.config}/text"\n')
    ann = door(member, "Ann")
    await ann.see("Lobby")
    ann.press("Q\rY")
    assert await ann.back_to_the_board("Thanks for playing") == 0
    assert "the bulletins were not brought up to date" in member.door_log


async def test_a_hub_that_stops_while_it_reads_them_hangs_up_without_a_fault(hub, caplog):
    link = await HandLink.greeted(hub, await invite(hub, "HBR"))
    hub.stop_just_before(hub.hall.records, "high_scores")
    link.send(frame(b"B"))
    assert await link.until_dropped() == b""
    assert "fault" not in caplog.text


async def test_a_members_own_server_leaves_them_alone_until_it_has_left(hub, new_board):
    board = new_board()
    board.config.write_text('[board]\nname = "Own Board"\n[bulletins]\ndirectory = "text"\n')
    text = board.config.with_name("text")
    await board.join(await invite(hub, "HBR"))
    await (ann := door(board, "Ann")).see("Lobby")
    ann.close_line()
    await eventually(lambda: shows(text, "Harbour Hub"))
    await board.start()
    await board.stop()
    assert shows(text, "Harbour Hub")
    await board.run("join", "--leave")
    await board.start()
    await eventually(lambda: shows(text, "Own Board"))
