"""A fault inside a library reaches the log, and what the caller sent does not."""

import sys

import pytest

from tests.harness.calling import eventually

BROKEN = {
    "telnet": ("telnetlib3.stream_writer", "TelnetWriter.handle_will"),
    "web": ("websockets.server", "ServerProtocol.process_request"),
    "ssh": ("asyncssh.connection", "SSHServerConnection.create_server_channel"),
}


def with_a_fault(module, name):
    """The command, with this function of a library made to raise an error that quotes a secret."""
    script = f"""
import {module} as library
def broken(*_, **__):
    raise KeyError("hunter" + "2")
library.{name} = broken
from doorserver.cli import main
raise SystemExit(main())
"""
    return sys.executable, "-W", "ignore", "-c", script


@pytest.mark.parametrize("way", BROKEN)
async def test_it_is_logged_once_without_its_words_and_selftest_names_the_way(server, way):
    server.command, server.ways = with_a_fault(*BROKEN[way]), 3
    server.config.write_text("[ssh]\nenabled = true\nport = 0\n[web]\nenabled = true\nport = 0")
    await server.start()
    if way == "telnet":
        await server.dial()  # telnetlib3 goes on after a fault
    else:
        done = await server.run("admin", "selftest")
        failed = [row.split()[0] for row in done.stdout.splitlines() if "FAILED" in row]
        assert (done.returncode, failed) == (1, [way])
    await eventually(lambda: "KeyError in broken" in server.log)
    assert BROKEN[way][0].partition(".")[0] in server.log and "hunter2" not in server.log
    assert way == "telnet" or server.log.count("fault in") == 1
