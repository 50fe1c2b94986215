"""Build the Dockerfile with buildah, play a turn in it, and find the game in a new container.

Run `python -m tools.image` as root, with port 2323 free. It needs no container engine, as it
isolates by chroot. Any arguments go to `buildah build`: `--from IMAGE` names another base.
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from tests.harness.calling import eventually
from tests.harness.telnet import TelnetCaller

CHECKOUT = Path(__file__).parents[1]
IMAGE = f"localhost/doorserver-check-{os.getpid()}"
PORT, USER = 2323, 1000  # as the Dockerfile has them


def buildah(*words):
    return subprocess.check_output(["buildah", *map(str, words)], text=True).strip()


@asynccontextmanager
async def container(volume):
    """A new one, which runs the image's own command. Yields a caller who has logged in."""
    config = json.loads(buildah("inspect", "--type", "image", IMAGE))["Docker"]["config"]
    name = buildah("from", IMAGE)
    buildah("config", "--volume", "/data-", name)  # or buildah's own would cover the one given
    inside = ["buildah", "run", "--isolation", "chroot", "--volume", f"{volume}:/data", name, "--"]

    def succeeds(*command):
        return subprocess.run([*inside, *command], stderr=subprocess.DEVNULL).returncode == 0

    # It shares this machine's network, so a second --host keeps it on loopback.
    server = subprocess.Popen([*inside, *config["Cmd"], "--host", "127.0.0.1"])
    try:
        await eventually(lambda: succeeds(*config["Healthcheck"]["Test"][1:]))
        assert succeeds("doorserver", "admin", "selftest")
        yield await (await TelnetCaller.dial(PORT)).log_in("Ann")
    finally:
        succeeds("doorserver", "admin", "stop")
        server.wait(30)
        buildah("rm", name)


async def check(volume):
    async with container(volume) as ann:
        await (await ann.start_solo()).play_turn()
        await ann.see("Round 2", "Your turn")
        dice = await ann.roll_dice()
    async with container(volume) as ann:
        await ann.see("Round 2", f"Roll 1 of 3: {' '.join(dice)}")
    assert (volume / "doorserver.db").stat().st_uid == USER
    print(f"The second container had the game, in round 2 with the dice {dice}.")


def main():
    socket.create_server(("127.0.0.1", PORT)).close()  # or the turn would go to another server
    build = ["buildah", "build", "--isolation", "chroot", "--format", "docker", "--tag", IMAGE]
    subprocess.run([*build, *sys.argv[1:], CHECKOUT], check=True)
    try:
        with tempfile.TemporaryDirectory() as volume:
            os.chown(volume, USER, USER)
            asyncio.run(check(Path(volume)))
    finally:
        buildah("rmi", IMAGE)


if __name__ == "__main__":
    main()
