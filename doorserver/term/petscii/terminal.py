"""A Commodore's terminal. It answers no question, so its size is fixed and its speed assumed."""

import asyncio

from doorserver.model.charsets import PETSCII
from doorserver.model.players import Options
from doorserver.term.frame import Frame
from doorserver.term.look import Look
from doorserver.term.petscii import codes
from doorserver.term.petscii.glyphs import as_text
from doorserver.term.petscii.keys import PetsciiDecoder
from doorserver.term.petscii.painter import COMMODORE, changed_cells, notice, paint
from doorserver.term.piped import Pipe, PipedTerminal
from doorserver.term.showable import Showable, Speech
from doorserver.term.teletype import Teletype
from doorserver.term.terminal import Receipt

BYTES_A_SECOND = 120  # at 1200 baud
_LONGEST_WAIT_SECONDS = 10  # a whole table's; it bounds what a faster line loses by the guess
_BRIEF_SECONDS = 0.6  # an animation that is over by then is not worth even one frame
_TICK_CELLS = 4  # as many as a clock changes


def _teletype() -> Teletype:
    return Teletype(lambda row: as_text(row.cells), codes.RETURN, codes.DELETE)


class PetsciiTerminal(PipedTerminal):
    """Buffers on the way hide a slow line, so it reckons when all that was sent has been drawn.

    Until then it holds back animation and a clock's ticks, and nothing else.
    """

    def __init__(self, pipe: Pipe) -> None:
        super().__init__(pipe, COMMODORE)
        self._decoder = PetsciiDecoder()
        self._shown: Frame | None = None
        self._teletype = _teletype()
        self._drawn_at = 0.0
        self._animated_since: float | None = None
        self._held_back: asyncio.TimerHandle | None = None

    async def ready(self) -> None:
        """There is nothing to find out."""

    def feed(self, data: bytes) -> None:
        if presses := self._decoder.feed(data):
            self._drawn_at = 0.0  # a caller who types has seen the screen, and wants an answer
            self.receive(presses)

    def resize(self, columns: int, rows: int) -> None:
        """It is 40 by 25, whatever a board in between may say."""

    def named(self, terminal_type: str) -> None:
        """No name changes what it is."""

    def prefer(self, options: Options) -> None:
        """The charset is chosen for the player's other terminals."""
        look = COMMODORE._replace(colour=options.colour)
        if options.lines:
            look = Look(PETSCII)
        if look != self.look:
            self.look, self._teletype = look, _teletype()
            self._write(notice("") if look.in_lines else b"")
            self.redraw()

    def redraw(self) -> None:
        self._shown = None
        self.wake()

    def show(self, shown: Showable, edition: int, receipt: Receipt | None = None) -> None:
        self._stop_holding_back()
        if isinstance(shown, Speech):
            self._send(
                self._teletype.print(shown, COMMODORE.columns, echoed=False), edition, receipt
            )
            return
        assert isinstance(shown, Frame)
        now = self._loop.time()
        self._animated_since = (self._animated_since or now) if shown.fleeting else None
        due = max(self._drawn_at, (self._animated_since or 0) + _BRIEF_SECONDS)
        if now < due and not receipt and self._can_wait(shown, edition):
            self._held_back = self._loop.call_later(due - now, self.wake)
            return
        out = paint(self._shown, shown, self.look)
        self._shown = shown
        drawn_at = max(now, self._drawn_at) + len(out) / BYTES_A_SECOND
        self._drawn_at = min(drawn_at, now + _LONGEST_WAIT_SECONDS)
        self._send(out, edition, receipt)

    def close(self, farewell: str) -> None:
        self._stop_holding_back()
        super().close(farewell)

    def _last_words(self, farewell: str) -> bytes:
        return notice(farewell)

    def _send(self, out: bytes, edition: int, receipt: Receipt | None) -> None:
        self.edition = edition
        self._write(out)
        if receipt:
            receipt()

    def _can_wait(self, frame: Frame, edition: int) -> bool:
        old = self._shown
        if old is None or old.name != frame.name:
            return False
        if frame.fleeting:
            return True
        return edition == self.edition and changed_cells(old, frame, self.look) <= _TICK_CELLS

    def _stop_holding_back(self) -> None:
        if self._held_back:
            self._held_back.cancel()
            self._held_back = None
