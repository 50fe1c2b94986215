"""What a terminal is given to show. Its look's layout says which of these it takes."""

from typing import NamedTuple

from doorserver.term.frame import Frame, Line

Document = dict[str, object]  # for a browser, as JSON


class Speech(NamedTuple):
    """What is new since the last, for a caller who has lines."""

    lines: tuple[Line, ...]
    prompt: str = ""  # stands on an open line below them
    typed: str = ""  # after the prompt, so far
    secret: bool = False


Showable = Frame | Speech | Document
