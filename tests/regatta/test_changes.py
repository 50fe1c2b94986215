"""What the sysop's commands do to the Regatta, and to past champions."""

import pytest

from doorserver.model.games import DAILY_LADDER
from doorserver.store import news, players, scores
from doorserver.store.admin import scores_of
from tests.regatta.sailing import at, logged, sail, scored, standings, winners

CY, DI, ED = "Cy [HBR]", "Di", "Ed"
CY_WON = [("2031-05", CY, 9, "HBR", 9)]


@pytest.fixture(autouse=True)
async def _two_months(board, known_fleet):
    """In May Cy has 9 points, Di 6 and Ed 2. In June Ed has 3."""
    at(board, 2031, 6, 3, 12)
    may = {"2031-05-30": {CY: 800, DI: 300}, "2031-05-31": {CY: 800, DI: 790, ED: 20}}
    await sail(board, {**may, "2031-06-02": {ED: 800}})
    assert await winners(board) == CY_WON


async def game_of(board, name, day):
    return f"{day}-{(await board.db.read(players.named, name)).id}"


async def people(board, month):
    await scored(board)
    return {name: points for name, points in await standings(board, month) if "[bot]" not in name}


async def daily_champions(board):
    return [(it.day, it.name) for it in await board.hall.records.daily_champions(0, 9)]


async def test_removing_the_winners_score_decides_the_month_again(board, either):
    await either("remove-score", await game_of(board, CY, "2031-05-31"), "--yes")
    assert await people(board, "2031-05") == {DI: 6, CY: 4, ED: 2}
    assert await winners(board) == [("2031-05", DI, 6, "", 8)]
    assert [it for it in await logged(board) if "Regatta" in it] == [
        "Di won May's Regatta, 6 points."
    ]


async def test_the_news_of_winning_a_month_passes_to_its_new_winner(board, admin):
    async def news_of(name):
        player = await board.db.read(players.named, name)
        return [it.sentence for it in await board.db.read(news.waiting, player.id)]

    assert await news_of(CY) == ["You won May's Regatta, with 9 points!"]
    await admin("remove-score", await game_of(board, CY, "2031-05-31"), "--yes")
    await scored(board)
    assert await news_of(CY) == ["The sysop has removed your score of 800, of 2031-05-31."]
    assert await news_of(DI) == ["You won May's Regatta, with 6 points!"]


async def test_removing_the_best_score_of_the_last_race_names_the_next_best(board, admin):
    await sail(board, {"2031-06-02": {DI: 700}})
    await admin("remove-score", await game_of(board, ED, "2031-06-02"), "--yes")
    assert await people(board, "2031-06") == {DI: 2}
    assert (await logged(board))[0] == "Di won the daily game with 700."


async def test_deleting_the_winner_passes_the_cup_on(board, either):
    await either("delete", CY, "--yes")
    assert await people(board, "2031-05") == {DI: 6, ED: 2}
    assert await winners(board) == [("2031-05", DI, 6, "", 8)]


async def test_deleting_another_player_leaves_the_cup_and_unsails_their_lone_race(board, either):
    await either("delete", ED, "--yes")
    assert await people(board, "2031-05") == {CY: 8, DI: 5}
    assert await winners(board) == CY_WON
    assert not await standings(board, "2031-06")


async def test_a_winner_and_their_board_follow_a_rename_and_a_retag(board, either):
    await either("rename", CY, "Cyrus")
    await either("retag", "HBR", "COVE", "--yes")
    await scored(board)
    assert await winners(board) == [("2031-05", "Cyrus [COVE]", 9, "COVE", 9)]
    assert [it.realm for it in await board.hall.records.regatta.boards("2031-05", 0, 0, 9)] == [
        "COVE",
        "",
    ]


async def test_a_merge_joins_two_players_races_and_keeps_the_cup(board, either):
    await either("merge", CY, ED, "--yes")
    assert await people(board, "2031-05") == {ED: 8, DI: 5}
    assert await winners(board) == [("2031-05", ED, 9, "", 13)]


async def test_a_command_with_no_server_leaves_the_bulletins_right(board, admin, tmp_path):
    await board.stop()
    (config := tmp_path / "doorserver.toml").write_text('[bulletins]\ndirectory = "text"')
    await admin("delete", CY, "--yes", "--config", config)
    assert "winner: Di, 6 points" in (tmp_path / "text" / "yachtzee-regatta.asc").read_text()


async def test_a_reset_says_that_the_champions_go_too_and_they_do(board, admin, either):
    assert "and the past champions too" in await admin("reset-scores", status=2)
    await admin("reset-scores", "--rules", "yachtzee", "--yes")
    assert await winners(board) == CY_WON
    await admin("reset-scores", "--keep-champions", "--yes")
    await either("reset-scores", "--yes")
    assert not await people(board, "2031-05")
    assert [await winners(board), await daily_champions(board), await logged(board)] == [[]] * 3


async def test_a_reset_may_keep_the_champions_of_past_days_and_months(board, admin):
    at(board, 2031, 4, 9, 12)
    await (await board.solo("Ann")).play_out()
    at(board, 2031, 6, 3, 12)
    await sail(board, {"2031-06-03": {DI: 500}})
    champions, entries = await daily_champions(board), await logged(board)
    assert len(champions) == 3
    assert "but keep the past" in await admin("reset-scores", "--keep-champions", status=2)
    for _ in range(2):
        assert "champions are kept" in await admin("reset-scores", "--keep-champions", "--yes")
    assert not await board.db.read(scores.top, DAILY_LADDER, "", 0, 9)
    assert not await people(board, "2031-06")
    assert await winners(board) == CY_WON
    assert (await daily_champions(board), await logged(board)) == (champions, entries)
    ann = await board.call("Ann")
    await ann.ask("L\r", "Nothing here yet")
    await ann.ask("4", "2031-04   Ann")
    await ann.ask("\r", "Review")
    await admin("merge", CY, "Ann", "--yes")
    await admin("delete", ED, "--yes")
    assert await daily_champions(board) == [("2031-05-31", "Ann"), ("2031-05-30", "Ann")]


async def test_a_champion_who_was_kept_can_be_removed_and_loses_that_race(board, admin):
    await admin("reset-scores", "--keep-champions", "--yes")
    game = await game_of(board, CY, "2031-05-31")
    assert await admin("remove-score", game, "--yes") == f"Removed the 800 of {CY}.\n"
    assert await daily_champions(board) == [("2031-06-02", ED), ("2031-05-30", CY)]
    assert await people(board, "2031-05") == {DI: 6, CY: 4, ED: 2}
    assert await winners(board) == [("2031-05", DI, 6, "", 8)]
    assert "no such score" in await admin("remove-score", game, "--yes", status=1)


async def test_a_kept_champion_who_is_removed_leaves_the_ships_log(board, admin):
    await admin("reset-scores", "--keep-champions", "--yes")
    assert "Ed won the daily game with 800." in await logged(board)
    await admin("remove-score", await game_of(board, ED, "2031-06-02"), "--yes")
    assert "Ed won the daily game with 800." not in await logged(board)


async def test_a_kept_champion_of_a_month_is_among_their_scores_until_removed(board, admin):
    at(board, 2031, 4, 9, 12)
    await (await board.solo("Ann")).play_out()
    at(board, 2031, 6, 3, 12)
    await admin("reset-scores", "--keep-champions", "--yes")
    (champion,) = await board.hall.records.champions("yachtzee", 0, 9)
    (listed,) = await board.db.read(scores_of, champion.player, 0, 9)
    assert listed.score == champion.score
    await admin("remove-score", champion.game, "--yes")
    assert not await board.hall.records.champions("yachtzee", 0, 9)


async def test_a_merge_drops_a_second_try_that_has_outlived_a_reset(board, admin):
    await sail(board, {"2031-05-29": {DI: 100}})
    await sail(board, {"2031-05-29": {ED: 800}})
    await admin("reset-scores", "--keep-champions", "--yes")
    await admin("merge", DI, ED, "--yes")
    await scored(board)
    race = await board.hall.records.regatta.race("2031-05-29", 0, 0, 9)
    assert [(it.name, it.score) for it in race if it.player] == [(ED, 100)]
    assert "2031-05-29" not in dict(await daily_champions(board))


async def test_a_month_that_is_not_settled_yet_outlives_a_reset_that_keeps_champions(board, admin):
    at(board, 2031, 7, 1, 0, 1)
    await admin("reset-scores", "--keep-champions", "--yes")
    at(board, 2031, 7, 1, 1, 1)
    await scored(board)
    assert await winners(board) == [("2031-06", ED, 3, "", 3), *CY_WON]
