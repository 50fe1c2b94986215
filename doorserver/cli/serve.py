"""`doorserver serve`: run the server until it is told to stop."""

import argparse
import asyncio
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from doorserver import logs
from doorserver.app import running
from doorserver.clock import Clock
from doorserver.config.loading import load
from doorserver.config.places import locate
from doorserver.config.settings import Config
from doorserver.errors import UsageError
from doorserver.solver.build import use_one_thread

_SPARE_FILES = 64
log = logging.getLogger(__name__)


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", metavar="H", help="where every way in listens")
    parser.add_argument("--port", metavar="N", type=int, help="the telnet port; 0 for any")
    parser.add_argument("--ssh", action="store_true", help="also take SSH callers")
    parser.add_argument("--web", action="store_true", help="also serve the game to browsers")


def run(args: argparse.Namespace) -> int:
    places = locate(args.config, args.data)
    config = with_flags(load(places), args)
    data = places.make_data()
    logs.configure(config.log.level, config.log.file)
    _raise_file_limit(config.limits.callers + _SPARE_FILES)
    use_one_thread()
    # The database's thread must not wait long for a busy event loop to let go.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        asyncio.run(_serve(config, data))
    else:
        import uvloop

        uvloop.run(_serve(config, data))
    return 0


def with_flags(config: Config, args: argparse.Namespace) -> Config:
    if args.port is not None:
        if not 0 <= args.port <= 65535:
            raise UsageError(f"--port must be from 0 to 65535, not {args.port}")
        config = evolve(config, telnet=evolve(config.telnet, enabled=True, port=args.port))
    if args.host == "":
        raise UsageError("--host is empty; 0.0.0.0 means every interface")
    for way in ("telnet", "rlogin", "ssh", "web"):
        old = getattr(config, way)
        new = evolve(old, host=args.host or old.host, enabled=old.enabled or vars(args).get(way))
        config = evolve(config, **{way: new})
    return config


async def _serve(config: Config, data: Path) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(config, data, Clock()) as app:
        for way, host, port in app.addresses():
            print(f"{way} listening on {f'[{host}]' if ':' in host else host}:{port}", flush=True)
        await stop.wait()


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
            *(soft, max(0, soft - _SPARE_FILES)),
        )
