"""A member board whose doors are no processes: each is a link to the hub, under a `Line`."""

import asyncio
import subprocess
import sys
from contextlib import closing

from doorserver.link import wire
from doorserver.link.invitation import parse
from doorserver.link.tunnel import tls_context
from doorserver.model.players import BoardIdentity, Options
from doorserver.store import file, identity, players

TAG = "HBR"


class MemberBoard:
    """Makes a hub of the server on `data`, which is not running, and is invited to it."""

    def __init__(self, data):
        self._data, config = data, data / "doorserver.toml"
        config.write_text(config.read_text() + "hub = {enabled = true, port = 0}\n")
        # The hub's port changes with each start, so the invitation's is never used.
        invite = ["admin", "invite", TAG, "--address", "127.0.0.1:1", "--data", data]
        command = [sys.executable, "-m", "doorserver", *invite, "--config", config]
        invited = subprocess.run(command, check=True, capture_output=True, text=True)
        self._secret = parse(invited.stdout).secret

    def enrol(self, alias):
        """Gives a caller of its own Quick controls and lines. Returns their name on the hub."""
        with closing(file.connect(self._data / file.FILE_NAME, write=True)) as db:
            player = identity.admit(db, BoardIdentity(TAG, alias), "", 0).player
            players.set_options(db, player.id, Options(controls="quick", taught=True, lines=True))
        return player.name

    async def connect(self, port, alias, line):
        hello = {"protocol": wire.PROTOCOL, "tag": TAG, "secret": self._secret}
        call = {"way": "door", "alias": alias, "charset": "cp437"}
        await asyncio.get_running_loop().create_connection(
            lambda: _Link(hello, call, line), "127.0.0.1", port, ssl=tls_context(for_hub=False)
        )


class _Link(asyncio.Protocol):
    """The transport of `line`, whose bytes it carries in frames."""

    def __init__(self, hello, call, line):
        self._hello, self._call, self._line = hello, call, line
        self._answer, self._frames = wire.HelloLine(), wire.Frames()

    def connection_made(self, transport):
        self._transport = transport
        transport.write(wire.packed(self._hello) + b"\n")
        self._line.connection_made(self)

    def data_received(self, data):
        if self._answer.fields is None:
            data = self._answer.feed(data)
            if self._answer.fields is not None:
                self._transport.write(wire.framed(wire.CALL, wire.packed(self._call)))
        for kind, body in self._frames.feed(data):
            if kind == wire.DATA:
                self._line.data_received(body)

    def connection_lost(self, exc):
        self._line.connection_lost(exc)

    def write(self, data):
        if data and not self._transport.is_closing():
            self._transport.write(wire.framed(wire.DATA, data))
