"""Tells words from keys at a table, where a letter picks a box and Space or Enter spends it."""

import math
import re
import time
from collections import deque
from itertools import islice

from doorserver.pages.actions import OTHER_KEY, Action, Hold, HoldFace, Pick
from doorserver.pages.page import Page
from doorserver.pages.presses import ENTER, WORDS
from doorserver.render.sight import has_ended, is_costly
from doorserver.term.keys import Pasted, Press
from doorserver.term.terminal import Keystroke, Packet

PAUSE_SECONDS = 1.2  # ends a word
NEXT_LETTER_SECONDS = 0.35  # that a costly key waits, if it may be part of a word
_HOLDS = (Hold, HoldFace)
_LINE_KEYS = 256  # a longer line is judged by its start

# Holds and rolls; then a pick or two, or a key whose own screen reads the rest of the line.
# A claim, or a step to the next game, may come before the first roll.
_KEYS = re.compile(r"""(?:[WY]R)?[\d ,+&É"'(R-]*(?:[A-Z]?[TQZX?#].*|[A-Z]{0,2}[\d+-]* *)""")
# Two picks are a change of mind, unless they are one of these.
SHORT_WORDS = "AH|AM|BB|DA|EH|GG|GJ|GL|GO|HA|HE|HF|HI|HM|IF|JA|KK|ME|MM|NO|NP|OH|OK|SO|WE|XD|YA|YO"
_WORDS_LIKE_KEYS = re.compile(rf"[\d ]*(?:R+[A-P][A-PT].*|R [A-Z].*|QU.*|(?:{SHORT_WORDS}) *)")
_MAY_GO_ON = re.compile(r"[A-Z]{1,2} ?")
# What an AZERTY keyboard sends for each digit without Shift.
_AZERTY = dict(zip("&É\"'(-È_ÇÀ", "1234567890", strict=True))


def action_of(press: Press, page: Page) -> Action:
    keys = page.active_keys
    if not isinstance(press, str):
        return keys.action_for(WORDS) if isinstance(press, Pasted) else OTHER_KEY
    if len(press) > 1:
        return keys.action_for(press)
    action = keys.action_for(press.upper() if press.isascii() else press)
    if action is OTHER_KEY and press.upper() in _AZERTY:
        return keys.action_for(_AZERTY[press.upper()])
    return action


def _are_words(text: str) -> bool:
    text = text.upper()
    return not _KEYS.fullmatch(text) or bool(_WORDS_LIKE_KEYS.fullmatch(text))


def _waiting_text(keys: deque[Keystroke]) -> str:
    """The characters that wait, as far as the first key that is not one."""
    text = ""
    for press, _ in islice(keys, _LINE_KEYS):
        if not isinstance(press, str) or len(press) > 1:
            break
        text += press
    return text


class WordGuard:
    """It judges each key with the letters before it and the text that waits after it.

    A lone letter may pick its box meanwhile, as that costs nothing.
    """

    __slots__ = ("_at", "_dropping", "_held_at", "_letters", "_packet")

    def __init__(self) -> None:
        self._letters = ""  # that have just been taken as keys
        self._at = 0.0  # when the last came
        self._packet: Packet | None = None  # and in what
        self._dropping = False  # the rest of a sentence
        self._held_at = -math.inf  # if the last key held a die, after which a roll is expected

    def hesitation(self, page: Page, keys: deque[Keystroke], action: Action) -> float:
        """For how many seconds the next key should wait, to see whether a word follows."""
        expected = keys[0].packet.at < self._held_at + PAUSE_SECONDS
        if self._dropping or expected or not is_costly(page, action):
            return 0
        text = _waiting_text(keys)
        if len(text) < len(keys) or not _MAY_GO_ON.fullmatch((self._before(keys) + text).upper()):
            return 0
        return keys[-1].packet.at + NEXT_LETTER_SECONDS - time.monotonic()

    def takes(self, page: Page, keys: deque[Keystroke], action: Action) -> bool:
        """Whether the next keys were words. If so they are gone, with any Enter that ends them."""
        press, packet = keys[0]
        holds = isinstance(action, _HOLDS)
        self._held_at = packet.at if holds else -math.inf
        if holds and not (self._letters or self._dropping):
            return False
        before, self._letters = self._before(keys), ""
        dropping, self._dropping = self._dropping and packet.at < self._at + PAUSE_SECONDS, False
        is_text = isinstance(press, str) and (len(press) == 1 or press == ENTER)
        if not (is_text and _is_guarded(page)):
            return False
        is_letter = str(press).isalpha()
        if not (dropping or before or is_letter) and (holds or has_ended(page)):
            return False
        text = _waiting_text(keys)
        lone_pick = len(keys) == 1 and isinstance(action, Pick) and not has_ended(page)
        if not dropping and (lone_pick or not _are_words(before + text)):
            if is_letter:
                self._letters, self._at = (before + str(press))[-_LINE_KEYS:], packet.at
                self._packet = packet
            return False
        for _ in text:
            keys.popleft()
        if text.strip() or not dropping:
            self._at = packet.at
        if keys and keys[0].press == ENTER:
            keys.popleft()
        else:
            self._dropping = True
        return True

    def _before(self, keys: deque[Keystroke]) -> str:
        """The letters that the next key goes on from."""
        press, packet = keys[0]
        if not self._letters or packet is self._packet:
            return self._letters
        paused = packet.at >= self._at + PAUSE_SECONDS
        if _are_words(self._letters):  # its Space or Enter is its own, however late
            return self._letters if not paused or press in (" ", ENTER) else ""
        several_at_once = len(keys) > 1 and keys[1].packet is packet  # which no typist sends
        return "" if paused or several_at_once else self._letters


def _is_guarded(page: Page) -> bool:
    keys = page.active_keys
    return keys.in_a_game or (keys is page.keys and has_ended(page))
