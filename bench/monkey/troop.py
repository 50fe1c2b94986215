"""One run: the server, the monkeys and the sysop, and then the ending."""

import asyncio
import random
import time

from bench.monkey import ending
from bench.monkey.board import PATIENCE, Board
from bench.monkey.monkey import Monkey
from bench.monkey.screens import RENDERINGS, Coverage
from bench.monkey.sysop import Sysop


class Run:
    """The seed fixes each one's choices, but not the dice or the timing, so no two are the same."""

    def __init__(self, board, seed, each):
        self.coverage = Coverage()
        self.sysop = Sysop(board, random.Random(f"{seed} sysop"), self.coverage)
        self.monkeys = [
            Monkey(board, rendering, random.Random(f"{seed} {rendering} {number}"), self.coverage)
            for rendering in RENDERINGS
            for number in range(each)
        ]
        self.seconds = 0
        self.left_open = self.verified = 0  # games

    @property
    def presses(self):
        return sum(it.presses for it in self.monkeys)

    @property
    def calls(self):
        return sum(it.calls for it in self.monkeys)

    async def until(self, is_done):
        began = time.monotonic()
        async with asyncio.TaskGroup() as group:
            monkeys = [group.create_task(it.run()) for it in self.monkeys]
            group.create_task(self.sysop.run(lambda: all(it.done() for it in monkeys)))
            while not is_done(self):
                await asyncio.sleep(0.05)
                self.seconds = time.monotonic() - began
            for task in monkeys:
                task.cancel()


async def run(seed, is_done, tables, each=3, program="doorserver", patience=PATIENCE):
    """Sets `each` monkeys on each rendering, until `is_done(run)`. A fault is raised."""
    board = Board(tables)
    run = Run(board, seed, each)
    async with board.serving(program):
        await _watched(board, run.until(is_done))
        run.left_open = await _watched(board, ending.finish_every_game(board, run.sysop, patience))
    run.verified = ending.verify(board)
    return run


async def _watched(board, work):
    """The server's own account of a fault comes before whatever a caller made of it."""
    task = asyncio.create_task(work)
    try:
        while not task.done():
            await asyncio.wait([task], timeout=0.3)
            board.check()
        return task.result()
    except ExceptionGroup as group:
        await board.check_again()
        raise group.exceptions[0] from None
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
