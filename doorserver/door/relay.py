"""Carries one call between the caller's line and the server or a hub, across lost links."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from doorserver.config.places import Places
from doorserver.door import commodore, log
from doorserver.door.line import BorrowedLine, HungUp
from doorserver.errors import Failure
from doorserver.link import wire
from doorserver.link.client import Client, connect, has_joined

RESTARTS = 20  # in one call
RESTART_SECONDS = 2  # for whoever restarts the server to do so, before the door does
_RESIZE_SECONDS = 0.5


def relay(
    line: BorrowedLine,
    places: Places,
    call: wire.Fields,
    seconds_left: float | None,
    local: bool = False,
) -> None:
    """Returns when the session is over. A `local` caller has a window to follow, and Ctrl-C."""
    if not has_joined(places.data):
        _call(line, partial(_reach, line, places), places.data, call, seconds_left, local)
        return
    from doorserver.door.joined import Membership

    member = Membership(line, places, local)
    try:
        _call(line, member.reach, places.data, member.for_hub(call), seconds_left, local)
    finally:
        member.fetch_bulletins()


def _call(
    line: BorrowedLine,
    reach: Callable[[bool], Client],
    data: Path,
    call: wire.Fields,
    seconds_left: float | None,
    local: bool,
) -> None:
    """`reach` gives a link, and is told whether an earlier one has been lost."""
    began = time.monotonic()
    for restarts in range(RESTARTS + 1):
        with closing(reach(restarts > 0)) as client:
            spent = time.monotonic() - began
            left = None if seconds_left is None else max(0, seconds_left - spent)
            now: wire.Fields = call | {"seconds_left": left}
            if translating := line.petscii and not client.knows_petscii:
                log.note(data, "a Commodore got plain text, as the hub is too old for PETSCII")
                line.write(commodore.CLEAR)
                _ask_for_plain_text(client, now)
            else:
                client.send(wire.CALL, wire.packed(now))
            refusal = _carry(line, client, local, translating)
        if refusal is not None:
            if refusal:
                log.note(data, f"the server turned a caller away: {refusal}")
            return
        line.tidy()
        if line.petscii:
            line.write(commodore.CLEAR)
    raise Failure(f"the game's server was lost {RESTARTS} times; your games are saved")


def _reach(line: BorrowedLine, places: Places, again: bool) -> Client:
    try:
        if not again and (client := connect(places.data, line.wait)):
            if client.current:
                return client
            client.close()
        from doorserver.door.starter import reach

        restarting = "The server is restarting. Your game is saved; hold on..."
        line.say(restarting if again else "Starting...")
        client = reach(places, line, RESTART_SECONDS if again else 0)
    except HungUp:
        if not again:
            why = "the line closed before the game began"
            log.failed(
                None, str(places.data), f"{why}; if it always does, check the door's I/O method"
            )
        raise
    if again:
        line.take()  # these keys were meant for a screen that has gone
    return client


def _ask_for_plain_text(client: Client, call: wire.Fields) -> None:
    columns, rows = commodore.SIZE
    client.send(wire.CALL, wire.packed(call | {"charset": "plain"}))
    client.send(wire.SIZE, wire.packed({"columns": columns, "rows": rows}))


def _carry(line: BorrowedLine, client: Client, local: bool, translating: bool) -> str | None:
    """Why the call was refused, or "" after a session; None if the server went away.

    `translating` is between a Commodore and plain text.
    """
    size: wire.Fields = {}
    seconds = _RESIZE_SECONDS if local else client.check_seconds
    while True:
        if local and (window := _window(line)) != size:
            size = window
            client.send(wire.SIZE, wire.packed(size))
        news = line.wait(client.socket.fileno(), seconds, for_key=True)
        if keys := line.take():
            if local and b"\x03" in keys:
                raise HungUp
            client.send(wire.DATA, commodore.to_ascii(keys) if translating else keys)
        frames = client.receive() if news else []
        if frames is None or not client.is_alive():
            return None
        for kind, body in frames:
            if kind == wire.END:
                return body.decode(errors="replace")
            if kind == wire.DATA:
                line.write(commodore.from_ascii(body) if translating else body)


def _window(line: BorrowedLine) -> wire.Fields:
    try:
        columns, rows = os.get_terminal_size(line.screen)
    except OSError:
        columns = rows = 0
    return {"columns": columns, "rows": rows}
