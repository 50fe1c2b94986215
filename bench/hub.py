"""What distance costs a member board's caller: `python -m bench.hub`.

A real door calls a real hub through a relay on loopback, which holds every packet back.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from bench.door import COMMAND, DROP_FILE, hub_in, join

QUIET_SECONDS = 0.5


async def _delayed(reader, writer, delay: float) -> None:
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        while data := await reader.read(65536):
            loop.call_later(delay, writer.write, data)
    loop.call_later(delay, writer.close)


async def _relay(port: int, delay: float) -> asyncio.Server:
    async def carry(near_reader, near_writer) -> None:
        await asyncio.sleep(2 * delay)  # TCP's own handshake, which loopback does at once
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                _delayed(near_reader, far_writer, delay), _delayed(far_reader, near_writer, delay)
            )

    return await asyncio.start_server(carry, "127.0.0.1", 0)


class Caller:
    """At a door's standard input and output, with a terminal that answers where its cursor is."""

    def __init__(self, door: asyncio.subprocess.Process) -> None:
        self._door = door

    async def hear(self, words: bytes) -> None:
        heard = b""
        async with asyncio.timeout(30):
            while words not in heard:
                heard += await self._read()

    async def time(self, key: bytes, delay: float) -> float:
        """Until the last byte that the key brings."""
        self._door.stdin.write(key)
        began = last = time.monotonic()
        with suppress(TimeoutError):
            while await asyncio.wait_for(self._read(), QUIET_SECONDS + 2 * delay):
                last = time.monotonic()
        if last == began:
            sys.exit(f"the key {key!r} had no answer")
        return last - began

    async def _read(self) -> bytes:
        if not (data := await self._door.stdout.read(65536)):
            sys.exit("the door has ended")
        self._door.stdin.write(b"\x1b[24;80R" * data.count(b"\x1b[6n"))
        return data


async def _measure(home: Path, port: int, delay: float, keys: int) -> tuple[float, list[float]]:
    """The seconds to the first screen, and for each key."""
    async with await _relay(port, delay) as relay:
        through = relay.sockets[0].getsockname()[1]
        places = await asyncio.to_thread(join, home, f"D{round(delay * 1000)}", through)
        began = time.monotonic()
        door = await asyncio.create_subprocess_exec(
            *(*COMMAND, "door", home / "door32.sys", *places),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        try:
            caller = Caller(door)
            await caller.hear(b"Welcome aboard")
            first_screen = time.monotonic() - began
            await caller.hear(b"Lobby")
            for key in (
                b"S\r",
                b"?\r",
                b"Q",
                b" ",
            ):  # to a table, past the instructions, and a roll
                await caller.time(key, delay)
            holding = islice(cycle((b"1", b"\b")), keys)
            return first_screen, [await caller.time(key, delay) for key in holding]
        finally:
            door.stdin.close()
            await door.wait()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.hub", description=__doc__)
    parser.add_argument("--delay", type=int, default=150, metavar="MS", help="each way")
    parser.add_argument("--keys", type=int, default=20, metavar="N", help="hold a die N times")
    args = parser.parse_args()
    if not (1 <= args.delay <= 1000 and args.keys >= 1):
        parser.error("--delay is from 1 to 1000, and --keys at least 1")
    with tempfile.TemporaryDirectory() as directory:
        home = Path(directory)
        os.environ.update(XDG_CONFIG_HOME=directory, XDG_DATA_HOME=directory)
        (home / "door32.sys").write_text(DROP_FILE)
        with hub_in(home) as port:
            runs = {
                delay: asyncio.run(_measure(home, port, delay / 1000, args.keys))
                for delay in (0, args.delay)
            }
    print("ms each way  first screen ms  a key: median ms  slowest ms")
    for delay, (first, keys) in runs.items():
        print(f"{delay:11}{first * 1000:17.0f}{median(keys) * 1000:18.1f}{max(keys) * 1000:12.1f}")
    (near, _), (far, keys), trip = runs[0], runs[args.delay], 2 * args.delay / 1000
    print(f"A key takes {median(keys) / trip:.2f} round trips, and at most {max(keys) / trip:.2f}.")
    print(f"The first screen takes {(far - near) / trip:.1f} round trips more than with no delay.")


if __name__ == "__main__":
    main()
