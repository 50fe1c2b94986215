"""`play` in a console. Wine's acts on no escape sequence, so these read its words and its modes."""

import asyncio
import ctypes
import msvcrt
import struct
import subprocess
import sys
from ctypes.wintypes import DWORD, HANDLE

import pytest

from tests.harness.calling import eventually

kernel = ctypes.WinDLL("kernel32")
CELLS = 100_000
LEAVES_THE_SCREEN = "\x1b[?1049l"


class Console:
    """The one that this process is attached to."""

    def __init__(self, keyboard, screen):
        self.stdio = {"stdin": keyboard, "stdout": screen, "stderr": screen}
        self._keyboard, self._screen = (
            HANDLE(msvcrt.get_osfhandle(it.fileno())) for it in (keyboard, screen)
        )

    @property
    def modes(self):
        keyboard, screen = DWORD(), DWORD()
        assert kernel.GetConsoleMode(self._keyboard, ctypes.byref(keyboard))
        assert kernel.GetConsoleMode(self._screen, ctypes.byref(screen))
        return keyboard.value, screen.value, kernel.GetConsoleCP(), kernel.GetConsoleOutputCP()

    @property
    def text(self):
        cells, count = ctypes.create_unicode_buffer(CELLS), DWORD()
        assert kernel.ReadConsoleOutputCharacterW(
            self._screen, cells, CELLS, 0, ctypes.byref(count)
        )
        return cells[: count.value]

    def press(self, keys):
        for key in keys:
            down = struct.pack("HxxiHHHHI", 1, True, 1, 0, 0, ord(key), 0)  # an INPUT_RECORD
            assert kernel.WriteConsoleInputW(self._keyboard, down, 1, ctypes.byref(DWORD()))

    def resize(self, columns, rows):
        window = struct.pack("4h", 0, 0, columns - 1, rows - 1)
        assert kernel.SetConsoleWindowInfo(self._screen, True, window)

    async def see(self, text):
        try:
            await eventually(lambda: text in self.text)
        except TimeoutError:
            raise AssertionError(f"never saw {text!r} in {self.text.rstrip()!r}") from None


@pytest.fixture
async def console():
    """A new one, which a process that does nothing else keeps open."""
    with subprocess.Popen(
        [sys.executable, "-c", "print(flush=True); input()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=subprocess.CREATE_NO_WINDOW,
    ) as keeper:
        await asyncio.to_thread(keeper.stdout.readline)
        kernel.FreeConsole()
        assert kernel.AttachConsole(keeper.pid)
        with open("CONIN$", "rb", 0) as keyboard, open("CONOUT$", "wb", 0) as screen:
            yield Console(keyboard, screen)
        kernel.FreeConsole()


async def test_play_makes_the_console_a_terminal_and_control_c_puts_it_back(bbs, console):
    found = console.modes
    play = bbs.start("play", "--name", "Sysop", **console.stdio)
    await console.see("Lobby")
    keyboard, screen, *_ = console.modes
    assert keyboard & 0x207 == 0x200 and screen & 0x4
    console.press("\x03")
    await eventually(lambda: play.poll() is not None)
    assert play.returncode == 0
    assert console.modes == found
    assert (await bbs.status())["callers"] == 0


async def test_text_passes_both_ways_whatever_the_code_page(bbs, console):
    bbs.start("play", "--name", "Sysop", **console.stdio)
    await console.see("Lobby")
    await console.see("─")
    console.press("T\r")
    await console.see("Say:")
    console.press("\x1aЖук café\r")
    await console.see(" Жук café")


async def test_play_follows_the_size_of_the_window(bbs, console):
    bbs.start("play", "--name", "Sysop", **console.stdio)
    await console.see("Lobby")
    assert LEAVES_THE_SCREEN not in console.text
    console.resize(20, 6)  # too small for anything but lines
    await console.see(LEAVES_THE_SCREEN)


async def test_a_door_runs_in_a_console_too(bbs, console):
    found = console.modes
    door = bbs.start("door", bbs.door32("Salty"), **console.stdio)
    await console.see("Lobby")
    await console.see("─")
    console.press("Q\rY")
    await eventually(lambda: door.poll() is not None)
    assert door.returncode == 0
    assert console.modes == found
