"""`scores` and `export`."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.harness.process import doorserver, one_line


async def test_scores_are_listed_by_period_while_the_server_runs(board):
    totals = {}
    for handle, days_ago in (("Old", 40), ("Zoë", 0)):
        board.clock.set(datetime.now(UTC) - timedelta(days=days_ago))
        (totals[handle],) = await (await board.solo(handle)).play_out()

    async def listed(*flags):
        return json.loads(
            (await doorserver("scores", "--json", "--data", board.data, *flags)).stdout
        )

    (today,) = await listed("--period", "day")
    assert today == {
        "rank": 1,
        "name": "Zoë",
        "score": totals["Zoë"],
        "rules": "yachtzee",
        "date": datetime.now(UTC).date().isoformat(),
        "game": today["game"],
    }
    assert await listed("--period", "month") == [today]
    assert [it["score"] for it in await listed()] == sorted(totals.values(), reverse=True)
    assert len(await listed("--top", "1")) == 1
    assert await listed("--rules", "yatzy") == []
    assert "Zoë" in (await doorserver("scores", "--data", board.data)).stdout

    game = json.loads(
        (await doorserver("export", "--game", today["game"], "--data", board.data)).stdout
    )
    assert game["players"] == [{"name": "Zoë", "total": totals["Zoë"], "place": 1, "stream": 0}]
    assert (
        len(game["turns"]) == 13 and {"seat", "rolls", "box", "points"} <= game["turns"][0].keys()
    )


async def test_a_game_under_way_is_never_exported(board):
    await board.solo()
    (game,) = board.tables.by_id
    assert (await doorserver("export", "--data", board.data)).stdout == ""
    refused = await doorserver("export", "--game", game, "--data", board.data)
    assert (refused.returncode, refused.stdout) == (1, "") and "secret" in refused.stderr


async def test_with_no_data_there_are_no_scores_and_nothing_is_made(tmp_path):
    done = await doorserver("scores", "--json", "--data", tmp_path / "none")
    assert json.loads(done.stdout) == [] and not (tmp_path / "none").exists()
    assert "no database in" in (await doorserver("scores", "--data", tmp_path / "none")).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "reason"),
    [(("scores", "--top", "0"), 2, "--top must be"), (("export", "--game", "x"), 1, "no game 'x'")],
)
async def test_bad_input_gets_one_clear_line(data, arguments, status, reason):
    done = await doorserver(*arguments, "--data", data)
    one_line(done, status, reason)
