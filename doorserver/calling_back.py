"""When a caller who holds a seat from another screen is fetched back to it."""

from doorserver.hall.callers import Caller
from doorserver.pages.bodies import SeatsBody
from doorserver.pages.page import Page

EMPTY_PROMPT_SECONDS = 5.0  # after which its caller is taken to have nothing to say


class CalledBack(Exception):
    """The table at which the caller holds a seat is full. It leaves every open screen."""


def is_called_back(caller: Caller, page: Page, idle_seconds: float, in_lines: bool) -> bool:
    """Nobody is fetched from words that they are typing, which in lines cannot be seen."""
    if not (caller.held and caller.held.full) or is_waiting_table(page):
        return False
    if not (prompt := page.prompt):
        return True
    is_empty = prompt.prose and not prompt.text and not in_lines
    return is_empty and idle_seconds >= EMPTY_PROMPT_SECONDS


def is_waiting_table(page: Page) -> bool:
    return isinstance(page.body, SeatsBody) and not page.prompt
