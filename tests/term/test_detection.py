"""Finding out what kind of terminal is calling, following it, and leaving it as it was."""

import asyncio

import pytest

from doorserver.model.players import ASCII, AUTO, CHARSET_CHOICES, CP437, PLAIN, UTF8, Options
from doorserver.pages.presses import ENTER, ESCAPE
from doorserver.term import probe
from doorserver.term.caps import Layout
from doorserver.term.frame import Box, Frame, line
from doorserver.term.stream import StreamTerminal
from doorserver.term.style import GREY
from doorserver.term.terminal import Speech, Utterance
from tests.harness.ansi import modes_left_on, unsafe
from tests.harness.calling import eventually

FRAME = Frame("Title", Box.of([line("─ Hello")]))


def show_hello(terminal):
    terminal.show(Speech((Utterance("Hello", GREY),)) if terminal.caps.in_lines else FRAME, 1)


class Line:
    def __init__(self):
        self.sent, self.closed = b"", False

    def write(self, data):
        self.sent += data

    def get_write_buffer_size(self):
        return 0

    def is_closing(self):
        return self.closed

    def close(self):
        self.closed = True


@pytest.fixture
def line():
    return Line()


async def probed(line, answer=b"", terminal_type=""):
    terminal = StreamTerminal(line)
    ready = asyncio.create_task(terminal.ready())
    await eventually(lambda: line.sent)
    terminal.named(terminal_type)
    terminal.feed(answer)
    await asyncio.wait_for(ready, 5)
    return terminal


@pytest.mark.parametrize(
    ("answer", "terminal_type", "found"),
    [
        (b"\x1b[1;1R\x1b[24;80R", "ansi", UTF8),
        (b"\x1b[1;2R\x1b[24;80R", "", UTF8),
        (b"\x1b[1;4R\x1b[24;80R", "XTERM", CP437),
        (b"\x1b[4;1R\x1b[80;25R", "", CP437),  # one DOS terminal swaps the numbers
        (b"\x1b[1;3R\x1b[24;80R", "", ASCII),
        (b"\x1b[1;1R\x1b[24;80Rbob\n", "", PLAIN),  # netcat
        (b"\x1b[1;1R\x1b[24;80Rbob\r\n", "", PLAIN),  # netcat -C
        (b"bob\n", "", PLAIN),
    ],
)
async def test_an_answer_settles_the_charset_with_no_waiting(
    line, monkeypatch, answer, terminal_type, found
):
    monkeypatch.setattr(probe, "FIRST_GUESS_SECONDS", 3600)
    terminal = await probed(line, answer, terminal_type)
    show_hello(terminal)
    assert terminal.caps.choice == found
    assert b"Hello" in line.sent
    assert [it.press for it in terminal.keys] == ([*"bob", ENTER] if found == PLAIN else [])


@pytest.mark.parametrize(
    ("terminal_type", "found"),
    [("xterm-256color", UTF8), ("ANSI-BBS", CP437), ("vt100", ASCII), ("dumb", PLAIN), ("", PLAIN)],
)
async def test_with_no_answer_the_type_decides(line, monkeypatch, terminal_type, found):
    monkeypatch.setattr(probe, "FIRST_GUESS_SECONDS", 0)
    assert (await probed(line, b"", terminal_type)).caps.choice == found


@pytest.mark.parametrize(("allowed", "found"), [(3600, CP437), (0, PLAIN)])
async def test_a_slow_answer_corrects_the_guess_unless_it_is_too_late(
    line, monkeypatch, allowed, found
):
    monkeypatch.setattr(probe, "FIRST_GUESS_SECONDS", 0)
    monkeypatch.setattr(probe, "REPORT_SECONDS", allowed)
    terminal = await probed(line)
    terminal.feed(b"\x1b[1;4R\x1b[24;80R")
    assert (terminal.caps.choice, [it.press for it in terminal.keys]) == (found, [])


async def test_a_small_window_known_only_by_its_report_is_measured_again_at_a_redraw(line):
    terminal = await probed(line, b"\x1b[1;1R\x1b[23;70R")
    assert (terminal.caps.layout, terminal.caps.columns) == (Layout.CELLS, 69)
    line.sent = b""
    terminal.feed(b"\x0c")
    assert probe.SIZE in line.sent
    terminal.feed(b"\x1b[24;80R")
    assert terminal.caps.layout is Layout.CELLS


@pytest.mark.parametrize(
    ("size", "layout"),
    [
        ((80, 24), Layout.CELLS),
        ((79, 24), Layout.CELLS),
        ((78, 24), Layout.CELLS),
        ((80, 23), Layout.CELLS),
        ((40, 22), Layout.CELLS),
        ((39, 60), Layout.LINES),
        ((200, 21), Layout.LINES),
    ],
)
async def test_the_size_of_the_window_chooses_the_layout(line, size, layout):
    terminal = StreamTerminal(line, UTF8)
    terminal.resize(*size)
    assert terminal.caps.layout is layout


async def test_a_lone_escape_arrives_by_itself(line):
    terminal = StreamTerminal(line, UTF8)
    terminal.feed(b"\x1b")
    assert await eventually(lambda: [it.press for it in terminal.keys]) == [ESCAPE]


@pytest.mark.parametrize("first", CHARSET_CHOICES)
@pytest.mark.parametrize("second", CHARSET_CHOICES)
async def test_every_mode_is_restored_on_leaving_whatever_was_chosen(line, first, second):
    terminal = StreamTerminal(line, first)
    for charset, mouse in ((AUTO, True), (second, False), (second, True)):
        terminal.prefer(Options(charset, mouse=mouse))
        show_hello(terminal)
        modes, caps = modes_left_on(line.sent), terminal.caps
        assert (1049 in modes) == (caps.choice == UTF8)
        assert (1000 in modes) == (1006 in modes) == (mouse and not caps.in_lines)
    terminal.close("Goodbye")
    assert (modes_left_on(line.sent), unsafe(line.sent)) == (set(), [])
    assert line.sent.endswith(b"\r\nGoodbye\r\n")
    assert (b"\x1b" in line.sent) == (first != PLAIN or second != PLAIN)


async def test_the_main_screen_is_tidied_before_the_alternate_one_saves_it(line):
    terminal = StreamTerminal(line, CP437)
    show_hello(terminal)
    terminal.prefer(Options(UTF8))
    show_hello(terminal)
    assert b"\x1b[0m\x1b[2J" in line.sent.partition(b"Hello")[2].partition(b"\x1b[?1049h")[0]
