"""What each drawing cache, and each way of painting, is worth.

Callers play over loopback while every page is noted. The pages are then drawn and painted again:
as the code is, and with one cache or one way of painting taken out. Names on the command line,
such as `grid.bars.title`, choose some of them.
"""

import asyncio
import gc
import statistics
import sys
import time
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from attrs import evolve

from bench import crowd, rig
from bench.lines import HOLDING, ROLLED, Line, in_batches, seated_pairs
from doorserver.app import running
from doorserver.clock import Clock
from doorserver.config.settings import Config
from doorserver.model.news import NewsKind
from doorserver.net.web.picture import describe
from doorserver.render.display import Display, rendering_for
from doorserver.store import news
from doorserver.term import painter
from doorserver.term.petscii import painter as petscii

TABLES, IN_THE_LOBBY, CALLS = 100, 100, 100
REPEATS = 5
_PACKAGES = ("doorserver.render", "doorserver.term", "doorserver.net.web")


async def tables(app, port):
    load = crowd.Load()
    pairs = await seated_pairs(port, TABLES)
    seated = await in_batches(lambda number: load.seat(pairs[number], number), TABLES)
    yield
    for _ in range(2 * len(crowd.TALK)):
        steps = [await anext(keys) for keys in seated]
        await asyncio.gather(*(line.ask(key, wanted) for line, key, wanted in steps))
    yield


async def holds(app, port):
    movers = [mover for mover, _ in await seated_pairs(port, TABLES)]
    await asyncio.gather(*(line.ask(" ", ROLLED) for line in movers))
    yield
    for key in HOLDING:
        await asyncio.gather(*(line.ask(key, b"H") for line in movers))
    yield


async def lobby(app, port):
    """Each caller has a game and some news. Half-way through, the sysop puts up a banner."""
    for player in range(1, IN_THE_LOBBY + 1):
        await app.context.db.write(news.from_player, player, player + 1, NewsKind.ACCEPTED)
    lines = await in_batches(lambda number: Line.call(port, f"p{number}"), IN_THE_LOBBY)
    await asyncio.gather(*(line.ask("S\rQ\r", b"Your games") for line in lines))
    yield
    for number, line in enumerate(lines[:8]):
        if number == 4:
            await app.hall.admin.obey("say", "The board closes at ten.")
        line.press(f"remark{number}\r")
        await asyncio.sleep(1)
    yield


async def calls(app, port):
    async def call(_):
        line = await Line.call(port, "")
        await line.ask("S\r", b"Your turn")

    await in_batches(call, CALLS, 10)
    yield
    await in_batches(call, CALLS, 10)
    yield


async def noted(workload):
    """The pages that set the scene, and those that are to be timed."""
    shown, parts, show = [], [], Display.show

    def note(display, page, notices):
        shown.append((display, display._screen.with_line(page), notices, display._terminal.look))
        show(display, page, notices)

    config = Config()
    config = evolve(config, telnet=evolve(config.telnet, port=0))
    async with running(config, rig.new_data(2 * TABLES), Clock()) as app:
        with patch.object(Display, "show", note):
            async for _ in workload(app, app.addresses()[0][2]):
                parts.append(shown[:])
                shown.clear()
    scene, timed = parts
    return list({it[0]: it for it in scene}.values()), timed


def caches():
    """By name: each cached function, and the modules that know it."""
    found = {}
    for module in [it for name, it in sys.modules.items() if name.startswith(_PACKAGES)]:
        for value in vars(module).values():
            if hasattr(value, "cache_info") and value.__module__.startswith(_PACKAGES):
                name = f"{value.__module__.split('.', 2)[2]}.{value.__name__}"
                found.setdefault(name, (value, []))[1].append(module)
    return found


@contextmanager
def without(function, modules):
    with ExitStack() as stack:
        for module in modules:
            stack.enter_context(patch.object(module, function.__name__, function.__wrapped__))
        yield


def replayed(scene, timed, send):
    """The seconds and the bytes that the timed pages take. Only what cannot grow stays cached."""
    for function, _ in caches().values():
        if function.cache_info().maxsize:
            function.cache_clear()
    renderings, frames = {}, {}
    for pages in (scene, timed):
        began, sent = time.thread_time(), 0
        for display, page, notices, look in pages:
            if display not in renderings:
                renderings[display] = rendering_for(look)
            frame = renderings[display].draw(page, notices)
            sent += len(send(frames.get(display), frame, look))
            frames[display] = frame
    return time.thread_time() - began, sent


def ratios(pages, change):
    """Of time and of bytes, to the code as it is; each try is beside one of those."""
    tries = []
    for _ in range(REPEATS):
        usual = replayed(*pages)
        with change():
            tries.append([it / base for it, base in zip(replayed(*pages), usual, strict=True)])
    return [statistics.median(column) for column in zip(*tries, strict=True)]


def changes():
    def repainted(old, new, look):
        return b"" if old == new else painter._whole(new, look)

    yield "no change (the noise)", ExitStack
    yield "painting pane by pane", lambda: patch.object(painter, "_twins", lambda *_: ())
    yield "painting row by row", lambda: patch.object(painter, "_by_rows", repainted)
    for name, found in sorted(caches().items()):
        yield name, lambda found=found: without(*found)


def on_commodores(pages):
    return [(display, page, notices, petscii.COMMODORE) for display, page, notices, _ in pages]


def main():
    workloads = {
        it.__name__: (*rig.run(noted(it)), painter.paint) for it in (tables, holds, lobby, calls)
    }
    scene, timed, _ = workloads["lobby"]
    workloads["web lobby"] = scene, timed[::4], lambda _, frame, look: describe(frame, look.colour)
    for name in ("tables", "calls"):
        scene, timed, _ = workloads[name]
        workloads[f"C64 {name}"] = on_commodores(scene), on_commodores(timed), petscii.paint
    gc.disable()
    print(f"{'Time (bytes) without':36}", *(f"{name:>13}" for name in workloads))
    for name, change in changes():
        if sys.argv[1:] and name not in sys.argv:
            continue
        found = [ratios(pages, change) for pages in workloads.values()]
        cells = (
            f"{cpu:.2f}x ({sent:.1f}x)" if sent > 1.05 else f"{cpu:.2f}x" for cpu, sent in found
        )
        print(f"{name:36}", *(f"{cell:>13}" for cell in cells), flush=True)
        gc.collect()


if __name__ == "__main__":
    main()
