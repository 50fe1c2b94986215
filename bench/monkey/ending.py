"""After the monkeys: every open game is played to its end, and every finished one is verified."""

import asyncio
import json
import random
import re
import time
from contextlib import suppress

from bench import rig
from bench.monkey import screens
from bench.monkey.board import NEW_PASSWORD, Fault, password_of
from bench.monkey.monkey import SWITCH_LINES, LineDown, Monkey
from doorserver.cli.export import exported
from doorserver.model.players import GUEST_REALM
from doorserver.rules.record import check
from doorserver.store import file, games
from doorserver.store.offline import reading

_PRESSES_A_CALL = 100
_DAILY_GAME = re.compile(r"^ (\d) the daily game", re.MULTILINE)
_OPEN = "SELECT id FROM games WHERE finished IS NULL"
_TO_PLAY = (
    "SELECT DISTINCT player FROM games JOIN seats ON game = number"
    " WHERE finished IS NULL AND source = '' AND player IS NOT NULL"
)


async def finish_every_game(board, sysop, patience):
    """Returns how many were open. It is a fault if none moves for `patience` seconds."""
    for caller in await sysop.order("who"):  # a page's call outlives its socket
        await sysop.order("kick", caller["name"])
    board.configure(game={"guests": False})  # so the games of those who were kept are resigned
    await sysop.order("reload")
    count, wanted = len(board.rows(_OPEN)), {it["player"] for it in board.rows(_TO_PLAY)}
    players = [it for it in board.players() if it["id"] in wanted and it["realm"] != GUEST_REALM]
    for player in players:
        await sysop.order("unban", None, player["name"])
        if player["password"] and password_of(player) != rig.PASSWORD:
            await sysop.order("passwd", player["name"], NEW_PASSWORD)
    async with asyncio.TaskGroup() as group:
        callers = {it["name"]: Finisher(board, it) for it in players}
        playing = [group.create_task(it.run()) for it in callers.values()]
        await _watch(board, callers, patience)
        for task in playing:
            task.cancel()
    return count


async def _watch(board, callers, patience):
    moves, moved = None, 0
    while still_open := board.rows(_OPEN):
        if moves != (moves := board.rows("SELECT count(*) FROM moves")[0][0]):
            moved = time.monotonic()
        elif time.monotonic() > moved + patience:
            with reading(board.data) as db:
                record = games.find(db, still_open[0]["id"])
            setup, mover = record.setup, record.setup.seats[record.replayed().seat]
            raise Fault(
                f"{len(still_open)} games are stuck. The {setup.terms.mode.id} game {setup.id}"
                f" waits for {mover}: {callers.get(mover.name, 'nobody')}"
            )
        await asyncio.sleep(0.2)


class Finisher(Monkey):
    """One player, who calls until their games are over and does nothing but play them."""

    def __init__(self, board, player):
        super().__init__(board, screens.UTF8, random.Random(player["id"]), None)
        self._player = player

    async def run(self):
        player = self._player
        try:
            while player["id"] in [it["player"] for it in self._board.rows(_TO_PLAY)]:
                with suppress(LineDown):
                    if player["realm"]:
                        await self.dial((player["realm"], player["alias"]))
                    else:
                        await self.dial()
                        await self.log_in(player["handle"], password_of(player))
                    await self._play_on()
        finally:
            self.hang_up()

    async def _play_on(self):
        """A call begins at its game, but Y finds those by post, and a number an old daily one."""
        for _ in range(_PRESSES_A_CALL):
            line = self.line
            if line.name in ("Game over", "Title"):
                return
            if line.in_lines:
                await self.press(SWITCH_LINES)
            elif line.name == "Invitation":
                await self.key("N")
            elif line.name == "Lobby" and (daily := _DAILY_GAME.search(line.words)):
                await self.key(daily[1])
            elif line.name == "Lobby" or "Y next game" in line.words.rstrip().rpartition("\n")[2]:
                await self.key("Y")
                if "No game by post" in line.words:
                    await asyncio.sleep(0.1)
            elif line.name in ("Game", "Event card"):
                await self.move()
            elif line.name in ("Table", "Private table", "Event", "Games night", "Podium"):
                await self.key("Q")
            else:
                await self.key("0")


def verify(board):
    """Returns how many games have finished."""
    file.check(board.data / file.FILE_NAME)
    with reading(board.data) as db:
        return len([check(json.loads(json.dumps(exported(it)))) for it in games.finished(db)])
