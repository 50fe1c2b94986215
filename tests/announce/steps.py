"""What the tests of announcements do to a board."""

from doorserver.hall.matchmaking import PAUSE_SECONDS
from doorserver.model.ships_log import LogKind
from doorserver.store import players, ships_log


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
    await board.idle(after=1)  # the longest that a crowd waits to be woken


async def set_record(board, score, name="Rex"):
    """Returns once it has been picked for announcing, or passed over."""

    def enter(db, today):
        player = players.by_name(db, name) or players.create(db, "", name, [name], None, 0)
        facts = {"score": score, "rules": "yachtzee", "period": "all"}
        ships_log.of_player(db, LogKind.RECORD, today, player.id, facts)

    await board.db.write(enter, board.hall.today)
    board.hall.records.ships_log.changed()
    await board.idle()


async def all_told(board, channel):
    """What the channel has heard, once all that was due has been sent."""
    await board.idle()
    await board.app.announcements.idle()
    return channel.said
