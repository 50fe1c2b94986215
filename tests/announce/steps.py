"""What the tests of announcements do to a board."""

import asyncio
from itertools import count

from doorserver.announce import open_tables
from doorserver.hall.hails import PAUSE_SECONDS
from doorserver.model.ships_log import LogKind
from doorserver.store import players, ships_log
from tests.harness.calling import eventually

_marks = count(1000)


def wants(name):
    return (
        f"[Yacht-Zee!] {name} wants a game for 2, with 1 seat free."
        " The rules are yachtzee, 90 seconds a turn, rated."
    )


async def reload(board, **announce):
    board.configure(announce=announce)
    board.app.reread = lambda: board.config
    return await board.app.reload()


async def open_table(board, caller):
    """Returns once the table has been picked for announcing, or passed over."""
    board.clock.advance(PAUSE_SECONDS)
    await caller.ask("P\r", "Waiting")
    (offer,) = board.hall.offers
    assert not open_tables.SETTLING_SECONDS
    await eventually(lambda: offer in board.app.announcements._tables._seen)
    await asyncio.sleep(0)  # its turn of the loop, in which it settles


async def set_record(board, score, name="Rex"):
    """Returns once it has been picked for announcing, or passed over."""

    def enter(db, today):
        player = players.by_name(db, name) or players.create(db, "", name, [name], None, 0)
        facts = {"score": score, "rules": "yachtzee", "period": "all"}
        ships_log.of_player(db, LogKind.RECORD, today, player.id, facts)

    await board.db.write(enter, board.hall.today)
    board.hall.ships_log.changed()
    seen = board.app.announcements._results
    await eventually(lambda: any(it[-1] == score for it in seen._records))


async def all_told(board, channel):
    """What the channel has heard, once one more record has come after all that was due."""
    mark = next(_marks)
    await board.hall.ships_log.load()
    await set_record(board, mark, "Marker")
    await eventually(lambda: any(f"rules: {mark}." in it for it in channel.said))
    (service,) = [it for url, it in board.app.announcements._services.items() if url == channel.url]
    assert not any(service._queues.values())
    return [it for it in channel.said if "Marker" not in it]
