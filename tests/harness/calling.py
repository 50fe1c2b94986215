"""What tests do with any running server: call it, and get a game going."""

import asyncio
import inspect

from tests.harness.player import PASSWORD, PATIENCE
from tests.harness.telnet import TelnetCaller


async def eventually(condition):
    """Poll for what a thread, another process or the kernel does. The hall needs only `idle`."""
    async with asyncio.timeout(PATIENCE):
        while True:
            found = condition()
            if inspect.isawaitable(found):
                found = await found
            if found:
                return found
            await asyncio.sleep(0.01)


class Calling:
    """A subclass has `start()`, `ports` (empty while stopped) and `callers`."""

    async def dial(self, kind=TelnetCaller, **terminal):
        if not self.ports:
            await self.start()
        caller = await kind.dial(self.ports["telnet"], **terminal)
        self.callers.append(caller)
        return caller

    async def call(self, handle, password=PASSWORD, **terminal):
        """A caller who has logged in; a guest, if the handle is empty."""
        return await (await self.dial(**terminal)).log_in(handle, password)

    async def solo(self, handle="Ann", **terminal):
        """A caller at a new solo table, past the instructions."""
        return await (await self.call(handle, **terminal)).start_solo()

    async def match(self, *handles):
        """Two callers in a quick match, past the instructions; the one to move comes first."""
        pair = [await self.call(handle) for handle in handles or ("Ann", "Bob")]
        await pair[0].ask("P\r", "Waiting")
        pair[1].press("P\r")
        for caller in pair:
            await caller.see("Round 1 of")
            await caller.past_instructions("Round 1 of")
        return sorted(pair, key=lambda caller: "Your turn" not in caller.status)

    def hang_up_all(self):
        while self.callers:
            self.callers.pop().drop()
