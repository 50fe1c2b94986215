import asyncio

import pytest

from doorserver.errors import Refused
from doorserver.model.games import Local, Setup, Terms
from doorserver.model.modes import HOT_SEAT
from doorserver.model.players import START_RATING
from doorserver.rules.dice import Cup
from doorserver.rules.game import Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import games, moves, players, ratings
from doorserver.store.database import Database, Unavailable


@pytest.fixture
async def db(tmp_path):
    db = Database(tmp_path / "test.db")
    yield db
    await db.close()


def add_player(db, name):
    return db.write(players.create, "", name, [name], None, 0)


async def add_game(db, name="g", player=None, day="2031-01-01"):
    seats = (Local("a", player), Local("b", player))
    setup = Setup(name, Terms(HOT_SEAT, YACHTZEE), seats, Cup(b"seed"), 0, day)
    return (await db.write(games.create, setup, None)).number


async def test_a_closed_database_refuses_reads_and_writes_alike(tmp_path):
    db = Database(tmp_path / "test.db")
    await db.close()
    for late in (db.read(players.named, "Ann"), add_player(db, "Ann")):
        with pytest.raises(Unavailable):
            await late


async def test_every_kind_of_event_comes_back_as_it_went_in(db):
    events = (
        Rolled(0, (1, 2, 3, 4, 5), frozenset({0, 4})),
        Scored(0, "chance", 15),
        *(TimedOut(1), Hinted(1), Left(1, "forfeited"), Left(0, "resigned")),
    )
    game = await add_game(db)
    await db.write(moves.append, game, 0, events)
    assert await db.read(moves.of_game, game) == events


async def test_of_two_appends_at_one_place_the_second_is_refused_whole(db):
    game = await add_game(db)
    await db.write(moves.append, game, 0, [Hinted(0), TimedOut(0)])
    with pytest.raises(moves.Conflict):
        await db.write(moves.append, game, 1, [Hinted(1), Hinted(1)])
    assert len(await db.read(moves.of_game, game)) == 2


async def test_a_refused_write_does_not_spoil_those_that_share_its_commit(db):
    def half_done(connection):
        players.create(connection, "", "Ghost", ["Ghost"], None, 0)
        raise Refused("no")

    writes = [
        add_player(db, "Ann"),
        db.write(half_done),
        add_player(db, "ann"),
        add_player(db, "Bob"),
    ]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [isinstance(it, Refused) for it in outcomes] == [False, True, True, False]
    found = [await db.read(players.by_name, name) for name in ("Ann", "Ghost", "Bob")]
    assert found == [outcomes[0], None, outcomes[3]]


async def test_commits_are_durable(db):
    def settings(connection):
        names = ("journal_mode", "synchronous")
        return [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    assert await db.write(settings) == ["wal", 2]


async def test_a_game_counts_once_towards_its_own_day(db):
    ann = (await add_player(db, "Ann")).id
    for name, day in (("a", "2031-01-01"), ("b", "2031-01-02"), ("c", "2031-01-02")):
        await add_game(db, name, ann, day)
    spent = [await db.read(games.has_started, ann, limit, "2031-01-02") for limit in (1, 2, 3, 4)]
    assert spent == [True, True, False, False]


async def test_four_players_are_rated_by_place_and_a_draw_is_a_draw(db):
    ids = [(await add_player(db, name)).id for name in "ABCD"]
    changes = await db.write(ratings.record, dict(zip(ids, (1, 1, 3, 4), strict=True)), True)
    a, b, c, d = (changes[player][1].value for player in ids)
    assert a == pytest.approx(b) and b > START_RATING > c > d
    tallies = await db.read(ratings.best, 0, 4)
    assert [it[3:] for it in tallies] == [(0, 1, 0), (0, 1, 0), (0, 0, 1), (0, 0, 1)]
    assert [it[3:] for it in await db.read(ratings.rivals, ids[2], 0, 4)] == [
        (0, 0, 1),
        (0, 0, 1),
        (1, 0, 0),
    ]


async def test_a_rating_is_provisional_at_first_and_ranks_after_firm_ones(db):
    ann, bob, cy, di = [(await add_player(db, name)).id for name in "ABCD"]
    for _ in range(ratings.PROVISIONAL):
        await db.write(ratings.record, {ann: 1, bob: 1}, True)
    await db.write(ratings.record, {cy: 1, di: 2}, True)
    shown = [(str(it.rating), it.rating.provisional) for it in await db.read(ratings.best, 0, 4)]
    assert shown == [("1500", False), ("1500", False), ("1532", True), ("1468", True)]
