"""The check of what a caller types in lines or at a screen, on the sample pages."""

from doorserver.model.players import UTF8
from doorserver.pages.actions import Choose, Marks, Open, Pick, Typed
from doorserver.pages.blocks import ListBody
from doorserver.pages.bodies import LobbyBody
from doorserver.pages.presses import edited
from doorserver.pages.table import BOX_LETTERS
from doorserver.render.display import Display
from doorserver.term.caps import TerminalCaps
from doorserver.term.keys import Decoder, Report
from doorserver.term.terminal import Terminal
from tests.render.samples import SAMPLES

_NAMES = sorted(SAMPLES)


class _Listener(Terminal):
    def __init__(self, caps):
        super().__init__(caps)
        self.speeches = []

    def show(self, shown, page_id, receipt=None):
        self.page_id = page_id
        self.speeches.append(shown)

    def takes_more(self, page_id):
        return True

    def redraw(self):
        self.speeches.clear()

    ready = prefer = bell = close = None


def example(page, typed, then=None):
    """Two bytes choose the first page, and the one to which any action leads."""
    return bytes([_NAMES.index(page), _NAMES.index(then or page)]) + typed.encode()


def typed_lines(data):
    first, then = (SAMPLES[_NAMES[byte % len(_NAMES)]] for byte in data[:2].ljust(2))
    presses = [it for it in Decoder().feed(data[2:]) if not isinstance(it, Report)]
    for caps in (TerminalCaps(), TerminalCaps.of(UTF8)):
        _type(presses, caps, first, then)


def _type(presses, caps, shown, then):
    """As a session takes them."""
    terminal = _Listener(caps)
    display = Display(terminal, shown=lambda *_: None)
    display.show(*shown)
    terminal.receive(presses)
    steps_left = 3 * sum(len(getattr(it, "text", "key")) + 1 for it in presses)
    is_secret = all(page.prompt and page.prompt.secret for page, _ in (shown, then))
    while display.has_input:
        assert (steps_left := steps_left - 1) >= 0
        if action := display.take(*shown):
            _check_action(action, shown[0])
            shown = then
    display.show(*shown)
    for speech in terminal.speeches if caps.in_lines else ():
        assert not (is_secret and speech.entered)
        assert all(len(it.text) < 1000 and "\x1b" not in it.text for it in speech.lines)


def _check_action(action, page):
    match action, page.body:
        case Open(row), ListBody(items=rows) | LobbyBody(numbered=rows):
            assert 0 <= row < len(rows)
        case Choose(place), ListBody(tabs=tabs):
            assert 0 <= place < len(tabs)
        case Marks(held), _:
            assert held <= set(range(5))
        case Pick(place), _:
            assert 0 <= place < len(BOX_LETTERS)
        case Typed(press), _:
            assert not set(edited("", press, 9999) or "") & set("\x1b\r\n")
