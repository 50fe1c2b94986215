"""Types at a stated pace, by the board's own clock, however busy the machine is."""

import asyncio

from doorserver.term.terminal import Terminal
from tests.harness.player import PATIENCE


class Fingers:
    def __init__(self, board, monkeypatch):
        self._clock, self._arrived = board.clock, asyncio.Event()
        self._clock.stop()
        receive = Terminal.receive

        def noted(terminal, presses, *page_id):
            presses = list(presses)
            receive(terminal, presses, *page_id)
            if presses:
                self._arrived.set()

        monkeypatch.setattr(Terminal, "receive", noted)

    async def type(self, caller, packets, seconds=0.17):
        """Each packet has reached the server before the clock moves on."""
        for packet in packets:
            self._arrived.clear()
            caller.press(packet)
            await asyncio.wait_for(self._arrived.wait(), PATIENCE)
            self._clock.advance(seconds)

    def rest(self):
        """For longer than any key counts as repeated."""
        self._clock.advance(1)
