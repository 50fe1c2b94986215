"""Tells a key or a click that was meant from one that bounced, was held, or came too soon."""

import math

from doorserver.pages.actions import YES, Action, Fill
from doorserver.pages.page import Page
from doorserver.pages.presses import ENTER
from doorserver.term.keys import Click, Press
from doorserver.term.terminal import Keystroke

REPEAT_SECONDS = 0.8


def is_costly(page: Page, action: Action) -> bool:
    """Whether it cannot be undone, and so needs to have been meant."""
    if page.question:
        return page.question.grave and action == YES
    return isinstance(action, Fill) or action in page.costly


class SlipFilter:
    """Each page that offers another choice is a new *edition*, and each keystroke bears one."""

    __slots__ = ("_acted", "_last", "_missed", "_moment", "edition", "is_repeat", "is_stale")

    def __init__(self) -> None:
        self.edition = 0
        self.is_repeat = False  # the last key was the same as the one just before it
        self.is_stale = False  # it was sent before its page was shown
        self._moment: object = None
        self._last = Keystroke("", 0, -math.inf)
        self._acted = False  # it was a letter that needed no Enter
        self._missed = False  # it was a click that was aimed at another page

    def turn_to(self, page: Page) -> None:
        moment = (page.moment, page.title, page.prompt and page.prompt.label, page.question)
        if moment != self._moment:
            self._moment = moment
            self.edition += 1

    def note(self, stroke: Keystroke) -> None:
        """Every key counts as the one before the next, whether or not it is obeyed."""
        last, self._last = self._last, stroke
        same = _same(stroke.press, last.press) or (self._acted and stroke.press == ENTER)
        self._acted, self.is_repeat = False, same and stroke.at < last.at + REPEAT_SECONDS
        self.is_stale = stroke.edition != self.edition

    def entered(self) -> None:
        """The last key has done what Enter does. Keys that were sent with it have not seen how."""
        self.edition += 1

    def acted(self) -> None:
        """The last key needed no Enter. One that follows it, from habit, counts as a repeat."""
        self._acted = True

    def drops(self, steps: tuple[Action, ...], page: Page) -> bool:
        return (self.is_repeat or self.is_stale) and any(is_costly(page, step) for step in steps)

    def misses(self, stroke: Keystroke, tumbling: bool) -> bool:
        """Notes a click. True if it was aimed at another page, as half of a double click may be."""
        last = self._last
        self.note(stroke)
        # A document's buttons can move within one edition, as when a list turns its page.
        moved = _target(stroke.press) != _target(last.press)
        turned = stroke.edition != last.edition and not tumbling
        self._missed = self.is_stale or (self.is_repeat and (self._missed or moved or turned))
        return self._missed


def _same(press: Press, other: Press) -> bool:
    if isinstance(press, Click) and isinstance(other, Click):
        return press.is_near(other)
    return press == other


def _target(press: Press) -> str:
    return press.target if isinstance(press, Click) else ""
