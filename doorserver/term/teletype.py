"""Speech as text that scrolls, with one open line at its end for the prompt and the typing."""

import re
from collections.abc import Callable

from doorserver.term.frame import Line, line
from doorserver.term.terminal import Speech
from doorserver.text import clean, visible, width, wrap

_PHRASE_END = re.compile(r"(?<=[.!?,;]) ")
_INDENT = "  "  # so that no part of a player's text starts a row, as the game's own words do


class Teletype:
    """Prints speech, and remembers the open line. `encode` gives a row's bytes, less its end."""

    def __init__(
        self, encode: Callable[[Line], bytes], newline: bytes = b"\r\n", erase: bytes = b"\b \b"
    ) -> None:
        self._encode, self._newline, self._erase = encode, newline, erase
        self._prompt = self._typed = ""  # on the open line
        self._secret = False

    def print(self, speech: Speech, columns: int | None, *, echoed: bool) -> bytes:
        """The bytes for `speech`. `echoed` says that the terminal itself showed what was typed."""
        out = b""
        if speech.entered is not None:
            if self._typed or not echoed:
                out += b"" if self._secret else self._retyped(speech.entered)
                out += self._newline
            self._prompt = self._typed = ""
        if speech.lines or speech.prompt != self._prompt:
            out += self.end_line()
        for text, style in speech.lines:
            for row in rows(text, columns):
                out += self._encode(line(style, row)) + self._newline
        if speech.prompt != self._prompt:
            out += self._encode(line(speech.prompt))
        self._prompt, self._secret = speech.prompt, speech.secret
        return out + self._retyped("*" * len(speech.typed) if speech.secret else speech.typed)

    def end_line(self) -> bytes:
        was_open = self._prompt or self._typed
        self._prompt = self._typed = ""
        return self._newline if was_open else b""

    def _retyped(self, text: str) -> bytes:
        old, self._typed = self._typed, visible(text)
        same = len(old)
        while not self._typed.startswith(old[:same]):
            same -= 1
        return self._erase * width(old[same:]) + self._encode(line(self._typed[same:]))


def rows(text: str, columns: int | None) -> list[str]:
    """Wrap text after a sentence or a comma, so that a phrase stays whole for scripts."""
    text = clean(text)
    if columns is None or width(text) <= columns:
        return [text]
    room, broken = columns - len(_INDENT), [""]
    for phrase in _PHRASE_END.split(text):
        joined = f"{broken[-1]} {phrase}".lstrip()
        if width(joined) <= room or width(phrase) > room:
            broken[-1:] = wrap(joined, room)
        else:
            broken.append(phrase)
    return [broken[0], *(_INDENT + row for row in broken[1:])]
