"""The yardstick: a stock telnetlib3 server that answers each key with 100 bytes."""

import asyncio
import sys

import telnetlib3
import uvloop

ANSWER = "." * 99 + "!"


async def shell(reader, writer):
    writer.write("Handle:")
    while await reader.read(1):
        writer.write(ANSWER)


async def serve():
    server = await telnetlib3.create_server("127.0.0.1", 0, shell=shell)
    print(f"telnet listening on 127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    (uvloop if sys.argv[1] == "uvloop" else asyncio).run(serve())
