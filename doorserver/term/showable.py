"""What a terminal is given to show. Its look's layout says which of these it takes."""

from typing import NamedTuple

from doorserver.term.frame import Frame
from doorserver.term.style import Style

Document = dict[str, str]  # for a browser: the JSON of each part, by its name


class Utterance(NamedTuple):
    text: str
    style: Style


class Speech(NamedTuple):
    """What is new since the last, for a caller who has lines."""

    lines: tuple[Utterance, ...]
    prompt: str = ""  # stands on an open line below them
    typed: str = ""  # after the prompt, so far
    entered: str | None = None  # the line that this answers, if any
    secret: bool = False


Showable = Frame | Speech | Document
