"""A Commodore's terminal. It answers no question, so its size is told and its speed assumed."""

from string import ascii_lowercase, ascii_uppercase

from doorserver.model.players import PETSCII
from doorserver.pages import presses
from doorserver.term.caps import COMMODORE, TerminalCaps
from doorserver.term.frame import Frame
from doorserver.term.petscii.dialect import DELETE, RETURN, as_text, notice
from doorserver.term.piped import Pipe, PipedTerminal
from doorserver.term.teletype import Teletype
from doorserver.term.terminal import Receipt, Showable, Speech

BYTES_A_SECOND = 120  # at 1200 baud
_C64, _C128 = 40, 80  # columns

# For the keys that it lacks. Terminal programs keep the function keys for their own menus.
STAND_INS = {"Esc": "←", "Tab": "↑", "PgUp": "Ctrl-B", "PgDn": "Ctrl-F"}

_RETURN, _LINE_FEED = 0x0D, 0x0A
_KEYS = {code: chr(code) for code in range(0x20, 0x7F)}
_KEYS |= zip(range(0x41, 0x5B), ascii_lowercase, strict=True)
_KEYS |= zip(range(0x61, 0x7B), ascii_uppercase, strict=True)
_KEYS |= zip(range(0xC1, 0xDB), ascii_uppercase, strict=True)
_KEYS |= {0x5C: "£", 0xA0: " "}  # the second is Shift and Space
# So that a handle or password which was chosen on another keyboard can be typed.
_KEYS |= {0xA4: "_", 0xDE: "^", 0xDD: "|", 0xBF: "\\", 0xA3: "~"}
_KEYS |= {0xAB: "{", 0xB3: "}", 0xAD: "`"}
_KEYS |= {
    code: press
    for press, its_codes in {
        presses.ENTER: (_RETURN, 0x8D, _LINE_FEED),  # the second is with Shift
        presses.BACKSPACE: (0x14, 0x08, 0x7F),  # DEL, and what an emulator may send for it
        presses.ESCAPE: (0x5F, 0x03, 0x1B),  # ←, RUN/STOP, and a C128's ESC
        presses.TAB: (0x5E, 0x09),  # ↑, and a C128's TAB
        presses.REDRAW: (0x93, 0x0C),  # CLR, and Ctrl-L
        presses.SWITCH_LINES: (0x12,),  # Ctrl-R
        presses.ERASE_LINE: (0x15,),
        presses.ERASE_WORD: (0x17,),
        presses.UP: (0x91,),
        presses.DOWN: (0x11,),
        presses.LEFT: (0x9D,),
        presses.RIGHT: (0x1D,),
        presses.HOME: (0x13,),
        presses.PAGE_UP: (0x02,),
        presses.PAGE_DOWN: (0x06,),
        presses.F1: (0x85,),
    }.items()
    for code in its_codes
}


class PetsciiDecoder:
    """Turns bytes into keys: the same ones, however the bytes were split."""

    def __init__(self) -> None:
        self._after_return = False

    def feed(self, data: bytes) -> list[str]:
        keys = []
        for code in data:
            if code in _KEYS and not (code == _LINE_FEED and self._after_return):
                keys.append(_KEYS[code])
            self._after_return = code == _RETURN
        return keys


def _teletype() -> Teletype:
    return Teletype(lambda row: as_text(row.cells), RETURN, DELETE)


class PetsciiTerminal(PipedTerminal):
    def __init__(self, pipe: Pipe) -> None:
        super().__init__(pipe, COMMODORE, BYTES_A_SECOND)
        self._decoder, self._teletype = PetsciiDecoder(), _teletype()
        self._columns = 0  # as its board says, if there is one

    @property
    def is_slow(self) -> bool:
        return True

    def feed(self, data: bytes) -> None:
        if presses := self._decoder.feed(data):
            self.heard()
            self.receive(presses)

    def resize(self, columns: int, rows: int) -> None:
        self._columns = _C128 if columns >= _C128 else _C64
        self._choose_caps()

    def show(self, shown: Showable, page_id: int, receipt: Receipt | None = None) -> None:
        if isinstance(shown, Speech):
            out: bytes | None = self._teletype.print(shown, self.caps.columns, echoed=False)
        else:
            assert isinstance(shown, Frame)
            out = self._painted(shown)
        if out is not None:
            self.page_id = page_id
            self._write(out)
            if receipt:
                receipt()

    def _choose_caps(self) -> None:
        options = self._options  # whose charset is for the player's other terminals
        columns = self._columns or (_C128 if options.c128 else _C64)
        caps = COMMODORE._replace(colour=options.colour, columns=columns - 1)
        if options.lines:
            caps = TerminalCaps(PETSCII, columns=columns - 1)
        if caps != self.caps:
            self.caps, self._teletype = caps, _teletype()
            self._write(notice("") if caps.in_lines else b"")
            self.redraw()

    def _last_words(self, farewell: str) -> bytes:
        return notice(farewell)
