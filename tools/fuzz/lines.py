"""The check of what a caller with lines types, on the pages that the renderings are tested with."""

from doorserver.pages.actions import Choose, Keep, Open, Pick, Typed
from doorserver.pages.lists import ListBody
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.table import BOX_LETTERS
from doorserver.render.display import Display
from doorserver.render.sight import is_costly
from doorserver.term.keys import Decoder, Report
from doorserver.term.look import Look
from doorserver.term.terminal import Terminal
from tests.render.samples import SAMPLES

_NAMES = sorted(SAMPLES)


class _Listener(Terminal):
    def __init__(self):
        super().__init__(Look())
        self.speeches = []

    def show(self, shown, edition, receipt=None):
        self.edition = edition
        self.speeches.append(shown)

    def takes_more(self):
        return True

    ready = redraw = prefer = bell = close = None


def example(page, typed, then=None):
    """Two bytes choose the first page, and the one to which any action leads."""
    return bytes([_NAMES.index(page), _NAMES.index(then or page)]) + typed.encode()


def typed_lines(data):
    first, then = (SAMPLES[_NAMES[byte % len(_NAMES)]] for byte in data[:2].ljust(2))
    presses = [it for it in Decoder().feed(data[2:]) if not isinstance(it, Report)]
    _type(presses, first, then, late=False)
    _type(presses, first, first, late=True)


def _type(presses, shown, then, late):
    """As a session takes them. What is `late` was sent before the page had been seen."""
    terminal = _Listener()
    display = Display(terminal, told=lambda _: None)
    display.show(*shown)
    terminal.receive(presses, terminal.edition - 1 if late else terminal.edition)
    steps_left = 3 * sum(len(getattr(it, "text", "key")) + 1 for it in presses)
    is_secret = all(page.prompt and page.prompt.secret for page, _ in (shown, then))
    while terminal.keys and display.hesitation(shown[0]) <= 1:  # or else it waits for Enter
        assert (steps_left := steps_left - 1) >= 0
        if action := display.take(*shown):
            _check_action(action, shown[0])
            assert not (late and is_costly(shown[0], action))
            shown = then
    display.show(*shown)
    for speech in terminal.speeches:
        assert not (is_secret and speech.entered)
        assert all(len(it.text) < 1000 and "\x1b" not in it.text for it in speech.lines)


def _check_action(action, page):
    match action, page.body:
        case Open(row), ListBody(items=rows) | LobbyBody(numbered=rows):
            assert 0 <= row < len(rows)
        case Choose(place), ListBody(tabs=tabs):
            assert 0 <= place < len(tabs)
        case Keep(faces), _:
            assert len(faces) <= 5 and set(faces) <= {1, 2, 3, 4, 5, 6}
        case Pick(place), _:
            assert 0 <= place < len(BOX_LETTERS)
        case Typed(text), _:
            assert not set(text) & set("\x1b\r\n")
