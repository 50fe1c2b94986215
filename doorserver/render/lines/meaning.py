"""What a typed line comes to."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.pages.actions import Action


class Meaning(NamedTuple):
    steps: Sequence[Action | str] = ()  # a key is looked up on whichever page it has reached
    answer: Sequence[str] = ()  # to a question that the page itself can answer
    again: bool = False  # the whole page is wanted
