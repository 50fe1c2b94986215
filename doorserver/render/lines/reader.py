"""Takes a caller's input a line at a time, and gives its actions one by one."""

import time
from collections import deque

from doorserver.errors import Refused
from doorserver.pages.actions import (
    CONFIRM,
    LINES_OR_SCREEN,
    ROLL,
    SEE_INVITATION,
    Action,
    Keep,
    Open,
    Pick,
    Typed,
)
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.presses import DOWN, ENTER, REDRAW, SWITCH_LINES, TAB, UP
from doorserver.render.lines import grammar
from doorserver.render.lines.editing import edited
from doorserver.render.lines.lobby import numbering
from doorserver.render.lines.meaning import Meaning
from doorserver.render.lines.narrator import Narrator
from doorserver.render.sight import Sight, is_costly
from doorserver.render.words import action_of
from doorserver.term.terminal import Packet, Terminal
from doorserver.text import quoted

LONE_KEY_SECONDS = 1.0  # after which a letter with no Enter is a key, and not a word's start
_UNTIL_ENTER = 3600.0  # seconds
_RECALLING = (UP, DOWN)  # elsewhere they bring back the last line, so here they must not pick a box


class LineReader:
    """The last key of a line stays among the terminal's until the line's last step is taken."""

    def __init__(self, terminal: Terminal, sight: Sight, narrator: Narrator, chosen: bool) -> None:
        self._keys, self._sight, self._narrator = terminal.keys, sight, narrator
        self._types_words = chosen  # so nothing counts before its Enter
        self._steps: deque[Action | str] = deque()
        self._packet: Packet | None = None  # that ended the last line
        self._line = ""
        self._is_text = True  # what is being typed, because it answers a prompt
        self._was_obeyed = False  # the last line, so that a box which is picked was meant

    @property
    def owes_an_answer(self) -> bool:
        return not self._steps and self._narrator.owes_an_answer

    def drop_enters(self) -> None:
        while not self._steps and self._keys and self._keys[0].press == ENTER:
            self._keys.popleft()

    def drop_unfinished_line(self) -> None:
        """On a screen, its letters would be keys."""
        if not self._is_text and len(edited(self._keys)) == len(self._keys):
            self._keys.clear()

    def hesitation(self, page: Page) -> float:
        self._is_text = page.prompt is not None
        if self._steps:
            return 0
        text = edited(self._keys)
        if len(text) < len(self._keys) or not text:
            self._narrator.typed = ""
            return 0
        self._narrator.typed = text
        if page.prompt or self._types_words:
            return _UNTIL_ENTER
        first, last = self._keys[0].packet, self._keys[-1].packet
        if first is not last or not grammar.as_keys(text, page):
            return _UNTIL_ENTER
        return last.at + LONE_KEY_SECONDS - time.monotonic() if text[0].isalpha() else 0

    def take(self, page: Page, notices: Notices) -> Action | None:
        if not self._keys:  # all that was typed has been erased
            return None
        self._sight.turn_to(page)
        if not self._steps:
            self._steps.extend(self._read(page, notices))
        self._sight.take(self._keys[0].packet)
        action = self._next_step(page, notices) if self._steps else None
        if action and not self._is_meant(action, page):
            self._steps.clear()
            action = None
        self._was_obeyed = action is not None
        if not self._steps:
            self._keys.popleft()
        return action

    def _read(self, page: Page, notices: Notices) -> list[Action | str]:
        """Takes the next line, or the next key that is not text, but for its last keystroke."""
        keys, text = self._keys, edited(self._keys)
        end = keys[len(text)].press if len(text) < len(keys) else None
        if end not in (None, ENTER):
            stroke = keys[len(text)]
            del keys[len(text)]
            if not text and keys and keys[0] == (ENTER, stroke.packet):  # as netcat must send it
                keys.popleft()
            keys.appendleft(stroke)
            return [end] if isinstance(end, str) and end not in _RECALLING else []
        for _ in text if end else text[1:]:
            keys.popleft()
        scripted, self._packet = self._packet is keys[0].packet, keys[0].packet
        if page.prompt and not page.question:
            if page.prompt.prose and not scripted:
                text += self._rest_of_paste()
            self._narrator.entered("" if page.prompt.secret else text)
            return [Typed(text), CONFIRM]
        self._line = text
        self._narrator.entered(text)
        if not (text or self._was_obeyed) and page.active_keys.in_a_game:
            return []
        return list(self._meaning(text, page, notices).steps) if end else list(text)

    def _rest_of_paste(self) -> str:
        """Lines that came with the first are more talk, and never moves."""
        keys, rest = self._keys, ""
        while len(keys) > 1 and keys[1].packet is keys[0].packet:
            press = keys[1].press
            del keys[1]
            rest += press if isinstance(press, str) and len(press) == 1 else " "
        return f" {rest}".rstrip()

    def _meaning(self, line: str, page: Page, notices: Notices) -> Meaning:
        try:
            meant = grammar.as_words(line, page, notices)
            self._types_words |= meant is not None
            meant = meant or grammar.as_keys(line, page)
        except Refused as refusal:
            meant = Meaning(answer=[str(refusal)])
        meant = meant or Meaning(answer=[grammar.not_understood(line, page)])
        self._narrator.answer(*meant.answer)
        if meant.again:
            self._narrator.start_again()
        return meant

    def _next_step(self, page: Page, notices: Notices) -> Action | None:
        step, prompt = self._steps.popleft(), None if page.question else page.prompt
        if prompt and isinstance(step, str) and len(step) == 1:
            step = Typed(step + "".join(it for it in self._steps if isinstance(it, str)))
            self._steps = deque([CONFIRM])
        if isinstance(step, Typed) and step.text and prompt and prompt.prose:
            self._narrator.talked()
            if len(step.text) > prompt.limit:
                self._narrator.answer(f"Only the first {prompt.limit} characters were taken.")
        if step == SWITCH_LINES:
            return LINES_OR_SCREEN
        if step == REDRAW:
            self._narrator.start_again()
            return None
        if step == TAB and notices.invited:
            return SEE_INVITATION
        return action_of(step, page) if isinstance(step, str) else step

    def _is_meant(self, action: Action, page: Page) -> bool:
        """If not, the caller is told why."""
        body = page.body
        if isinstance(action, Open) and isinstance(body, LobbyBody):
            entry = body.numbered[action.row : action.row + 1]
            if not entry:
                self._narrator.answer(f"Nothing here has the number {action.row + 1}.")
            elif not self._narrator.has_said(numbering(action.row, entry[0])):
                self._narrator.answer("The numbers have changed.")
                self._narrator.start_again()
            else:
                return True
            return False
        leads_to_a_move = isinstance(action, Keep) or (isinstance(action, Pick) and self._steps)
        if self._sight.in_step or not is_costly(page, ROLL if leads_to_a_move else action):
            return True
        self._narrator.answer(f"{quoted(self._line)} came before the last answer, and was dropped.")
        return False
