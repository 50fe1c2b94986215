"""Runs a module at a date that it is given, and says on request how long its loop has been held.

`python -m bench.waits.watched TIMESTAMP MODULE ARGUMENT...`. A server's standard input is a socket.
Each line that comes by it is seconds by which to put the clocks forward, and is answered with the
longest hold since the line before. A server that stops gives one last answer unasked.
"""

import asyncio
import os
import runpy
import sys
import time

BEAT_SECONDS = 0.001
BLOCKED_SECONDS = 2  # a longer gap is a call that blocks, and no mere wait for a core


class Watch:
    """A hold is the CPU time of the loop's thread between two beats, or all of a long gap."""

    def __init__(self, now):
        wall, steady = time.time, time.monotonic
        lead, self._skipped = now - wall(), 0
        time.time = lambda: wall() + lead + self._skipped
        time.monotonic = lambda: steady() + self._skipped
        self._longest, self._last = 0, None

    async def around(self, main):
        loop = asyncio.get_running_loop()
        loop.add_reader(0, self._answer)
        self._last = time.thread_time(), time.perf_counter()
        self._beat(loop)
        try:
            return await main
        finally:
            self._tell()

    def _beat(self, loop):
        self._look()
        loop.call_later(BEAT_SECONDS, self._beat, loop)

    def _look(self):
        before, self._last = self._last, (time.thread_time(), time.perf_counter())
        ran, gap = (now - then for now, then in zip(self._last, before, strict=True))
        self._longest = max(self._longest, gap if gap > BLOCKED_SECONDS else ran)

    def _answer(self):
        if not (seconds := os.read(0, 64)):
            os._exit(1)  # the benchmark has gone
        self._skipped += float(seconds)
        self._tell()

    def _tell(self):
        self._look()
        os.write(0, b"%f\n" % self._longest)
        self._longest = 0


if __name__ == "__main__":
    _, now, *sys.argv = sys.argv
    watch = Watch(float(now))
    if "serve" in sys.argv or "bench.echo" in sys.argv:
        import uvloop

        uvloop.run = lambda main, run=uvloop.run: run(watch.around(main))
    runpy.run_module(sys.argv[0], run_name="__main__")
