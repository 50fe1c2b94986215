"""A first visit in Chromium, as a phone on a line with 300 ms of delay: its bytes, and its taps."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from tests.harness.board import Board
from tests.harness.browser import chromium
from tests.harness.network import Network
from tests.harness.phone import Phone

_ROUND_TRIP, _TURNS = 0.3, 6
# Milliseconds until the frame after a tap, if the part looks different then; and until the answer.
_TIMED_TAP = """(button, [part, property]) => new Promise((resolve, reject) => {
    const look = () => getComputedStyle(document.querySelector(part))[property];
    const [before, start] = [look(), performance.now()];
    let shown;
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (message) {
        WebSocket.prototype.send = send;
        const answered = () => resolve([shown, performance.now() - start]);
        this.addEventListener("message", answered, { once: true });
        this.send(message);
    };
    button.click();
    requestAnimationFrame(() => {
        if (look() === before) reject(new Error(`${part} has not changed`));
        shown = performance.now() - start;
    });
})"""


async def measure(network, visit):
    start = time.perf_counter()
    phone = await Phone.at(visit, network.port)
    await phone.see("Handle:")
    print(f"To the title: {time.perf_counter() - start:.1f} s, {len(network.carried):,} bytes")
    await phone.log_in("")
    await phone.tap("Solo")
    await (await phone.sit_down()).roll()
    print(f"To the first roll: {len(network.carried):,} bytes, both ways, with headers")

    taps = {"A die": [], "Roll": [], "A box": []}
    for _ in range(_TURNS):
        await asyncio.sleep(1)
        for name, button, part, style in (
            ("A die", ".die", ".face", "backgroundColor"),
            ("Roll", ".rolls", ".die:last-child .face", "animationName"),
            ("A box", ".box[data-tap]", ".box[data-tap]", "backgroundColor"),
        ):
            tapped = phone.view.locator(button).first
            taps[name].append(await tapped.evaluate(_TIMED_TAP, [part, style]))
            await asyncio.sleep(1.5)
        await phone.play_turn()
        await phone.roll()
    for name, times in taps.items():
        shown, answered = map(statistics.median, zip(*times, strict=True))
        print(f"{name}: shown in {shown:.0f} ms, answered in {answered:.0f} ms")


async def main():
    with tempfile.TemporaryDirectory() as data:
        board = Board(Path(data))
        board.configure(web={"enabled": True, "port": 0})
        await board.start()
        network = await Network(board.ports["web"], _ROUND_TRIP / 2).start()
        try:
            async with chromium() as visit:
                await measure(network, visit)
        finally:
            network.drop()
            await board.stop()
            await asyncio.sleep(_ROUND_TRIP)  # for what the relay still carries


if __name__ == "__main__":
    asyncio.run(main())
