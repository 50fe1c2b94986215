"""Whether a key or a click was meant for the page that is now before the caller."""

from doorserver.pages.actions import OTHER_KEY, Action
from doorserver.pages.page import Page
from doorserver.pages.table import GameOver, TableBody
from doorserver.term.keys import Click
from doorserver.term.terminal import Packet

DOUBLE_CLICK_SECONDS = 0.4
DOUBLE_TAP_SECONDS = 0.7  # on a document's button, as a thumb is slower


def has_ended(page: Page) -> bool:
    return isinstance(page.body, TableBody) and isinstance(page.body.beside, GameOver)


def is_costly(page: Page, action: Action) -> bool:
    """Whether it cannot be undone, and so needs to have been meant."""
    if page.active_keys is not page.keys:
        return False
    if has_ended(page):  # every key but those of the bar takes the result away
        return action is OTHER_KEY or all(action != key.action for key in page.keys.bars[0])
    return action in page.costly


class Sight:
    """Each page that offers another choice is a new *edition*, and each packet bears one."""

    __slots__ = ("_click", "_moment", "_packet", "_taken_on", "edition", "in_step", "scripted")

    def __init__(self) -> None:
        self.edition = 0
        self.in_step = True  # the last key was meant for the page that it met
        self.scripted = False  # it was sent along with keys that have led to that page
        self._moment: object = None
        self._packet: Packet | None = None
        self._taken_on = 0  # the edition that the packet's first key met
        self._click = (Click(-9, -9), 0.0, 0)  # the last: where, when, and on which edition

    def turn_to(self, page: Page) -> None:
        moment = (page.moment, page.title, page.prompt and page.prompt.label, page.question)
        if moment != self._moment:
            self._moment = moment
            self.edition += 1

    def take(self, packet: Packet) -> None:
        """Its next key is about to be obeyed."""
        if packet is not self._packet:
            self._packet, self._taken_on = packet, self.edition
        self.scripted = self._taken_on != self.edition
        self.in_step = self.scripted or packet.edition == self.edition

    def means(self, click: Click, packet: Packet, page: Page) -> bool:
        """False if it was aimed at an earlier page, as the second half of a double click is."""
        last, at, edition = self._click
        tumbling = isinstance(page.body, TableBody) and page.body.cards.tumbling
        # A document's buttons can move within one edition, as when a list turns its page.
        changed = click.target != last.target or (edition != self.edition and not tumbling)
        quick = packet.at < at + (DOUBLE_TAP_SECONDS if click.target else DOUBLE_CLICK_SECONDS)
        doubled = quick and changed and click.is_near(last) and not self.scripted
        if doubled:
            self._click = (click._replace(target=last.target), packet.at, edition)
        else:
            self._click = (click, packet.at, self.edition)
        return self.in_step and not doubled
