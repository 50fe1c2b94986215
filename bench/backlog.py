"""How far behind a slow line falls in a lobby that has two remarks a second, for a minute."""

import asyncio
import random
from itertools import product

from bench import rig
from bench.lines import Line
from bench.modem import RENDERINGS, serving, until, wait_for
from bench.slow_line import SlowLine

SECONDS, REMARKS_A_SECOND, TALKERS = 60, 2, 10
BAUDS = (300, 2400)
LISTENERS = ("wide-cp437", "narrow-cp437", "petscii", "lines")
_WORDS = ("ahoy", "dice", "anyone", "for", "a", "game", "straight", "tonight", "rolled", "sixes")


async def talk(port):
    talkers = [await Line.call(port, "") for _ in range(TALKERS)]
    for number in range(SECONDS * REMARKS_A_SECOND):
        talkers[number % TALKERS].press(" ".join(random.choices(_WORDS, k=6)) + "\r")
        await asyncio.sleep(1 / REMARKS_A_SECOND)


async def listen(ports, name, baud, arrived, over):
    """The most bytes that were ever on their way."""
    way, new_caller = RENDERINGS[name]
    async with SlowLine(ports[way], baud / 10) as line:
        await (caller := new_caller()).connect(line.port)
        await until(lambda: "Handle" in caller.text, caller)
        await wait_for(caller, line, "\r", "Lobby")
        line.slow = True
        await arrived.wait()
        await over.wait()
        caller.drop()
    return line.most_waiting


async def measure():
    cases = list(product(LISTENERS, BAUDS))
    arrived, over = asyncio.Barrier(len(cases) + 1), asyncio.Event()
    async with serving({"telnet", "petscii"}) as ports:
        listening = asyncio.gather(*(listen(ports, *case, arrived, over) for case in cases))
        await arrived.wait()
        await talk(ports["telnet"])
        over.set()
        for (name, baud), most in zip(cases, await listening, strict=True):
            print(
                f"{name:14}{baud:5} baud: at most {most:5} bytes behind, {most * 10 / baud:3.0f} s"
            )


if __name__ == "__main__":
    rig.run(measure())
