"""The same frames as scrolling text, for a caller with no ANSI."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from doorserver.model.charsets import ASCII
from doorserver.term.charset import encode
from doorserver.term.frame import COLUMNS, Frame, Line, Pane, compose

_FEW = 2  # up to this many changed rows make sense without the rest of the screen


class _Page(NamedTuple):
    panes: tuple[Pane, ...]
    rows: list[bytes]  # under any pop-ups, and without the prompt
    popups: list[bytes]
    prompt: bytes
    prompt_row: int | None


def scroll(old: Frame | None, new: Frame) -> bytes:
    """What is new; then the row being typed on, left open."""
    now = _page(new)
    if old is None or old.name != new.name:
        return _printed(now.rows + now.popups, now.prompt)
    was = _page(old)
    news = _news(was, now)
    if now.popups != was.popups or news is now.rows:
        news = news + now.popups
    if any(news):
        return _printed(news, now.prompt)
    if was.prompt and now.prompt:
        if not (now.prompt.startswith(was.prompt) or was.prompt.startswith(now.prompt)):
            return _printed([], now.prompt)
        same = min(len(was.prompt), len(now.prompt))
        return b"\b \b" * (len(was.prompt) - same) + now.prompt[same:]
    if now.prompt:
        return _printed([], now.prompt)
    # A question has gone and left no trace, so say again what the keys are.
    return _printed(now.rows[-_FEW:], b"") if was.prompt or was.popups != now.popups else b""


def _news(was: _Page, now: _Page) -> list[bytes]:
    """The new lines of a side pane, if only it changed; or a row or two; or the whole page."""
    typed_on = (was.prompt_row, now.prompt_row)
    before = {pane.box: pane.lines for pane in was.panes}
    changed = [it for it in now.panes if before.get(it.box) != it.lines and it.y not in typed_on]
    if len(changed) == 1 and changed[0].box[2] < COLUMNS:
        pane = changed[0]
        added = Counter(_text(pane.lines)) - Counter(_text(before.get(pane.box, ())))
        return list(added.elements())
    rows = [row for y, row in enumerate(now.rows) if row != was.rows[y] and y not in typed_on]
    return rows if len(rows) <= _FEW else now.rows


def _page(frame: Frame) -> _Page:
    panes = tuple(pane for pane in frame.every_pane if not pane.floating)
    popups = _text(drawn for pane in frame.every_pane if pane.floating for drawn in pane.lines)
    rows = _text(compose(panes))
    if frame.cursor is None:
        return _Page(panes, rows, popups, b"", None)
    x, y = frame.cursor
    prompt, rows[y] = rows[y][:x].ljust(x).lstrip(), b""
    return _Page(panes, rows, popups, prompt, y)


def _text(lines: Iterable[Line]) -> list[bytes]:
    return [encode(drawn.cells, ASCII).rstrip() for drawn in lines]


def _printed(rows: list[bytes], prompt: bytes) -> bytes:
    return b"\r\n" + b"".join(row + b"\r\n" for row in rows if row) + prompt
