"""Carries one call between the caller and the server or a hub, across lost links."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from doorserver.config.places import Places
from doorserver.door import commodore, log
from doorserver.door.caller import CallerConnection, HungUp
from doorserver.errors import Failure
from doorserver.link import wire
from doorserver.link.client import Client, connect, has_joined

_MOST_RESTARTS = 20  # in one call
_RESTART_SECONDS = 2  # for whoever restarts the server to do so, before the door does
_RESIZE_SECONDS = 0.5
_CLOSED_EARLY = (
    "the line closed before the game began; if it always does, check the door's I/O method"
)


def relay(
    caller: CallerConnection,
    places: Places,
    call: wire.Fields,
    seconds_left: float | None,
    local: bool = False,
) -> None:
    """Relay until the session is over. A `local` caller has a window to follow, and Ctrl-C."""
    reach: Callable[[bool], Client] = partial(_reach_own_server, caller, places)
    with ExitStack() as stack:
        if has_joined(places.data):
            from doorserver.door.joined import Membership

            member = Membership(caller, places, local)
            stack.callback(member.fetch_bulletins)
            reach, call = member.reach, member.for_hub(call)
        began = time.monotonic()
        for restarts in range(_MOST_RESTARTS + 1):
            with closing(reach(restarts > 0)) as client:
                if restarts:
                    caller.take()  # these keys were meant for a screen that has gone
                spent = time.monotonic() - began
                left = None if seconds_left is None else max(0, seconds_left - spent)
                if translating := caller.petscii and not client.knows_petscii:
                    why = "the hub is too old for PETSCII"
                    log.note(places.data, f"a Commodore got plain text, as {why}")
                    caller.write(commodore.CLEAR)
                _send_call(client, call | {"seconds_left": left}, translating)
                refusal = _carry(caller, client, local, translating)
            if refusal is not None:
                if refusal:
                    log.note(places.data, f"the server turned a caller away: {refusal}")
                return
            caller.tidy()
            if caller.petscii:
                caller.write(commodore.CLEAR)
        raise Failure(f"the game's server was lost {_MOST_RESTARTS} times; your games are saved")


def _reach_own_server(caller: CallerConnection, places: Places, again: bool) -> Client:
    """A link to this board's server, which is started if need be. `again` is after a lost link."""
    try:
        if not again and (client := connect(places.data, caller.wait)):
            if client.current:
                return client
            client.close()
        from doorserver.door.starter import reach

        restarting = "The server is restarting. Your game is saved; hold on..."
        caller.say(restarting if again else "Starting...")
        return reach(places, caller, _RESTART_SECONDS if again else 0)
    except HungUp:
        if not again:
            log.failed(None, str(places.data), _CLOSED_EARLY)
        raise


def _send_call(client: Client, call: wire.Fields, translating: bool) -> None:
    if translating:
        columns, rows = commodore.SIZE
        client.send(wire.CALL, wire.packed(call | {"charset": "plain"}))
        client.send(wire.SIZE, wire.packed({"columns": columns, "rows": rows}))
    else:
        client.send(wire.CALL, wire.packed(call))


def _carry(caller: CallerConnection, client: Client, local: bool, translating: bool) -> str | None:
    """Carry keys and screens over one link, perhaps `translating` for a Commodore.

    Returns why the call was refused, or "" after a session; None if the server went away.
    """
    size: wire.Fields = {}
    seconds = _RESIZE_SECONDS if local else client.check_seconds
    while True:
        if local and (window := _window(caller)) != size:
            size = window
            client.send(wire.SIZE, wire.packed(size))
        news = caller.wait(client.socket.fileno(), seconds, for_key=True)
        if keys := caller.take():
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
                caller.write(commodore.from_ascii(body) if translating else body)


def _window(caller: CallerConnection) -> wire.Fields:
    try:
        columns, rows = os.get_terminal_size(caller.screen)
    except OSError:
        columns = rows = 0
    return {"columns": columns, "rows": rows}
