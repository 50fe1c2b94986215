"""The same frames as scrolling text, for a caller with no ANSI."""

from doorserver.term.charset import ASCII, encode
from doorserver.term.frame import Frame

_FEW = 6  # up to this many changed rows make sense without the rest of the screen


def scroll(old: Frame | None, new: Frame) -> bytes:
    """Rows that have changed; then the row being typed on, left open."""
    rows, prompt = _rows(new)
    before, asked = _rows(old) if old else ([], b"")
    if old and old.name == new.name:
        changed = [now for was, now in zip(before, rows, strict=True) if was != now]
        if not any(changed) and asked and (prompt.startswith(asked) or asked.startswith(prompt)):
            same = min(len(asked), len(prompt))
            return b"\b \b" * (len(asked) - same) + prompt[same:]
        if not any(changed) and prompt == asked:
            return b""
        if len(changed) <= _FEW:
            rows = changed
    return b"\r\n" + b"".join(row + b"\r\n" for row in rows if row) + prompt


def _rows(frame: Frame) -> tuple[list[bytes], bytes]:
    rows = [encode(line.cells, ASCII) for line in frame.lines]
    prompt = b""
    if frame.cursor:
        x, y = frame.cursor
        prompt, rows[y] = rows[y][:x].lstrip(), b""
    return [row.rstrip() for row in rows], prompt
