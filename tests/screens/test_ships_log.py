"""What finished games write in the ship's log."""

from datetime import UTC, datetime

from doorserver.model.ships_log import LogKind
from doorserver.store import ships_log
from tests.harness.seeds import five_alike_at_once, fix_seed


async def sentences(board):
    log = board.hall.records.ships_log
    entries = await log.entries(0, 999)
    return [it.sentence() for it in entries if it.kind not in (LogKind.BADGE, LogKind.RANK)]


async def test_a_solo_game_is_a_result_and_only_a_better_one_a_record(board, cup):
    (total,) = await (await board.solo("Ann")).play_out()
    await (await board.solo("Bob")).play_out()
    assert await sentences(board) == [
        f"Bob scored {total} solo.",
        f"Ann set a new record: {total}.",
        f"Ann scored {total} solo.",
    ]


async def test_the_best_of_a_new_month_is_told_as_that(board, cup):
    board.clock.set(datetime(2031, 5, 31, 12, tzinfo=UTC))
    (total,) = await (await board.solo("Ann")).play_out()
    board.clock.advance(24 * 3600)
    await (await board.solo("Bob")).play_out()
    assert f"Bob set the month's best: {total}." in await sentences(board)


async def test_five_alike_are_told_of_a_guest_too_but_never_of_the_daily_game(board, monkeypatch):
    face = fix_seed(monkeypatch, five_alike_at_once).faces(0, 1, 1)[0]
    ann = await board.call("Ann")
    await ann.ask("D\r", "Round 1 of")
    (total,) = await ann.play_out()
    assert f"Ann scored {total} in the daily game." in await sentences(board)
    assert not [it for it in await sentences(board) if "rolled five" in it]
    await (await board.solo("")).play_out()
    (entry,) = [
        it for it in await board.hall.records.ships_log.entries(0, 99) if "faces" in it.facts
    ]
    assert entry.name.startswith("Guest")
    assert entry.facts["faces"][0] == face


async def test_a_forfeit_is_told_as_one_and_a_game_called_off_not_at_all(board, cup):
    first, second = await board.match()
    await first.ask("Z\r", "Resign")
    await first.ask("Y", "Game over")
    assert await sentences(board) == []
    first, second = await board.match("Cy", "Di")
    await first.play_turn()
    await second.play_turn()
    await first.ask("Z\r", "Resign")
    first.press("Y")
    await second.play_out()
    assert {"Cy beat Di by forfeit.", "Di beat Cy by forfeit."} & set(await sentences(board))


async def test_the_log_follows_a_rename_and_loses_a_record_with_its_score(board, cup):
    (total,) = await (await board.solo("Ann")).play_out()
    admin, log = board.hall.admin, board.hall.records.ships_log
    await admin.obey("rename", "Ann", "Anne")
    await board.idle()
    assert {it.name for it in log.latest} == {"Anne"}
    await admin.obey("remove-score", board.hall.records.top["yachtzee"][0].game)
    await board.idle()
    assert LogKind.RECORD not in {it.kind for it in log.latest}
    assert f"Anne set a new record: {total}." not in await sentences(board)


async def test_many_entries_of_one_kind_push_out_none_of_another(board):
    await board.call("Ann")
    (ann,) = board.hall.online

    def write(db):
        won = {"month": "2031-05", "points": 61}
        ships_log.of_player(db, LogKind.REGATTA_WON, "2031-05-31", ann, won)
        for _ in range(ships_log.KEPT + 5):
            ships_log.of_player(db, LogKind.FIVE_ALIKE, "2031-06-01", ann, {"faces": [1]})

    await board.db.write(write)
    told = await sentences(board)
    assert len(told) == ships_log.KEPT + 1
    assert told[-1] == "Ann won May's Regatta, 61 points."
