"""`doorserver serve`: run the server until it is told to stop."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from attrs import evolve
from filelock import BaseFileLock

from doorserver import logs
from doorserver.app import App, running
from doorserver.clock import Clock
from doorserver.config.hosts import endpoint
from doorserver.config.loading import listeners, load
from doorserver.config.places import locate
from doorserver.config.settings import Config
from doorserver.errors import Failure, UsageError
from doorserver.link.client import Client, connect
from doorserver.link.installation import start_again
from doorserver.model.sysops import HUB_WAY
from doorserver.net import capacity
from doorserver.net.listeners import keep_open, rehearse
from doorserver.solver.build import use_one_thread
from doorserver.sysop.claim import DataInUse, claim
from doorserver.sysop.garbage import collect_garbage

_SPARE_FILES = capacity.RESERVED + 32  # with those that an idle server has open
_IDLE_CHECK_SECONDS = 1
_FIRST_CALL_SECONDS = 2
log = logging.getLogger(__name__)


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="H", help="where every way in listens; put commas between several"
    )
    parser.add_argument("--port", metavar="N", type=int, help="the telnet port; 0 for any")
    parser.add_argument("--ssh", action="store_true", help="also take SSH callers")
    parser.add_argument("--web", action="store_true", help="also serve the game to browsers")
    # How a door starts the server: no telnet unless the config says so, and gone when idle.
    parser.add_argument("--for-doors", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)

    def read() -> Config:
        return _with_flags(load(places, for_doors=args.for_doors), args)

    config = read()
    data = places.make_data()
    logs.configure(config.log.level, config.log.file, required=not args.for_doors)
    _raise_file_limit(config.limits.callers + _SPARE_FILES)
    use_one_thread()
    # The database's thread must not wait long for a busy event loop to let go.
    sys.setswitchinterval(0.001)
    held = _take_over(data, config, args.for_doors)
    try:
        serving = _serve(config, read, data, held, args.for_doors)
        if sys.platform == "win32":
            upgraded = asyncio.run(serving)
        else:
            import uvloop

            upgraded = uvloop.run(serving)
    finally:
        held.release()
    if upgraded:
        start_again()


def _with_flags(config: Config, args: argparse.Namespace) -> Config:
    if args.port is not None:
        if not 0 <= args.port <= 65535:
            raise UsageError(f"--port must be from 0 to 65535, not {args.port}")
        config = evolve(config, telnet=evolve(config.telnet, enabled=True, port=args.port))
    changed: dict[str, Any] = {}
    for way, settings in listeners(config, enabled_only=False).items():
        if vars(args).get(way):  # --ssh or --web
            settings = evolve(settings, enabled=True)
        if args.host is not None:
            settings = evolve(settings, host=_hosts(args.host))
        changed[way] = settings
    return evolve(config, **changed)


def _hosts(flag: str) -> str | tuple[str, ...]:
    hosts = tuple(host.strip("[]") for host in flag.replace(",", " ").split())
    if not hosts or not all(hosts):
        raise UsageError("--host is empty; 0.0.0.0 means every interface")
    return hosts[0] if len(hosts) == 1 else hosts


def _take_over(data: Path, config: Config, for_doors: bool) -> BaseFileLock:
    """Take the data's lock. A server that a door started gives way, if this one can start."""
    while isinstance(claimed := claim(data), Client):
        with closing(claimed):
            if for_doors or not claimed.server.get("for_doors"):
                raise DataInUse(data)
            freed = _ports_in_use(data)
            for way, settings in listeners(config).items():
                rehearse(way, settings, freed)
            with suppress(Failure):  # it may be stopping by itself
                claimed.command("hand-over")
    return claimed


def _ports_in_use(data: Path) -> list[int]:
    if client := connect(data):
        with closing(client), suppress(Failure):
            status: Any = client.command("status")
            return [listener["port"] for listener in status["listeners"]]
    return []


async def _serve(
    config: Config,
    read: Callable[[], Config],
    data: Path,
    held: BaseFileLock,
    for_doors: bool,
) -> bool:
    """Serve, across any restores. Returns whether to start again, from newly installed code."""
    _collector = asyncio.create_task(collect_garbage())  # noqa: RUF006  # ends with the loop
    signalled = asyncio.Event()
    _on_signal("SIGTERM", signalled.set)
    _on_signal("SIGINT", signalled.set)
    _on_signal("SIGHUP", lambda: None)
    while True:
        async with running(config, data, Clock(), held, for_doors) as app:
            app.reread = read
            _on_signal("SIGHUP", lambda: app.context.tasks.start(_reload(app)))
            for way, host, port in app.addresses():
                with suppress(OSError):  # whoever read the first lines may be long gone
                    print(f"{way} listening on {endpoint(host, port)}", flush=True)
            endings = [signalled.wait(), app.stopping.wait()]
            tasks: list[asyncio.Task[object]] = [asyncio.create_task(end) for end in endings]
            if for_doors:
                tasks.append(asyncio.create_task(_until_idle(app)))
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            _on_signal("SIGHUP", lambda: None)
            if app.restore and not signalled.is_set():
                keep_open(app.listeners.servers)
        if signalled.is_set() or not app.restore:
            return app.upgraded and not signalled.is_set()
        config = app.hall.config


def _on_signal(name: str, action: Callable[[], object]) -> None:
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(getattr(signal, name), action)


async def _reload(app: App) -> None:
    with suppress(Failure):  # it is in the log
        await app.obey("reload", [])


async def _until_idle(app: App) -> None:
    """Wait until nobody has been on for as long as the config says.

    A hub is never idle, as the doors of other boards could not start it again.
    """
    now = asyncio.get_running_loop().time
    began = busy = now()
    # The door that started it must have time to connect.
    while now() < max(busy + app.hall.config.door.idle_minutes * 60, began + _FIRST_CALL_SECONDS):
        await asyncio.sleep(_IDLE_CHECK_SECONDS)
        if app.gate.sessions or app.link.peers or HUB_WAY in app.listeners.servers:
            busy = now()
    log.info("stopping, as nobody is on")


def _raise_file_limit(needed: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Room to spare, for lines that are being refused.
    for wanted in (hard, 2 * needed, needed):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    if 0 <= soft < needed:
        log.warning(
            "the open-file limit of %d allows only about %d callers; raise it (ulimit -n)"
            " or lower [limits] callers",
            soft,
            max(0, soft - _SPARE_FILES),
        )
