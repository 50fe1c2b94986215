"""A hub's member boards, and a link that is spoken by hand."""

import asyncio
import json
import ssl
import sys
from contextlib import suppress

from doorserver.link.invitation import parse
from tests.harness.bbs import Node
from tests.harness.player import PATIENCE
from tests.harness.process import ServerProcess, doorserver


async def invite(hub, tag, port=None):
    address = f"127.0.0.1:{port or hub.ports['hub']}"
    done = await doorserver("admin", "invite", tag, "--address", address, "--data", hub.data)
    assert done.returncode == 0, done.stderr
    return parse(done.stdout)


class MemberBoard(ServerProcess):
    """Another sysop's machine, for `door(member, alias)`."""

    def __init__(self, place, solved):
        (data := place / "data").mkdir(mode=0o700, parents=True)
        (data / "solver").symlink_to(solved)
        super().__init__(data)

    async def join(self, invitation):
        done = await self.run("join", invitation.line)
        assert done.returncode == 0, done.stderr
        self.invitation = invitation
        return self

    def keep(self, invitation):
        """As if it had joined while that invitation worked."""
        (self.data / "invitation").write_text(invitation.line)

    def play(self, *flags, **terminal):
        self.callers.append(node := Node(charset="utf-8", **terminal))
        return node.start("play", *flags, *self.places, env={"TERM": "xterm"})


def hurry_doors(monkeypatch, **seconds):
    """Doors that start from now on have these waits, each named as `module_CONSTANT`."""
    modules = {"wire": "link.wire", "client": "link.hub_client", "joined": "door.joined"}
    lines = []
    for name, value in seconds.items():
        module, _, constant = name.partition("_")
        lines.append(f"import doorserver.{modules[module]} as it; it.{constant} = {value}")
    script = "\n".join([*lines, "from doorserver.cli import main", "raise SystemExit(main())"])
    monkeypatch.setattr("tests.harness.bbs.COMMAND", (sys.executable, "-c", script))


def frame(kind, body=b""):
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    return kind + len(body).to_bytes(2) + body


class HandLink:
    """Either end of a link, with none of the product's code."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.send, self.drop = writer.write, writer.transport.abort

    @classmethod
    async def dial(cls, hub, source="127.0.0.1", tls=True):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        streams = await asyncio.open_connection(
            "127.0.0.1", hub.ports["hub"], ssl=context if tls else None, local_addr=(source, 0)
        )
        hub.callers.append(link := cls(*streams))
        return link

    @classmethod
    async def greeted(cls, hub, invitation, source="127.0.0.1", **changes):
        """The hub's `answer` may be a refusal."""
        link = await cls.dial(hub, source)
        hello = {"protocol": 1, "tag": invitation.tag, "secret": invitation.secret} | changes
        link.send(json.dumps(hello).encode() + b"\n")
        link.answer = json.loads(await link.line())
        return link

    def call(self, alias, **fields):
        self.send(frame(b"C", {"way": "door", "alias": alias, "charset": "plain"} | fields))
        return self

    async def line(self):
        return await asyncio.wait_for(self.reader.readline(), PATIENCE)

    async def frame(self):
        async with asyncio.timeout(PATIENCE):
            head = await self.reader.readexactly(3)
            return head[:1], await self.reader.readexactly(int.from_bytes(head[1:]))

    async def hear(self, words):
        said = b""
        while words not in said:
            kind, body = await self.frame()
            assert kind != b"E", (said, body)
            said += body
        return said

    async def until_end(self):
        """All that the DATA frames said, and the body of the END."""
        said = b""
        while (heard := await self.frame())[0] != b"E":
            said += heard[1]
        return said, heard[1]

    async def until_dropped(self):
        with suppress(OSError):
            return await asyncio.wait_for(self.reader.read(), PATIENCE)
        return b""
