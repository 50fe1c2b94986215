"""What one caller's drawing depends on besides the page: their window, and how they scrolled it."""

from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

from doorserver.model.news import Remark
from doorserver.model.players import PETSCII
from doorserver.pages.actions import Scroll
from doorserver.render.cells.parts import remark_rows
from doorserver.render.rendering import Memo
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, recent

# Breakpoints, in columns that may be written in.
TWO_COLUMNS = 62  # from which a list can stand beside a body
WIDE = 75  # and the dice beside the card
WIDEST, TALLEST = 139, 44  # of the stage, which is centred in a bigger window

P = ParamSpec("P")


class Stage:
    __slots__ = ("_newest", "_talk_back", "caps", "height", "kept", "top", "width")

    def __init__(self, caps: TerminalCaps) -> None:
        self.width, self.height = min(caps.columns, WIDEST), min(caps.rows, TALLEST)
        self.caps = caps._replace(columns=self.width, rows=self.height)
        self.kept = Memo()
        self.top = self._talk_back = 0  # rows: above the body, and below the talk
        self._newest: Remark | None = None  # when the talk was scrolled

    @property
    def columns(self) -> tuple[int, int]:
        """The widths of a body and of a list beside it, which is 0 if there is no room for one."""
        side = min(44, self.width // 3 + 1)
        return (self.width - side - 1, side) if self.width >= TWO_COLUMNS else (self.width, 0)

    def scroll(self, to: Scroll | None) -> None:
        """None goes back to the top, and to the newest talk."""
        if to or self._talk_back:
            self.kept.clear()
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


def picture(draw: Callable[P, Any], *args: P.args, **_: P.kwargs) -> Box:
    """The lines of a piece of art, which is drawn once for everybody."""
    return _picture(draw, *args)


@recent(512)
def _picture(draw: Callable[..., Any], *args: object) -> Box:
    return Box.of(draw(*args))
