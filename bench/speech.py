"""How long a turn in lines takes to hear: `python -m bench.speech`. It needs espeak-ng."""

import asyncio
import io
import statistics
import subprocess
import wave
from contextlib import suppress

from bench import rig

TURNS = "ABCDEFGHIJKL"  # the box of each; the last turn of a game also reads its result
QUIET_SECONDS = 0.3


def seconds(text):
    """At espeak-ng's usual pace, with punctuation not read out."""
    sound = subprocess.run(["espeak-ng", "--stdout"], input=text, capture_output=True, check=True)
    with wave.open(io.BytesIO(sound.stdout)) as heard:
        return len(sound.stdout) / heard.getsampwidth() / heard.getframerate()


async def turns(port):
    """What a bare socket is sent for three rolls and a score."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def answer(*lines):
        text = b""
        for line in lines:
            writer.write(f"{line}\n".encode())
            with suppress(TimeoutError):
                while True:
                    text += await asyncio.wait_for(reader.read(65536), QUIET_SECONDS)
        return text

    await reader.readuntil(b"Handle:")
    await answer("p0", rig.PASSWORD, "s")
    heard = [await answer("r", "13", "r", box) for box in TURNS]
    writer.close()
    return heard


async def main():
    async with rig.ours(rig.new_data(accounts=1)) as server:
        heard = await turns(server.port)
    size, length = (statistics.median(map(it, heard)) for it in (len, seconds))
    print(f"The median of {len(heard)} solo turns: {size:.0f} bytes, {length:.0f} seconds")


if __name__ == "__main__":
    rig.run(main())
