"""A Commodore's terminal. It answers no question, so its size is told and its speed assumed."""

from doorserver.model.charsets import PETSCII
from doorserver.model.players import Options
from doorserver.term.frame import Frame
from doorserver.term.look import COMMODORE, Look
from doorserver.term.petscii.dialect import DELETE, RETURN, notice
from doorserver.term.petscii.glyphs import as_text
from doorserver.term.petscii.keys import PetsciiDecoder
from doorserver.term.piped import Pipe, PipedTerminal
from doorserver.term.teletype import Teletype
from doorserver.term.terminal import Receipt, Showable, Speech

BYTES_A_SECOND = 120  # at 1200 baud
_C64, _C128 = 40, 80  # columns


def _teletype() -> Teletype:
    return Teletype(lambda row: as_text(row.cells), RETURN, DELETE)


class PetsciiTerminal(PipedTerminal):
    def __init__(self, pipe: Pipe) -> None:
        super().__init__(pipe, COMMODORE, BYTES_A_SECOND)
        self._decoder, self._teletype = PetsciiDecoder(), _teletype()
        self._options = Options()
        self._columns = 0  # as its board says, if there is one

    @property
    def is_slow(self) -> bool:
        return True

    async def ready(self) -> None:
        """There is nothing to find out."""

    def feed(self, data: bytes) -> None:
        if presses := self._decoder.feed(data):
            self.heard()
            self.receive(presses)

    def resize(self, columns: int, rows: int) -> None:
        self._columns = _C128 if columns >= _C128 else _C64
        self.prefer(self._options)

    def named(self, terminal_type: str) -> None:
        """No name changes what it is."""

    def prefer(self, options: Options) -> None:
        """The charset is chosen for the player's other terminals."""
        self._options = options
        columns = self._columns or (_C128 if options.c128 else _C64)
        look = COMMODORE._replace(colour=options.colour, columns=columns - 1)
        if options.lines:
            look = Look(PETSCII, columns=columns - 1)
        if look != self.look:
            self.look, self._teletype = look, _teletype()
            self._write(notice("") if look.in_lines else b"")
            self.redraw()

    def show(self, shown: Showable, edition: int, receipt: Receipt | None = None) -> None:
        if isinstance(shown, Speech):
            out: bytes | None = self._teletype.print(shown, self.look.columns, echoed=False)
        else:
            assert isinstance(shown, Frame)
            out = self._painted(shown)
        if out is not None:
            self.edition = edition
            self._write(out)
            if receipt:
                receipt()

    def _last_words(self, farewell: str) -> bytes:
        return notice(farewell)
