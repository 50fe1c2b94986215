"""What one caller's drawing depends on besides the page: their window, and how they scrolled it."""

from collections.abc import Callable, Sequence
from typing import TypeVarTuple

from doorserver.model.news import Remark
from doorserver.model.players import PETSCII
from doorserver.pages.actions import Scroll
from doorserver.render.cells.parts import remark_rows
from doorserver.render.rendering import Memo
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Line, recent

# Breakpoints, in columns that may be written in.
TWO_COLUMNS = 62  # from which a list can stand beside a body
WIDE = 75  # and the dice beside the card
_WIDEST, _TALLEST = 139, 44  # of the stage, which is centred in a bigger window

Arguments = TypeVarTuple("Arguments")


class Stage:
    """The part of a window that pages are drawn in, and how far the page on it is scrolled."""

    __slots__ = ("_newest", "_talk_back", "caps", "height", "memo", "top", "width")

    def __init__(self, caps: TerminalCaps) -> None:
        self.width, self.height = min(caps.columns, _WIDEST), min(caps.rows, _TALLEST)
        self.caps = caps._replace(columns=self.width, rows=self.height)
        self.memo = Memo()
        self.top = self._talk_back = 0  # rows: above the body, and below the talk
        self._newest: Remark | None = None  # when the talk was scrolled

    @property
    def columns(self) -> tuple[int, int]:
        """The widths of a body and of a list beside it, which is 0 if there is no room for one."""
        side = min(44, self.width // 3 + 1)
        return (self.width - side - 1, side) if self.width >= TWO_COLUMNS else (self.width, 0)

    def scroll(self, to: Scroll | None) -> None:
        """Scroll the body or its talk. None goes back to the top, and to the newest talk."""
        if to or self._talk_back:
            self.memo.clear()
        if not to:
            self.top = self._talk_back = 0
        elif to.of_talk:
            self._talk_back, self._newest = to.rows, None
        else:
            self.top = to.rows

    def talk_back(self, remarks: Sequence[Remark], width: int) -> int:
        """How many rows are hidden below. What was scrolled to stays in view as more is said."""
        back = self._talk_back
        for remark in reversed(remarks) if back else ():
            self._newest = self._newest or remark
            if remark is self._newest:
                break
            back += len(remark_rows(remark, width))
        return back


def has_fine_art(caps: TerminalCaps) -> bool:
    """Whether to show the large pictures, whose cells may have two colours."""
    return caps.columns >= WIDE and caps.charset != PETSCII


@recent(512)
def picture(draw: Callable[[*Arguments], Sequence[Line]], *arguments: *Arguments) -> Box:
    """A piece of art, which is drawn once for everybody."""
    return Box.of(draw(*arguments))
