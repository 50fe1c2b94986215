"""Gets a sysop's order carried out: by the running server, or with the data's lock held."""

import argparse
import asyncio
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from doorserver.app import assembled
from doorserver.clock import Clock
from doorserver.config.loading import load
from doorserver.config.places import Places
from doorserver.errors import Failure, UsageError
from doorserver.link.client import COMMAND_SECONDS, Client, connect, described
from doorserver.store import file, opening
from doorserver.sysop.claim import claim, is_free, running_server


def ask(client: Client, name: str, *words: object) -> Any:
    with closing(client):
        if name not in ("status", "stop"):  # these two must work across an upgrade
            client.check_version()
        return client.command(name, *words)


def carry_out(places: Places, name: str, *words: object) -> Any:
    """By the server if one is running, and otherwise by the same code in this process."""
    if client := server(places) if name in ("say", "kick") else connect(places.data):
        return ask(client, name, *words)

    async def here() -> object:
        async with assembled(config, places.data, Clock()) as app:
            return await app.obey(name, list(words))

    config = load(places)
    if name not in ("ban", "invite"):  # these may come before the first call
        existing_database(places)
    if isinstance(claimed := claim(places.make_data(as_owner=True)), Client):
        return ask(claimed, name, *words)
    try:
        return asyncio.run(here())
    finally:
        claimed.release()


def server(places: Places) -> Client:
    if client := running_server(places.data):
        return client
    raise no_server(places)


def no_server(places: Places) -> Failure:
    return Failure(f"no server is running on the data in {places.data}")


def existing_database(places: Places) -> Path:
    path = places.data / file.FILE_NAME
    if not opening.holds_database(places.data):
        raise Failure(f"there is no database in {places.data}; name another place with --data")
    return path


def wait_for_end(client: Client, data: Path) -> None:
    """Wait for that server to finish with the database."""
    ends = time.monotonic() + COMMAND_SECONDS
    while described(data).get("token") == client.server["token"] and not is_free(data):
        if time.monotonic() > ends:
            raise Failure(f"the server, process {client.server.get('pid')}, has not stopped")
        time.sleep(0.02)


def readable(word: str) -> str:
    # Bytes that the locale cannot read reach Python as halves of characters, which SQLite refuses.
    return word.encode(errors="surrogateescape").decode(errors="replace")


def confirm(args: argparse.Namespace, question: str, terms: Sequence[str] = ()) -> None:
    if args.yes:
        return
    for term in terms:
        print(term, file=sys.stderr)
    if not sys.stdin.isatty():
        raise UsageError(f"{question} With no terminal to ask at, it needs --yes")
    print(f"Really {question[0].lower()}{question[1:]} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline(80).strip().lower() not in (b"y", b"yes"):
        raise Failure("nothing was changed")
